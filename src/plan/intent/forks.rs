//! Cuts back the tip between two corridors that fork just outside a room, where thick walls would
//! leave no way between the tip and the room. The branches then share a porch.

use glam::DVec2;

use super::{
    outline::Outline,
    passages::THICKEST,
    porches::{AMPLE_CLEAR, Branch, LEAST_CLEAR, OVERLAP, apron_depth, is_branch},
};
use crate::{
    geometry::{
        Index, Point, Rect, Ring, rounded,
        segment::{Segment, bounds, crosses, direction, distance, gap, meeting},
    },
    plan::{RoomKey, edit::ShapeIndex, shape::Shape},
    settings::PlanSettings,
};

/// Porches whose ways are within about this many millimetres of each other count as equally wide.
const ALIKE: i64 = 100;
/// Each side of a tip is cut back in steps of this length, and by at most that.
const STEP: f64 = 250.0;
const DEEPEST: i32 = 3000;

/// The floors to add to `corridor`, where it forks from those of a higher id.
pub(super) fn porches(corridor: &Shape, index: &ShapeIndex, settings: &PlanSettings) -> Vec<Ring> {
    let (depth, mut porches) = (apron_depth(settings), Vec::new());
    let others = index.within(corridor.storey, corridor.bounds.grown(2 * depth));
    for other in others.filter(|other| other.id > corridor.id && is_branch(other)) {
        let both = corridor.bounds.grown(depth).intersection(other.bounds.grown(depth));
        let [ours, theirs] =
            [corridor, other].map(|shape| Branch::new(shape, both.grown(DEEPEST), depth));
        let near = Index::new(theirs.flanks.sides.iter().copied().map(bounds));
        for &side in &ours.flanks.sides {
            near.visit(bounds(side), |at| {
                let crossed = theirs.flanks.sides[at];
                if crosses(side, crossed) {
                    porches.extend(porch([(&ours, side), (&theirs, crossed)], index, settings));
                }
            });
        }
    }
    porches
}

/// Each of the `branches` comes with its side, which crosses that of the other at the tip.
fn porch(
    branches: [(&Branch, Segment); 2],
    index: &ShapeIndex,
    settings: &PlanSettings,
) -> Option<Ring> {
    let [(first, side), (second, other_side)] = branches;
    let tip = meeting(side, other_side, bounds(side))?;
    let walls = 2 * i64::from(settings.doors.wall_reach);
    // With the depth of an apron, this keeps within what the neighbours of a shape may change.
    let reach = settings.unit_mm.max(THICKEST) * 6 / 5;
    let floors = index.within(first.shape.storey, Rect::at(tip).grown(reach));
    let others =
        floors.filter(|it| it.has_floor() && ![first.shape.id, second.shape.id].contains(&it.id));
    let window = Rect::at(tip).grown(DEEPEST + reach);
    let mut others: Vec<Outline> = others.map(|shape| Outline::new(shape, window)).collect();
    let hides_tip = |floor: &Outline| {
        let weld = settings.weld_distance_mm.into();
        floor.shape.encloses(tip) && floor.sides.iter().all(|&side| distance(tip, side) > weld)
    };
    if others.iter().any(hides_tip) {
        return None;
    }
    others.retain(|floor| floor.shape.space.room != RoomKey::CORRIDOR);
    let room_sides = || others.iter().flat_map(|room| &room.sides);
    let at_tip = room_sides().map(|&side| distance(tip, side)).min()?;
    if at_tip >= walls + LEAST_CLEAR {
        return None;
    }

    let root = tip.as_dvec2();
    let ways = [(side, second), (other_side, first)].map(|(side, other)| {
        let way = direction(side).as_dvec2().normalize();
        if other.encloses(root + way * OVERLAP / 4.0) { -way } else { way }
    });
    // Where the wedge between the branches opens towards the room, they meet and do not fork.
    let outward = (ways[0] + ways[1]).try_normalize()?;
    let ahead = rounded(root + outward * 3.0 * STEP);
    if others.iter().any(|room| room.holds(ahead, at_tip as i32)) {
        return None;
    }
    let stops = [(first, ways[0]), (second, ways[1])].map(|(branch, way)| {
        let steps = 1..=DEEPEST / STEP as i32;
        let ahead = steps.map(|step| rounded(root + way * STEP * f64::from(step)));
        ahead.filter_map(|at| Some(branch.flanks.nearest(at)?.0)).collect::<Vec<Point>>()
    });
    let clear =
        |back| room_sides().map(|&side| gap(back, side)).fold(walls + AMPLE_CLEAR, i64::min);
    let backs = stops[0].iter().flat_map(|&start| stops[1].iter().map(move |&end| [start, end]));
    let cost = |back: Segment| back.map(|end| direction([tip, end]).length_squared());
    let backs = backs.filter(|&back| back[0] != back[1] && clear(back) > at_tip);
    let [start, end] =
        backs.min_by_key(|&back| (-clear(back) / ALIKE, cost(back).iter().sum::<i64>()))?;
    let along: DVec2 = direction([start, end]).as_dvec2().normalize() * OVERLAP;
    let behind = root - outward * OVERLAP;
    Some([behind, start.as_dvec2() - along, end.as_dvec2() + along].map(rounded).to_vec())
}
