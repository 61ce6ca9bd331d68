//! Straight edges that meet only at their ends, and the ways to walk along them.

use std::{cmp::Ordering, collections::VecDeque};

use super::owners::{Owner, Owners};
use crate::geometry::{
    Index, Point,
    segment::{Segment, bounds, direction, length, order},
};

/// The floor on one side of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side {
    pub owner: Owner,
    /// Whether the owner's own outline runs here, and not just that of a room which overlaps it.
    pub is_drawn: bool,
}

impl Side {
    pub const VOID: Self = Self { owner: Owner::NONE, is_drawn: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    /// The lesser end comes first.
    pub ends: Segment,
    /// Left, which is a quarter turn of yaw from the edge's direction, then right.
    pub sides: [Side; 2],
    /// The curve that makes this a wall even with one room on both sides.
    pub wall: Owner,
}

impl Edge {
    /// The edge between two points in either order, with `sides` as seen from `a` towards `b`.
    pub fn between(a: Point, b: Point, sides: [Side; 2], wall: Owner) -> Self {
        if order(a) <= order(b) {
            Self { ends: [a, b], sides, wall }
        } else {
            Self { ends: [b, a], sides: [sides[1], sides[0]], wall }
        }
    }

    /// One with no floor beside it that is no wall. The lesser of its `ends` must come first.
    pub fn bare(ends: Segment) -> Self {
        Self { ends, sides: [Side::VOID; 2], wall: Owner::NONE }
    }

    /// The same edge with its first end at `a` and its second at `b`.
    pub fn moved(&self, a: Point, b: Point) -> Self {
        Self::between(a, b, self.sides, self.wall)
    }

    pub fn order(&self) -> [i64; 2] {
        self.ends.map(order)
    }

    pub fn parts_floors(&self, owners: &Owners) -> bool {
        !owners.same_part(self.sides[0].owner, self.sides[1].owner)
    }

    pub fn is_wall(&self, owners: &Owners) -> bool {
        self.wall.is_some() || self.parts_floors(owners)
    }
}

/// An edge, walked in one of its two directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Half(pub usize);

impl Half {
    pub fn along(edge: usize) -> Self {
        Self(edge * 2)
    }

    pub fn edge(self) -> usize {
        self.0 / 2
    }

    /// The end of its edge at which it starts, and the side of its edge that it has on its left.
    pub fn end(self) -> usize {
        self.0 % 2
    }

    pub fn twin(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(super) struct Network {
    /// In the order of their ends.
    pub edges: Vec<Edge>,
    /// The junctions, in their order.
    pub points: Vec<Point>,
    /// The halves that leave each junction in turn, by rising yaw.
    leaving: Vec<Half>,
    /// Where each junction's halves start in `leaving`, and then where the last one's end.
    starts: Vec<usize>,
    /// The junction that each half leaves.
    origins: Vec<usize>,
    /// For each half, the next one round the face on its left.
    successors: Vec<Half>,
}

impl Network {
    pub fn sorted(mut edges: Vec<Edge>) -> Self {
        edges.sort_unstable_by_key(Edge::order);
        Self::new(edges)
    }

    /// Takes edges that are in order.
    pub fn new(edges: Vec<Edge>) -> Self {
        let start = |half: Half| edges[half.edge()].ends[half.end()];
        let count = edges.len() * 2;
        // The first ends are in order already, so only the second ones are sorted in among them.
        let key = |half: Half| (order(start(half)), half);
        let mut seconds: Vec<_> = (0..edges.len()).map(|at| key(Half::along(at).twin())).collect();
        seconds.sort_unstable_by_key(|&(key, _)| key);
        let (mut leaving, mut seconds) = (Vec::with_capacity(count), &seconds[..]);
        for (place, first) in (0..edges.len()).map(|at| key(Half::along(at))) {
            while let Some((&(_, second), rest)) = seconds.split_first().filter(|it| it.0.0 < place)
            {
                leaving.push(second);
                seconds = rest;
            }
            leaving.push(first);
        }
        leaving.extend(seconds.iter().map(|&(_, second)| second));
        let (mut points, mut starts) = (Vec::with_capacity(edges.len()), vec![0]);
        let (mut origins, mut successors) = (vec![0; count], vec![Half(0); count]);
        for fan in leaving.chunk_by_mut(|&a, &b| start(a) == start(b)) {
            let point = start(fan[0]);
            fan.sort_unstable_by(|a, b| by_yaw(point, start(a.twin()), start(b.twin())));
            let mut before = fan[fan.len() - 1];
            for &half in &*fan {
                origins[half.0] = points.len();
                successors[half.twin().0] = std::mem::replace(&mut before, half);
            }
            starts.push(starts[points.len()] + fan.len());
            points.push(point);
        }
        Self { edges, points, leaving, starts, origins, successors }
    }

    pub fn halves(&self) -> impl Iterator<Item = Half> + use<> {
        (0..self.origins.len()).map(Half)
    }

    pub fn leaving(&self, junction: usize) -> &[Half] {
        &self.leaving[self.starts[junction]..self.starts[junction + 1]]
    }

    pub fn origin(&self, half: Half) -> usize {
        self.origins[half.0]
    }

    /// How many edges meet where `half` starts.
    pub fn degree(&self, half: Half) -> usize {
        self.leaving(self.origin(half)).len()
    }

    /// The next half round the face on the left of `half`.
    pub fn next(&self, half: Half) -> Half {
        self.successors[half.0]
    }

    /// The half before `half`, round the face on its left.
    pub fn previous(&self, half: Half) -> Half {
        let mut arriving = self.leaving(self.origin(half)).iter().map(|other| other.twin());
        arriving.find(|&other| self.next(other) == half).unwrap_or(half.twin())
    }

    pub fn segment(&self, half: Half) -> Segment {
        let ends = self.edges[half.edge()].ends;
        [ends[half.end()], ends[half.twin().end()]]
    }

    pub fn left(&self, half: Half) -> Side {
        self.edges[half.edge()].sides[half.end()]
    }

    /// The edges that meet alone, end to end through `edge`. On each side it grows for as long as
    /// `goes_on` takes the last half, the next one and the length that it has added on that side.
    pub fn chain(&self, edge: usize, goes_on: impl Fn(Half, Half, i64) -> bool) -> Vec<Half> {
        let mut halves = VecDeque::from([Half::along(edge)]);
        for is_forward in [true, false] {
            let (mut half, other_end) = if is_forward {
                (halves[0], halves[0])
            } else {
                (halves[0].twin(), halves[halves.len() - 1])
            };
            let mut added = 0;
            loop {
                let next = self.next(half);
                if self.degree(next) != 2
                    || next.edge() == other_end.edge()
                    || !goes_on(half, next, added)
                {
                    break;
                }
                if is_forward {
                    halves.push_back(next)
                } else {
                    halves.push_front(next.twin())
                }
                (half, added) = (next, added + length(self.segment(next)));
            }
        }
        halves.into()
    }

    pub fn index(&self) -> Index {
        index_of(&self.edges)
    }
}

pub(super) fn index_of(edges: &[Edge]) -> Index {
    Index::new(edges.iter().map(|edge| bounds(edge.ends)))
}

/// Orders the directions from `centre` to two points, starting just past -Y.
fn by_yaw(centre: Point, first: Point, second: Point) -> Ordering {
    let is_behind = |point| order(point) < order(centre);
    let turn = direction([centre, first]).perp_dot(direction([centre, second]));
    is_behind(first).cmp(&is_behind(second)).then(0.cmp(&turn))
}
