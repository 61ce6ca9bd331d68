//! An edit on one part of a slab that has been split applies to all of its parts, as to one piece.

use glam::DVec2;

use super::{Aimed, stance, target::Search};
use crate::{
    model::{Instance, InstanceId},
    plan::{Area, Part, PlanView},
};

/// An edit of a split slab.
pub(super) struct SlabEdit<'a> {
    pub aimed: &'a Aimed,
    /// The part that it names, and the place of that, about which all of them turn.
    pub named: InstanceId,
    pub pivot: DVec2,
    /// Those of the slab's parts that are in the tile.
    pub own: Vec<Instance>,
}

/// The edits of each split floor that has a part in the tile.
pub(super) fn edits<'a>(plan: &PlanView, search: &Search<'a>) -> Vec<SlabEdit<'a>> {
    let (storey, tiling, mut edits) = (plan.tile.storey, plan.tiling, Vec::new());
    let mut own = plan.own_parts();
    own.retain(|(area, _)| area.is_split());
    for parts in own.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
        let area = parts[0].0;
        plan.reads.note(area.bounds);
        let slab = |part: &Part, like: InstanceId| slab_like(like, area, part, search);
        for (home, named) in area.homes(storey, tiling).zip(&area.parts) {
            let pivot = area.id_of(named, storey).place();
            for aimed in search.edits.filed.in_tile(home) {
                let is_surface = aimed.id.role().is_some_and(stance::is_surface);
                // The part that an id names may lack a roof or a ceiling that the others have.
                let target = is_surface.then(|| search.target(aimed).unwrap_or(aimed.id));
                let is_named = |&id: &InstanceId| {
                    stands_at(id, pivot) && area.parts.iter().any(|part| slab(part, id).is_some())
                };
                if let Some(target) = target.filter(is_named) {
                    let own = parts.iter().filter_map(|(_, part)| slab(part, target)).collect();
                    edits.push(SlabEdit { aimed, named: target, pivot, own });
                }
            }
        }
    }
    edits
}

/// The slab of `part` whose id differs from `like` only in its place.
fn slab_like(like: InstanceId, area: &Area, part: &Part, search: &Search) -> Option<Instance> {
    let floor = area.id_of(part, like.storey());
    let chunk = search.placed.get(search.setup.tiling.home(floor))?;
    let is_own = |it: &&Instance| stands_at(it.id, floor.place()) && it.id.is_like(like);
    chunk.lists().1.into_iter().flatten().find(is_own).copied()
}

/// An id with coarse steps is up to one of them from its piece.
fn stands_at(id: InstanceId, place: DVec2) -> bool {
    (id.place() - place).abs().max_element() < id.step()
}
