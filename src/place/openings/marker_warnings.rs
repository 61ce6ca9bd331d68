//! What the cook says of a door marker that does not get what it asks.

use super::{
    door_rule::{REMOVAL_REACH, removed_by},
    doorways::{DoorRequest, Doorway},
    markers::{self, Marker},
    sizes,
};
use crate::{
    base::{Subject, Warning},
    geometry::{Rect, snap, to_mm},
    model::DoorKind,
    place::site::Site,
    plan::Line,
};

/// Open ground that is narrower than this many centimetres is no alley for a door to lead into.
const ALLEY: f64 = 170.0;

/// A warning for each marker in the site's tile that has no wall to open.
pub(super) fn lost_markers(site: &Site) -> impl Iterator<Item = Warning> {
    let markers = site.drawn.markers.in_tile(site.plan.tile);
    let lost = markers
        .filter(|marker| marker.kind != DoorKind::None && marker.nearest_wall(site).is_none());
    lost.map(|marker| {
        let (id, reach) = (marker.id, site.setup.settings.door_reach);
        let message = format!(
            "door marker {id} has no wall within {reach} cm. Move it to one, or raise door_reach."
        );
        site.warning("door_without_wall", message, marker.at()).about(Subject::Curve(id))
    })
}

/// A warning for each marker in the site's tile that opens only the first of two walls.
pub(super) fn blind_markers(site: &Site) -> impl Iterator<Item = Warning> {
    let markers = site.drawn.markers.in_tile(site.plan.tile);
    markers.filter(|marker| marker.kind != DoorKind::None).filter_map(|marker| {
        let (id, gap) = (marker.id, gap_before(marker, site)?);
        let message = format!(
            "door marker {id} opens onto the back of another room's wall, {gap:.0} cm away, and so joins no \
             rooms. Move the two together, or draw a corridor between them."
        );
        Some(site.warning("way_blocked", message, marker.at()).about(Subject::Curve(id)))
    })
}

/// From the outer wall that `marker` opens to a shut wall that faces it, if the marker was meant for both.
fn gap_before(marker: &Marker, site: &Site) -> Option<f64> {
    let wall = marker.wall(site)?;
    let place = wall.locate(marker.at());
    let door = wall.at(place.x.clamp(0.0, wall.length));
    let furthest = ALLEY.max(2.0 * place.y.abs() + site.setup.unit / 2.0);
    let near = site.plan.runs_near(Rect::at(snap(door)).grown(to_mm(furthest)));
    let outer_sides = (0..2).filter(|&side| !wall.run.sides[side].has_floor());
    let mut gaps = outer_sides.filter_map(|side| {
        let out = wall.facing(side).perp();
        let hits = near.iter().filter(|run| ***run != wall.run).filter_map(|run| {
            let other = Line::of(run);
            let gap = other.locate(door).y / out.perp_dot(other.axis);
            let is_hit =
                gap > 0.0 && (0.0..=other.length).contains(&other.locate(door + out * gap).x);
            is_hit.then_some((gap, *run))
        });
        let (gap, facing) =
            hits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.key().cmp(&b.1.key())))?;
        let is_between = (marker.at() - door).dot(out) > gap / 4.0;
        let is_shut_room = facing.sides.iter().any(|it| it.has_floor())
            && facing.barrier.is_full()
            && markers::requests(site, facing).is_empty();
        (is_shut_room && gap <= furthest && (gap < ALLEY || is_between)).then_some(gap)
    });
    gaps.next()
}

pub(super) fn does_not_fit(site: &Site, line: &Line, request: &DoorRequest) -> Warning {
    let id = request.marker.unwrap_or_default();
    let message = format!(
        "door marker {id} cannot be placed: there is no room for a doorway at that place on its {:.0} cm \
         of straight wall. Lengthen the wall, move the doors beside it, or put the marker elsewhere.",
        line.length
    );
    site.warning("door_does_not_fit", message, line.at(request.along)).about(Subject::Curve(id))
}

/// A warning if `doorway` is far narrower than its marker asks, or lacks the leaf.
pub(super) fn narrowed(site: &Site, doorway: &Doorway, request: &DoorRequest) -> Option<Warning> {
    if let Some(id) = request.marker.filter(|_| request.has_leaf && !doorway.has_leaf) {
        let message = format!(
            "door marker {id} gets an arch with no leaf: its {:.0} cm of straight wall take no doorway. Lengthen the wall, or make its kind open.",
            doorway.line.length
        );
        let warning = site.warning("door_narrowed", message, doorway.centre());
        return Some(warning.about(Subject::Curve(id)));
    }
    let (id, asked) = request.marker.zip(request.width)?;
    (sizes::needs_widening(asked, site.setup) && doorway.width < asked - 1.0).then(|| {
        let message = format!(
            "door marker {id} asks for an opening of {asked:.0} cm, and its wall has room for {:.0}. Lengthen the wall, or lower its width.",
            doorway.width
        );
        site.warning("door_narrowed", message, doorway.centre()).about(Subject::Curve(id))
    })
}

/// A warning for each marker of kind `none` in the site's tile that has no door to remove.
pub(super) fn idle_removers(site: &Site) -> impl Iterator<Item = Warning> {
    let idle = site
        .drawn
        .markers
        .in_tile(site.plan.tile)
        .filter(|marker| marker.kind == DoorKind::None && removed_by(marker, site).is_none());
    idle.map(|marker| {
        let id = marker.id;
        let message = format!("door marker {id} removes nothing: no automatic door or gate is within {REMOVAL_REACH} cm.");
        site.warning("no_door_to_remove", message, marker.at()).about(Subject::Curve(id))
    })
}
