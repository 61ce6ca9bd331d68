//! Recess and emboss: sink or raise any outline within a face.

use glam::DVec3;

use super::{Face, Model};

impl Model {
    /// Adds all of `face` but `hole`, which lies within it.
    pub fn pierce(&mut self, face: &Face, hole: &Face) {
        let (normal, count) = (face.normal(), face.points.len());
        // The corner of the face that lies furthest beyond an edge of the hole sees all of that
        // edge. Of two that tie, the one ahead wins, so that a plain border is four trapezoids.
        let corner_beyond = |(from, to): (DVec3, DVec3)| {
            let ahead = (to - from).normalize();
            let reach = |&at: &usize| face.points[at].dot(ahead.cross(normal) + ahead * 1e-7);
            (0..count).max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(0)
        };
        let mut first = hole.edges().last().map_or(0, corner_beyond);
        for (from, to) in hole.edges() {
            let last = corner_beyond((from, to));
            let rim = (0..=(last + count - first) % count).map(|step| (first + step) % count);
            let rim = rim.map(|at| face.points[at]);
            self.add(face.with_points([from].into_iter().chain(rim).chain([to])));
            first = last;
        }
    }

    /// Sinks `outline` into `face` by `depth`, with sides that slope in by `bevel` and keep the
    /// outline's material. Returns the bottom.
    #[must_use]
    pub fn recess(&mut self, face: &Face, outline: &Face, depth: f64, bevel: f64) -> Face {
        self.pierce(face, outline);
        self.taper(outline, bevel, -depth)
    }

    /// Raises `outline` out of `face`, as [`Self::raise`] does. Returns the top.
    #[must_use]
    pub fn emboss(&mut self, face: &Face, outline: &Face, height: f64, bevel: f64) -> Face {
        self.pierce(face, outline);
        self.raise(outline, height, bevel)
    }
}
