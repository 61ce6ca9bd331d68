//! Tells the differences that an edit has made between two plans from those that it has not.
//!
//! Plans are compared at the ends of their traces. A difference can have come from the edit only if a
//! chain of traces and differences leads to it.

use super::traces::{Trace, pair};
use crate::{
    geometry::{
        Index, Point, Rect,
        segment::{order, point_at},
    },
    memo::Shelved,
};

const OLD: usize = 0;
const NEW: usize = 1;

/// The traces of an old plan and a new one.
pub(super) struct Comparison {
    traces: Vec<Trace>,
    /// For each trace, the plan that has it, unless both have.
    only_in: Vec<Option<usize>>,
    /// Where a trace of one plan ends, and the other has none with the same sides.
    differences: Vec<Point>,
}

/// Where an edit has made the plans differ.
pub(super) struct Effect {
    /// The sorted names of the traces that it has removed, and of those that it has added.
    pub changed: [Vec<[i64; 3]>; 2],
    /// The regions that it leads to, and in which the new plan cannot be trusted.
    pub unknown: Vec<Rect>,
}

impl Comparison {
    pub fn new([old, new]: [&[Trace]; 2]) -> Self {
        let all = [old, new].concat();
        let mut named: Vec<([i64; 3], usize)> = all.iter().map(Trace::name).zip(0..).collect();
        named.sort_unstable();
        let (mut traces, mut only_in) = (Vec::new(), Vec::new());
        for copies in named.chunk_by(|(first, _), (second, _)| first == second) {
            let [(_, first), (_, last)] = [copies[0], copies[copies.len() - 1]];
            let plan = match (first < old.len(), last < old.len()) {
                (true, true) => Some(OLD),
                (false, false) => Some(NEW),
                _ => None,
            };
            // A cut that both plans have leads nowhere.
            if plan.is_some() || !all[first].is_point() {
                traces.push(all[first]);
                only_in.push(plan);
            }
        }
        Self { differences: unmatched_ends(&traces, &only_in), traces, only_in }
    }

    /// Follows the differences outwards from the `edited` rectangles, for as long as the new plan
    /// `is_known` round each trace on the way. Things are near each other within `reach`.
    pub fn effect(&self, edited: &[Rect], reach: i32, is_known: &dyn Fn(Rect) -> bool) -> Effect {
        let differences = Index::new(self.differences.iter().copied().map(Rect::at));
        let mut is_followed = vec![false; self.differences.len()];
        let mut search = Search {
            traces: &self.traces,
            index: Index::new(self.traces.iter().map(Trace::bounds)),
            reach,
            states: vec![State::Unseen; self.traces.len()],
            pending: Vec::new(),
        };
        edited.iter().for_each(|&rect| search.raise_near(Trace::region(rect), State::Watched));
        let mut effect = Effect { changed: Default::default(), unknown: Vec::new() };
        while let Some((number, state)) = search.pending.pop() {
            let trace = self.traces[number];
            if state == State::Disturbed {
                search.raise_near(trace, State::Watched);
            } else if is_known(trace.bounds()) {
                if let Some(plan) = self.only_in[number] {
                    effect.changed[plan].push(trace.name());
                }
                differences.visit(trace.bounds().grown(reach), |at| {
                    let point = Trace::point(self.differences[at]);
                    if !is_followed[at] && trace.is_near(&point, reach) {
                        is_followed[at] = true;
                        search.raise_near(point, State::Disturbed);
                    }
                });
            } else {
                effect.unknown.push(trace.bounds());
            }
        }
        effect.changed.iter_mut().for_each(|names| names.sort_unstable());
        effect
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum State {
    Unseen,
    /// It is beside the edit or a disturbed trace, so some decision has read both. Any difference
    /// along it is followed, since that could have hidden one which the edit makes.
    Watched,
    /// A difference that has been followed lies along it.
    Disturbed,
}

struct Search<'a> {
    traces: &'a [Trace],
    index: Index,
    reach: i32,
    states: Vec<State>,
    /// Each trace, once for each state that it has come to.
    pending: Vec<(usize, State)>,
}

impl Search<'_> {
    fn raise_near(&mut self, trace: Trace, state: State) {
        self.index.visit(trace.bounds().grown(self.reach), |at| {
            if self.states[at] < state && trace.is_near(&self.traces[at], self.reach) {
                let is_passed = |next: &State| self.states[at] < *next && *next <= state;
                let passed = [State::Watched, State::Disturbed].into_iter().filter(is_passed);
                self.pending.extend(passed.map(|next| (at, next)));
                self.states[at] = state;
            }
        });
    }
}

/// A wall that has moved at one end is the same at the other, so that end is no difference.
fn unmatched_ends(traces: &[Trace], only_in: &[Option<usize>]) -> Vec<Point> {
    let mut ends = Vec::new();
    for (trace, plan) in traces.iter().zip(only_in).filter(|(trace, _)| !trace.is_region()) {
        let (Some(plan), [left, right]) = (plan, trace.sides) else { continue };
        let count = if *plan == NEW { 1 } else { -1 };
        ends.push([order(trace.ends[0]), pair([left, right]), count]);
        ends.push([order(trace.ends[1]), pair([right, left]), count]);
    }
    ends.sort_unstable();
    let mut unmatched = Vec::new();
    for alike in ends.chunk_by(|[at, sides, _], [other_at, other_sides, _]| {
        (at, sides) == (other_at, other_sides)
    }) {
        let ([at, ..], balance) = (alike[0], alike.iter().map(|[.., count]| count).sum::<i64>());
        unmatched.extend((balance != 0).then(|| point_at(at)));
    }
    unmatched.dedup();
    unmatched
}
