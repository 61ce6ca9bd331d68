//! What planning leaves behind besides its walls, so that the next edit can tell how far it reaches.
//!
//! A wall can depend on anything along it, and some decisions read a whole region. Each such line or
//! region is a trace. Two plans are compared at the ends of their traces, and a difference can have
//! come from an edit only if a chain of traces and differences leads to it.

use crate::{
    geometry::{
        Index, Point, Rect,
        segment::{Segment, bounds, is_near, order},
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

    fn is_near(&self, point: Point, reach: i32) -> bool {
        match self.is_region() {
            true => self.bounds().grown(reach).contains(point),
            false => is_near(point, self.ends, reach),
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
    /// `is_known` within `reach` of each trace on the way.
    pub fn effect(&self, edited: &[Rect], reach: i32, is_known: &dyn Fn(Rect) -> bool) -> Effect {
        let traces = Index::new(self.traces.iter().map(Trace::bounds));
        let differences = Index::new(self.differences.iter().copied().map(Rect::at));
        let mut is_reached = vec![false; self.traces.len()];
        let mut is_followed = vec![false; self.differences.len()];
        let mut pending = Vec::new();
        for rect in edited.iter().map(|rect| rect.grown(reach)) {
            traces.visit(rect, |at| {
                if !is_reached[at] && self.traces[at].meets(rect) {
                    is_reached[at] = true;
                    pending.push(at);
                }
            });
        }
        let mut effect = Effect { changed: Default::default(), unknown: Vec::new() };
        while let Some(number) = pending.pop() {
            let trace = self.traces[number];
            if self.news[number] != 0 {
                effect.changed[usize::from(self.news[number] > 0)].push(trace.name());
            }
            if !is_known(trace.bounds().grown(reach)) {
                effect.unknown.push(trace.bounds());
                continue;
            }
            differences.visit(trace.bounds().grown(reach), |at| {
                let point = self.differences[at];
                if is_followed[at] || !trace.is_near(point, reach) {
                    return;
                }
                is_followed[at] = true;
                traces.visit(Rect::at(point).grown(reach), |other| {
                    if !is_reached[other] && self.traces[other].is_near(point, reach) {
                        is_reached[other] = true;
                        pending.push(other);
                    }
                });
            });
        }
        effect.changed.iter_mut().for_each(|names| names.sort_unstable());
        effect
    }
}
