//! The places where walls crowd each other. Only there can a face be a sliver, so a round of welding
//! costs what they do, and not what the plan does.

use rustc_hash::FxHashSet;

use super::{
    Context, bridges,
    network::Edge,
    slivers::{BANK_SLOPE, widest_bridged},
};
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

/// A little more than a thin face can be wide, or a bridge long.
fn widest_gap(weld: i32) -> i32 {
    widest_bridged(weld) + 39
}

impl Knots {
    /// Those that have any of the `suspects`, which are ends of `walls`.
    pub fn find(
        walls: &[Edge],
        index: &Index,
        suspects: &[Point],
        context: &Context,
    ) -> Result<Self> {
        let mut around = Around { reach: widest_gap(context.weld), ..Around::default() };
        let (mut is_knotted, mut bridges) = (vec![false; walls.len()], Vec::new());
        let (mut members, mut pending) = (FxHashSet::default(), Vec::new());
        for &suspect in suspects {
            context.job.check()?;
            pending.extend((!members.contains(&order(suspect))).then_some(suspect));
            while let Some(point) = pending.pop() {
                around.look(point, walls, index);
                if point == suspect && !(around.is_crowded() && members.insert(order(point))) {
                    break;
                }
                around.numbers.iter().for_each(|&at| is_knotted[at] = true);
                bridges::add_from(point, &around.own, &around.others, context.weld, &mut bridges);
                for wall in around.own.iter().chain(&around.others) {
                    for &end in wall.iter().filter(|&&end| end != point) {
                        if !members.contains(&order(end)) && around.is_tied_to(end, wall) {
                            members.insert(order(end));
                            pending.push(end);
                        }
                    }
                }
            }
        }
        Ok(Self { is_knotted, bridges: bridges::clear_ones(&bridges) })
    }
}

/// The walls within reach of one point.
#[derive(Default)]
struct Around {
    point: Point,
    reach: i32,
    numbers: Vec<usize>,
    /// Those that end at the point, and the rest.
    own: Vec<Segment>,
    others: Vec<Segment>,
}

impl Around {
    fn look(&mut self, point: Point, walls: &[Edge], index: &Index) {
        self.point = point;
        self.numbers.clear();
        self.own.clear();
        self.others.clear();
        index.visit(Rect::at(point).grown(self.reach), |at| {
            match walls[at].ends {
                wall @ [from, to] if from == point || to == point => self.own.push(wall),
                wall if is_near(point, wall, self.reach) => self.others.push(wall),
                _ => return,
            }
            self.numbers.push(at);
        });
    }

    /// Whether a wall that ends at the point and another could be the banks of a sliver.
    fn is_crowded(&self) -> bool {
        let is_beside = |&own, &other| bridges::runs_beside(own, other, BANK_SLOPE);
        self.others.iter().any(|other| self.own.iter().any(|own| is_beside(own, other)))
    }

    /// Whether the `end` of a `wall` could be on one thin face with the point. A gap that is narrow
    /// at both is narrow all along.
    fn is_tied_to(&self, end: Point, wall: &Segment) -> bool {
        let near = Rect::at(end).grown(self.reach);
        let is_beside = |other: &Segment| {
            near.touches_nonempty(bounds(*other))
                && other != wall
                && is_near(end, *other, self.reach)
        };
        is_within([self.point, end], 2 * self.reach)
            || self.own.iter().any(is_beside)
            || self.others.iter().any(is_beside)
    }
}

/// The ends of `walls` that are near one which `is_new`. Elsewhere another round would change nothing.
pub(super) fn suspects(walls: &[Edge], index: &Index, is_new: &[bool], weld: i32) -> Vec<Point> {
    let (mut suspects, reach) = (Vec::new(), widest_gap(weld));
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
