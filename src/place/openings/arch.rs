//! The last resort for a door: an opening made to measure, which takes all of a short wall.

use super::{
    approach::Approach,
    doorways::{DoorRequest, Doorway},
};
use crate::{
    kit::PieceKind,
    place::{PLAYER_RADIUS, site::Site},
    plan::Line,
};

/// A wall of more units than this is too long to be all opening.
const LONGEST: f64 = 2.5;
/// What is left at each end of the wall, in centimetres. The joint there hides it.
const JAMB: f64 = 10.0;

/// The kit's narrowest doorway, reshaped to the length of `line`, if a player can then pass.
pub(super) fn across(site: &Site, line: &Line, request: &DoorRequest) -> Option<Doorway> {
    let (setup, along) = (site.setup, line.length / 2.0);
    let shortest = 2.0 * (setup.clearances.obstruction + PLAYER_RADIUS);
    let is_fit = setup.layout.has_narrow_places()
        && (shortest..=LONGEST * setup.unit).contains(&line.length)
        && (request.lane[0]..=request.lane[1]).contains(&along)
        && setup.palette.any(PieceKind::Doorway).is_some_and(|size| size.width > 0.0)
        && Approach::new(site, line, [along; 2]).leads_through(along);
    is_fit.then_some(Doorway {
        line: *line,
        along,
        kind: PieceKind::Doorway,
        size: 0,
        span: line.length,
        width: line.length - 2.0 * JAMB,
        is_widened: true,
        is_clear: true,
        // It would be buried in the joints.
        has_leaf: false,
        is_automatic: request.marker.is_none(),
        displaces_joints: true,
    })
}
