//! Helper edges across the gap between walls that run side by side within the weld distance.
//!
//! They cut each such gap into slivers of three or four sides, and close its mouths.

use super::{
    Context,
    network::{Edge, Network, Side},
    owners::Owner,
    segment::{Segment, bounds, direction, distance, foot, is_aligned},
};
use crate::{Result, geometry::turn};

/// Walls that part more steeply than this (about 22°) form a corner, not a gap.
const STEEPEST_GAP: [i64; 2] = [2, 5];

pub(super) fn find(network: &Network, context: &Context) -> Result<Vec<Edge>> {
    let mut index = network.index();
    let mut bridges = Vec::new();
    for &Edge { ends: wall, .. } in &network.edges {
        context.job.check()?;
        // From each end, to the nearest wall on each side.
        let mut nearest: [[Option<(i64, [i32; 2])>; 2]; 2] = Default::default();
        index.visit(bounds(wall).grown(context.weld), |other| {
            let other = network.edges[other].ends;
            if wall == other || !runs_beside(wall, other) {
                return;
            }
            for (end, sides) in wall.into_iter().zip(&mut nearest) {
                if !other.contains(&end) && distance(end, other) <= context.weld.into() {
                    let foot = foot(end, other);
                    let found = (direction([end, foot]).length_squared(), foot.to_array());
                    let best = &mut sides[usize::from(turn(wall[0], wall[1], foot) > 0)];
                    *best = Some(best.map_or(found, |best| best.min(found)));
                }
            }
        });
        for (end, sides) in wall.into_iter().zip(nearest) {
            let feet = sides.into_iter().flatten().map(|(_, foot)| foot.into());
            bridges.extend(feet.map(|foot| Edge::between(end, foot, [Side::VOID; 2], Owner::NONE)));
        }
    }
    bridges.sort_unstable_by_key(Edge::order);
    bridges.dedup();
    Ok(bridges)
}

fn runs_beside(wall: Segment, other: Segment) -> bool {
    let (way, other_way) = (direction(wall), direction(other));
    let [first, second] = wall.map(|end| other_way.dot(direction([other[0], end])));
    let overlaps = first.max(second) > 0 && first.min(second) < other_way.length_squared();
    overlaps && [way, -way].into_iter().any(|way| is_aligned(way, other_way, STEEPEST_GAP))
}
