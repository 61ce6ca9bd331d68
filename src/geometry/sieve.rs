//! Finds the things near a window, among the few hundred round one tile.
//!
//! It is far quicker to build than an [`Index`](super::Index), and keeps their order. The plane is
//! cut into bands along each axis, and each band has a bit for each thing.

use super::{Point, Rect};

const BLOCK: usize = u64::BITS as usize;

pub(crate) struct Sieve<T> {
    items: Vec<T>,
    rects: Vec<Rect>,
    bands: Bands<32>,
}

impl<T> Sieve<T> {
    /// It is quick for windows in `extent`, and right for all.
    pub fn new(items: Vec<T>, extent: Rect, rect_of: impl Fn(&T) -> Rect) -> Self {
        let rects: Vec<Rect> = items.iter().map(rect_of).collect();
        Self { bands: Bands::new(rects.iter().copied(), extent), items, rects }
    }

    /// In their order, those whose rectangles start no later than `window` ends, and end no
    /// earlier than it starts.
    #[inline]
    pub fn touching(&self, window: Rect) -> impl Iterator<Item = &T> {
        let near = self
            .bands
            .near(window)
            .filter(move |&index| self.rects[index].touches_nonempty(window));
        near.map(|index| &self.items[index])
    }
}

/// The bits of a [`Sieve`] alone, for things that are kept elsewhere. Each axis has `COUNT` bands.
#[derive(Debug, PartialEq)]
pub(crate) struct Bands<const COUNT: usize> {
    origin: Point,
    /// A band is two to this power wide.
    shift: u32,
    /// For each axis and band: which things of the block start in it or before, then which end in
    /// it or after.
    blocks: Vec<[[[u64; COUNT]; 2]; 2]>,
}

impl<const COUNT: usize> Bands<COUNT> {
    pub fn new(rects: impl ExactSizeIterator<Item = Rect>, extent: Rect) -> Self {
        let width = extent.max.saturating_sub(extent.min).max_element().max(0) as usize / COUNT;
        let shift = width.max(1).next_power_of_two().ilog2();
        let blocks = vec![[[[0; COUNT]; 2]; 2]; rects.len().div_ceil(BLOCK)];
        let mut bands = Self { origin: extent.min, shift, blocks };
        for (index, rect) in rects.enumerate() {
            let (first, last) = (bands.of(rect.min), bands.of(rect.max));
            let [starts, ends] = &mut bands.blocks[index / BLOCK];
            for axis in 0..2 {
                starts[axis][first[axis]] |= 1 << (index % BLOCK);
                ends[axis][last[axis]] |= 1 << (index % BLOCK);
            }
        }
        for [starts, ends] in &mut bands.blocks {
            for (starts, ends) in starts.iter_mut().zip(ends) {
                for band in 1..COUNT {
                    starts[band] |= starts[band - 1];
                    ends[COUNT - 1 - band] |= ends[COUNT - band];
                }
            }
        }
        bands
    }

    /// The indices of those that share a band with `window` on both axes, rising.
    #[inline]
    pub fn near(&self, window: Rect) -> impl Iterator<Item = usize> {
        let ([left, top], [right, bottom]) = (self.of(window.min), self.of(window.max));
        let (mut next_block, mut bits) = (0, 0_u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                let [starts, ends] = self.blocks.get(next_block)?;
                bits = starts[0][right] & starts[1][bottom] & ends[0][left] & ends[1][top];
                next_block += 1;
            }
            let index = (next_block - 1) * BLOCK + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(index)
        })
    }

    #[inline]
    fn of(&self, point: Point) -> [usize; 2] {
        let Point { x, y } = point.saturating_sub(self.origin) >> self.shift;
        [x.clamp(0, COUNT as i32 - 1) as usize, y.clamp(0, COUNT as i32 - 1) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::hash;

    #[test]
    fn it_agrees_with_a_scan_inside_its_extent_and_outside_it() {
        let rect = |seed: u64| {
            let [x, y, width, depth] = [0, 1, 2, 3].map(|it| hash::combine(seed, it) % 3000);
            let min = Point::new(x as i32, y as i32) - 1500;
            Rect { min, max: min + Point::new(width as i32, depth as i32) / 8 }
        };
        let rects: Vec<Rect> = (0..200).map(rect).collect();
        for extent in [Rect::at(Point::ZERO).grown(1000), Rect::EMPTY] {
            let sieve = Sieve::new(rects.clone(), extent, |rect| *rect);
            for window in (200..700).map(rect) {
                assert!(sieve.touching(window).eq(rects.iter().filter(|it| it.touches(window))));
            }
        }
    }
}
