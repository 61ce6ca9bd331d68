//! Helper edges across the gap between walls that run side by side within the weld distance.
//!
//! They cut each such gap into slivers of three or four sides, and close its mouths.

use smallvec::{SmallVec, smallvec};

use super::{network::Edge, short_runs::SHORTEST};
use crate::geometry::{
    Index, Point,
    segment::{Segment, bounds, crosses, direction, foot, is_near, is_within, order},
    turn,
};

/// Walls that part more steeply than this (about 22°) form a corner, not a gap.
const STEEPEST_GAP: [i64; 2] = [2, 5];

/// A bridge that is wanted.
pub(super) struct Bridge {
    ends: Segment,
    crosses_a_wall: bool,
}

/// Adds one from `end` to the nearest of the `others` beside each of its `own` walls, on each side.
/// The `others` must be all that a bridge can reach.
pub(super) fn add_from(
    end: Point,
    own: &[Segment],
    others: &[Segment],
    weld: i32,
    bridges: &mut Vec<Bridge>,
) {
    let mut nearest: SmallVec<[[Option<Point>; 2]; 4]> = smallvec![[None; 2]; own.len()];
    let rank = |to: Point| (direction([end, to]).length_squared(), order(to));
    for &other in others.iter().filter(|&&other| is_near(end, other, weld)) {
        let mut known = None;
        for (&wall, nearest) in own.iter().zip(&mut nearest) {
            if runs_beside(wall, other, STEEPEST_GAP) {
                let landing = *known.get_or_insert_with(|| landing(end, other));
                let best = &mut nearest[usize::from(turn(wall[0], wall[1], landing) > 0)];
                *best = best.filter(|&best| rank(best) <= rank(landing)).or(Some(landing));
            }
        }
    }
    let first = bridges.len();
    for &landing in nearest.as_flattened().iter().flatten() {
        let ends = if order(end) <= order(landing) { [end, landing] } else { [landing, end] };
        // Rounding may put its end a hair beyond the wall that it lands on.
        let is_in_the_way =
            |&wall| crosses(ends, wall) && !ends.iter().any(|&end| is_near(end, wall, 0));
        if bridges[first..].iter().all(|other| other.ends != ends) {
            bridges.push(Bridge { ends, crosses_a_wall: others.iter().any(is_in_the_way) });
        }
    }
}

/// No bridge crosses a wall or a shorter bridge, so that a tangle does not grow as it is welded.
pub(super) fn clear_ones(all: &[Bridge]) -> Vec<Edge> {
    let index = Index::new(all.iter().map(|bridge| bounds(bridge.ends)));
    let rank = |it: Segment| (direction(it).length_squared(), it.map(order));
    let is_clear = |&&Bridge { ends, crosses_a_wall }: &&Bridge| {
        let gives_way = |at: usize| crosses(ends, all[at].ends) && rank(all[at].ends) < rank(ends);
        !crosses_a_wall && !index.any(bounds(ends), gives_way)
    };
    all.iter().filter(is_clear).map(|bridge| Edge::bare(bridge.ends)).collect()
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
