//! Dressing that goes end to end along a wall or under a ceiling, as pipes and beams do.

use super::{
    arrangement::Arrangement,
    cells::Cell,
    faces::{Face, Grain, LONGEST_CENTRED},
    group::{Group, rank},
    on_walls::Mount,
    open_floor::{Hanging, one_way},
    scheme::{Rule, RuleSet},
    surroundings::Surroundings,
};
use crate::{
    geometry::{floor, to_cm},
    model::Socket,
};

/// A wall that is shorter than this many centimetres has no run.
const SHORTEST: f64 = 350.0;
/// From the face of a wall to a run on the ceiling, in centimetres, where there is room.
const OFF_WALL: f64 = 45.0;
const NARROW: f64 = 300.0;
/// The shares that are cut off one end of a length or the other, until it fits. So a run stops just
/// short of a gate or a slanted wall, and leaves no long gap.
const CUTS: [f64; 5] = [0.0, 0.16, -0.16, 0.65, -0.65];

/// A run along `face`: on it, or on the ceiling beside it.
pub(super) fn along(face: &Face, set: &RuleSet, around: &Surroundings, out: &mut Vec<Group>) {
    let is_overhead = set.socket == Socket::CeilingRun;
    // Opposite walls take turns, so that a corridor has its pipes on one side and a tray on the other.
    let is_first_side = one_way(face.axis) == face.axis;
    let line =
        [floor((face.axis.perp_dot(face.start()) + 37.3) / 400.0), floor(4.3 * face.axis.x + 0.5)];
    let lot = around.lot_of(line, set.salt);
    let (length, is_along_x) = (face.whole_length(), face.axis.x.abs() > face.axis.y.abs());
    // A room has one such run, so in a square room or a wide one, it is the wall nearer to X.
    let is_lengthwise = |along: f64| {
        let widest = length.min(LONGEST_CENTRED) + if is_along_x { 1.0 } else { -1.0 };
        length > LONGEST_CENTRED && is_along_x
            || around.edges.ahead(face.at(along, 0.0), face.axis.perp(), widest).is_some()
    };
    if length < SHORTEST
        || is_first_side != is_overhead && (is_overhead || !set.is_own)
        || !around.is_filled(set, lot, 1.4)
    {
        return;
    }
    let (rule, rank) = (set.winner(lot), rank(Some(set.socket), set.is_own, 0.0, lot));
    let variant = around.variant(rule.variant);
    let size = variant.bounds.size();
    let fit = |along: f64, length: f64| {
        let all = Arrangement::single(variant, length / size.x.max(1.0));
        if !is_overhead {
            let mount = Mount::new(face, set.socket, around).at_height(rule.height, &all, around);
            return mount.fit(&all, along, rule.clearance, rank, around);
        }
        let is_narrow = around.edges.ahead(face.at(along, 0.0), face.axis.perp(), NARROW).is_some();
        let out = around.standoff + size.y / 2.0 + if is_narrow { 1.0 } else { OFF_WALL };
        let (at, axis) = (face.at(along, out), face.axis);
        let place = Hanging { socket: set.socket, space: face.space, at, axis, rank };
        place.fit(&all, drop_of(rule), around)
    };
    for bay in face.bays(Grain::new(size.x.max(20.0), around.standoff, 0.5), around) {
        let mut cuts = CUTS.map(|it| it * bay.length).into_iter();
        let probe =
            if length > LONGEST_CENTRED { bay.middle } else { face.extent[0] + length / 2.0 };
        if around.holds(face.at(bay.middle, 1.0)) && (!is_overhead || is_lengthwise(probe)) {
            out.extend(cuts.find_map(|cut| fit(bay.middle + cut / 2.0, bay.length - cut.abs())));
        }
    }
}

/// A run across the room at one end of `cell`, which is a lamp's. It thus passes between lamps.
pub(super) fn across(
    cell: Cell,
    set: &RuleSet,
    pitch: f64,
    around: &Surroundings,
    out: &mut Vec<Group>,
) {
    let Cell { centre, axis, size, space, .. } = cell;
    let (root, side) = (centre + axis * size.x / 2.0, axis.perp());
    let every = (set.spacing.unwrap_or(pitch) / pitch).round().max(1.0) as i64;
    let beat = floor((root - to_cm(space.origin)).dot(axis) / pitch + 0.5);
    let lot = around.lot_of([beat, 0], set.salt);
    // Between two walls, one of them gives the whole run.
    let is_leading = cell.is_on_lattice() || cell.next_to.is_some() && one_way(axis) == axis;
    if !(cell.is_lengthwise && is_leading && beat % every == 0 && around.is_filled(set, lot, 2.0))
        || around.edges.ahead(centre, axis, size.x / 2.0 + around.standoff).is_some()
    {
        return;
    }
    let reach = if cell.is_on_lattice() { size.y / 2.0 + 1.0 } else { LONGEST_CENTRED };
    let ends = [-1.0, 1.0].map(|sign: f64| {
        let edge = around.edges.ahead(root, side * sign, reach);
        let open_end = cell.is_on_lattice().then_some(size.y / 2.0);
        Some(sign * edge.map(|(distance, _)| distance - around.standoff).or(open_end)?)
    });
    let [Some(near), Some(far)] = ends else { return };
    let (rule, rank) = (set.winner(lot), rank(Some(set.socket), set.is_own, cell.lateness, lot));
    let variant = around.variant(rule.variant);
    let span = variant.bounds.size().x.max(1.0);
    let count = ((far - near) / span.max(20.0)).round().max(1.0);
    let length = (far - near) / count;
    for index in (0..count as u32).take_while(|_| length > 0.2 * span) {
        out.extend(CUTS.into_iter().find_map(|cut| {
            let at = root + side * (near + (f64::from(index) + 0.5 + cut / 2.0) * length);
            let all = Arrangement::single(variant, (1.0 - cut.abs()) * length / span);
            Hanging { socket: set.socket, space, at, axis: side, rank }.fit(
                &all,
                drop_of(rule),
                around,
            )
        }));
    }
}

fn drop_of(rule: &Rule) -> f64 {
    rule.height.unwrap_or(0.0).abs()
}
