//! The part of a storey that is planned again, and the little of each shape that bears on it.

use super::traces::Trace;
use crate::{
    geometry::{Point, Polygon, Rect, Ring, encloses, sides},
    memo::{Shelved, Shelves},
    model::CurveRole,
    plan::shape::Shape,
};

/// Past this many rectangles, a new one joins the one that it enlarges least.
const MOST_RECTS: usize = 160;
/// A rectangle is this much larger than it need be, so that it also serves for a wall that is nearly the same.
const SLACK: i32 = 300;
/// A ring with no more points than this is taken whole or not at all.
const FEW_POINTS: usize = 12;

pub(super) struct Window {
    storey: i32,
    /// How far round each place it takes in.
    reach: i32,
    rects: Vec<Rect>,
    pub bounds: Rect,
}

impl Window {
    pub fn new(storey: i32, reach: i32) -> Self {
        Self { storey, reach, rects: Vec::new(), bounds: Rect::EMPTY }
    }

    pub fn take_in(&mut self, place: Rect) {
        if !self.holds(place) {
            self.add(place.grown(self.reach + SLACK));
        }
    }

    pub fn join(&mut self, other: Self) {
        other.rects.into_iter().for_each(|rect| self.add(rect));
    }

    fn add(&mut self, rect: Rect) {
        self.bounds = self.bounds.union(rect);
        self.rects.retain(|&other| !rect.covers(other));
        if self.rects.len() < MOST_RECTS {
            return self.rects.push(rect);
        }
        let size = |rect: Rect| (rect.max - rect.min).as_i64vec2().element_product();
        let host = self.rects.iter_mut().min_by_key(|it| size(it.union(rect)) - size(**it));
        host.into_iter().for_each(|host| *host = host.union(rect));
    }

    /// Whether it is sure to have all that is within reach of `place`.
    pub fn holds(&self, place: Rect) -> bool {
        let rect = place.grown(self.reach);
        self.rects.iter().rev().any(|own| own.covers(rect))
    }

    #[inline]
    pub fn touches(&self, rect: Rect) -> bool {
        self.bounds.touches(rect) && self.rects.iter().any(|own| own.touches_nonempty(rect))
    }

    pub fn meets(&self, trace: &Trace) -> bool {
        self.rects.iter().any(|&own| trace.meets(own))
    }

    /// The items whose bounds touch the window.
    pub fn items<'a, T: Shelved>(&self, shelves: &'a Shelves<T>) -> Vec<&'a T> {
        shelves.near_where(self.storey, self.bounds, &|rect| self.touches(rect))
    }

    /// A shape that is the same as `shape` inside the window, and has few points outside it.
    /// `None` if it is nothing inside.
    pub fn excerpt(&self, shape: &Shape) -> Option<Shape> {
        let polygon = |rings: &Polygon| {
            let holes = rings[1..].iter().filter_map(|hole| self.ring(hole));
            Some([self.ring(&rings[0])?].into_iter().chain(holes).collect())
        };
        let polygons: Vec<Polygon> = shape.polygons.iter().filter_map(polygon).collect();
        let line = self.thinned(&shape.line);
        let is_seen = shape.role == CurveRole::Door
            || !polygons.is_empty()
            || line.array_windows().any(|&[a, b]| self.meets_side(a, b));
        is_seen.then(|| Shape { polygons, line, caps: Vec::new(), drawn: None, ..*shape })
    }

    fn meets_side(&self, a: Point, b: Point) -> bool {
        self.rects.iter().any(|rect| rect.meets_segment(a, b))
    }

    fn ring(&self, ring: &Ring) -> Option<Ring> {
        if !self.touches(Rect::around(ring.iter().copied())) {
            return None;
        }
        let ring = self.thinned(ring);
        let is_round = |rect: &Rect| encloses(std::slice::from_ref(&ring), rect.min);
        let is_seen =
            sides(&ring).any(|(a, b)| self.meets_side(a, b)) || self.rects.iter().any(is_round);
        is_seen.then_some(ring)
    }

    /// Cuts off each corner that lies clear of the window. The path then winds round the window as before.
    fn thinned(&self, points: &[Point]) -> Vec<Point> {
        if points.len() <= FEW_POINTS {
            return points.to_vec();
        }
        let mut kept = vec![points[0]];
        for &[point, next] in points[1..].array_windows() {
            if self.touches(Rect::around([kept[kept.len() - 1], point, next])) {
                kept.push(point);
            }
        }
        kept.push(points[points.len() - 1]);
        kept.dedup();
        kept
    }
}
