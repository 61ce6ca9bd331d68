//! Directions and lengths that are exact along the lattice.

use glam::DVec2;

use super::{MM_PER_CM, Point, to_cm};

/// As [`direction_and_length`], for a step in the plan. Along the lattice it spares most divisions.
#[inline]
pub(crate) fn heading(step: Point) -> (DVec2, f64) {
    if step.x == 0 || step.y == 0 {
        (step.signum().as_dvec2(), f64::from(step.element_sum().abs()) / MM_PER_CM)
    } else {
        direction_and_length(to_cm(step))
    }
}

/// The direction is exact along the lattice.
#[inline]
pub(crate) fn direction_and_length(vector: DVec2) -> (DVec2, f64) {
    let length =
        if vector.x * vector.y == 0.0 { vector.element_sum().abs() } else { vector.length() };
    (vector / length, length)
}

/// How far along the unit vector `way` its line through `origin` meets `side`. It may be behind.
pub(crate) fn ray_hit(origin: DVec2, way: DVec2, side: [DVec2; 2]) -> Option<f64> {
    let [a, b] = side.map(|end| end - origin);
    let [left, right] = [a, b].map(|end| way.perp_dot(end));
    (left * right <= 0.0 && left != right).then(|| a.perp_dot(b) / (right - left))
}
