//! Widens the parts of a shape that are narrower than a cell, so that it stays in one piece.
//!
//! From one crossing to the next, an outline stays between four centres. So the cells on its inner
//! side are equal, side by side or diagonal, and filling each sliver and bridging each diagonal
//! keeps them connected. The rule looks only at the neck itself, so that edits stay local.

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::{
    crossings::Cells,
    scan::{Inside, Scan, TracedRing},
};
use crate::geometry::Rect;

/// A dead end with fewer slivers than this is only the tip of a corner.
const LEAST_DEAD_END: i64 = 3;
/// A dead end is a passage, not a crack, if this many of it are as wide as a cell.
const DEAD_ENDS_PER_CELL: i64 = 4;
/// Ends that are further apart than this many cells count as joined by their neck alone.
const DETOUR: i32 = 2;

/// A cell that would join two diagonal ones.
struct Bridge {
    vertex: IVec2,
    cell: IVec2,
    sliver: Option<u32>,
}

/// The cells to add to those whose centres are inside.
pub(super) fn widen(scan: &Scan, cells: Cells) -> Vec<IVec2> {
    let mut necks = Necks { parents: (0..scan.slivers.len() as u32).collect(), ends: Vec::new() };
    let mut bridges = Vec::new();
    for ring in &scan.rings {
        let all = &scan.insides[ring.crossings.clone()];
        for (index, &inside) in all.iter().enumerate() {
            let next = if index + 1 == all.len() { 0 } else { index + 1 };
            let insides = [inside, all[next]];
            // Nearly all of an outline goes from centre to centre along a row or a column.
            if let [Inside::Centre(a), Inside::Centre(b)] = insides
                && (a.x == b.x) | (a.y == b.y)
            {
                continue;
            }
            let [first, second] = [index, next].map(|at| ring.crossings.start + at);
            let [Some(a), Some(b)] = insides.map(|inside| cell_of(inside, scan)) else { continue };
            let step = (b - a).abs();
            if step.max_element() > 1 {
                continue;
            }
            let sliver = necks.link(insides);
            let between = [IVec2::new(a.x, b.y), IVec2::new(b.x, a.y)];
            if step == IVec2::ONE && !between.iter().any(|&cell| scan.holds_centre(cell)) {
                let (vertex, segments) =
                    (a.max(b), [first, second].map(|at| scan.crossings[at].segment));
                let entered =
                    between.into_iter().filter(|&cell| enters(ring, segments, vertex, cell, cells));
                bridges.extend(entered.map(|cell| Bridge { vertex, cell, sliver }));
            }
        }
    }

    let kept = necks.worth_keeping(scan, cells);
    let slivers = scan.slivers.iter().zip(&kept).filter(|(_, kept)| **kept);
    let filled: FxHashSet<IVec2> = slivers.map(|(sliver, _)| sliver.cell).collect();
    bridges.retain(|bridge| bridge.sliver.is_none_or(|sliver| kept[sliver as usize]));
    // Both sides of a neck offer a bridge, and one is enough.
    let diagonal = |bridge: &Bridge| {
        (bridge.vertex.to_array(), (bridge.cell - bridge.vertex).element_sum() == -1)
    };
    bridges.sort_unstable_by_key(|bridge| (diagonal(bridge), bridge.cell.to_array()));
    bridges.dedup_by_key(|bridge| diagonal(bridge));
    bridges.retain(|bridge| !filled.contains(&(bridge.vertex * 2 - 1 - bridge.cell)));
    filled.into_iter().chain(bridges.iter().map(|bridge| bridge.cell)).collect()
}

#[inline]
fn cell_of(inside: Inside, scan: &Scan) -> Option<IVec2> {
    match inside {
        Inside::Nothing => None,
        Inside::Centre(cell) => Some(cell),
        Inside::Sliver(index) => Some(scan.slivers[index as usize].cell),
    }
}

/// Whether the ring passes between `vertex` and the centre of `cell`, from one of its `segments`
/// to the other. A ring that only pinches at the vertex does not.
fn enters(ring: &TracedRing, segments: [u32; 2], vertex: IVec2, cell: IVec2, cells: Cells) -> bool {
    let (corner, centre) = (vertex * cells.unit, cell.map(|index| cells.centre(index)));
    let quarter = Rect::spanning(corner + (centre - corner).signum(), centre);
    let ([first, last], count) = (segments.map(|segment| segment as usize), ring.points.len());
    let point = |index: usize| ring.points[index % count];
    (first..=first + (last + count - first) % count)
        .any(|at| quarter.meets_segment(point(at), point(at + 1)))
}

/// Slivers in groups that follow one another along an outline.
struct Necks {
    parents: Vec<u32>,
    /// The cells with a centre inside at which slivers end.
    ends: Vec<(u32, IVec2)>,
}

impl Necks {
    fn root(&mut self, mut sliver: u32) -> u32 {
        while self.parents[sliver as usize] != sliver {
            let grandparent = self.parents[self.parents[sliver as usize] as usize];
            self.parents[sliver as usize] = grandparent;
            sliver = grandparent;
        }
        sliver
    }

    /// Notes that two insides are connected, and gives a sliver among them.
    #[inline]
    fn link(&mut self, insides: [Inside; 2]) -> Option<u32> {
        match insides {
            [Inside::Sliver(a), Inside::Sliver(b)] => {
                let root = self.root(a);
                self.parents[root as usize] = self.root(b);
                Some(a)
            }
            [Inside::Sliver(sliver), Inside::Centre(cell)]
            | [Inside::Centre(cell), Inside::Sliver(sliver)] => {
                self.ends.push((sliver, cell));
                Some(sliver)
            }
            _ => None,
        }
    }

    /// For each sliver, whether its group joins two floors or is a passage in its own right.
    fn worth_keeping(mut self, scan: &Scan, cells: Cells) -> Vec<bool> {
        let roots: Vec<usize> =
            (0..self.parents.len() as u32).map(|at| self.root(at) as usize).collect();
        let mut totals = vec![(0, 0); roots.len()];
        for (sliver, &root) in scan.slivers.iter().zip(&roots) {
            totals[root] = (totals[root].0 + 1, totals[root].1 + i64::from(sliver.width));
        }
        let mut kept = vec![false; roots.len()];
        let root_of = |end: &(u32, IVec2)| roots[end.0 as usize];
        self.ends.sort_unstable_by_key(root_of);
        for ends in self.ends.chunk_by(|a, b| root_of(a) == root_of(b)) {
            let (count, width) = totals[root_of(&ends[0])];
            let is_passage = count >= LEAST_DEAD_END
                && width * DEAD_ENDS_PER_CELL >= count * i64::from(cells.unit);
            kept[root_of(&ends[0])] = is_passage || !are_joined(ends, scan);
        }
        roots.iter().map(|&root| kept[root]).collect()
    }
}

/// Whether the cells at `ends` are connected by floor close by, with no help from their neck.
fn are_joined(ends: &[(u32, IVec2)], scan: &Scan) -> bool {
    let bounds = Rect::around(ends.iter().map(|end| end.1));
    if (bounds.max - bounds.min).max_element() > DETOUR {
        return false;
    }
    let (mut reached, mut next) = (vec![ends[0].1], 0);
    while !ends.iter().all(|end| reached.contains(&end.1)) {
        let Some(&cell) = reached.get(next) else { return false };
        next += 1;
        for near in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step) {
            if bounds.grown(1).contains(near) && !reached.contains(&near) && scan.holds_centre(near)
            {
                reached.push(near);
            }
        }
    }
    true
}
