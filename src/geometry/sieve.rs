//! Finds the things near a window, among the few hundred round one tile.
//!
//! It is far quicker to build than an [`Index`](super::Index), and keeps their order. The plane is
//! cut into bands along each axis, and each band has a bit for each thing.

use super::{Point, Rect};

const BANDS: usize = 32;
const BLOCK: usize = u64::BITS as usize;

/// For each axis and band: which things of a block start in it or before, then which end in it or
/// after.
type Masks = [[[u64; BANDS]; 2]; 2];

pub(crate) struct Sieve<T> {
    items: Vec<T>,
    bands: Bands,
}

impl<T> Sieve<T> {
    /// It is quick for windows in `extent`, and right for all.
    pub fn new(items: Vec<T>, extent: Rect, rect_of: impl Fn(&T) -> Rect) -> Self {
        Self { bands: Bands::new(items.iter().map(rect_of).collect(), extent), items }
    }

    /// In their order, those whose rectangles start no later than `window` ends, and end no
    /// earlier than it starts.
    #[inline]
    pub fn touching(&self, window: Rect) -> impl Iterator<Item = &T> {
        let Bands { rects, blocks, .. } = &self.bands;
        let ([left, top], [right, bottom]) = (self.bands.of(window.min), self.bands.of(window.max));
        let (mut next_block, mut bits) = (0, 0_u64);
        std::iter::from_fn(move || {
            loop {
                while bits == 0 {
                    let [starts, ends] = blocks.get(next_block)?;
                    bits = starts[0][right] & starts[1][bottom] & ends[0][left] & ends[1][top];
                    next_block += 1;
                }
                let index = (next_block - 1) * BLOCK + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if (rects[index].min.cmple(window.max) & rects[index].max.cmpge(window.min)).all() {
                    return Some(&self.items[index]);
                }
            }
        })
    }
}

struct Bands {
    origin: Point,
    /// A band is two to this power wide.
    shift: u32,
    rects: Vec<Rect>,
    blocks: Vec<Masks>,
}

impl Bands {
    fn new(rects: Vec<Rect>, extent: Rect) -> Self {
        let width = extent.max.saturating_sub(extent.min).max_element().max(0) as usize / BANDS;
        let shift = width.max(1).next_power_of_two().ilog2();
        let mut bands = Self { origin: extent.min, shift, rects, blocks: Vec::new() };
        bands.blocks = bands.rects.chunks(BLOCK).map(|block| bands.masks(block)).collect();
        bands
    }

    fn masks(&self, block: &[Rect]) -> Masks {
        let [mut starts, mut ends] = Masks::default();
        for (bit, rect) in block.iter().enumerate() {
            let (first, last) = (self.of(rect.min), self.of(rect.max));
            for axis in 0..2 {
                starts[axis][first[axis]] |= 1 << bit;
                ends[axis][last[axis]] |= 1 << bit;
            }
        }
        for (starts, ends) in starts.iter_mut().zip(&mut ends) {
            for band in 1..BANDS {
                starts[band] |= starts[band - 1];
                ends[BANDS - 1 - band] |= ends[BANDS - band];
            }
        }
        [starts, ends]
    }

    #[inline]
    fn of(&self, point: Point) -> [usize; 2] {
        let Point { x, y } = point.saturating_sub(self.origin) >> self.shift;
        [x.clamp(0, BANDS as i32 - 1) as usize, y.clamp(0, BANDS as i32 - 1) as usize]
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
