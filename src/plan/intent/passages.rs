//! Leads a door marker through both walls of two rooms that stand a little apart.
//!
//! One room gets a recess across the gap, which lines the opening with its floor, ceiling and
//! walls. The doorway stands at the far end, in the other room's wall.

use glam::DVec2;

use super::outline::Outline;
use crate::{
    geometry::{Rect, Ring, rounded, segment::direction},
    plan::{RoomKey, edit::ShapeIndex, shape::Shape},
    settings::{Layout, PlanSettings},
};

/// Rooms that are further apart than this many millimetres have open ground between them.
pub(super) const THICKEST: i32 = 1200;
/// How far a recess overlaps each room.
const OVERLAP: f64 = 20.0;
/// A recess is this much wider than its doorway, for the joints beside that.
const JOINTS: i32 = 400;
/// A recess moves along its wall in steps of this length, to find wall on both sides.
const SLIDE: f64 = 250.0;

pub(super) struct Passage {
    /// The curve whose floor it becomes.
    pub owner: i64,
    /// The lesser comes first.
    pub rooms: [RoomKey; 2],
    pub ring: Ring,
}

pub(super) fn of_marker(
    marker: &Shape,
    index: &ShapeIndex,
    settings: &PlanSettings,
) -> Option<Passage> {
    let point = marker.line[0];
    let window = Rect::at(point).grown(2 * THICKEST);
    let is_nearer_wall = |distance: i64| {
        let walls = index.within(marker.storey, window).filter(|other| other.barrier.is_some());
        let mut feet = walls.filter_map(|wall| Outline::new(wall, window).nearest(point));
        feet.any(|(foot, _)| direction([point, foot]).length_squared() < distance)
    };
    let floors = Outline::of_floors(marker, window, index);
    let feet = floors.iter().filter_map(|floor| {
        let (foot, side) = floor.nearest(point)?;
        Some((direction([point, foot]).length_squared(), floor, foot.as_dvec2(), side))
    });
    let (distance, near, foot, side) =
        feet.min_by_key(|(distance, floor, ..)| (*distance, floor.shape.id))?;
    let mut out = direction(side).as_dvec2().try_normalize()?.perp();
    if near.shape.encloses(rounded(foot + out * 2.0)) {
        out = -out;
    }
    let others = || floors.iter().filter(|floor| floor.shape.id != near.shape.id);
    let gaps = others().filter_map(|floor| Some((floor.hit(foot, out)?, floor)));
    let (gap, far) = gaps.min_by_key(|(gap, floor)| (gap.to_bits(), floor.shape.id))?;
    let is_void = !floors.iter().any(|floor| floor.shape.encloses(rounded(foot + out * gap / 2.0)));
    let is_thick = gap > settings.weld_distance_mm.into() && gap <= THICKEST.into();
    let mut rooms = [near, far].map(|floor| floor.shape.space.room);
    rooms.sort_unstable();
    if !is_void
        || !is_thick
        || rooms[0] == rooms[1]
        || distance > i64::from(THICKEST).pow(2)
        || is_nearer_wall(distance)
    {
        return None;
    }

    let widths = match (settings.layout, marker.opening) {
        (Layout::Grid, opening) => [opening.unwrap_or(0).max(settings.unit_mm), settings.unit_mm],
        (Layout::Free, opening) => {
            let usual = settings.doors.usual_wall;
            [
                opening.map_or(usual, |opening| usual.max(opening + usual / 2 + JOINTS)),
                settings.doors.least_wall,
            ]
        }
    };
    let middle = foot + out * gap / 2.0;
    let [near, far] = [near, far].map(|floor| Outline::new(floor.shape, window.grown(widths[0])));
    let across = |at: DVec2| {
        let end = |floor: &Outline, way: DVec2| {
            let gap = floor.hit(at, way).filter(|&gap| gap <= THICKEST.into())?;
            Some(rounded(at + way * (gap + OVERLAP)))
        };
        Some([end(&near, -out)?, end(&far, out)?])
    };
    let recess = |(width, slide): (i32, f64)| {
        let [left, right] =
            [-0.5, 0.5].map(|side| middle + out.perp() * (slide + side * f64::from(width)));
        let ([a, b], [d, c]) = (across(left)?, across(right)?);
        Some(vec![a, b, c, d])
    };
    let slides = [0, 1, -1, 2, -2, 3, -3, 4, -4].map(|steps| f64::from(steps) * SLIDE);
    let ring =
        widths.into_iter().flat_map(|width| slides.map(|slide| (width, slide))).find_map(recess)?;
    // The room of lower rank loses its overlap, so that the other's wall stays straight.
    let owner = if near.shape.rank() < far.shape.rank() { near.shape.id } else { far.shape.id };
    Some(Passage { owner, rooms, ring })
}
