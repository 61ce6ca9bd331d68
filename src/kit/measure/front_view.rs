//! What a panel looks like from in front.

use super::{
    relief::{Relief, SIDE},
    shape::Body,
};
use crate::mesh::Bounds;

/// A panel along X, seen from +Y. The rows of its relief go up.
pub(super) struct FrontView {
    relief: Relief,
    bounds: Bounds,
    base: f64,
}

/// A rectangle in a panel: X, and heights above its base.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub sides: [f64; 2],
    pub sill: f64,
    pub lintel: f64,
}

impl FrontView {
    pub fn new(panel: &Body) -> Self {
        Self { relief: Relief::new(&panel.on_its_back()), bounds: panel.bounds, base: panel.base() }
    }

    /// The share of its bounds that cannot be seen through.
    pub fn cover(&self) -> f64 {
        self.relief.cover()
    }

    /// Whether it is about as high at both ends as anywhere, so that copies make a wall.
    pub fn has_level_top(&self) -> bool {
        let top = |columns: std::ops::Range<usize>| {
            let is_solid = |&y: &usize| columns.clone().any(|x| self.relief.at(x, y).is_some());
            (0..SIDE).rev().find(is_solid).unwrap_or(0)
        };
        let (left, right) = (top(0..SIDE / 10), top(SIDE - SIDE / 10..SIDE));
        left.abs_diff(right) <= SIDE / 10 && left.min(right) >= SIDE * 7 / 10
    }

    /// The box round all that can be seen through, if it has panel on every side.
    pub fn window(&self) -> Option<Gap> {
        self.enclosed(&|x, y| self.relief.at(x, y).is_none())
    }

    /// As [`Self::window`], for a pane or a shutter that lies well behind the face.
    pub fn recess(&self, thickness: f64) -> Option<Gap> {
        let face = self.relief.main_level()?;
        self.enclosed(&|x, y| {
            let is_inner = [x, y].iter().all(|at| (2..SIDE - 2).contains(at));
            is_inner && self.relief.at(x, y).is_none_or(|at| at.z < face - 0.25 * thickness)
        })
    }

    /// The height of the top of the opening that is clear at `x` from the floor up.
    pub fn lintel(&self, x: f64) -> Option<f64> {
        let column = ((x - self.bounds.min.x) / self.bounds.size().x * SIDE as f64) as usize;
        let is_solid = |&y: &usize| self.relief.at(column.min(SIDE - 1), y).is_some();
        (SIDE / 4..SIDE).find(is_solid).map(|row| self.height_of(row))
    }

    fn enclosed(&self, is_open: &dyn Fn(usize, usize) -> bool) -> Option<Gap> {
        // A row or a column with little in it is a chamfer or a joint.
        let extent = |is_open: &dyn Fn(usize, usize) -> bool| {
            let is_wide = |&line: &usize| (0..SIDE).filter(|&at| is_open(line, at)).count() >= 4;
            let (first, last) = ((1..SIDE - 1).find(is_wide)?, (1..SIDE - 1).rfind(is_wide)?);
            (first > 1 && last < SIDE - 2 && last > first + 2).then_some([first, last + 1])
        };
        let (columns, [bottom, top]) = (extent(is_open)?, extent(&|y, x| is_open(x, y))?);
        let along = |x| self.bounds.min.x + self.bounds.size().x * x as f64 / SIDE as f64;
        let (sill, lintel) = (self.height_of(bottom), self.height_of(top));
        Some(Gap { sides: columns.map(along), sill, lintel })
    }

    fn height_of(&self, row: usize) -> f64 {
        self.bounds.min.z + self.bounds.size().z * row as f64 / SIDE as f64 - self.base
    }
}
