//! Cut: divide faces with planes.

use glam::{DVec2, DVec3};

use super::{Face, Model};

/// A point this near to a cutting plane is on it, so that rounding makes no slivers.
const ON_PLANE: f64 = 1e-6;

impl Face {
    /// The part that reaches no further than `limit` along `direction`. It may have no points.
    fn up_to(&self, direction: DVec3, limit: f64) -> Self {
        self.with_points(self.edges().flat_map(|(a, b)| {
            let [past_a, past_b] = [a, b].map(|point| point.dot(direction) - limit);
            let crosses = past_a.min(past_b) < -ON_PLANE && past_a.max(past_b) > ON_PLANE;
            let crossing = crosses.then(|| a.lerp(b, past_a / (past_a - past_b)));
            (past_a <= ON_PLANE).then_some(a).into_iter().chain(crossing)
        }))
    }

    /// The band between two shares of the face's extent along `direction`, which is across and up.
    fn band(&self, direction: DVec2, from: f64, to: f64) -> Self {
        let [across, up] = self.axes();
        let direction = across * direction.x + up * direction.y;
        let [min, max] = self.extent(direction);
        let [from, to] = [from, to].map(|share| min + (max - min) * share);
        self.up_to(direction, to).up_to(-direction, -from)
    }

    /// Cuts the face into bands that follow each other along `direction`, sized as `weights`.
    pub fn parts<const N: usize>(&self, direction: DVec2, weights: [f64; N]) -> [Self; N] {
        let (total, mut done) = (weights.iter().sum::<f64>(), 0.0);
        weights.map(|weight| {
            done += weight;
            self.band(direction, (done - weight) / total, done / total)
        })
    }

    /// From the bottom up.
    pub fn rows<const N: usize>(&self, weights: [f64; N]) -> [Self; N] {
        self.parts(DVec2::Y, weights)
    }

    pub fn columns<const N: usize>(&self, weights: [f64; N]) -> [Self; N] {
        self.parts(DVec2::X, weights)
    }

    /// Cuts the face into `count` equal bands that follow each other along `direction`.
    pub fn slices(&self, direction: DVec2, count: usize) -> impl Iterator<Item = Self> {
        let share = move |index| index as f64 / count as f64;
        (0..count).map(move |index| self.band(direction, share(index), share(index + 1)))
    }
}

impl Model {
    /// Removes whatever `outline` passes through along its normal, and leaves the cut open.
    pub fn carve(&mut self, outline: &Face) {
        let normal = outline.normal();
        let plane = |(from, to): (DVec3, DVec3)| {
            let outward = (to - from).cross(normal).normalize();
            (outward, from.dot(outward))
        };
        let planes: Vec<(DVec3, f64)> = outline.edges().map(plane).collect();
        for mut face in std::mem::take(&mut self.faces) {
            if planes.iter().any(|&(outward, limit)| face.extent(outward)[0] > limit - ON_PLANE) {
                self.add(face);
                continue;
            }
            for &(outward, limit) in &planes {
                self.add(face.up_to(-outward, -limit));
                face = face.up_to(outward, limit);
            }
        }
    }
}
