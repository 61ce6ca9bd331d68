//! Where outlines cross the lines through the centres of the cells.
//!
//! Each centre counts as lying a hair towards +X, and far less towards +Y, so no outline passes
//! through one, and rows and columns agree on what is inside.

use glam::IVec2;

use crate::geometry::{Point, Rect};

/// Converts between cells and the plan.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    pub unit: i32,
    /// 2^64 over the unit, rounded up. A product with it divides any 32-bit number exactly.
    reciprocal: u64,
    /// Counting from this many cells before the origin, every position is positive.
    lead: i32,
}

impl Cells {
    pub fn new(unit: i32) -> Self {
        Self { unit, reciprocal: u64::MAX / unit as u64 + 1, lead: (1 << 30) / unit }
    }

    #[inline]
    pub fn centre(self, index: i32) -> i32 {
        index * self.unit + self.unit / 2
    }

    /// The first cell whose centre is at or after `position`.
    #[inline]
    pub fn first_from(self, position: i32) -> i32 {
        let positive = (position - self.unit / 2 - 1 + self.lead * self.unit) as u32;
        ((u128::from(positive) * u128::from(self.reciprocal)) >> 64) as i32 - self.lead + 1
    }

    /// The rows and columns whose centre lines pass through `rect`.
    pub fn lines_through(self, rect: Rect) -> Rect {
        let first = |point: Point| point.map(|position| self.first_from(position));
        Rect { min: first(rect.min), max: first(rect.max) - 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Crossing {
    /// The axis along which the crossed line runs: 0 for a row, 1 for a column.
    pub axis: u8,
    /// The index of the row or column.
    pub line: i32,
    /// The position along it. A centre here or later is past the crossing.
    pub at: i32,
    /// The index of the crossing segment's first point.
    pub segment: u32,
}

impl Crossing {
    /// The cell at `index` along the crossed line.
    #[inline]
    pub fn cell(&self, index: i32) -> IVec2 {
        if self.axis == 0 { IVec2::new(index, self.line) } else { IVec2::new(self.line, index) }
    }
}

/// The lines of one axis that a segment has yet to cross.
struct Ahead {
    line: i32,
    step: i32,
    count: i32,
}

impl Ahead {
    /// `from` and `to` are the first lines at or after the segment's ends.
    #[inline]
    fn new(from: i32, to: i32, first: i32, last: i32) -> Self {
        let (low, high) = (from.min(to).max(first), (from.max(to) - 1).min(last));
        let (line, step) = if from <= to { (low, 1) } else { (high, -1) };
        Self { line, step, count: high - low + 1 }
    }

    #[inline]
    fn pass(&mut self) -> i32 {
        self.count -= 1;
        self.line += self.step;
        self.line - self.step
    }
}

/// Adds the crossings of the path through `points` with `lines`, in the order of the path.
pub(super) fn trace(
    points: impl IntoIterator<Item = Point>,
    cells: Cells,
    lines: Rect,
    crossings: &mut Vec<Crossing>,
) {
    let mut points = points.into_iter();
    let Some(mut a) = points.next() else { return };
    let first_lines = |point: Point| point.map(|position| cells.first_from(position));
    let mut from = first_lines(a);
    for (b, segment) in points.zip(0..) {
        let to = first_lines(b);
        if to != from {
            let mut rows = Ahead::new(from.y, to.y, lines.min.y, lines.max.y);
            let mut columns = Ahead::new(from.x, to.x, lines.min.x, lines.max.x);
            while rows.count > 0 {
                let line = rows.pass();
                let at = row_crossing(a, b, cells.centre(line));
                while columns.count > 0 && (at > cells.centre(columns.line)) == (columns.step > 0) {
                    crossings.push(column_crossing(a, b, columns.pass(), cells, segment));
                }
                crossings.push(Crossing { axis: 0, line, at, segment });
            }
            while columns.count > 0 {
                crossings.push(column_crossing(a, b, columns.pass(), cells, segment));
            }
        }
        (a, from) = (b, to);
    }
}

/// The whole part of `value * over / under`, and whether that is all of it.
#[inline]
fn scaled(value: i32, over: i32, under: i32) -> (i32, bool) {
    if over == 0 {
        return (0, true);
    }
    let product = i64::from(value) * i64::from(over * under.signum());
    let under = i64::from(under.abs());
    (product.div_euclid(under) as i32, product % under == 0)
}

#[inline]
fn row_crossing(a: Point, b: Point, y: i32) -> i32 {
    let (whole, exact) = scaled(y - a.y, b.x - a.x, b.y - a.y);
    a.x + whole + i32::from(!exact)
}

#[inline]
fn column_crossing(a: Point, b: Point, line: i32, cells: Cells, segment: u32) -> Crossing {
    let (whole, exact) = scaled(cells.centre(line) - a.x, b.y - a.y, b.x - a.x);
    let rises = (b - a).signum().element_product() > 0;
    Crossing { axis: 1, line, at: a.y + whole + i32::from(!exact || rises), segment }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_cell_is_exact_all_over_the_plane() {
        for cells in [250, 251, 2000, 2048, 19_999, 20_000].map(Cells::new) {
            let furthest = Rect::EVERYWHERE.max.x / cells.unit;
            for index in [-furthest, -7, -1, 0, 1, furthest] {
                let found = [-1, 0, 1].map(|step| cells.first_from(cells.centre(index) + step));
                assert_eq!(found, [index, index, index + 1]);
            }
        }
    }
}
