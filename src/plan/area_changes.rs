//! What placement must do again when floors of the free layout are replaced.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Area, SlabPart};
use crate::{
    base::hash,
    geometry::segment::order,
    memo::{Change, Tiling},
};

#[derive(Default)]
pub(super) struct AreaChanges {
    /// The tiles whose slabs have changed.
    pub slabs: Vec<Change>,
    /// Where floors have merged, parted, been cut otherwise, or taken another theme, origin or grain.
    pub rearranged: Vec<Change>,
}

impl AreaChanges {
    pub fn add(&mut self, storey: i32, [old, new]: [&[Arc<Area>]; 2], tiling: Tiling) {
        let home = |id| Change::whole(tiling.home(id), tiling);
        let (mut gone, mut layouts) = (FxHashMap::default(), FxHashSet::default());
        for (area, part, layout) in old.iter().flat_map(|area| parts(area)) {
            let id = area.id_of(part, storey);
            // Two tiny floors can have one id.
            self.slabs.extend(gone.insert(id, (area, part)).map(|_| home(id)));
            layouts.insert(layout);
        }
        for (area, part, layout) in new.iter().flat_map(|area| parts(area)) {
            let id = area.id_of(part, storey);
            let is_same = |(old_area, old_part): (&Area, &Arc<SlabPart>)| {
                (old_area.space, old_area.curves[0], old_part) == (area.space, area.curves[0], part)
            };
            if !gone.remove(&id).is_some_and(is_same) {
                self.slabs.push(home(id));
            }
            if !layouts.contains(&layout) {
                self.rearranged.push(Change { rect: part.bounds, ..home(id) });
            }
        }
        self.slabs.extend(gone.into_keys().map(home));
    }
}

/// The parts of `area`, each with a hash of all that the layout of its dressing follows, however far
/// off the walls are. That includes its cell, since a cut moves an outline by a fraction of a millimetre.
fn parts(area: &Area) -> impl Iterator<Item = (&Area, &Arc<SlabPart>, u64)> {
    let style = area.space.theme.0 ^ area.grain.1.y.to_bits();
    let style = hash::combine(style, order(area.space.origin) as u64);
    let whole = area.curves.iter().fold(style, |all, &id| hash::combine(all, id as u64));
    let layout = move |part: &SlabPart| hash::combine(whole, order(part.cell.centre()) as u64);
    area.parts.iter().map(move |part| (area, part, layout(part)))
}
