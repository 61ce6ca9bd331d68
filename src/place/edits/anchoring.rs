//! Ties an instance to the curve that made it.

use glam::DVec2;

use super::{
    aim::{CORRIDOR_EDGE, MARKER_REACH},
    ring::Ring,
    stance,
};
use crate::{
    base::Order,
    geometry::{Rect, encloses, snap, to_mm},
    model::{Anchor, Curve, CurveRole, DoorKind, Instance, Role},
    place::Setup,
};

/// Curves that are this nearly as close as each other lie along one wall.
const ONE_WALL: f64 = 35.0;
/// How far in front of a piece its room is looked for.
const STEP_IN: f64 = 30.0;

/// An anchor on one curve, and how unlikely that curve is to have made the piece.
struct Claim {
    anchor: Anchor,
    distance: f64,
    rank: (u8, i64),
}

/// The anchors that `instance` may have: on each marker near it, nearest first, then on the curve
/// whose wall or floor it belongs to.
pub(super) fn candidates(
    instance: &Instance,
    curves: &mut dyn Iterator<Item = &Curve>,
    setup: &Setup,
) -> Vec<Anchor> {
    let place = stance::place(instance);
    let near = Rect::at(snap(place)).grown(to_mm(MARKER_REACH + 2.0 * setup.unit));
    let is_near = |curve: &&Curve| {
        let is_bent = curve.points.iter().any(|point| point.leave.or(point.arrive).is_some());
        let bounds = Rect::around(curve.points.iter().map(|point| snap(point.at)));
        is_bent || bounds.grown(to_mm(curve.width.unwrap_or(0.0))).touches(near)
    };
    let curves = curves.filter(|curve| can_make(curve, instance)).filter(is_near);
    let rings = curves.flat_map(|curve| {
        (0..=curve.holes.len().min(u16::MAX.into()) as u16).map(move |ring| (curve, ring))
    });
    let mut claims: Vec<Claim> =
        rings.filter_map(|(curve, ring)| claim(instance, curve, ring, setup)).collect();
    claims.order_by(|a, b| a.distance.total_cmp(&b.distance).then(b.rank.cmp(&a.rank)));
    let (markers, lines): (Vec<_>, Vec<_>) =
        claims.iter().partition(|claim| claim.anchor.point_count == 1);
    let nearest = lines.iter().take_while(|claim| claim.distance < lines[0].distance + ONE_WALL);
    let line =
        nearest.copied().reduce(|best, other| if other.rank > best.rank { other } else { best });
    markers.into_iter().chain(line).map(|claim| claim.anchor).collect()
}

fn can_make(curve: &Curve, instance: &Instance) -> bool {
    let (role, above) = (instance.role, instance.id.storey() - curve.storey);
    match curve.role {
        CurveRole::Door => {
            above == 0 && matches!(role, Role::Doorway | Role::Door) && curve.door != DoorKind::None
        }
        CurveRole::Window => above == 0 && role == Role::Window,
        CurveRole::Piece => above == 0 && matches!(role, Role::Dressing | Role::Light),
        CurveRole::Stairs | CurveRole::Ramp => {
            (0..=1).contains(&above) && matches!(role, Role::Stairs | Role::Railing)
        }
        CurveRole::Wall | CurveRole::Cutout => {
            above == 0 && (stance::is_in_wall(role) || stance::is_in_corner(role))
        }
        // A tall room has walls and a roof on the storeys that it rises through.
        CurveRole::Room | CurveRole::Corridor => above >= 0,
    }
}

