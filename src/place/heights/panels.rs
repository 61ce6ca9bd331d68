//! Joins what neighbouring stretches have in common.

use smallvec::SmallVec;

/// Each item with the range along a run through which it goes on unchanged.
pub(crate) type Panels<T> = SmallVec<[([f64; 2], T); 8]>;

/// Adds `item` over `range`, or lengthens the panel of it that ends where `range` starts.
pub(crate) fn add_panel<T: PartialEq>(panels: &mut Panels<T>, range: [f64; 2], item: T) {
    match panels.iter_mut().find(|(own, other)| own[1] == range[0] && *other == item) {
        Some((own, _)) => own[1] = range[1],
        None => panels.push((range, item)),
    }
}
