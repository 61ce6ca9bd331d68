//! Gives each instance of a tile an id that lies in the tile, and that no other has.

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{builder::Builder, chunk::Stamp};
use crate::{
    geometry::to_cm,
    memo::Tiling,
    model::{Instance, InstanceId, Role},
};

impl Builder<'_> {
    /// Whether the instance is this tile's to place.
    #[inline]
    pub fn holds(&self, id: InstanceId) -> bool {
        self.rect.contains(Tiling::anchor(id))
    }

    /// Whether a piece at `place` is this tile's to place, if its id has a slot.
    #[inline]
    pub fn holds_place(&self, place: DVec2) -> bool {
        self.holds(InstanceId::new(Role::Wall, self.storey, place, false))
    }

    /// The id for a piece that this tile [places](Self::holds_place). Such ids have coarse steps,
    /// so it is kept from rounding into the next tile, and parted from any other that it equals.
    pub fn slotted(&mut self, role: Role, slot: u16, place: DVec2, is_second: bool) -> InstanceId {
        self.may_repeat_ids = true;
        let inside = place.clamp(self.slotted_places[0], self.slotted_places[1]);
        InstanceId::slotted(role, slot, self.storey, inside, is_second)
    }

    /// The id of a piece of wall, a joint or a pillar in the course numbered `tier`.
    #[inline]
    pub fn id_in_course(
        &mut self,
        role: Role,
        tier: u16,
        place: DVec2,
        is_second: bool,
    ) -> InstanceId {
        match role {
            Role::Wall | Role::Corner | Role::Doorway | Role::Pillar if tier == 0 => {
                InstanceId::new(role, self.storey, place, is_second)
            }
            _ => self.slotted(role, tier, place, is_second),
        }
    }

    /// Two places can be closer than the steps of their ids. The later then takes the next free
    /// id towards the middle of the tile.
    pub(super) fn part_equal_ids(&mut self) {
        // On a flat grid, only ids with a slot can repeat. Most stamps are tiles, and have none.
        let can_all_repeat =
            self.setup.layout.can_repeat_ids() || !self.setup.settings.stacking.is_flat;
        let count = if can_all_repeat { self.chunk.len() } else { self.chunk.others.len() };
        let mut taken = FxHashSet::with_capacity_and_hasher(count, Default::default());
        let mut stamps = std::mem::take(&mut self.chunk.stamps);
        let repeats: Vec<Stamp> = stamps
            .extract_if(.., |stamp| {
                (can_all_repeat || stamp.id.has_slot()) && !taken.insert(stamp.id)
            })
            .collect();
        let repeats: Vec<Instance> =
            repeats.iter().map(|stamp| self.chunk.unpack(stamp, self.setup)).collect();
        self.chunk.stamps = stamps;
        self.chunk.others.extend(repeats);
        let (others, mut walks) = (self.chunk.others.iter_mut(), FxHashMap::default());
        for repeat in others.filter(|other| !taken.insert(other.id)).collect::<Vec<_>>() {
            let inward =
                (to_cm(self.rect.centre()) - repeat.id.place()).signum() * repeat.id.step();
            // In a heap of equal ids, each goes on from where the last came to rest.
            let (last, row) = walks.entry(repeat.id).or_insert((repeat.id, repeat.id));
            repeat.id = *last;
            while !taken.insert(repeat.id) {
                repeat.id = repeat.id.at(repeat.id.place() + inward * DVec2::X, self.storey);
                if !self.rect.contains(Tiling::anchor(repeat.id)) {
                    *row = row.at(row.place() + inward * DVec2::Y, self.storey);
                    repeat.id = *row;
                }
            }
            *last = repeat.id;
        }
    }
}
