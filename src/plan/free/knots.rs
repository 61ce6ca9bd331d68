//! The places where walls crowd each other. Only there can a face be a sliver, so a round of welding
//! costs what they do, and not what the plan does.

use rustc_hash::FxHashSet;

use super::{Context, bridges, network::Edge, slivers::BANK_SLOPE};
use crate::{
    base::Result,
    geometry::{
        Index, Point, Rect,
        segment::{Segment, bounds, is_near, is_within, order, point_at},
    },
};

pub(super) struct Knots {
    /// For each wall, whether it is in a knot. Every wall of a thin face that touches one is.
    pub is_knotted: Vec<bool>,
    pub bridges: Vec<Edge>,
}

/// A little more than a thin face can be wide.
fn reach(weld: i32) -> i32 {
    weld + weld / 12 + 40
}

impl Knots {
    /// Those that have any of the `suspects`, which are ends of `walls`.
    pub fn find(
        walls: &[Edge],
        index: &Index,
        suspects: &[Point],
        context: &Context,
    ) -> Result<Self> {
        let reach = reach(context.weld);
        let (mut is_knotted, mut bridges) = (vec![false; walls.len()], Vec::new());
        let (mut members, mut pending) = (FxHashSet::default(), Vec::new());
        let (mut numbers, mut near) = (Vec::new(), Vec::new());
        for &suspect in suspects {
            if members.contains(&order(suspect)) {
                continue;
            }
            pending.push(suspect);
            while let Some(point) = pending.pop() {
                context.job.check()?;
                numbers.clear();
                index.visit(Rect::at(point).grown(reach), |at| numbers.push(at));
                numbers.retain(|&at| is_near(point, walls[at].ends, reach));
                near.clear();
                near.extend(numbers.iter().map(|&at| walls[at].ends));
                if point == suspect && !(is_crowded(point, &near) && members.insert(order(point))) {
                    break;
                }
                numbers.iter().for_each(|&at| is_knotted[at] = true);
                bridges::add_from(point, &near, context.weld, &mut bridges);
                for wall in &near {
                    // A gap that is narrow here and at the end of a wall is narrow all along it.
                    let is_tied = |end: Point| {
                        is_within([point, end], 2 * reach)
                            || near.iter().any(|other| other != wall && is_near(end, *other, reach))
                    };
                    for &end in wall {
                        if end != point && !members.contains(&order(end)) && is_tied(end) {
                            members.insert(order(end));
                            pending.push(end);
                        }
                    }
                }
            }
        }
        Ok(Self { is_knotted, bridges: bridges::clear_ones(bridges, walls, index) })
    }
}

/// Whether a wall that ends at `point` and another that is `near` it could be the banks of a sliver.
fn is_crowded(point: Point, near: &[Segment]) -> bool {
    let ending = |ends_here: bool| near.iter().filter(move |it| it.contains(&point) == ends_here);
    ending(false)
        .any(|&other| ending(true).any(|&own| bridges::runs_beside(own, other, BANK_SLOPE)))
}

/// The ends of `walls` that are near one which `is_new`. Elsewhere another round would change nothing.
pub(super) fn suspects(walls: &[Edge], index: &Index, is_new: &[bool], weld: i32) -> Vec<Point> {
    let (mut suspects, reach) = (Vec::new(), reach(weld));
    for (new, _) in walls.iter().zip(is_new).filter(|(_, is_new)| **is_new) {
        suspects.extend(new.ends.map(order));
        index.visit(bounds(new.ends).grown(reach), |at| {
            let ends = walls[at].ends.into_iter().filter(|_| !is_new[at]);
            let near =
                ends.filter(|&end| !new.ends.contains(&end) && is_near(end, new.ends, reach));
            suspects.extend(near.map(order));
        });
    }
    suspects.sort_unstable();
    suspects.dedup();
    suspects.into_iter().map(point_at).collect()
}
