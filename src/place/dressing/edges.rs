//! The walls and the open edges round a tile, which its sockets ask for thousands of times.

use glam::DVec2;

use crate::{
    geometry::{Rect, Sieve, snap, to_cm, to_mm},
    memo::Reads,
    plan::{PlanView, Run},
};

/// How far from the tile they are gathered, in centimetres. Few questions reach further.
const GATHERED: f64 = 1700.0;

pub(super) struct Edges<'a> {
    plan: PlanView<'a>,
    extent: Rect,
    /// Each with its bounds in one tile.
    gathered: Sieve<(&'a Run, Rect)>,
}

impl<'a> Edges<'a> {
    /// Gathering is noted in `unread`, since only what is asked for counts as read.
    pub fn new(plan: PlanView<'a>, unread: &'a Reads) -> Self {
        let extent = plan.rect.grown(to_mm(GATHERED));
        let mut unnoted = plan;
        unnoted.reads = unread;
        Self { plan, extent, gathered: gather(unnoted, extent) }
    }

    /// Whether any that comes near `rect` passes `test`. An edge may be tried twice.
    #[inline]
    pub fn any(&self, rect: Rect, mut test: impl FnMut(&'a Run) -> bool) -> bool {
        if !self.plan.rect.covers(rect) {
            self.plan.reads.note(rect);
        }
        let wider;
        let gathered = if self.extent.covers(rect) {
            &self.gathered
        } else {
            wider = gather(self.plan, rect);
            &wider
        };
        gathered.touching(rect).any(|&(run, _)| test(run))
    }

    #[inline]
    pub fn visit(&self, rect: Rect, mut each: impl FnMut(&'a Run)) {
        self.any(rect, |run| {
            each(run);
            false
        });
    }

    /// The nearest within `range` of `from` along the unit vector `towards`, with its distance.
    pub fn ahead(&self, from: DVec2, towards: DVec2, range: f64) -> Option<(f64, &'a Run)> {
        let mut nearest = None;
        self.visit(Rect::spanning(snap(from), snap(from + towards * range)), |run| {
            let (a, b) = (to_cm(run.from) - from, to_cm(run.to) - from);
            let (side_a, side_b) = (towards.perp_dot(a), towards.perp_dot(b));
            if side_a * side_b > 0.0 {
                return;
            }
            // Rounded, so that the far ends of a long edge leave no trace in it.
            let distance =
                (a.lerp(b, side_a / (side_a - side_b)).dot(towards) * 64.0).round() / 64.0;
            let is_nearer = nearest.map_or(distance <= range, |(least, _)| distance < least);
            if distance > 0.5 && is_nearer {
                nearest = Some((distance, run));
            }
        });
        nearest
    }
}

/// The walls that come near `rect`, tile by tile, and then the open edges.
fn gather<'a>(plan: PlanView<'a>, rect: Rect) -> Sieve<(&'a Run, Rect)> {
    let (mut walls, mut open) = (Vec::with_capacity(256), Vec::new());
    for home in plan.tiling.tiles_under(plan.tile.storey, rect).map(|it| plan.tiling.rect(it)) {
        for tile in plan.tiles_near(home.intersection(rect)) {
            let with_bounds = |run: &'a Run| (run, run.bounds().intersection(home));
            walls.extend(tile.runs_near(rect).map(with_bounds));
            open.extend(tile.open_edges_near(rect).map(with_bounds));
        }
    }
    walls.append(&mut open);
    Sieve::new(walls, rect, |&(_, bounds)| bounds)
}
