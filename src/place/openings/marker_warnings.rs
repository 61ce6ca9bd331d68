//! What the cook says of a door marker that does not get what it asks.

use super::{
    door_rule::{REMOVAL_REACH, removed_by},
    doorways::{DoorRequest, Doorway},
    sizes,
};
use crate::{
    base::{Subject, Warning},
    model::DoorKind,
    place::site::Site,
    plan::Line,
};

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
