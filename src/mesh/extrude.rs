//! Extrude: pull a face along its normal.

use super::{Face, Model};

impl Face {
    /// The face that each edge traces as this one moves by `distance` along its normal.
    pub fn sides(&self, distance: f64) -> Vec<Self> {
        let mut traced = Model::default();
        traced.bridge(self, &self.lifted(distance));
        traced.faces
    }
}

impl Model {
    /// Joins each edge of `from` to the same edge of `to`, in the material of `from`.
    pub(super) fn bridge(&mut self, from: &Face, to: &Face) {
        let sides = from.edges().zip(to.edges());
        self.extend(
            sides.map(|((a, b), (above_a, above_b))| from.with_points([a, b, above_b, above_a])),
        );
    }

    /// Pulls `face` out by `distance`, or pushes it in by a negative one. Returns the far end.
    #[must_use]
    pub fn extrude(&mut self, face: &Face, distance: f64) -> Face {
        let end = face.lifted(distance);
        self.bridge(face, &end);
        end
    }

    /// Adds the closed solid that `base` passes through as it rises by `height`.
    pub fn prism(&mut self, base: Face, height: f64) {
        let top = self.extrude(&base, height);
        self.extend([top, base.flipped()]);
    }
}
