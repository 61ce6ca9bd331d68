//! The regions into which a network divides the plane.

use std::{cmp::Ordering, ops::Range};

use smallvec::SmallVec;

use super::network::{Half, Network};
use crate::geometry::{
    Index, Point, Rect,
    segment::{Segment, direction},
    turn,
};

/// A cycle is the halves round a face, or round an island in it, each with the face on its left.
pub(super) struct Faces {
    /// The halves of one cycle after another.
    halves: Vec<Half>,
    /// The part of `halves` that each cycle of each face is: its outline, then its islands. The first
    /// face is unbounded and has only islands.
    cycles: Vec<SmallVec<[Range<usize>; 1]>>,
    left: Vec<usize>,
}

impl Faces {
    pub const UNBOUNDED: usize = 0;

    pub fn new(network: &Network) -> Self {
        Self::with_some_islands(network, &|_| true)
    }

    /// An island that does not `matter` counts as one of the unbounded face, wherever it is.
    pub fn with_some_islands(network: &Network, matters: &dyn Fn(&[Half]) -> bool) -> Self {
        const UNSEEN: usize = usize::MAX;
        let count = network.edges.len() * 2;
        let (mut halves, mut left) = (Vec::with_capacity(count), vec![UNSEEN; count]);
        let (mut cycles, mut index) = (vec![SmallVec::new()], None);
        // In this order each cycle is met at its least point, after all that lie towards -X.
        for (junction, &point) in network.points.iter().enumerate() {
            for &first in network.leaving(junction) {
                if left[first.0] != UNSEEN {
                    continue;
                }
                let onward = |&half: &Half| Some(network.next(half)).filter(|&next| next != first);
                let start = halves.len();
                halves.extend(std::iter::successors(Some(first), onward));
                let cycle = &halves[start..];
                let face = if double_area(network, cycle) > 0 {
                    cycles.push(SmallVec::new());
                    cycles.len() - 1
                } else if junction == 0 || !matters(cycle) {
                    Self::UNBOUNDED
                } else {
                    let index = index.get_or_insert_with(|| network.index());
                    first_met(network, index, point).map_or(Self::UNBOUNDED, |half| left[half.0])
                };
                cycle.iter().for_each(|half| left[half.0] = face);
                cycles[face].push(start..halves.len());
            }
        }
        Self { halves, cycles, left }
    }

    pub fn len(&self) -> usize {
        self.cycles.len()
    }

    pub fn left(&self, half: Half) -> usize {
        self.left[half.0]
    }

    pub fn right(&self, half: Half) -> usize {
        self.left(half.twin())
    }

    pub fn cycles(&self, face: usize) -> impl Iterator<Item = &[Half]> + Clone {
        self.cycles[face].iter().map(|range| &self.halves[range.clone()])
    }

    pub fn border(&self, face: usize) -> impl Iterator<Item = Half> + Clone {
        self.cycles(face).flatten().copied()
    }
}

fn double_area(network: &Network, cycle: &[Half]) -> i128 {
    let [origin, _] = network.segment(cycle[0]);
    let segments = cycle.iter().map(|&half| network.segment(half));
    segments.map(|[from, to]| i128::from(turn(origin, from, to))).sum()
}

/// The half that faces `point` where a ray towards -X, from just above it, first meets an edge.
fn first_met(network: &Network, index: &Index, point: Point) -> Option<Half> {
    // A ray of growing length meets few edges in a level of any size.
    let mut reach = 4000;
    loop {
        let end = Point::new(point.x - reach, point.y);
        let mut nearest: Option<Half> = None;
        index.visit(Rect::spanning(end, point), |edge| {
            let [first, second] = network.edges[edge].ends;
            let half =
                if first.y > second.y { Half::along(edge) } else { Half::along(edge).twin() };
            let [top, bottom] = network.segment(half);
            let is_met = (bottom.y..top.y).contains(&point.y)
                && turn(top, bottom, point) > 0
                && turn(top, bottom, end) <= 0;
            let is_nearer = |best| by_x(point.y, [top, bottom], network.segment(best)).is_gt();
            if is_met && nearest.is_none_or(is_nearer) {
                nearest = Some(half);
            }
        });
        if nearest.is_some() || end.x <= network.points[0].x {
            return nearest;
        }
        reach = (reach * 2).min(point.x - network.points[0].x);
    }
}

/// Orders two falling segments by where they are just above the height `y`.
fn by_x(y: i32, first: Segment, second: Segment) -> Ordering {
    let scaled = |[top, bottom]: Segment, other: Segment| {
        let way = direction([bottom, top]);
        let x = i64::from(bottom.x) * way.y + way.x * i64::from(y - bottom.y);
        [x, way.x].map(|term| i128::from(term) * i128::from(-direction(other).y))
    };
    scaled(first, second).cmp(&scaled(second, first))
}