fn claim(instance: &Instance, curve: &Curve, index: u16, setup: &Setup) -> Option<Claim> {
    let (ring, role) = (Ring::of(curve, index)?, instance.role);
    let (place, front) = (stance::place(instance), stance::front(instance, setup));
    let half_width = ring.half_width().unwrap_or(0.0);
    let feet = ring.segments().map(|start| {
        let track = ring.track([start, start + 1], setup);
        let (along, distance) = track.nearest(place);
        // Near a corner, a piece belongs to the side that it lies along.
        let is_crosswise = track.frame(along).along.dot(front).abs() > 0.8;
        (start, track, along, distance + if is_crosswise { 1.0 } else { 0.0 })
    });
    let (start, track, along, distance) = feet.min_by(|a, b| a.3.total_cmp(&b.3))?;
    let frame = track.frame(along);
    let (offset, [from, to]) = (frame.local(place - frame.at), track.ends());

    let inside = place + front * STEP_IN.min(setup.unit / 4.0);
    let holds_front = match curve.is_outline() {
        true => (curve.role == CurveRole::Cutout) != encloses_point(curve, inside, setup),
        false => curve.role == CurveRole::Wall || track.nearest(inside).1 <= half_width,
    };
    let is_two_sided = stance::is_in_wall(role)
        && !instance.id.is_second_side()
        && setup.palette.find(instance.piece).is_none_or(|variant| !variant.piece.one_sided);
    let off_wall = (distance - half_width).abs();
    let mut distance = match curve.role {
        CurveRole::Piece if distance > 1.5 * instance.id.step() => return None,
        _ if ring.len() == 1 => distance,
        _ if curve.is_flight() && role == Role::Stairs => {
            distance - curve.width.unwrap_or(setup.unit) - setup.unit
        }
        _ if curve.is_flight() => (distance - curve.width.unwrap_or(setup.unit) / 2.0).abs(),
        _ if stance::is_in_wall(role) || stance::is_in_corner(role) => off_wall,
        _ if holds_front && index == 0 => 0.0,
        _ => off_wall + 2.0 * ONE_WALL,
    };
    // Where two walls cross, a joint goes with the one that ends there.
    let is_at_end = along.min(track.length() - along) < ONE_WALL + half_width;
    let is_joint = stance::is_at_joint(role);
    distance += if is_joint && !is_at_end { 1.1 * ONE_WALL } else { 0.0 };
    distance += if curve.is_flight() || curve.storey == instance.id.storey() {
        0.0
    } else {
        4.0 * setup.unit * f64::from(instance.id.storey() - curve.storey)
    };
    let kind = match curve.role {
        CurveRole::Corridor => 0,
        CurveRole::Room => 1,
        _ => 2,
    };
    let rank = (kind + if holds_front && !is_two_sided { 4 } else { 0 }, curve.id);

    let rounded = |length: f64| (length * 10.0).round() / 10.0 + 0.0;
    let is_marker = ring.len() == 1;
    let facing = frame.local(front);
    let anchor = Anchor {
        curve: curve.id,
        storey: curve.storey,
        ring: index,
        segment: start as u32,
        point_count: ring.len() as u32,
        along: if is_marker {
            0.0
        } else {
            rounded((along + offset.x) * from.distance(to) / track.length())
        },
        across: if is_marker {
            0.0
        } else {
            rounded(offset.y * ring.half_width().map_or(1.0, |half| CORRIDOR_EDGE / half))
        },
        facing: libm::atan2(facing.y, facing.x).to_degrees().round().rem_euclid(360.0) as u16,
        slab: stance::is_slab(instance, setup),
        points: ring.window(start),
    };
    // A piece curve turns by its yaw, which the points would otherwise not show.
    let points = if is_marker { [from, from, from, to] } else { anchor.points };
    Some(Claim { anchor: Anchor { points, ..anchor }, distance, rank })
}

fn encloses_point(curve: &Curve, point: DVec2, setup: &Setup) -> bool {
    let Some(ring) = Ring::of(curve, 0) else { return false };
    let outline =
        ring.segments().flat_map(|start| ring.track([start, start + 1], setup).into_points());
    let holes = curve.holes.iter().map(|hole| hole.iter().copied().map(snap).collect());
    let rings: Vec<_> = [outline.map(snap).collect()].into_iter().chain(holes).collect();
    encloses(&rings, snap(point))
}
