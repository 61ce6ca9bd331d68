//! What edits need to know of slabs: whose floor each is, and which are parts of one.

use glam::DVec2;

use super::{Aimed, stance, target::Search};
use crate::{
    base::Order,
    geometry::{Rect, snap},
    model::{Instance, InstanceId},
    plan::{Area, MARGIN, PlanView, SlabPart},
};

/// The edits of a slab that is split. They apply to all of its parts, as to one piece.
pub(super) struct SplitSlab<'a> {
    /// By rising id.
    pub edits: Vec<&'a Aimed>,
    /// The part that stands for them all.
    pub main: InstanceId,
    /// Where the origin of the whole would be.
    pub origin: DVec2,
    /// The parts that are in the tile.
    pub own: Vec<Instance>,
}

impl<'a> Search<'a> {
    /// The split slabs that have edits, and whose floors have a part in the tile of `view`.
    pub fn split_slabs(&self, view: &PlanView) -> Vec<SplitSlab<'a>> {
        let (storey, mut slabs) = (view.tile.storey, Vec::<SplitSlab>::new());
        let mut own = view.own_parts();
        own.retain(|(area, _)| area.is_split());
        for parts in own.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
            let area = parts[0].0;
            self.reads.note(area.bounds);
            for (aimed, target) in self.edits_of(area, storey) {
                let Some(main) = self.main_of(area, target) else { continue };
                match slabs.iter_mut().find(|slab| slab.main == main) {
                    Some(slab) => slab.edits.push(aimed),
                    None => slabs.push(SplitSlab {
                        edits: vec![aimed],
                        main,
                        origin: area.id(storey).place(),
                        own: parts.iter().filter_map(|it| self.slab(area, it.1, main)).collect(),
                    }),
                }
            }
        }
        slabs.iter_mut().for_each(|slab| slab.edits.order_by_key(|aimed| aimed.edit.id));
        slabs
    }

    /// The edits that name a slab at the place of any part of `area`, each with the id that it names.
    fn edits_of(&self, area: &Area, storey: i32) -> Vec<(&'a Aimed, InstanceId)> {
        let mut edits = Vec::new();
        for floor in area.parts.iter().map(|part| area.id_of(part, storey)) {
            let filed = self.edits.filed.in_tile(self.setup.tiling.home(floor));
            for aimed in filed.filter(|aimed| aimed.id.role().is_some_and(stance::is_surface)) {
                // The part that an id names may lack a roof or a ceiling that the others have.
                let target = self.target(aimed).unwrap_or(aimed.id);
                edits.extend(stands_with(target, floor).then_some((&**aimed, target)));
            }
        }
        edits
    }

    /// The part that stands for all of a split slab, given any. Other ids stand for themselves.
    pub fn main_part(&self, id: InstanceId) -> InstanceId {
        self.area_of(id).and_then(|area| self.main_of(area, id)).unwrap_or(id)
    }

    fn main_of(&self, area: &Area, like: InstanceId) -> Option<InstanceId> {
        let mut parts: Vec<&SlabPart> = area.parts.iter().map(AsRef::as_ref).collect();
        parts.order_by_key(|part| !area.is_main(part));
        parts.into_iter().find_map(|part| self.slab(area, part, like)).map(|slab| slab.id)
    }

    /// Whether a slab is that of a floor which `curve` has no share in.
    pub fn is_of_another_room(&self, slab: InstanceId, curve: i64) -> bool {
        let own = self.plan.shape(curve).filter(|shape| shape.has_floor());
        own.zip(self.area_of(slab)).is_some_and(|(own, area)| own.space.part() != area.space.part())
    }

    /// The floor that `id` is a slab of, if it is one.
    fn area_of(&self, id: InstanceId) -> Option<&'a Area> {
        let is_own = |area: &&Area| {
            area.parts.iter().any(|part| stands_with(id, area.id_of(part, id.storey())))
        };
        self.find(id).filter(|instance| stance::is_slab(instance, self.setup))?;
        let near = Rect::at(snap(id.place())).grown(MARGIN);
        self.plan.areas_near(id.storey(), near).into_iter().find(is_own)
    }

    /// The slab of `part` whose id differs from `like` only in its place.
    fn slab(&self, area: &Area, part: &SlabPart, like: InstanceId) -> Option<Instance> {
        let floor = area.id_of(part, like.storey());
        let chunk = self.placed.get(self.setup.tiling.home(floor))?;
        let is_own = |it: &&Instance| stands_with(it.id, floor) && it.id.is_like(like);
        chunk.lists().1.into_iter().flatten().find(is_own).copied()
    }
}

/// Whether `id` is at the place of `floor`. One with coarse steps is up to a step from its piece.
fn stands_with(id: InstanceId, floor: InstanceId) -> bool {
    (id.place() - floor.place()).abs().max_element() < id.step()
}
