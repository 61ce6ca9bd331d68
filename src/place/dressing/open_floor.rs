//! Dressing that stands away from the walls, or that hangs from the ceiling.

use glam::DVec2;

use super::{
    arrangement::Arrangement,
    cells::Cell,
    faces::Grain,
    group::{Group, Spot, rank},
    scheme::{Follower, RuleSet},
    surroundings::Surroundings,
};
use crate::{
    geometry::{Zone, snap, to_mm},
    model::Socket,
    place::{WALKWAY, openings::Doorway},
    plan::Space,
};

/// Lengths are centimetres, for dressing at its own size.
const USUAL_SPACING: f64 = 400.0;
/// The strip along the walls that the kit's rules leave for what stands against them.
const WALL_STRIP: f64 = 170.0;
/// How far from a door the way to it is kept open.
const LANE_LENGTH: f64 = 800.0;
const LANE_WIDTH: f64 = 110.0;

pub(super) fn grain(set: &RuleSet, around: &Surroundings) -> Grain {
    let pitch = set.spacing.unwrap_or(USUAL_SPACING * around.setup.schemes.scale);
    if set.socket == Socket::Ceiling {
        return Grain::of_rows(pitch.max(set.longest + 1.0).max(50.0), 0.0, 0.5);
    }
    // Companions stand to the sides of their piece, and still need a way round them.
    let variants = &around.setup.palette.variants;
    let reach = |follower: &Follower| {
        follower.offset.truncate().abs().max_element() + variants[follower.variant as usize].reach()
    };
    let followers = set.rules.iter().flat_map(|rule| &rule.with).take_while(|_| set.is_own);
    let widest = 2.0 * followers.filter(|follower| !follower.on_top).map(reach).fold(0.0, f64::max);
    let margin = match set.is_own {
        true if widest > 0.0 => WALKWAY / 2.0 + around.setup.clearances.standoff,
        true => 0.0,
        false => WALL_STRIP,
    };
    Grain::of_rows(pitch.max(set.longest.max(widest) + WALKWAY + 1.0), margin, 0.2)
}

/// A hall is furnished in blocks of one kind, with open floor between them. This is the lot of the
/// block that has the cell with `number`, if it is filled.
pub(super) fn block(number: [i64; 2], set: &RuleSet, around: &Surroundings) -> Option<u64> {
    let lot = around.lot_of(number.map(|it| it >> 1), set.salt);
    around.is_filled(set, lot, 0.6).then_some(lot)
}

pub(super) fn in_middle(cell: Cell, set: &RuleSet, around: &Surroundings, out: &mut Vec<Group>) {
    let lot = around.lot(cell.centre, cell.space, set.salt);
    let block = match cell.is_on_lattice() {
        true => block(cell.number, set, around),
        false => around.is_filled(set, lot, 0.85).then_some(lot),
    };
    let Some(block) = block else { return };
    out.extend(set.drawn(block).take(2).find_map(|rule| {
        let all = Arrangement::of(rule, rule.row, lot, cell.space, around);
        let spot = Spot {
            socket: set.socket,
            space: cell.space,
            at: cell.centre.extend(cell.space.floor()),
            axis: one_way(cell.axis),
            gap: None,
            clearance: rule.clearance,
            rank: rank(Some(set.socket), set.is_own, cell.lateness, lot ^ cell.axis.x.to_bits()),
        };
        let group = Group::new(&all, spot);
        let strip = group.body.grown(if set.is_own { 0.0 } else { WALL_STRIP });
        let crowds_a_wall = || around.edges.any(strip.bounds(), |it| strip.meets(it.ends()));
        let fits = !crowds_a_wall() && around.has_room_for(&group, [None; 2]);
        (fits && !is_between_doors(&group.body, cell.space, around)).then_some(group)
    }));
}

/// The same direction for the rows that two opposite walls give.
pub(super) fn one_way(axis: DVec2) -> DVec2 {
    if axis.x + 0.9 * axis.y < 0.0 { -axis } else { axis }
}

/// Whether `body` is on the straight way from one door of its room to another.
fn is_between_doors(body: &Zone, space: Space, around: &Surroundings) -> bool {
    let near = around.site.doorways_near(body.bounds().grown(to_mm(LANE_LENGTH)));
    let is_ours = |doorway: &&Doorway| {
        doorway.line.run.sides.iter().any(|side| side.room == space.room)
            && doorway.centre().distance(body.centre) < LANE_LENGTH
    };
    let doors: Vec<DVec2> = near.filter(is_ours).map(Doorway::centre).collect();
    let lane = body.grown(LANE_WIDTH / 2.0);
    let mut others = doors.iter().enumerate().map(|(index, from)| (from, &doors[..index]));
    others.any(|(&from, others)| others.iter().any(|&to| lane.meets([snap(from), snap(to)])))
}

pub(super) fn on_ceiling(cell: Cell, set: &RuleSet, around: &Surroundings, out: &mut Vec<Group>) {
    let lot = around.lot(cell.centre, cell.space, set.salt);
    if !around.is_filled(set, lot, 0.7) {
        return;
    }
    let rule = set.winner(lot);
    let all = Arrangement::of(rule, rule.row, lot, cell.space, around);
    // Lamps take the middles of cells too, so this then keeps to one side of them.
    let aside =
        if around.setup.settings.lights { 0.35 * cell.size.x.min(USUAL_SPACING) } else { 0.0 };
    let axis = one_way(cell.axis);
    let rank = rank(Some(set.socket), set.is_own, cell.lateness, lot ^ cell.axis.x.to_bits());
    let place = Hanging {
        socket: set.socket,
        space: cell.space,
        at: cell.centre + axis * aside,
        axis,
        rank,
    };
    out.extend(place.fit(&all, rule.height.unwrap_or(0.0).abs(), around));
}

/// A place on a ceiling.
#[derive(Clone, Copy)]
pub(super) struct Hanging {
    pub socket: Socket,
    pub space: Space,
    pub at: DVec2,
    pub axis: DVec2,
    pub rank: u64,
}

impl Hanging {
    /// The group with its top `drop` below the ceiling, if there is one and room under it.
    pub fn fit(&self, all: &Arrangement, drop: f64, around: &Surroundings) -> Option<Group> {
        let (Self { socket, space, at, axis, rank }, size) = (*self, all.size());
        let zone = Zone { centre: at, axis, half: size.truncate() / 2.0 };
        let (ceiling, is_whole) = around.over(&zone, space);
        if !is_whole || around.is_under_well(&zone, ceiling) {
            return None;
        }
        let at = at.extend(ceiling - drop - size.z);
        let group =
            Group::new(all, Spot { socket, space, at, axis, gap: None, clearance: None, rank });
        // Nothing hangs low enough to walk into.
        (group.way().is_none() && around.has_room_for(&group, [None; 2])).then_some(group)
    }
}
