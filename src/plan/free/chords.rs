//! Replaces a stretch of wall that bends with one straight edge.

use super::{
    Context,
    network::{Edge, Half, Network},
    overlay,
    straighten::CLEARANCE,
};
use crate::{
    base::Result,
    geometry::{
        Index, Point, encloses,
        segment::{Segment, bounds, crosses, distance, foot, length, part_way},
    },
};

/// A place on a [`Chain`].
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub along: i64,
    pub point: Point,
}

/// Edges that meet alone, end to end.
pub(super) struct Chain {
    pub halves: Vec<Half>,
    /// Where each half starts, and then where the last one ends.
    pub junctions: Vec<Stop>,
}

impl Chain {
    /// The edges through `half` and in its direction, for at least `reach` past each of its ends.
    pub fn halves_round(network: &Network, half: Half, reach: i64) -> Vec<Half> {
        let halves = network.chain(half.edge(), |_, _, added| added < reach);
        if half.end() == 0 { halves } else { halves.into_iter().rev().map(Half::twin).collect() }
    }

    /// Distances count from the place that is `origin` past the start of the half of `edge`.
    pub fn new(network: &Network, halves: Vec<Half>, edge: usize, origin: i64) -> Self {
        let before = halves.iter().take_while(|half| half.edge() != edge);
        let mut along = -origin - before.map(|&half| length(network.segment(half))).sum::<i64>();
        let mut junctions = vec![Stop { along, point: network.segment(halves[0])[0] }];
        for segment in halves.iter().map(|&half| network.segment(half)) {
            along += length(segment);
            junctions.push(Stop { along, point: segment[1] });
        }
        Self { halves, junctions }
    }

    /// The place at `along`, or the junction beside it if less than `scrap` would be left between.
    pub fn stop_near(&self, along: i64, scrap: i64) -> Stop {
        let next = self.junctions.partition_point(|stop| stop.along < along);
        let next = next.clamp(1, self.halves.len());
        let [from, to] = [next - 1, next].map(|at| self.junctions[at]);
        let (part, whole) = (along - from.along, (to.along - from.along).max(1));
        match () {
            _ if part.min(whole - part) >= scrap => {
                Stop { along, point: part_way([from.point, to.point], part, whole).as_ivec2() }
            }
            _ if 2 * part < whole => from,
            _ => to,
        }
    }

    /// The junctions that a chord between two stops leaves out.
    fn between(&self, [start, end]: [Stop; 2]) -> impl Iterator<Item = Point> {
        let inside = move |stop: &&Stop| stop.along > start.along && stop.along < end.along;
        self.junctions.iter().filter(inside).map(|stop| stop.point)
    }

    /// How far the chord between `ends` is from the wall, unless it leaves out no junction.
    pub fn stray(&self, ends: [Stop; 2]) -> Option<i64> {
        self.between(ends).map(|point| distance(point, ends.map(|end| end.point))).max()
    }

    /// The halves that the chord between two stops replaces in whole or in part, with their ends.
    pub fn under(&self, [start, end]: [Stop; 2]) -> impl Iterator<Item = (Half, [Stop; 2])> {
        let all = self.halves.iter().copied().zip(self.junctions.array_windows().copied());
        all.filter(move |(_, [from, to])| to.along > start.along && from.along < end.along)
    }

    /// Whether the chord between `ends` passes over no other wall, and crowds none.
    pub fn has_room(&self, network: &Network, index: &Index, ends: [Stop; 2]) -> bool {
        let chord: Segment = ends.map(|end| end.point);
        let swept = [[chord[0]].into_iter().chain(self.between(ends)).chain([chord[1]])]
            .map(Vec::from_iter);
        let is_own = |point: Point| self.junctions.iter().any(|stop| stop.point == point);
        let is_in_the_way = |point: Point| {
            let is_beside = !chord.contains(&foot(point, chord));
            encloses(&swept, point) || is_beside && distance(point, chord) < CLEARANCE.into()
        };
        if chord[0] == chord[1] {
            return false;
        }
        let mut is_clear = true;
        let window = bounds(chord).grown(self.stray(ends).unwrap_or(0) as i32 + CLEARANCE);
        index.visit(window, |edge| {
            let other = network.edges[edge].ends;
            let mut strangers = other.into_iter().filter(|&point| !is_own(point)).peekable();
            is_clear &= strangers.peek().is_none()
                || !(crosses(chord, other) || strangers.any(is_in_the_way));
        });
        is_clear
    }
}

/// The chords that have been put into a network so far.
pub(super) struct Chords {
    pub is_replaced: Vec<bool>,
    is_claimed: Vec<bool>,
    added: Vec<Edge>,
}

impl Chords {
    pub fn new(network: &Network) -> Self {
        let is_replaced = vec![false; network.edges.len()];
        Self { is_claimed: is_replaced.clone(), is_replaced, added: Vec::new() }
    }

    /// Whether no earlier chord has asked for an edge that this one needs. One that was refused
    /// counts too, so that no refusal is handed on along a wall.
    pub fn claim(&mut self, chain: &Chain, ends: [Stop; 2]) -> bool {
        chain.under(ends).filter(|&(half, _)| !self.claim_edge(half)).count() == 0
    }

    /// As [`Self::claim`], for one edge.
    pub fn claim_edge(&mut self, half: Half) -> bool {
        !std::mem::replace(&mut self.is_claimed[half.edge()], true)
    }

    pub fn move_start(&mut self, network: &Network, half: Half, start: Point) {
        let mut ends = network.edges[half.edge()].ends;
        ends[half.end()] = start;
        self.is_replaced[half.edge()] = true;
        self.added.push(network.edges[half.edge()].moved(ends[0], ends[1]));
    }

    /// The chord between `ends` has the sides of `model`, which is a half of `chain`.
    pub fn add(&mut self, network: &Network, chain: &Chain, ends: [Stop; 2], model: Half) {
        let like = |half: Half, from: Stop, to: Stop| {
            let sides = [half, half.twin()].map(|half| network.left(half));
            Edge::between(from.point, to.point, sides, network.edges[half.edge()].wall)
        };
        let [start, end] = ends;
        self.added.push(like(model, start, end));
        for (half, [from, to]) in chain.under(ends) {
            self.is_replaced[half.edge()] = true;
            self.added.extend((from.along < start.along).then(|| like(half, from, start)));
            self.added.extend((to.along > end.along).then(|| like(half, end, to)));
        }
    }

    pub fn laid_into(self, network: Network, context: &Context) -> Result<Network> {
        if self.added.is_empty() {
            return Ok(network);
        }
        let edges = network.edges.into_iter().zip(self.is_replaced);
        let kept = edges.filter_map(|(edge, is_replaced)| (!is_replaced).then_some(edge));
        overlay::relaid_and_merged(&Vec::from_iter(kept), &self.added, context)
    }
}
