//! Finds the rectangles that touch a given one.

use static_aabb2d_index::{Control, StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::{Rect, buckets::Buckets};

/// Up to this many rectangles are quicker to scan than to sort.
const FEW: usize = 48;

pub(crate) enum Index {
    List(Vec<Rect>),
    Buckets(Buckets),
    Tree(StaticAABB2DIndex<i32>),
}

impl Index {
    pub fn new(rects: impl Iterator<Item = Rect>) -> Self {
        Self::of_list(rects.collect())
    }

    fn of_list(rects: Vec<Rect>) -> Self {
        if rects.len() <= FEW {
            return Self::List(rects);
        }
        Buckets::new(rects).map_or_else(Self::tree, Self::Buckets)
    }

    fn tree(rects: Vec<Rect>) -> Self {
        let mut builder = StaticAABB2DIndexBuilder::new(rects.len());
        for Rect { min, max } in &rects {
            builder.add(min.x, min.y, max.x, max.y);
        }
        builder.build().map_or(Self::List(rects), Self::Tree)
    }

    /// Whether it is sure that no more than `most` pairs of its rectangles touch.
    pub fn has_few_pairs(&self, most: usize) -> bool {
        matches!(self, Self::Buckets(buckets) if buckets.most_pairs <= most)
    }

    /// Calls `each` with the number of every rectangle that touches `window`, in no set order.
    pub fn visit(&self, window: Rect, mut each: impl FnMut(usize)) {
        self.visit_while(window, &mut |number| {
            each(number);
            true
        });
    }

    /// As [`Self::visit`], until `each` gives false.
    pub fn visit_while(&self, window: Rect, each: &mut dyn FnMut(usize) -> bool) {
        let Rect { min, max } = window;
        match self {
            Self::List(rects) => {
                each_passing(rects, |rect| rect.touches(window), each);
            }
            Self::Buckets(buckets) => buckets.visit_while(window, each),
            Self::Tree(tree) => {
                let mut next =
                    |number| if each(number) { Control::Continue } else { Control::Break(()) };
                tree.visit_query(min.x, min.y, max.x, max.y, &mut next);
            }
        }
    }

    /// Whether the number of any rectangle that touches `window` passes `test`.
    pub fn any(&self, window: Rect, mut test: impl FnMut(usize) -> bool) -> bool {
        let mut is_found = false;
        self.visit_while(window, &mut |number| {
            is_found = test(number);
            !is_found
        });
        is_found
    }

    /// The numbers of the rectangles that touch `window`, rising.
    pub fn numbers(&self, window: Rect) -> Vec<usize> {
        let mut found = Vec::new();
        self.visit(window, |number| found.push(number));
        found.sort_unstable();
        found
    }
}

/// Calls `each` with the index of every item that passes `test`, for as long as it gives true.
/// Many are tested before any is taken, since a branch for each would mostly be mispredicted.
#[inline]
pub(super) fn each_passing<T>(
    items: &[T],
    test: impl Fn(&T) -> bool,
    mut each: impl FnMut(usize) -> bool,
) -> bool {
    const BLOCK: usize = u64::BITS as usize;
    for (block, items) in items.chunks(BLOCK).enumerate() {
        let mut bits = items.iter().rev().fold(0, |bits, item| bits << 1 | u64::from(test(item)));
        while bits != 0 {
            if !each(block * BLOCK + bits.trailing_zeros() as usize) {
                return false;
            }
            bits &= bits - 1;
        }
    }
    true
}

/// Things that are found by the rectangles that they cover.
pub(crate) struct Indexed<T> {
    pub items: Vec<T>,
    pub index: Index,
}

impl<T> Indexed<T> {
    pub fn new(items: Vec<T>, rect_of: impl FnMut(&T) -> Rect) -> Self {
        Self { index: Index::new(items.iter().map(rect_of)), items }
    }

    /// Those that touch `window`, with their numbers, rising.
    pub fn touching(&self, window: Rect) -> impl Iterator<Item = (usize, &T)> + use<'_, T> {
        self.index.numbers(window).into_iter().map(|number| (number, &self.items[number]))
    }
}
