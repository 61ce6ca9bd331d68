//! Draws back the end of a wall that would close a gap which is a way through: by snapping onto
//! another on the grid, or by its thickness in the free layout.

use glam::IVec2;

use super::outline::Outline;
use crate::{
    geometry::{
        Point, Rect,
        segment::{direction, distance, length, order, part_way},
    },
    plan::{edit::ShapeIndex, shape::Shape},
    settings::{Layout, PlanSettings},
};

/// A gap of this many millimetres was drawn to be walked through.
const WALKABLE: i64 = 900;
/// What a player needs between the faces of two walls, and what such a gap is then widened to.
const LEAST_CLEAR: i64 = 750;
const AMPLE_CLEAR: i64 = 1100;
/// An end is drawn back in steps of which this many make a unit.
const STEPS: i32 = 8;

/// The line that `wall` is built on, if it is not the one that was drawn.
pub(super) fn shortened(
    wall: &Shape,
    index: &ShapeIndex,
    settings: &PlanSettings,
) -> Option<Vec<Point>> {
    let mut line = wall.line.clone();
    if line.first() == line.last() {
        return None;
    }
    for _ in 0..2 {
        draw_back(&mut line, wall, index, settings);
        line.reverse();
    }
    (line != wall.line).then_some(line)
}

/// The square between the centres of the four cells round the vertex that `point` snaps to.
fn catchment(point: Point, unit: i32) -> Rect {
    let vertex = (point + unit / 2 - 1).div_euclid(IVec2::splat(unit)) * unit;
    Rect { min: vertex - unit / 2 + 1, max: vertex + unit / 2 }
}

fn draw_back(line: &mut Vec<Point>, wall: &Shape, index: &ShapeIndex, settings: &PlanSettings) {
    let (end, unit) = (line[line.len() - 1], settings.unit_mm);
    let window = Rect::at(end).grown(3 * unit);
    let others = index.within(wall.storey, window).filter(|other| other.id != wall.id);
    let mut others: Vec<Outline> = others.map(|other| Outline::new(other, window)).collect();
    // A floor that another one covers here has no walls here.
    let floors = others.iter().map(|other| other.shape).filter(|shape| shape.has_floor());
    let top = floors.filter(|shape| shape.encloses(end)).map(Shape::rank).max();
    others.retain(|other| !other.shape.has_floor() || Some(other.shape.rank()) >= top);
    let sides = || others.iter().flat_map(|other| &other.sides);
    let square = catchment(end, unit);
    // Of two ends that snap together, the one that has come further gives way.
    let travel =
        |point: Point| (direction([point, square.centre()]).length_squared(), order(point));
    let gives_way = |other: &Outline| {
        let ends = [other.shape.line.first(), other.shape.line.last()];
        let is_rival = |&&theirs: &&Point| square.contains(theirs) && travel(theirs) > travel(end);
        let is_tip =
            |theirs: &Point| other.nearest(end).is_some_and(|(nearest, _)| nearest == *theirs);
        ends[0] != ends[1] && ends.into_iter().flatten().filter(is_rival).any(is_tip)
    };
    let snaps_shut = |point: Point| {
        let mut staying =
            others.iter().filter(|other| !gives_way(other)).flat_map(|other| &other.sides);
        staying.any(|&[a, b]| catchment(point, unit).meets_segment(a, b))
    };
    let is_within = |point: Point, gap: i64| sides().any(|&side| distance(point, side) < gap);
    let is_shut = |point: Point, clear: i64| match settings.layout {
        Layout::Grid => snaps_shut(point),
        Layout::Free => is_within(point, clear + 2 * i64::from(settings.doors.plain_reach)),
    };
    if !is_shut(end, LEAST_CLEAR) || is_within(end, WALKABLE) {
        return;
    }
    let mut shorter = line.clone();
    for _ in 0..2 * STEPS {
        let [.., before, tip] = shorter[..] else { return };
        let (whole, step) = (length([tip, before]), i64::from(unit / STEPS));
        shorter.pop();
        shorter.extend((whole > step).then(|| part_way([tip, before], step, whole).as_ivec2()));
        if shorter.len() > 1 && !is_shut(shorter[shorter.len() - 1], AMPLE_CLEAR) {
            *line = shorter;
            return;
        }
    }
}
