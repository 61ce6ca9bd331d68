//! Widens a corridor that lies half inside a room, where thick walls would leave no way into the
//! room or past its corner. The corridor gets a porch along the room's side.

use super::{
    outline::Outline,
    porches::{AMPLE_CLEAR, Branch, LEAST_CLEAR, OVERLAP, apron_depth},
};
use crate::{
    geometry::{
        Point, Rect, Ring, rounded,
        segment::{Segment, direction, distance, length},
    },
    plan::{RoomKey, edit::ShapeIndex, shape::Shape},
    settings::PlanSettings,
};

/// The cosine of 25°. A side of a room that is nearer than this to a corridor's direction runs along it.
const ALONG: f64 = 0.906;

/// The floors to add to `corridor`, at the corners of rooms that stand in it.
pub(super) fn porches(corridor: &Shape, index: &ShapeIndex, settings: &PlanSettings) -> Vec<Ring> {
    let depth = apron_depth(settings);
    let (window, mut porches) = (corridor.bounds.grown(depth), Vec::new());
    let branch = Branch::new(corridor, window, depth);
    let mut rooms = Outline::of_floors(corridor, window, index);
    rooms.retain(|room| room.shape.space.room != RoomKey::CORRIDOR);
    for room in &rooms {
        for side in room.sides.iter().flat_map(|&[from, to]| [[from, to], [to, from]]) {
            if window.contains(side[0]) && branch.encloses(side[0].as_dvec2()) {
                porches.extend(porch(&branch, room, side, &rooms, settings));
            }
        }
    }
    porches
}

/// `side` starts at a corner of `room` that is inside `branch`.
fn porch(
    branch: &Branch,
    room: &Outline,
    side: Segment,
    rooms: &[Outline],
    settings: &PlanSettings,
) -> Option<Ring> {
    let walls = 2 * i64::from(settings.doors.wall_reach);
    let (corner, along) = (side[0].as_dvec2(), direction(side).as_dvec2().try_normalize()?);
    let is_room = |at: Point| rooms.iter().any(|room| room.shape.encloses(at));
    let beside = rounded(corner + along * OVERLAP + along.perp() * OVERLAP / 4.0);
    let out = if room.shape.encloses(beside) { -along.perp() } else { along.perp() };
    let (wide, long) = ((walls + AMPLE_CLEAR) as f64, f64::from(settings.unit_mm) * 1.5);

    // A corridor that has room for a door on either side of the corner needs no porch.
    let [strip, front] = [out, -out].map(|way| branch.flanks.hit(corner, way));
    let is_narrow = |gap: f64| gap < (walls + LEAST_CLEAR) as f64;
    let strip = strip.filter(|&gap| is_narrow(gap) && gap > settings.weld_distance_mm.into())?;
    let (_, flank) = branch.flanks.nearest(rounded(corner + out * strip))?;
    let faces_corridor = |back: f64| {
        let at = corner - along * back;
        branch.encloses(at) && !is_room(rounded(at - out * OVERLAP / 4.0))
    };
    if !front.is_some_and(is_narrow)
        || direction(flank).as_dvec2().normalize().dot(along).abs() < ALONG
        || (length(side) as f64) < long
        || !faces_corridor(OVERLAP)
        || !faces_corridor(wide)
    {
        return None;
    }
    let ring = [
        (-wide, 0.0),
        (-wide, strip),
        (-wide / 2.0, wide),
        (long, wide),
        (long, -OVERLAP),
        (OVERLAP, -OVERLAP),
    ];
    let ring: Ring = ring.map(|(x, y)| rounded(corner + along * x + out * y)).to_vec();
    // Another room there would take the porch, or be crowded by it.
    let outer = [ring[2], ring[3]];
    let is_crowded = rooms.iter().filter(|other| other.shape.id != room.shape.id).any(|other| {
        other.shape.bounds.touches(Rect::around(outer))
            && (outer.iter().any(|&at| other.shape.encloses(at))
                || other.sides.iter().any(|side| distance(side[0], outer) < walls))
    });
    (!is_crowded).then_some(ring)
}
