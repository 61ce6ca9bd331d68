//! Items of any size, found by their bounds, in a store whose copies share what they have not changed.
//!
//! Each item is on one shelf: the square that holds its middle, in the finest of several grids whose
//! squares are as large as it is. So a vast item costs no more to file than a small one.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Key, SharedMap, Tile};
use crate::geometry::Rect;

/// The side of a square of the finest grid is two to this power, in millimetres.
const FINEST: u32 = 14;

pub(crate) trait Shelved: Clone {
    fn bounds(&self) -> Rect;

    /// Tells it from the other items of its storey.
    fn name(&self) -> [i64; 3];
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Square {
    /// Its side is two to this power.
    shift: u32,
    place: Tile,
}

impl Square {
    fn of(storey: i32, bounds: Rect) -> Self {
        let size = (bounds.max - bounds.min).max_element().max(1);
        let shift = (size.ilog2() + 1).max(FINEST).next_multiple_of(2);
        Self { shift, place: Tile::new(storey, bounds.centre() >> shift) }
    }
}

impl Key for Square {
    #[inline]
    fn bits(self) -> u64 {
        self.place.bits().wrapping_add(u64::from(self.shift) << 56)
    }

    #[inline]
    fn neighbourhood(self) -> u64 {
        self.place.neighbourhood()
    }
}

#[derive(Clone)]
pub(crate) struct Shelves<T> {
    /// Each with the bounds of its items.
    shelves: SharedMap<Square, (Rect, Arc<Vec<T>>)>,
    /// A bit for the shift of each grid that has ever had an item.
    shifts: u32,
}

impl<T> Default for Shelves<T> {
    fn default() -> Self {
        Self { shelves: SharedMap::default(), shifts: 0 }
    }
}

impl<T: Shelved> Shelves<T> {
    /// Each with its storey, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = (i32, &T)> {
        self.shelves.iter().flat_map(|(square, (_, items))| {
            items.iter().map(move |item| (square.place.storey, item))
        })
    }

    /// The items whose bounds touch `rect`, in no set order.
    pub fn near(&self, storey: i32, rect: Rect) -> Vec<&T> {
        self.near_where(storey, rect, &|_| true)
    }

    /// As [`Self::near`], for bounds that also pass `test`. Any rectangle round one that passes must.
    pub fn near_where(&self, storey: i32, rect: Rect, test: &dyn Fn(Rect) -> bool) -> Vec<&T> {
        let (mut found, rect) = (Vec::new(), rect.intersection(Rect::EVERYWHERE));
        if self.shifts == 0 || rect.is_empty() {
            return found;
        }
        let is_near = |bounds: Rect| bounds.touches(rect) && test(bounds);
        let mut shelves = Vec::new();
        let squares = |shift: u32| {
            let Rect { min, max } = rect.grown(1 << (shift - 1));
            Rect { min: min >> shift, max: max >> shift }
        };
        let finest = squares(FINEST);
        if (finest.max - finest.min).as_usizevec2().element_product() > self.shelves.len() {
            let own = self.shelves.iter().filter(|(square, _)| square.place.storey == storey);
            shelves.extend(own.map(|(_, shelf)| shelf));
        } else {
            for shift in (FINEST..u32::BITS).filter(|shift| self.shifts >> shift & 1 == 1) {
                let Rect { min, max } = squares(shift);
                for (x, y) in (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| (x, y))) {
                    shelves
                        .extend(self.shelves.get(Square { shift, place: Tile { storey, x, y } }));
                }
            }
        }
        for (_, items) in shelves.into_iter().filter(|(bounds, _)| is_near(*bounds)) {
            found.extend(items.iter().filter(|item| is_near(item.bounds())));
        }
        found
    }

    /// Takes out the items that have the names of those which are `gone`, and then adds the `new`.
    pub fn replace(&mut self, storey: i32, gone: &[T], new: Vec<T>) {
        let mut names: Vec<[i64; 3]> = gone.iter().map(T::name).collect();
        names.sort_unstable();
        let mut touched: FxHashMap<Square, Vec<T>> = FxHashMap::default();
        for item in gone {
            touched.entry(Square::of(storey, item.bounds())).or_default();
        }
        for item in new {
            touched.entry(Square::of(storey, item.bounds())).or_default().push(item);
        }
        for (square, mut items) in touched {
            let old = self.shelves.get(square).map_or(&[][..], |(_, items)| items);
            items.extend(old.iter().filter(|it| names.binary_search(&it.name()).is_err()).cloned());
            items.shrink_to_fit();
            let bounds = items.iter().map(T::bounds).fold(Rect::EMPTY, Rect::union);
            self.shelves.set(square, (!items.is_empty()).then(|| (bounds, Arc::new(items))));
            self.shifts |= 1 << square.shift;
        }
    }
}
