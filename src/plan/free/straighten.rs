//! Merges edges that are nearly in line, without letting a wall cross or crowd another.

use std::{cmp::Reverse, collections::BinaryHeap};

use smallvec::SmallVec;

use super::{
    network::{Edge, Network},
    owners::Owners,
};
use crate::{
    base::hash,
    geometry::{
        Index, Point, Rect,
        segment::{Segment, direction, distance, is_within, order},
        turn,
    },
    settings::PlanSettings,
};

/// A merge brings no wall nearer than this to another, so that it never pinches a neck.
pub(super) const CLEARANCE: i32 = 100;

/// How many of its lost points a stretch keeps to measure against, before it keeps only a bound.
const REMEMBERED: usize = 64;

/// How far a merged edge may stray from the points that it replaces, in millimetres.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// Edges up to this long are too short for a kit's walls.
    short: i32,
    beside_short: i64,
    /// Curves have spent the rest of the tolerance on their chords.
    between_long: i64,
}

impl Allowance {
    /// Merges only what rounding has bent.
    pub const ROUNDING: Self = Self { short: 0, beside_short: 1, between_long: 1 };

    pub fn new(settings: &PlanSettings) -> Self {
        let fifth = i64::from(settings.curve_tolerance_mm) / 5;
        Self { short: settings.unit_mm / 2, beside_short: 4 * fifth, between_long: fifth }
    }

    /// For the bend at `point` between the ends of `chord`.
    fn at(self, point: Point, chord: Segment) -> i64 {
        let has_short = chord.iter().any(|&end| is_within([point, end], self.short));
        if has_short { self.beside_short } else { self.between_long }
    }

    /// Most bends are real corners, which this finds without a division.
    fn may_allow(self, point: Point, chord: Segment) -> bool {
        let most = (self.at(point, chord) + 1) * direction(chord).abs().element_sum();
        turn(chord[0], chord[1], point).abs() <= most
    }
}

/// An edge, and the points that it has replaced.
struct Stretch {
    edge: Edge,
    junctions: [usize; 2],
    passed: Vec<Point>,
    /// How far points that are no longer in `passed` may lie from the line through those that are.
    slack: i64,
}

/// The bend of two stretches at a junction of their own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bend {
    /// Slight bends go first. Among like ones a hash decides, because any sweep along a curve
    /// would carry an edit all the way round it.
    priority: (u32, u64),
    junction: usize,
    stretches: [usize; 2],
    neighbours: [usize; 2],
    stray: i64,
}

struct Merger<'a> {
    points: &'a [Point],
    allowance: Allowance,
    owners: &'a Owners<'a>,
    stretches: Vec<Stretch>,
    /// The stretches that end at each junction; none once it is gone.
    fans: Vec<SmallVec<[usize; 2]>>,
}

pub(super) fn merge_runs(network: Network, allowance: Allowance, owners: &Owners) -> Network {
    let is_slight = |&junction: &usize| match network.leaving(junction) {
        &[first, second] => {
            let chord = [first, second].map(|half| network.segment(half)[1]);
            allowance.may_allow(network.points[junction], chord)
        }
        _ => false,
    };
    let junctions: Vec<usize> = (0..network.points.len()).filter(is_slight).collect();
    merge(network, &junctions, allowance, owners)
}

/// Merges only what rounding has bent, and starts only at `points`.
pub(super) fn merge_at(network: Network, points: &[Point], owners: &Owners) -> Network {
    let junction =
        |&at: &Point| network.points.binary_search_by_key(&order(at), |&it| order(it)).ok();
    let junctions: Vec<usize> = points.iter().filter_map(junction).collect();
    merge(network, &junctions, Allowance::ROUNDING, owners)
}

fn merge(network: Network, junctions: &[usize], allowance: Allowance, owners: &Owners) -> Network {
    if junctions.is_empty() {
        return network;
    }
    let mut merger = Merger::new(&network, allowance, owners);
    let bends = junctions.iter().filter_map(|&junction| merger.bend(junction));
    let mut queue: BinaryHeap<_> = bends.map(Reverse).collect();
    if queue.is_empty() {
        return network;
    }
    let index = Index::new(network.points.iter().copied().map(Rect::at));
    while let Some(Reverse(bend)) = queue.pop() {
        if merger.is_current(bend) && merger.has_room(bend, &index) {
            merger.merge(bend);
            queue.extend(bend.neighbours.into_iter().filter_map(|at| merger.bend(at)).map(Reverse));
        }
    }
    Network::sorted(merger.edges())
}

impl<'a> Merger<'a> {
    fn new(network: &'a Network, allowance: Allowance, owners: &'a Owners<'a>) -> Self {
        let stretches = network.halves().step_by(2).map(|half| Stretch {
            edge: network.edges[half.edge()],
            junctions: [network.origin(half), network.origin(half.twin())],
            passed: Vec::new(),
            slack: 0,
        });
        let fan = |junction| network.leaving(junction).iter().map(|half| half.edge()).collect();
        let fans = (0..network.points.len()).map(fan).collect();
        Self { points: &network.points, allowance, owners, stretches: stretches.collect(), fans }
    }

