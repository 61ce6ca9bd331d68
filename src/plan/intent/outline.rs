//! The part of a shape's outline that lies near one place.

use glam::DVec2;

use crate::{
    geometry::{
        Point, Rect, ray_hit,
        segment::{Segment, bounds, direction, distance, foot, order},
    },
    plan::{edit::ShapeIndex, shape::Shape},
};

pub(super) struct Outline<'a> {
    pub shape: &'a Shape,
    pub sides: Vec<Segment>,
}

impl<'a> Outline<'a> {
    pub fn new(shape: &'a Shape, window: Rect) -> Self {
        Self { shape, sides: shape.sides().filter(|&side| bounds(side).touches(window)).collect() }
    }

    /// Those of the floors on the storey of `shape`, besides its own, whose bounds touch `window`.
    pub fn of_floors(shape: &Shape, window: Rect, index: &ShapeIndex<'a>) -> Vec<Self> {
        let others = index.within(shape.storey, window).filter(|other| other.id != shape.id);
        others.filter(|other| other.has_floor()).map(|other| Self::new(other, window)).collect()
    }

    /// Whether `point` is inside, or within `tolerance` of a side.
    pub fn holds(&self, point: Point, tolerance: i32) -> bool {
        self.sides.iter().any(|&side| distance(point, side) <= tolerance.into())
            || self.shape.encloses(point)
    }

    /// The point of it that is nearest to `point`, and the side that this is on.
    pub fn nearest(&self, point: Point) -> Option<(Point, Segment)> {
        let feet = self.sides.iter().map(|&side| (foot(point, side), side));
        feet.min_by_key(|&(foot, [a, b])| {
            (direction([point, foot]).length_squared(), order(a.min(b)), order(a.max(b)))
        })
    }

    /// How far a ray along the unit vector `way` goes to the first side, in millimetres.
    pub fn hit(&self, origin: DVec2, way: DVec2) -> Option<f64> {
        let hits = self
            .sides
            .iter()
            .filter_map(|side| ray_hit(origin, way, side.map(|end| end.as_dvec2())));
        hits.filter(|&along| along >= 0.0).reduce(f64::min)
    }
}
