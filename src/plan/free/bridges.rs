//! Helper edges across the gap between walls that run side by side within the weld distance.
//!
//! They cut each such gap into slivers of three or four sides, and close its mouths.

use super::{network::Edge, short_runs::SHORTEST};
use crate::geometry::{
    Index, Point,
    segment::{Segment, bounds, crosses, direction, foot, is_near, is_within, order},
    turn,
};

/// Walls that part more steeply than this (about 22°) form a corner, not a gap.
const STEEPEST_GAP: [i64; 2] = [2, 5];

/// Adds one from `end` to the nearest of the `others` beside each of its `own` walls, on each side.
pub(super) fn add_from(
    end: Point,
    own: &[Segment],
    others: &[Segment],
    weld: i32,
    bridges: &mut Vec<Segment>,
) {
    let first = bridges.len();
    for &wall in own {
        let mut nearest: [Option<Point>; 2] = [None; 2];
        for &other in others {
            if runs_beside(wall, other, STEEPEST_GAP) && is_near(end, other, weld) {
                let landing = landing(end, other);
                let best = &mut nearest[usize::from(turn(wall[0], wall[1], landing) > 0)];
                let rank = |&to: &Point| (direction([end, to]).length_squared(), order(to));
                *best = best.iter().copied().chain([landing]).min_by_key(rank);
            }
        }
        for landing in nearest.into_iter().flatten() {
            let bridge = if order(end) <= order(landing) { [end, landing] } else { [landing, end] };
            bridges.extend((!bridges[first..].contains(&bridge)).then_some(bridge));
        }
    }
}

/// No bridge crosses a wall or a shorter bridge, so that a tangle does not grow as it is welded.
pub(super) fn clear_ones(mut bridges: Vec<Segment>, walls: &[Edge], index: &Index) -> Vec<Edge> {
    let others = Index::new(bridges.iter().copied().map(bounds));
    let (all, rank) =
        (bridges.clone(), |it: Segment| (direction(it).length_squared(), it.map(order)));
    bridges.retain(|&bridge| {
        // Rounding may put its end a hair beyond the wall that it lands on.
        let is_in_the_way =
            |wall| crosses(bridge, wall) && !bridge.iter().any(|&end| is_near(end, wall, 0));
        !index.any(bounds(bridge), |at| is_in_the_way(walls[at].ends))
            && !others
                .any(bounds(bridge), |at| crosses(bridge, all[at]) && rank(all[at]) < rank(bridge))
    });
    bridges.into_iter().map(Edge::bare).collect()
}

/// The point of `wall` across from `point`, or the wall's end if only a scrap would be left.
fn landing(point: Point, wall: Segment) -> Point {
    let foot = foot(point, wall);
    let near_ends = wall.into_iter().filter(|&end| is_within([foot, end], SHORTEST));
    near_ends.min_by_key(|&end| direction([foot, end]).length_squared()).unwrap_or(foot)
}

/// Whether some of `wall` is across from `other`, and the two part by no more than `slope`.
#[inline]
pub(super) fn runs_beside(wall: Segment, other: Segment, slope: [i64; 2]) -> bool {
    let (way, other_way) = (direction(wall), direction(other));
    let first = other_way.dot(direction([other[0], wall[0]]));
    let second = first + other_way.dot(way);
    (first.max(second) > 0)
        & (first.min(second) < other_way.length_squared())
        & (way.perp_dot(other_way).abs() * slope[1] <= way.dot(other_way).abs() * slope[0])
}
