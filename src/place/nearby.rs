//! Finds the points that lie near a given one.

use glam::DVec2;
use kiddo::{ImmutableKdTree, SquaredEuclidean};

pub(super) struct Nearby(Option<ImmutableKdTree<f64, 2>>);

impl Nearby {
    pub fn new(points: impl IntoIterator<Item = DVec2>) -> Self {
        let points: Vec<[f64; 2]> = points.into_iter().map(|point| point.to_array()).collect();
        Self((!points.is_empty()).then(|| ImmutableKdTree::new_from_slice(&points).ok()).flatten())
    }

    /// The index and squared distance of each point within `radius` of `centre`, in no set order.
    pub fn within(&self, centre: DVec2, radius: f64) -> impl Iterator<Item = (usize, f64)> + use<> {
        let query = |tree: &ImmutableKdTree<f64, 2>| {
            tree.query(&centre.to_array())
                .within::<SquaredEuclidean<f64>>(radius * radius)
                .unsorted()
                .execute()
        };
        let found = self.0.as_ref().map(query).unwrap_or_default();
        found.into_iter().map(|found| (found.item as usize, found.distance))
    }

    /// The nearest point within `radius`; of several, the first that was given.
    pub fn nearest(&self, centre: DVec2, radius: f64) -> Option<usize> {
        self.within(centre, radius)
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))
            .map(|(index, _)| index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_of_equal_coordinates_are_all_found() {
        let on_one_line = (0..5000).map(|step| DVec2::new(7.0, f64::from(step) * 10.0 + 100.0));
        let nearby = Nearby::new(on_one_line.chain([DVec2::new(7.0, 0.0); 5000]));
        assert_eq!(nearby.within(DVec2::ZERO, 50.0).count(), 5000);
        assert_eq!(nearby.nearest(DVec2::ZERO, 50.0), Some(5000));
        assert_eq!(nearby.nearest(DVec2::new(0.0, 1004.0), 50.0), Some(90));
        assert_eq!(Nearby::new([]).nearest(DVec2::ZERO, 50.0), None);
    }
}
