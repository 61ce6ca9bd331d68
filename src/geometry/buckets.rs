//! Rectangles listed under the cells of an even grid.
//!
//! Where they are spread as the walls of a level are, this is several times quicker than a tree,
//! both to build and to ask.

use glam::UVec2;

use super::{Point, Rect, index::each_passing};

/// Cells are made larger until a rectangle lies in no more than this many, on average.
const CELLS_PER_RECT: f64 = 6.0;
/// With more rectangles than this in the cell of a typical one, a tree is quicker.
const CROWDED: usize = 48;

pub(crate) struct Buckets {
    rects: Vec<Rect>,
    grid: Grid,
    /// Where each cell's list starts in `entries`, and then where the last one ends.
    starts: Vec<u32>,
    /// The number of a rectangle, over two bits: whether it starts in the cell's row, and in its column.
    entries: Vec<u32>,
    /// No more pairs of rectangles than this touch.
    pub most_pairs: usize,
}

#[derive(Clone, Copy)]
struct Grid {
    bounds: Rect,
    /// A cell's side is two to this power.
    shift: u32,
}

impl Grid {
    #[inline]
    fn cell(self, point: Point) -> UVec2 {
        point.wrapping_sub(self.bounds.min).as_uvec2() >> self.shift
    }

    fn count_under(self, rect: Rect) -> usize {
        let size = (self.cell(rect.max) - self.cell(rect.min)).as_usizevec2() + 1;
        size.x.saturating_mul(size.y)
    }

    /// Calls `each` with the number and the place of every cell under `rect`, and the place of the
    /// first, until it gives false.
    #[inline]
    fn visit(self, rect: Rect, mut each: impl FnMut(usize, UVec2, UVec2) -> bool) {
        let (first, last) = (self.cell(rect.min), self.cell(rect.max));
        let columns = self.cell(self.bounds.max).x as usize + 1;
        if first == last {
            each(first.y as usize * columns + first.x as usize, first, first);
            return;
        }
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                if !each(y as usize * columns + x as usize, UVec2::new(x, y), first) {
                    return;
                }
            }
        }
    }
}

impl Buckets {
    /// Gives `rects` back if they are too uneven for a grid.
    pub fn new(rects: Vec<Rect>) -> Result<Self, Vec<Rect>> {
        let listed = || rects.iter().copied().zip(0_u32..).filter(|(rect, _)| !rect.is_empty());
        let (mut bounds, mut sides, mut areas) = (Rect::EMPTY, 0.0, 0.0);
        for (rect, _) in listed() {
            let size = rect.max.as_dvec2() - rect.min.as_dvec2();
            (bounds, sides, areas) =
                (bounds.union(rect), sides + size.x + size.y, areas + size.x * size.y);
        }
        if bounds.is_empty() {
            return Err(rects);
        }
        let (mut grid, count) = (Grid { bounds, shift: 1 }, rects.len() as f64);
        let expected_entries = |grid: Grid| {
            let side = (1u64 << grid.shift) as f64;
            count + sides / side + areas / (side * side)
        };
        while grid.count_under(bounds) > 2 * rects.len()
            || expected_entries(grid) > CELLS_PER_RECT * count
        {
            grid.shift += 1;
        }

        let mut starts = vec![0; grid.count_under(bounds) + 1];
        for (rect, _) in listed() {
            grid.visit(rect, |cell, _, _| {
                starts[cell] += 1;
                true
            });
        }
        let (mut total, mut company) = (0, 0);
        for start in &mut starts {
            company += (*start as usize).pow(2);
            total += *start;
            *start = total;
        }
        if company > CROWDED * total as usize {
            return Err(rects);
        }
        // Each list fills from its end, which leaves `starts` at the beginnings.
        let mut entries = vec![0; total as usize];
        for (rect, number) in listed() {
            grid.visit(rect, |cell, place, first| {
                starts[cell] -= 1;
                entries[starts[cell] as usize] = number << 2 | place.cmpeq(first).bitmask();
                true
            });
        }
        Ok(Self { rects, grid, starts, entries, most_pairs: (company - total as usize) / 2 })
    }

    /// Calls `each` once with the number of every rectangle that touches `window`, until it gives false.
    pub fn visit_while(&self, window: Rect, each: &mut dyn FnMut(usize) -> bool) {
        let window = window.intersection(self.grid.bounds);
        if window.is_empty() {
            return;
        }
        self.grid.visit(window, |cell, place, first| {
            let listed = &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize];
            // Of the cells that it shares with the window, only the first reports it.
            let needed = u32::from(place.x != first.x) | u32::from(place.y != first.y) << 1;
            let is_found = |&entry: &u32| {
                self.rects[(entry >> 2) as usize].touches_nonempty(window)
                    & (entry & needed == needed)
            };
            each_passing(listed, is_found, |at| each((listed[at] >> 2) as usize))
        });
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn each_touching_rectangle_is_found_once() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut rect = |most: i32| {
            let [min, size] = [-90_000..90_000, 0..most]
                .map(|range| Point::from([0; 2].map(|_| random.random_range(range.clone()))));
            Rect { min, max: min + size }
        };
        let mut rects: Vec<Rect> = (0..900).map(|number| rect(1 << (number % 16))).collect();
        rects.push(Rect::EMPTY);
        let buckets = Buckets::new(rects.clone()).ok().unwrap();
        for window in (0..400).map(|number| rect(1 << (number % 19))) {
            let mut found = Vec::new();
            buckets.visit_while(window, &mut |number| {
                found.push(number);
                true
            });
            found.sort_unstable();
            let touching = (0..rects.len()).filter(|&number| rects[number].touches(window));
            assert_eq!(found, touching.collect::<Vec<_>>());
        }
    }
}
