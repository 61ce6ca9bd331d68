//! Draws back the end of a wall that would snap onto another, and so close a gap that is a way through.

use glam::IVec2;

use super::outline::Outline;
use crate::{
    geometry::{
        Point, Rect,
        segment::{direction, distance, length, order, part_way},
    },
    plan::{edit::ShapeIndex, shape::Shape},
    settings::PlanSettings,
};

/// A gap of this many millimetres was drawn to be walked through.
const WALKABLE: i64 = 900;
/// An end is drawn back in steps of which this many make a unit.
const STEPS: i32 = 8;

/// The line of `wall` on the lattice, if it is not the one that was drawn.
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
        draw_back(&mut line, wall, index, settings.unit_mm);
        line.reverse();
    }
    (line != wall.line).then_some(line)
}

/// The square between the centres of the four cells round the vertex that `point` snaps to.
fn catchment(point: Point, unit: i32) -> Rect {
    let vertex = (point + unit / 2 - 1).div_euclid(IVec2::splat(unit)) * unit;
    Rect { min: vertex - unit / 2 + 1, max: vertex + unit / 2 }
}

fn draw_back(line: &mut Vec<Point>, wall: &Shape, index: &ShapeIndex, unit: i32) {
    let end = line[line.len() - 1];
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
    let is_shut = |point: Point| {
        let mut staying =
            others.iter().filter(|other| !gives_way(other)).flat_map(|other| &other.sides);
        staying.any(|&[a, b]| catchment(point, unit).meets_segment(a, b))
    };
    if !is_shut(end) || sides().any(|&side| distance(end, side) < WALKABLE) {
        return;
    }
    let mut shorter = line.clone();
    for _ in 0..2 * STEPS {
        let [.., before, tip] = shorter[..] else { return };
        let (whole, step) = (length([tip, before]), i64::from(unit / STEPS));
        shorter.pop();
        shorter.extend((whole > step).then(|| part_way([tip, before], step, whole).as_ivec2()));
        if shorter.len() > 1 && !is_shut(shorter[shorter.len() - 1]) {
            *line = shorter;
            return;
        }
    }
}
