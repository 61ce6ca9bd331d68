//! A piece cut through along its middle.

use glam::DVec2;

use crate::place::pieces::Variant;

/// Where the faces of a variant cross its plane Y = 0, as segments in X and Z.
pub(crate) struct Profile(Vec<[DVec2; 2]>);

impl Profile {
    pub fn of(variant: &Variant) -> Self {
        let triangles = variant.piece.mesh.iter().flat_map(|mesh| mesh.triangles());
        let cuts = triangles.filter_map(|corners| {
            let [a, b, c] =
                corners.map(|at| variant.turn * (at - variant.piece.pivot) * variant.scale);
            let crossing = [[a, b], [b, c], [c, a]]
                .into_iter()
                .filter(|[from, to]| (from.y < 0.0) != (to.y < 0.0));
            let mut ends = crossing
                .map(|[from, to]| from.lerp(to, from.y / (from.y - to.y)))
                .map(|at| DVec2::new(at.x, at.z));
            Some([ends.next()?, ends.next()?])
        });
        Self(cuts.collect())
    }

    pub fn heights_over(&self, x: f64) -> impl Iterator<Item = f64> {
        let over = self.0.iter().filter(move |[from, to]| (from.x < x) != (to.x < x));
        over.map(move |[from, to]| from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x))
    }
}
