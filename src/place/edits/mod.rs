//! Hand edits, applied to a tile once all of its pieces stand.
//!
//! An edit with an anchor is first aimed: its curve says where its instance should now be. That
//! needs no pieces, so it is done as soon as the curve changes, and the edit is filed there.

mod aim;
mod anchoring;
mod apply;
mod likeness;
mod nudge;
mod recognise;
mod ring;
mod slabs;
mod stance;
mod swap;
mod target;

use std::{f64::consts::SQRT_2, sync::Arc};

use glam::DVec2;

use self::{aim::Aim, target::Search};
use crate::{
    geometry::{Rect, to_mm},
    memo::{Change, Reads, Scatter, SharedMap, Stage, Tiling},
    model::{Anchor, Curve, Instance, InstanceId, Override, Role},
    place::{Placement, Setup, output::Chunk},
    plan::{Plan, PlanView},
};

/// The ids of the props round one junction lie within this many centimetres of each other.
const ONE_JUNCTION: f64 = 10.0;
/// How far rounding can put a carried id from its place.
const ROUNDING: f64 = 1.5;

pub(crate) type Curves = SharedMap<i64, Arc<Curve>>;

#[derive(Clone, Default)]
pub(crate) struct Overrides {
    /// Each under every tile in which its instance may be.
    filed: Scatter<InstanceId, Arc<Aimed>>,
    /// Those that have anchors.
    anchored: Arc<Vec<Arc<Override>>>,
}

/// An edit, and where it looks for its instance.
#[derive(PartialEq)]
struct Aimed {
    edit: Arc<Override>,
    /// The edit's id, at the place where it is expected.
    id: InstanceId,
    /// `None` for an edit that goes by its id, as one does whose curve or segment is gone.
    aim: Option<Aim>,
    rect: Rect,
}

impl Aimed {
    fn new(edit: Arc<Override>, curves: &Curves, setup: &Setup) -> Self {
        let aim = edit
            .anchor
            .and_then(|anchor| Aim::new(&edit, &anchor, curves.get(anchor.curve)?, setup));
        // Long walls and pillars keep to the lattice, so a room that moves leaves them up to a unit
        // from where they would have gone. The next wall of one length may be twice as far again.
        let units = if edit.piece.is_some() { 3.0 } else { 1.0 };
        let radius = if edit.carried { units * setup.unit + ROUNDING } else { 0.0 };
        let by_id = (edit.id, Rect::at(Tiling::anchor(edit.id)).grown(to_mm(radius)));
        let (id, rect) = aim.as_ref().map_or(by_id, |aim| (aim.id, aim.rect()));
        Self { edit, id, aim, rect }
    }

    /// Whether it keeps the prop with this id.
    fn pins(&self, id: InstanceId, setup: &Setup) -> bool {
        let Some(aim) = &self.aim else {
            let distance = self.id.place().distance(id.place());
            let is_near =
                distance < ROUNDING || (ONE_JUNCTION..0.75 * setup.unit).contains(&distance);
            return self.id == id || self.edit.carried && is_near;
        };
        // An id lies a little way out from its corner, in the direction that the corner opens.
        let place = id.place() - stance::id_lead(Role::Prop);
        let corner = setup.layout.on_lattice(place).unwrap_or(aim.at - aim.front * 2.0 * SQRT_2);
        let opening = place - corner;
        let opens_alike = opening.length() > ONE_JUNCTION / 2.0 || opening.dot(aim.front) > 1.0;
        aim.zone.contains(place) && opens_alike
    }
}

impl Overrides {
    pub fn is_empty(&self) -> bool {
        self.filed.is_empty()
    }

