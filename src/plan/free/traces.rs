//! What planning leaves behind besides its walls, so that the next edit can tell how far it reaches.
//!
//! A wall can depend on anything along it, and some decisions read a whole region. Each such line or
//! region is a trace. Two plans are compared at the ends of their traces, and a difference can have
//! come from an edit only if a chain of traces and differences leads to it.

use crate::{
    geometry::{
        Index, Point, Rect,
        segment::{Segment, bounds, crosses, is_near, order},
    },
    memo::Shelved,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trace {
    /// The lesser comes first. For a region, they are two corners.
    pub ends: Segment,
    /// Hashes of what is on the left of a line, and on its right.
    pub sides: [u32; 2],
}

impl Trace {
    const REGION: [u32; 2] = [u32::MAX; 2];

    /// A place where an edge was cut.
    pub fn point(point: Point) -> Self {
        Self { ends: [point; 2], sides: [0; 2] }
    }

    /// One that a single decision has read.
    pub fn region(rect: Rect) -> Self {
        Self { ends: [rect.min, rect.max], sides: Self::REGION }
    }

    pub fn is_point(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    fn is_region(&self) -> bool {
        self.sides == Self::REGION
    }

    pub fn meets(&self, rect: Rect) -> bool {
        match self.is_region() {
            true => rect.touches(self.bounds()),
            false => rect.meets_segment(self.ends[0], self.ends[1]),
        }
    }

    fn is_near(&self, other: &Self, reach: i32) -> bool {
        let ends_near = |ends: Segment, line| ends.iter().any(|&end| is_near(end, line, reach));
        match (self.is_region(), other.is_region()) {
            (true, _) => other.meets(self.bounds().grown(reach)),
            (_, true) => self.meets(other.bounds().grown(reach)),
            _ => {
                ends_near(self.ends, other.ends)
                    || ends_near(other.ends, self.ends)
                    || crosses(self.ends, other.ends)
            }
        }
    }
}

impl Shelved for Trace {
    #[inline]
    fn bounds(&self) -> Rect {
        bounds(self.ends)
    }

    #[inline]
    fn name(&self) -> [i64; 3] {
        [order(self.ends[0]), order(self.ends[1]), pair(self.sides)]
    }
}

fn pair([first, second]: [u32; 2]) -> i64 {
    i64::from(first) << 32 | i64::from(second)
}

/// The traces of an old plan and a new one.
pub(super) struct Comparison {
    traces: Vec<Trace>,
    /// For each trace: -1 if only the old plan has it, 1 if only the new one has, and else 0.
    news: Vec<i64>,
    /// Where a trace of one plan ends, and the other has none with the same sides.
    differences: Vec<Point>,
}

/// Where an edit has made the plans differ.
pub(super) struct Effect {
    /// The names of the traces that it has removed, and of those that it has added. Each list rises.
    pub changed: [Vec<[i64; 3]>; 2],
    /// The regions that it leads to, and in which the new plan cannot be trusted.
    pub unknown: Vec<Rect>,
}

impl Comparison {
    pub fn new(plans: [&[Trace]; 2]) -> Self {
        let all = plans.concat();
        let mut named: Vec<[i64; 4]> = Vec::with_capacity(all.len());
        for (trace, number) in all.iter().zip(0..) {
            let [from, to, sides] = trace.name();
            named.push([from, to, sides, number]);
        }
        named.sort_unstable();
        let (mut traces, mut news, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for copies in named.chunk_by(|a, b| a[..3] == b[..3]) {
            let [first, last] = [copies[0], copies[copies.len() - 1]].map(|it| it[3] as usize);
            let (trace, old) = (all[first], plans[0].len());
            let new = i64::from(last >= old) - i64::from(first < old);
            if new != 0 && !trace.is_region() {
                let (number, [left, right]) = (traces.len() as i64, trace.sides);
                ends.push([order(trace.ends[0]), pair([left, right]), number, 0]);
                ends.push([order(trace.ends[1]), pair([right, left]), number, 1]);
            }
            if new != 0 || !trace.is_point() {
                traces.push(trace);
                news.push(new);
            }
        }
        ends.sort_unstable();
        let unmatched = ends
            .chunk_by(|a, b| a[..2] == b[..2])
            .filter(|alike| alike.iter().map(|end| news[end[2] as usize]).sum::<i64>() != 0);
        let point = |alike: &[[i64; 4]]| traces[alike[0][2] as usize].ends[alike[0][3] as usize];
        let mut differences: Vec<Point> = unmatched.map(point).collect();
        differences.dedup();
        Self { traces, news, differences }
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
                effect.changed[usize::from(self.news[number] > 0)]
                    .extend((self.news[number] != 0).then(|| trace.name()));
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
