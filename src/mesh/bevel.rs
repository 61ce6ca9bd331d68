//! Bevel: replace a corner or an edge with a slope.

use super::{Face, Model};

/// The most that a corner takes of an edge, so that some is left between two corners.
const LARGEST_SHARE: f64 = 0.4;

impl Face {
    /// The face with `size` clipped off both edges at every corner.
    pub fn bevelled(&self, size: f64) -> Self {
        self.clipped(|_| size)
    }

    /// As [`Self::bevelled`], with a size for each corner by its index. 0 keeps the corner.
    pub fn clipped(&self, mut size_at: impl FnMut(usize) -> f64) -> Self {
        self.with_points(self.corners().enumerate().flat_map(|(index, [before, point, after])| {
            let shortest = point.distance(before).min(point.distance(after));
            let size = size_at(index).min(LARGEST_SHARE * shortest);
            let ends = [before, after].map(|other| point.move_towards(other, size));
            ends.into_iter().take(if size > 1e-3 { 2 } else { 1 })
        }))
    }
}

impl Model {
    /// Raises `face` by `height`, of which the last `bevel` slopes inward. Returns the top.
    #[must_use]
    pub fn raise(&mut self, face: &Face, height: f64, bevel: f64) -> Face {
        let bevel = bevel.min(height);
        let shoulder = self.extrude(face, height - bevel);
        self.taper(&shoulder, bevel, bevel)
    }

    /// As [`Self::prism`], with both rims bevelled. Returns the sides and the top.
    #[must_use]
    pub fn bevelled_prism(&mut self, base: &Face, height: f64, bevel: f64) -> (Vec<Face>, Face) {
        let (foot, waist) = (base.shrunk(bevel), base.lifted(bevel));
        self.bridge(&foot, &waist);
        self.add(foot.flipped());
        let top = self.taper(&base.lifted(height - bevel), bevel, bevel);
        (waist.sides(height - 2.0 * bevel), top)
    }
}
