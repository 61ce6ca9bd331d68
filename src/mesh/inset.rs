//! Inset: move the edges of a face inward.

use super::{Face, Model};

impl Face {
    /// The face with each edge moved inward by `distance`, or outward by a negative one. A face
    /// that is too small for that shrinks less, so it never turns inside out.
    pub fn shrunk(&self, distance: f64) -> Self {
        self.offset(distance.min(0.8 * self.room()))
    }

    fn offset(&self, distance: f64) -> Self {
        let normal = self.normal();
        self.with_points(self.corners().map(|[before, point, after]| {
            let [a, b] = [point - before, after - point].map(|edge| normal.cross(edge).normalize());
            point + (a + b) * (distance / (1.0 + a.dot(b)))
        }))
    }

    /// How far the face can shrink before one of its edges vanishes.
    fn room(&self) -> f64 {
        let shrunk = self.offset(1.0);
        let lifetimes = self.edges().zip(shrunk.edges()).map(|((a, b), (inner_a, inner_b))| {
            let length = a.distance(b);
            let loss = length - (inner_b - inner_a).dot(b - a) / length;
            if loss > 0.0 { length / loss } else { f64::MAX }
        });
        lifetimes.fold(f64::MAX, f64::min)
    }
}

impl Model {
    /// Adds a flat border of `width` just inside `face`. Returns what the border surrounds.
    #[must_use]
    pub fn inset(&mut self, face: &Face, width: f64) -> Face {
        self.taper(face, width, 0.0)
    }

    /// Insets `face` by `width` while it rises by `height`. Either may be negative.
    #[must_use]
    pub fn taper(&mut self, face: &Face, width: f64, height: f64) -> Face {
        let end = face.shrunk(width).lifted(height);
        self.bridge(face, &end);
        end
    }
}
