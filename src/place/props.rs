//! Props in the corners of rooms.

use glam::{DVec2, dvec2};

use super::{
    Rules, WALKWAY,
    chunk::{Builder, Slot},
    joints::Joint,
    line::direction_and_length,
    nearby::Nearby,
    openings::Opened,
    palette::{Variant, offered},
    site::Site,
    zone::Zone,
};
use crate::{
    InstanceId, PieceKind, Role,
    geometry::{Rect, to_cm, to_mm},
    hash,
    plan::{Arm, MARGIN, PlanTile, Run, Space},
    settings::Settings,
};

/// The cosines of 120° and 75°: a corner between them counts as square.
const SQUARE_ENOUGH: std::ops::Range<f64> = -0.5..0.26;
/// Between a prop and its walls.
const GAP: f64 = 6.0;

/// A corner that has won its roll, and the prop that it would have.
struct Candidate<'a> {
    id: InstanceId,
    arms: [Arm<'a>; 2],
    variant: &'a Variant,
    /// Of its bounds.
    zone: Zone,
    /// Above all rolls for a prop that an override keeps.
    priority: u64,
}

/// The furthest from its corner that any part can be of a prop whose diagonal is `diagonal`.
pub(super) fn reach(diagonal: f64, standoff: f64, settings: &Settings) -> f64 {
    // The sharpest corner pushes a prop out by less than a third of this.
    1.3 * (diagonal + (standoff + GAP) * std::f64::consts::SQRT_2 + settings.prop_offset)
}

/// Puts a prop in each corner that wins its roll and has room for one.
pub(super) fn place(opened: Opened, out: &mut Builder) {
    let (site, rules) = (opened.site, out.rules);
    let Some(own) = site.plan.own.filter(|_| rules.palette.any(PieceKind::Prop).is_some()) else {
        return;
    };
    let mut props: Vec<Candidate> = corners(own)
        .filter_map(|arms| roll(opened, arms, out))
        .filter(|prop| out.holds(prop.id))
        .collect();
    let own_count = props.len();

    // Rivals in other tiles matter only to the props that stand near the edge.
    let rivalry = 2.0 * rules.prop_reach + 1.5 * WALKWAY;
    let around = props.iter().map(|prop| Rect::at(prop.arms[0].root()).grown(to_mm(rivalry)));
    let near_edge: Vec<Rect> = around
        .filter(|rect| rect.grown(MARGIN).intersection(site.plan.rect) != rect.grown(MARGIN))
        .collect();
    for rect in near_edge {
        let outside = site
            .plan
            .tiles_near(rect)
            .flat_map(corners)
            .filter(|arms| rect.contains(arms[0].root()));
        props.extend(
            outside.filter_map(|arms| roll(opened, arms, out)).filter(|prop| !out.holds(prop.id)),
        );
    }

    let nearby = Nearby::new(props.iter().map(|prop| prop.zone.centre));
    for prop in &props[..own_count] {
        if !nearby.within(prop.zone.centre, rivalry).any(|(rival, _)| prop.yields_to(&props[rival]))
        {
            let centre = prop.variant.bounds.centre().truncate();
            out.put(
                Slot::new(
                    prop.id,
                    prop.zone.centre - prop.zone.axis.rotate(centre),
                    prop.zone.axis,
                ),
                prop.variant,
            );
        }
    }
}

/// Each pair of arms with floor between them, and less than half a turn.
fn corners(tile: &PlanTile) -> impl Iterator<Item = [Arm<'_>; 2]> {
    let pairs = tile.junctions().flat_map(|ends| ends.iter().zip(ends.iter().cycle().skip(1)));
    let arms = pairs.map(|(first, next)| [Arm::of(tile, first), Arm::of(tile, next)]);
    arms.filter(|[first, next]| {
        first.sides()[0].has_floor()
            && crate::geometry::turn(first.root(), first.tip(), next.tip()) > 0
    })
}

#[inline]
fn roll<'a, 'r: 'a>(
    opened: Opened,
    arms: [Arm<'a>; 2],
    out: &Builder<'r>,
) -> Option<Candidate<'a>> {
    let (rules, corner) = (out.rules, to_cm(arms[0].root()));
    let [(axis, length), (next, next_length)] = arms.map(|arm| direction_and_length(arm.reach()));
    let angle = dvec2(axis.dot(next), axis.perp_dot(next));
    // Up to four corners share a junction, so the id says which way each one opens.
    let id = InstanceId::new(Role::Prop, out.storey, corner + (axis + next + 2.0) * 2.0, false);
    let lot = hash::combine(rules.seed, id.0);
    let is_pinned = opened.site.overrides.pins(id, &opened.site.plan, rules);
    if !SQUARE_ENOUGH.contains(&angle.x)
        || !(is_pinned || hash::fraction(lot) < rules.settings.prop_density)
    {
        return None;
    }
    let Space { theme, .. } = arms[0].sides()[0];
    let size = rules.palette.any(PieceKind::Prop)?;
    let taken = taken_by_joint(opened.site, arms[0]);
    let fit = |variant: &'a Variant| {
        let (near, far) = footprint(variant, angle, taken, rules);
        let beyond = far + WALKWAY + rules.standoff;
        let slant = (beyond.y * angle.x / angle.y).max(0.0);
        let zone = Zone::spanning(corner, axis, near, far);
        let surroundings = Zone::spanning(
            corner,
            axis,
            dvec2(slant.min(near.x - rules.standoff), 0.0) + 1.0,
            beyond,
        );
        let priority = if is_pinned { u64::MAX } else { hash::scramble(lot) >> 1 };
        let prop = Candidate { id, arms, variant, zone, priority };
        (far.x < length && far.y < next_length && prop.has_room(opened, &surroundings))
            .then_some(prop)
    };
    // A new seed must not lose a pinned prop by picking one that is too large for its corner.
    let others = offered(&rules.palette.variants, PieceKind::Prop).take_while(|_| is_pinned);
    fit(out.pick(size, theme, id)).or_else(|| others.into_iter().find_map(fit))
}

/// How far along `arm` a prop must keep from the corner. In the free layout it stays outside the
/// square that a kit's corner spans, which tools that measure a turned piece may take for solid.
fn taken_by_joint(site: &Site, arm: Arm) -> f64 {
    match (!site.rules.is_grid).then(|| Joint::of(site, &site.plan.arms(arm.root()))) {
        Some(Joint::Piece { size, .. }) => size.span + GAP,
        _ => 0.0,
    }
}

/// The lowest and highest corner of `prop` in a corner of `angle`, whose first wall is on X and
/// is `taken` so far.
fn footprint(prop: &Variant, angle: DVec2, taken: f64, rules: &Rules) -> (DVec2, DVec2) {
    let size = prop.bounds.size().truncate();
    let standoff =
        rules.standoff + GAP + rules.settings.prop_offset * std::f64::consts::FRAC_1_SQRT_2;
    let nearest_to_second_wall = if angle.x > 0.0 { standoff + size.y } else { standoff };
    let near = dvec2(taken.max((standoff + nearest_to_second_wall * angle.x) / angle.y), standoff);
    (near, near + size)
}

impl Candidate<'_> {
    /// `surroundings` reach from the walls of its corner to a walkway beyond it.
    fn has_room(&self, opened: Opened, surroundings: &Zone) -> bool {
        let is_its_wall = |run: &Run| self.arms.iter().any(|arm| arm.run == run);
        !opened.site.has_wall_in(surroundings, is_its_wall)
            && !opened.is_before_doorway(&self.zone)
            && !opened.is_before_gate(&self.zone)
            && !opened.site.is_on_stairs(&self.zone)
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
