//! The part of a plan that lies in one tile.

use std::{cmp::Ordering, sync::Arc};

use super::{Run, grid::Lattice};
use crate::geometry::{Bands, Point, Rect, segment::order, turn};

/// A tile knows the junctions this many millimetres outside it, since an id may lie that far from
/// the junction that gives it.
pub(crate) const MARGIN: i32 = 100;

#[derive(Debug, PartialEq)]
pub(crate) struct PlanTile {
    /// Every run with a point in the tile and a barrier on it, at its full length.
    pub runs: Vec<Run>,
    /// The other runs, such as the rim of a pit. They make no junctions.
    pub open_edges: Vec<Run>,
    /// Of those two lists.
    bands: [Bands<8>; 2],
    /// The ends of runs in the tile: by place, then in the order that yaw turns.
    ends: Vec<End>,
    /// In the grid layout only.
    pub lattice: Option<Arc<Lattice>>,
}

/// One end of one of a tile's runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct End {
    pub at: Point,
    pub run: u32,
    /// Whether it is the run's `to`.
    pub is_last: bool,
}

impl PlanTile {
    /// `runs` must include all that end within `known`.
    pub(super) fn new(mut runs: Vec<Run>, known: Rect, lattice: Option<Arc<Lattice>>) -> Self {
        let open_edges: Vec<Run> = runs.extract_if(.., |run| run.barrier.is_open()).collect();
        runs.shrink_to_fit();
        let mut ends = Vec::with_capacity(2 * runs.len());
        for (run, index) in runs.iter().zip(0..) {
            let both = [(run.from, false), (run.to, true)].into_iter();
            let inside = both.filter(|&(at, _)| known.contains(at));
            ends.extend(inside.map(|(at, is_last)| End { at, run: index, is_last }));
        }
        // Runs lead from their lesser end, so those that start here fill one half of the turn.
        let by_yaw = |a: &End, b: &End| -> Ordering {
            let far = |end: &End| runs[end.run as usize].end(!end.is_last);
            a.is_last.cmp(&b.is_last).then_with(|| 0.cmp(&turn(a.at, far(a), far(b))))
        };
        ends.sort_unstable_by(|a, b| order(a.at).cmp(&order(b.at)).then_with(|| by_yaw(a, b)));
        let bands = [&runs, &open_edges].map(|it| Bands::new(it.iter().map(Run::bounds), known));
        Self { runs, open_edges, bands, ends, lattice }
    }

    /// The runs whose bounds touch `rect`, in their order.
    #[inline]
    pub fn runs_near(&self, rect: Rect) -> impl Iterator<Item = &Run> {
        self.bands[0].near(rect).map(|at| &self.runs[at]).filter(move |run| run.comes_near(rect))
    }

    /// As [`Self::runs_near`].
    #[inline]
    pub fn open_edges_near(&self, rect: Rect) -> impl Iterator<Item = &Run> {
        let near = self.bands[1].near(rect).map(|at| &self.open_edges[at]);
        near.filter(move |edge| edge.comes_near(rect))
    }

    /// The ends that meet at each junction.
    pub fn junctions(&self) -> impl Iterator<Item = &[End]> {
        self.ends.chunk_by(|a, b| a.at == b.at)
    }

    #[inline]
    pub(super) fn ends_at(&self, at: Point) -> &[End] {
        let rest = &self.ends[self.ends.partition_point(|end| order(end.at) < order(at))..];
        &rest[..rest.iter().take_while(|end| end.at == at).count()]
    }

    /// The bounds of the runs that only one of two tiles has.
    pub(super) fn changed_runs(old: Option<&Self>, new: Option<&Self>) -> Rect {
        fn lists(tile: Option<&PlanTile>) -> [&[Run]; 2] {
            tile.map_or([&[]; 2], |tile| [&tile.runs, &tile.open_edges])
        }
        let bounds = |runs: &[Run], others: &[Run]| {
            let changed = runs.iter().filter(|run| !others.contains(run));
            changed.map(Run::bounds).fold(Rect::EMPTY, Rect::union)
        };
        let pairs = lists(old).into_iter().zip(lists(new));
        pairs.fold(Rect::EMPTY, |all, (old, new)| {
            all.union(bounds(old, new)).union(bounds(new, old))
        })
    }
}