    fn far_end(&self, stretch: usize, junction: usize) -> usize {
        let [first, second] = self.stretches[stretch].junctions;
        if first == junction { second } else { first }
    }

    /// The bend at `junction`, if it is slight enough to go.
    fn bend(&self, junction: usize) -> Option<Bend> {
        let stretches: [usize; 2] = self.fans[junction][..].try_into().ok()?;
        let neighbours = stretches.map(|stretch| self.far_end(stretch, junction));
        let (point, chord) = (self.points[junction], neighbours.map(|at| self.points[at]));
        if !self.allowance.may_allow(point, chord) {
            return None;
        }
        let (allowed, offset) = (self.allowance.at(point, chord), turn(chord[0], chord[1], point));
        let [first, second] = stretches.map(|stretch| &self.stretches[stretch]);
        if !self.owners.are_alike(&first.edge, &second.edge) {
            return None;
        }
        let passed = first.passed.iter().chain(&second.passed);
        let strays = passed.map(|&passed| distance(passed, chord));
        let stray = strays.fold(distance(point, chord), i64::max) + first.slack.max(second.slack);
        let is_in_line = offset == 0 && distance(point, chord) == 0;
        let class = if is_in_line { 0 } else { 1 + (stray + 1).ilog2() };
        // Only the bend's own form is hashed, so a room is cleaned alike wherever it is moved.
        let form = chord.iter().flat_map(|&end| (end - point).to_array());
        let priority = (class, form.fold(0, |hash, step| hash::combine(hash, step as u64)));
        (is_in_line || stray <= allowed).then_some(Bend {
            priority,
            junction,
            stretches,
            neighbours,
            stray,
        })
    }

    fn is_current(&self, bend: Bend) -> bool {
        self.fans[bend.junction][..] == bend.stretches
            && bend.stretches.map(|at| self.far_end(at, bend.junction)) == bend.neighbours
    }

    /// Whether the triangle that the merge sweeps over is empty, and stays clear of other walls.
    fn has_room(&self, bend: Bend, index: &Index) -> bool {
        let [from, to] = bend.neighbours;
        let (point, chord): (_, Segment) =
            (self.points[bend.junction], [self.points[from], self.points[to]]);
        let side = turn(chord[0], point, chord[1]).signum();
        if side == 0 {
            return true;
        }
        let mut is_clear = self.fans[from].iter().all(|&at| self.far_end(at, from) != to);
        let window = Rect::around([point, chord[0], chord[1]]).grown(CLEARANCE);
        index.visit(window, |junction| {
            if !is_clear
                || self.fans[junction].is_empty()
                || [from, to, bend.junction].contains(&junction)
            {
                return;
            }
            let other = self.points[junction];
            let sides = [[chord[0], point], [point, chord[1]], [chord[1], chord[0]]];
            let is_swept = sides.iter().all(|&[a, b]| turn(a, b, other).signum() != -side);
            let after = distance(other, chord);
            let before = || distance(other, sides[0]).min(distance(other, sides[1]));
            is_clear = !is_swept && (after >= CLEARANCE.into() || after + 1 >= before());
        });
        is_clear
    }

    fn merge(&mut self, bend: Bend) {
        // The longer stretch lends its themes.
        let length = |at: usize| direction(self.stretches[at].edge.ends).length_squared();
        let [mut kept, mut lost] = bend.stretches;
        if length(kept) < length(lost) {
            (kept, lost) = (lost, kept);
        }
        let far = self.far_end(lost, bend.junction);
        let passed = std::mem::take(&mut self.stretches[lost].passed);
        let slack = self.stretches[lost].slack;
        self.fans[bend.junction].clear();
        self.fans[far].iter_mut().filter(|at| **at == lost).for_each(|at| *at = kept);

        let stretch = &mut self.stretches[kept];
        let [from, to] = stretch.junctions.map(|at| if at == bend.junction { far } else { at });
        stretch.edge = stretch.edge.moved(self.points[from], self.points[to]);
        stretch.junctions = [from.min(to), from.max(to)];
        stretch.passed.extend(passed.into_iter().chain([self.points[bend.junction]]));
        stretch.slack = stretch.slack.max(slack);
        if stretch.passed.len() > REMEMBERED {
            (stretch.passed, stretch.slack) = (Vec::new(), bend.stray);
        }
    }

    fn edges(&self) -> Vec<Edge> {
        let starting = self.fans.iter().enumerate().flat_map(|(junction, fan)| {
            let stretches = fan.iter().map(|&at| &self.stretches[at]);
            stretches.filter(move |stretch| stretch.junctions[0] == junction)
        });
        starting.map(|stretch| stretch.edge).collect()
    }
}
