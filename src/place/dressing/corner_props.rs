//! Props in the corners of rooms.

use glam::{DVec2, dvec2};
use smallvec::SmallVec;

use super::piece_curves;
use crate::{
    base::hash,
    geometry::{Nearby, Rect, Zone, heading, snap, to_cm, to_mm, turn},
    kit::PieceKind,
    model::{InstanceId, Role},
    place::{
        Setup, WALKWAY,
        heights::is_walled,
        output::{Builder, Slot},
        pieces::{Clearances, Variant, offered},
        site::Site,
    },
    plan::{Arm, End, Line, MARGIN, PlanTile, Run, Space},
};

/// The cosines of 120° and 75°: a corner between them counts as square.
const SQUARE_ENOUGH: std::ops::Range<f64> = -0.5..0.26;
/// Between a prop and its walls.
const GAP: f64 = 6.0;

/// The priority of a prop that an override keeps, which is above every roll.
const PINNED: u64 = u64::MAX;

/// A corner that has won its roll.
struct Winner<'a> {
    id: InstanceId,
    /// The id, counted from its room's origin.
    key: InstanceId,
    arms: [Arm<'a>; 2],
    priority: u64,
}

/// A winner with a prop that fits it.
struct Candidate<'a> {
    id: InstanceId,
    arms: [Arm<'a>; 2],
    variant: &'a Variant,
    /// Of its bounds.
    zone: Zone,
    priority: u64,
}

/// The furthest from its corner that any part of a prop can be.
fn reach(setup: &Setup) -> f64 {
    let Clearances { prop_diagonal, standoff, .. } = setup.clearances;
    // The sharpest corner pushes a prop out by less than a third of this.
    1.3 * (prop_diagonal + (standoff + GAP) * std::f64::consts::SQRT_2 + setup.settings.prop_offset)
}

/// Puts a prop in each corner that wins its roll and has room for one.
pub(crate) fn place(site: &Site, out: &mut Builder) {
    let setup = out.setup;
    let Some(own) = site.plan.own.filter(|_| setup.palette.any(PieceKind::Prop).is_some()) else {
        return;
    };
    let mut props: SmallVec<[Candidate; 8]> = SmallVec::new();
    let winners = corners(own).filter_map(|arms| roll(site, arms)).filter(|won| out.holds(won.id));
    winners.for_each(|won| props.extend(fit(site, won, out)));
    let own_count = props.len();

    // Fitting costs most, so a corner of another tile is fitted only if it could oust a prop here.
    let crowding = |prop: &Candidate| prop.zone.half.length() + 1.5 * WALKWAY + reach(setup);
    let threats: SmallVec<[(Rect, u64); 8]> = props
        .iter()
        .map(|prop| (Rect::at(snap(prop.zone.centre)).grown(to_mm(crowding(prop))), prop.priority))
        .collect();
    let near_edge = threats
        .iter()
        .map(|threat| threat.0)
        .filter(|rect| !site.plan.rect.covers(rect.grown(MARGIN)));
    let around = near_edge.fold(Rect::EMPTY, Rect::union);
    for tile in (!around.is_empty()).then(|| site.plan.tiles_near(around)).into_iter().flatten() {
        let is_outside = |at| around.contains(at) && !site.plan.rect.grown(-MARGIN).contains(at);
        let outside = tile.junctions().filter(|ends| is_outside(ends[0].at));
        for won in
            outside.flat_map(|ends| corners_at(tile, ends)).filter_map(|arms| roll(site, arms))
        {
            let is_threat = |&(rect, priority): &(Rect, u64)| {
                won.priority > priority && rect.contains(won.arms[0].root())
            };
            if !out.holds(won.id) && threats.iter().any(is_threat) {
                props.extend(fit(site, won, out));
            }
        }
    }

    let nearby = Nearby::new(props.iter().map(|prop| prop.zone.centre));
    for prop in &props[..own_count] {
        if !nearby
            .within(prop.zone.centre, crowding(prop))
            .iter()
            .any(|&(rival, _)| prop.yields_to(&props[rival]))
        {
            let centre = prop.variant.bounds.centre().truncate();
            let slot = Slot::new(
                prop.id,
                prop.zone.centre - prop.zone.axis.rotate(centre),
                prop.zone.axis,
            );
            out.put(Slot { lift: prop.arms[0].sides()[0].floor(), ..slot }, prop.variant);
        }
    }
}

fn corners(tile: &PlanTile) -> impl Iterator<Item = [Arm<'_>; 2]> {
    tile.junctions().flat_map(|ends| corners_at(tile, ends))
}

/// Each pair of arms with floor between them, and less than half a turn.
#[inline]
fn corners_at<'a>(tile: &'a PlanTile, ends: &'a [End]) -> impl Iterator<Item = [Arm<'a>; 2]> {
    let pairs =
        ends.iter().enumerate().map(|(index, end)| [end, ends.get(index + 1).unwrap_or(&ends[0])]);
    pairs.map(|pair| pair.map(|end| Arm::of(tile, end))).filter(|[first, next]| {
        first.sides()[0].has_floor() && turn(first.root(), first.tip(), next.tip()) > 0
    })
}

