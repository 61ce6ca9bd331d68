//! Chooses the instance that each edit acts on.

use std::cell::RefCell;

use glam::{DVec2, dvec2};
use rustc_hash::FxHashMap;

use super::{Aimed, Overrides, ROUNDING, aim::Aim, stance, swap};
use crate::{
    base::Order,
    geometry::{encloses, snap},
    memo::{Reads, Stage, Tiling},
    model::{Instance, InstanceId, Role},
    place::{Setup, output::Chunk},
    plan::Plan,
};

/// An instance, and how far it is from what an edit is looking for.
type Ranked = (f64, InstanceId);

pub(super) struct Search<'a> {
    pub edits: &'a Overrides,
    pub plan: &'a Plan,
    pub placed: &'a Stage<Chunk>,
    pub reads: &'a Reads,
    pub setup: &'a Setup,
    /// The best instance of each anchored edit that has been asked about.
    pub favourites: RefCell<FxHashMap<InstanceId, Option<Ranked>>>,
}

impl Search<'_> {
    pub fn target(&self, aimed: &Aimed) -> Option<InstanceId> {
        let Some(aim) = &aimed.aim else { return self.by_id(aimed) };
        let ranked = self.ranked(aimed, aim);
        let free = ranked.iter().find(|&&candidate| !self.is_taken(candidate, aimed));
        free.or(ranked.first()).map(|(_, id)| *id)
    }

    /// As [`Self::target`], whatever other edits want.
    pub fn favourite(&self, aimed: &Aimed) -> Option<Ranked> {
        let Some(aim) = &aimed.aim else { return self.by_id(aimed).map(|id| (0.0, id)) };
        self.ranked(aimed, aim).first().copied()
    }

    /// The instance as it was placed, before any edit.
    pub fn find(&self, id: InstanceId) -> Option<Instance> {
        self.placed.get(self.setup.tiling.home(id))?.find(id, self.setup)
    }

    /// The instances in reach of an edit whose ids pass `test`.
    fn near(&self, aimed: &Aimed, test: &dyn Fn(InstanceId) -> bool) -> Vec<Instance> {
        self.reads.note(aimed.rect);
        let tiles = self.setup.tiling.tiles_under(aimed.id.storey(), aimed.rect);
        let is_wanted = |id: InstanceId| aimed.rect.contains(Tiling::anchor(id)) && test(id);
        let mut found = Vec::new();
        for chunk in tiles.filter_map(|tile| self.placed.get(tile)) {
            let (stamps, others) = chunk.lists();
            let stamps = stamps.iter().filter(|stamp| is_wanted(stamp.id));
            found.extend(stamps.map(|stamp| chunk.unpack(stamp, self.setup)));
            found.extend(others.into_iter().flatten().filter(|other| is_wanted(other.id)));
        }
        found
    }

    /// Its own instance or, if it was carried, the nearest like it that has no edit.
    fn by_id(&self, aimed: &Aimed) -> Option<InstanceId> {
        let (edit, setup) = (&*aimed.edit, self.setup);
        self.reads.note(aimed.rect);
        if !edit.carried {
            return self.find(edit.id).map(|own| own.id);
        }
        let is_free = |id: InstanceId| id == edit.id || !self.edits.is_named(id, setup);
        let mut near = self.near(aimed, &|id| id.is_like(edit.id) && is_free(id));
        let distance = |instance: &Instance| instance.id.place().distance(edit.id.place());
        near.order_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id)));
        let nearest = near.first().filter(|first| distance(first) <= setup.unit + ROUNDING)?;
        let is_in_line = |other: &Instance| {
            let front = stance::front(nearest, setup);
            (other.id.place() - nearest.id.place()).dot(front).abs() < ROUNDING
                && stance::front(other, setup).perp_dot(front).abs() < 0.01
        };
        let fitting = near.iter().find(|other| swap::fits(other, edit, setup) && is_in_line(other));
        Some(fitting.unwrap_or(nearest).id)
    }

    /// The instances that can be the edit's own, from the likeliest down.
    fn ranked(&self, aimed: &Aimed, aim: &Aim) -> Vec<Ranked> {
        let (edit, setup) = (&*aimed.edit, self.setup);
        let slab_of = edit.anchor.filter(|anchor| anchor.slab).map(|anchor| anchor.curve);
        let outline = [aim.outline.iter().copied().map(snap).collect()];
        let cost = |instance: &Instance| {
            let (place, front) = (stance::place(instance), stance::front(instance, setup));
            let (offset, agreement) = (place - aim.at, front.dot(aim.front));
            let is_in_corner = stance::is_in_corner(instance.role);
            // What faces another way stands at another wall, or is another thing.
            let is_furniture = instance.role == Role::Dressing && aim.turn.is_some();
            let is_own = instance.id == aim.id && (!is_in_corner || agreement > 0.5);
            let is_elsewhere = !aim.zone.contains(place)
                || aim.is_in_line && agreement.abs() < 0.5
                || (is_in_corner || is_furniture) && agreement < 0.5
                || slab_of.is_some() != stance::is_slab(instance, setup)
                || !aim.outline.is_empty() && !encloses(&outline, snap(place));
            // A room inside the edit's own has a slab within its outline too.
            let is_foreign = |curve| self.is_of_another_room(instance.id, curve);
            if !is_own && (is_elsewhere || slab_of.is_some_and(is_foreign)) {
                return None;
            }
            // Two edits side by side must not both take a piece that has come to lie between them.
            let local =
                dvec2(offset.dot(aim.zone.axis) - 0.25, 2.0 * offset.perp_dot(aim.zone.axis));
            let turned_away = if aim.turn.is_some() { 1.0 - agreement } else { 0.0 };
            let other_side =
                if instance.id.is_second_side() == edit.id.is_second_side() { 0.0 } else { 0.1 };
            let misfit = match swap::fits(instance, edit, setup) {
                true => 0.0,
                false if swap::parts(instance, edit, setup).is_some() => setup.unit,
                false => 100.0 * setup.unit,
            };
            Some((local.length() + 10.0 * turned_away + other_side + misfit, instance.id))
        };
        let near = self.near(aimed, &|id| id.is_like_on_either_side(edit.id));
        let mut ranked: Vec<Ranked> = near.iter().filter_map(cost).collect();
        ranked.order_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        ranked
    }

    /// Whether another edit names the instance, or wants it first and has the better claim.
    fn is_taken(&self, (cost, id): Ranked, by: &Aimed) -> bool {
        let rivals = self.edits.filed.in_tile(self.setup.tiling.home(id)).filter(|rival| {
            rival.edit.id != by.edit.id
                && rival.id.is_like_on_either_side(id)
                && rival.rect.contains(Tiling::anchor(id))
        });
        rivals.into_iter().any(|rival| match rival.aim {
            None => rival.id == id,
            Some(_) => {
                let mut known = self.favourites.borrow_mut();
                let favourite =
                    *known.entry(rival.edit.id).or_insert_with(|| self.favourite(rival));
                favourite.is_some_and(|(own, wanted)| {
                    wanted == id && (own, rival.edit.id) < (cost, by.edit.id)
                })
            }
        })
    }
}

/// How far the wall of `instance` has turned since the edit was anchored, as a unit vector.
pub(super) fn turn(aimed: &Aimed, instance: &Instance, setup: &Setup) -> DVec2 {
    let (Some(aim), Some(anchor)) = (&aimed.aim, aimed.edit.anchor) else { return DVec2::X };
    aim.turn.unwrap_or_else(|| {
        let yaw = (anchor.points[3] - anchor.points[2]).normalize_or(DVec2::X);
        let was = yaw.rotate(crate::place::output::direction(anchor.facing.into()));
        let is = stance::front(instance, setup);
        // The anchor holds whole degrees, and less than one is no turn.
        Some(dvec2(was.dot(is), was.perp_dot(is)))
            .filter(|turn| turn.x < 0.9999)
            .unwrap_or(DVec2::X)
    })
}
