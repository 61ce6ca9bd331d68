//! Finds the openings that an earlier stage has left in a site.

use super::{Openings, doorways::Doorway, gates::Gate};
use crate::{
    geometry::{Rect, Zone, to_mm},
    place::{WALKWAY, site::Site},
    plan::Run,
};

impl<'a> Site<'a> {
    /// The doorways of `run`, in order along it.
    #[inline(always)]
    pub fn doorways_in(&self, run: &Run) -> &'a [Doorway] {
        if self.drawn.markers.is_empty() && !run.is_shared() {
            // The first marker may yet put one here.
            self.plan.note(run.from);
            return &[];
        }
        self.filed_doorways(run)
    }

    fn filed_doorways(&self, run: &Run) -> &'a [Doorway] {
        let tile = self.plan.tile_at(run.from);
        let openings = if tile == self.plan.tile {
            self.own_openings
        } else {
            self.openings.get(tile).map(AsRef::as_ref)
        };
        let Some(Openings { doorways, .. }) = openings else { return &[] };
        let rest =
            &doorways[doorways.partition_point(|doorway| doorway.line.run.key() < run.key())..];
        &rest[..rest.iter().take_while(|doorway| doorway.line.run.key() == run.key()).count()]
    }

    /// The doorways of the runs that come into `rect`. One may come twice.
    pub fn doorways_near(&self, rect: Rect) -> impl Iterator<Item = &'a Doorway> {
        self.plan.runs_near(rect).into_iter().flat_map(move |run| self.doorways_in(run))
    }

    pub fn gates_near(&self, rect: Rect) -> impl Iterator<Item = &'a Gate> {
        // A gate is kept in the tile of one of its ends.
        let tiles = self.plan.tiles_under(rect.grown(to_mm(self.setup.settings.door_span + 2.0)));
        let gates = tiles
            .into_iter()
            .filter_map(|tile| self.openings.get(tile))
            .flat_map(|openings| &openings.gates);
        gates.filter(move |gate| gate.bounds().touches(rect))
    }

    /// Whether `zone` is in the way of a doorway in a wall.
    pub fn is_before_doorway(&self, zone: &Zone) -> bool {
        let setup = self.setup;
        let mut near =
            self.doorways_near(zone.bounds().grown(to_mm(setup.clearances.standoff + WALKWAY)));
        near.any(|doorway| doorway.keep_out(setup).overlaps(zone))
    }

    pub fn is_before_gate(&self, zone: &Zone) -> bool {
        let setup = self.setup;
        let mut near = self.gates_near(
            zone.bounds()
                .grown(to_mm(setup.clearances.standoff + WALKWAY + setup.clearances.wall_reach)),
        );
        near.any(|gate| gate.doorway.keep_out(setup).overlaps(zone))
    }
}