#[inline]
fn roll<'a>(site: &Site, arms: [Arm<'a>; 2]) -> Option<Winner<'a>> {
    let (setup, [axis, next]) = (site.setup, arms.map(|arm| heading(arm.step()).0));
    // Up to four corners share a junction, so the id says which way each one opens.
    let place = to_cm(arms[0].root()) + (axis + next + 2.0) * 2.0;
    let id = InstanceId::new(Role::Prop, site.storey(), place, false);
    let key = arms[0].sides()[0].key(id, place);
    let (lot, is_pinned) = (hash::combine(setup.seed, key.0), site.pin(id).is_some());
    let has_won = is_pinned || hash::fraction(lot) < setup.settings.prop_density;
    let priority = if is_pinned { PINNED } else { hash::scramble(lot) >> 1 };
    (has_won && SQUARE_ENOUGH.contains(&axis.dot(next))).then_some(Winner {
        id,
        key,
        arms,
        priority,
    })
}

fn fit<'a, 'r: 'a>(
    site: &Site,
    Winner { id, key, arms, priority }: Winner<'a>,
    out: &Builder<'r>,
) -> Option<Candidate<'a>> {
    let (setup, corner) = (out.setup, to_cm(arms[0].root()));
    let [(axis, length), (next, next_length)] = arms.map(|arm| heading(arm.step()));
    let angle = dvec2(axis.dot(next), axis.perp_dot(next));
    let Space { theme, .. } = arms[0].sides()[0];
    let size = setup.palette.any(PieceKind::Prop)?;
    let with = |variant: &'a Variant| {
        let (near, far) = footprint(variant, angle, setup);
        let beyond = far + WALKWAY + setup.clearances.standoff;
        let slant = (beyond.y * angle.x / angle.y).max(0.0);
        let zone = Zone::spanning(corner, axis, near, far);
        let surroundings = Zone::spanning(
            corner,
            axis,
            dvec2(slant.min(near.x - setup.clearances.standoff), 0.0) + 1.0,
            beyond,
        );
        let prop = Candidate { id, arms, variant, zone, priority };
        (far.x < length && far.y < next_length && prop.has_room(site, &surroundings))
            .then_some(prop)
    };
    // A new seed must not lose a pinned prop by picking one that is too large for its corner.
    let others =
        offered(&setup.palette.variants, PieceKind::Prop).take_while(|_| priority == PINNED);
    let pin = (priority == PINNED).then(|| site.pin(id)).flatten();
    let swap = pin.and_then(|edit| setup.palette.named(edit.piece.as_deref()?));
    with(
        swap.filter(|swap| swap.piece.kind == PieceKind::Prop)
            .unwrap_or_else(|| out.pick(size, theme, key)),
    )
    .or_else(|| others.into_iter().find_map(with))
}

/// The lowest and highest corner of `prop` in a corner of `angle`, whose first wall is on X.
fn footprint(prop: &Variant, angle: DVec2, setup: &Setup) -> (DVec2, DVec2) {
    let size = prop.bounds.size().truncate();
    let standoff = setup.clearances.standoff
        + GAP
        + setup.settings.prop_offset * std::f64::consts::FRAC_1_SQRT_2;
    let nearest_to_second_wall = if angle.x > 0.0 { standoff + size.y } else { standoff };
    let near = dvec2((standoff + nearest_to_second_wall * angle.x) / angle.y, standoff);
    (near, near + size)
}

impl Candidate<'_> {
    /// `surroundings` reach from the walls of its corner to a walkway beyond it.
    fn has_room(&self, site: &Site, surroundings: &Zone) -> bool {
        let is_its_wall = |run: &Run| self.arms.iter().any(|arm| arm.run == run);
        !site.has_wall_in(surroundings, is_its_wall)
            && !site.is_before_doorway(&self.zone)
            && !site.is_before_gate(&self.zone)
            && !site.is_on_stairs(&self.zone)
            // Thick walls push a prop out into the way between them and a flight.
            && (site.setup.clearances.beside_bulk.is_none()
                || !site.is_tight_against_stairs(&self.zone))
            && !piece_curves::is_in(&self.zone.grown(WALKWAY), site)
            && (site.setup.settings.stacking.is_flat || self.suits_the_heights(site))
    }

    /// Whether it stands on one floor, under its ceiling, and against two real walls.
    fn suits_the_heights(&self, site: &Site) -> bool {
        let (space, height) = (self.arms[0].sides()[0], self.variant.bounds.max.z);
        let has_wall = |arm: &Arm| {
            let line = Line::of(arm.run);
            is_walled(site, &line, line.locate(self.zone.centre).x, 1.0)
        };
        space.part() == self.arms[1].sides()[1].part()
            && height < site.setup.settings.height(space.height_mm)
            && !site.has_step_in(&self.zone.grown(WALKWAY / 2.0))
            && self.arms.iter().all(has_wall)
    }

    /// Whether `rival` ranks higher, and the two would leave no way between them.
    fn yields_to(&self, rival: &Self) -> bool {
        let sees = |one: &Self, other: &Self| {
            let offset = other.zone.centre - to_cm(one.arms[0].root());
            one.arms[0].reach().perp_dot(offset) > 0.0 && one.arms[1].reach().perp_dot(offset) < 0.0
        };
        rival.priority > self.priority
            && sees(self, rival)
            && sees(rival, self)
            && self.zone.grown(WALKWAY).overlaps(&rival.zone)
    }
}