    /// `edits` and `moved` list what has changed, by rising key.
    pub fn update(
        &mut self,
        edits: &[(InstanceId, Option<&Arc<Override>>)],
        moved: &[(i64, Option<&Arc<Curve>>)],
        curves: &Curves,
        setup: &Setup,
    ) -> Vec<Change> {
        let mut stale: Vec<_> = edits.iter().map(|&(id, edit)| (id, edit.cloned())).collect();
        let is_kept =
            |edit: &&Arc<Override>| edits.binary_search_by_key(&edit.id, |new| new.0).is_err();
        let has_moved =
            |anchor: Anchor| moved.binary_search_by_key(&anchor.curve, |new| new.0).is_ok();
        let carried =
            self.anchored.iter().filter(is_kept).filter(|edit| edit.anchor.is_some_and(has_moved));
        stale.extend(carried.map(|edit| (edit.id, Some(edit.clone()))));
        if !edits.is_empty() {
            let new =
                edits.iter().filter_map(|(_, edit)| edit.filter(|edit| edit.anchor.is_some()));
            self.anchored =
                Arc::new(self.anchored.iter().filter(is_kept).chain(new).cloned().collect());
        }
        let filed = |edit| {
            let aimed = Arc::new(Aimed::new(edit, curves, setup));
            let tiles = setup.tiling.tiles_under(aimed.id.storey(), aimed.rect);
            tiles.map(|tile| (tile, aimed.clone())).collect()
        };
        let stale = stale.into_iter().map(|(id, edit)| (id, edit.map_or_else(Vec::new, filed)));
        self.filed.replace(stale.collect(), setup.tiling)
    }

    /// Whether an edit that goes by its id has this one.
    fn is_named(&self, id: InstanceId, setup: &Setup) -> bool {
        self.filed.in_tile(setup.tiling.home(id)).any(|aimed| aimed.id == id && aimed.aim.is_none())
    }

    /// The edit that keeps the prop with this id, whatever its roll.
    #[inline]
    pub fn pin(&self, id: InstanceId, plan: &PlanView, setup: &Setup) -> Option<&Override> {
        let mut near = self.filed.in_tile(plan.tile_at(Tiling::anchor(id)));
        near.find(|aimed| aimed.id.role() == Some(Role::Prop) && aimed.pins(id, setup))
            .map(|aimed| &*aimed.edit)
    }

    fn search<'a>(
        &'a self,
        plan: &'a Plan,
        placed: &'a Stage<Chunk>,
        reads: &'a Reads,
        setup: &'a Setup,
    ) -> Search<'a> {
        Search { edits: self, plan, placed, reads, setup, favourites: Default::default() }
    }
}

impl Placement {
    /// The instance as the rules placed it, before any edit.
    pub fn unedited(&self, id: InstanceId) -> Option<Instance> {
        self.placed.get(self.setup.tiling.home(id))?.find(id, &self.setup)
    }

    /// The part that stands for all of a split slab, given any. Other ids stand for themselves.
    pub fn main_part(&self, id: InstanceId, plan: &Plan) -> InstanceId {
        self.overrides
            .search(plan, &self.placed, &Reads::on(id.storey()), &self.setup)
            .main_part(id)
    }

    /// Ties an [unedited](Self::unedited) instance to the curve that made it.
    pub fn anchor(&self, instance: &Instance, curves: &Curves, plan: &Plan) -> Option<Anchor> {
        let candidates =
            anchoring::candidates(instance, &mut curves.values().map(Arc::as_ref), &self.setup);
        // A marker made only the opening that is nearest to it.
        candidates.into_iter().find(|&anchor| {
            let trial = Override { anchor: Some(anchor), ..Override::new(instance.id) };
            self.follow(&trial, false, curves, plan).is_some_and(|(found, _)| found == instance.id)
        })
    }

    /// The instance that `edit` acts on, and the turn of its wall as a unit vector. An edit that
    /// `is_applied` may have had to leave its first choice to another.
    pub fn follow(
        &self,
        edit: &Override,
        is_applied: bool,
        curves: &Curves,
        plan: &Plan,
    ) -> Option<(InstanceId, DVec2)> {
        let aimed = Aimed::new(Arc::new(edit.clone()), curves, &self.setup);
        let reads = Reads::on(aimed.id.storey());
        let search = self.overrides.search(plan, &self.placed, &reads, &self.setup);
        let id = if is_applied { search.target(&aimed)? } else { search.favourite(&aimed)?.1 };
        Some((id, target::turn(&aimed, &search.find(id)?, &self.setup)))
    }
}
