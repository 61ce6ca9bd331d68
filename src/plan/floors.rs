//! The one way to ask what floor is where, in either layout.

use super::{Area, PlanView, Space};
use crate::geometry::{Point, Rect};

/// The floors of one storey within a rectangle. Finding them costs more than asking them, so a
/// rule keeps them for all of its questions.
pub(crate) struct Floors<'a> {
    view: PlanView<'a>,
    /// Those of the free layout. The grid layout has its lattices instead.
    pub areas: Vec<&'a Area>,
}

impl<'a> Floors<'a> {
    pub(super) fn new(view: PlanView<'a>, rect: Rect) -> Self {
        view.reads.note(rect);
        Self { view, areas: view.plan.areas_near(view.tile.storey, rect) }
    }

    /// `at` must be in the rectangle that was asked for.
    pub fn space_at(&self, at: Point) -> Space {
        self.find(at).map_or(Space::OUTSIDE, |(space, _)| space)
    }

    /// The curve whose floor is at `at`, or one of those that have merged there. 0 if none is.
    pub fn curve_at(&self, at: Point) -> i64 {
        self.find(at).map_or(0, |(_, curve)| curve)
    }

    fn find(&self, at: Point) -> Option<(Space, i64)> {
        let PlanView { tiling, tile, plan, .. } = self.view;
        let tile = tiling.tile_at(tile.storey, at);
        if let Some(lattice) = self.view.get(tile).and_then(|tile| tile.lattice.as_ref()) {
            let claim = lattice.claim((at - tiling.rect(tile).min) / plan.settings.unit_mm)?;
            return Some((claim.space, claim.curve));
        }
        self.areas.iter().find(|area| area.encloses(at)).map(|area| (area.space, area.curves[0]))
    }
}
