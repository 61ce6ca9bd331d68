//! Whether polygons cover a line from end to end. It is far cheaper than a boolean operation.

use glam::{DAffine2, DVec2};

use crate::{
    base::Order,
    geometry::{MM_PER_CM, Polygon, segment::Segment, sides, to_cm},
};

/// How far outside an edge its line is laid, in centimetres.
const OUTSIDE: f64 = 0.3;

/// A bare stretch of this many centimetres may be mere rounding.
const ROUNDING: f64 = 0.5;

/// A line, and the stretches of it that are covered so far.
pub(super) struct CoveredLine {
    ends: [DVec2; 2],
    /// In shares of its length.
    stretches: Vec<[f64; 2]>,
    crossings: Vec<f64>,
}

impl CoveredLine {
    /// The line just outside `edge`, which is a side of a clean polygon.
    pub fn outside(edge: Segment) -> Self {
        let [from, to] = edge.map(to_cm);
        let out = -(to - from).normalize_or_zero().perp() * OUTSIDE;
        Self { ends: [from + out, to + out], stretches: Vec::new(), crossings: Vec::new() }
    }

    /// Lays `area` over the line. `view` leads from the plan to the area's own frame.
    pub fn add(&mut self, area: &[Polygon], view: DAffine2) {
        let [from, to] = self.ends.map(|end| view.transform_point2(end) * MM_PER_CM);
        let along = (to - from) / from.distance_squared(to);
        for polygon in area {
            self.crossings.clear();
            for (a, b) in polygon.iter().flat_map(|ring| sides(ring)) {
                let [a, b] = [a.as_dvec2() - from, b.as_dvec2() - from];
                let [aside_a, aside_b] = [along.perp_dot(a), along.perp_dot(b)];
                if (aside_a < 0.0) != (aside_b < 0.0) {
                    self.crossings.push(a.lerp(b, aside_a / (aside_a - aside_b)).dot(along));
                }
            }
            self.crossings.sort_by(f64::total_cmp);
            self.stretches.extend(self.crossings.as_chunks::<2>().0);
        }
    }

    pub fn is_whole(&mut self) -> bool {
        let rounding = ROUNDING / self.ends[0].distance(self.ends[1]);
        self.stretches.order_by(|a, b| a[0].total_cmp(&b[0]));
        let mut reached = 0.0;
        for &[start, end] in &self.stretches {
            if start <= reached + rounding {
                reached = end.max(reached);
            }
        }
        reached + rounding >= 1.0
    }
}
