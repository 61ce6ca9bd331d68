//! The instances of a level, and all that was worked out on the way to them.

use std::sync::Arc;

use super::{
    Setup,
    drawn::Drawn,
    dressing::{Obstacles, Proposals},
    edits::Overrides,
    floors::paving::TileRow,
    openings::Openings,
    output::Chunk,
    site::Site,
    stairs::{Flight, Flights},
    ways::Ways,
};
use crate::{
    base::Warning,
    memo::{Scatter, Stage, Tile},
    plan::PlanView,
};

/// A clone shares all that it has not changed.
#[derive(Clone)]
pub(crate) struct Placement {
    pub setup: Arc<Setup>,
    pub(super) drawn: Drawn,
    pub(super) overrides: Overrides,
    pub(super) flights: Stage<Flights>,
    pub(super) filed_flights: Scatter<i64, Flight>,
    pub(super) proposed: Stage<Openings>,
    pub(super) settled: Stage<Openings>,
    /// Apart from the rest, since their meshes cost more than all else in a tile.
    pub(super) slabs: Stage<Chunk>,
    /// The rows of tiles between the slabs, by the tile of the slab that they belong to.
    pub(super) tile_rows: Scatter<Tile, TileRow>,
    /// These three are empty unless the level has dressing or lights. `bare` lacks both.
    pub(super) bare: Stage<Chunk>,
    pub(super) obstacles: Stage<Obstacles>,
    pub(super) proposals: Stage<Proposals>,
    pub(super) placed: Stage<Chunk>,
    /// Only the tiles that have overrides.
    pub(super) edited: Stage<Chunk>,
    pub(super) ways: Ways,
}

impl Placement {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup: Arc::new(setup),
            drawn: Drawn::default(),
            overrides: Overrides::default(),
            flights: Stage::default(),
            filed_flights: Scatter::default(),
            proposed: Stage::default(),
            settled: Stage::default(),
            slabs: Stage::default(),
            tile_rows: Scatter::default(),
            bare: Stage::default(),
            obstacles: Stage::default(),
            proposals: Stage::default(),
            placed: Stage::default(),
            edited: Stage::default(),
            ways: Ways::default(),
        }
    }

    /// The stage that holds all but dressing and lights.
    pub(super) fn unfurnished(&mut self) -> &mut Stage<Chunk> {
        if self.setup.furnishes { &mut self.bare } else { &mut self.placed }
    }

    pub(super) fn site<'a>(
        &'a self,
        plan: PlanView<'a>,
        openings: &'a Stage<Openings>,
    ) -> Site<'a> {
        Site {
            setup: &self.setup,
            plan,
            drawn: &self.drawn,
            overrides: &self.overrides,
            flights: &self.filed_flights,
            own_flights: self.flights.get(plan.tile).map(Arc::as_ref),
            openings,
            own_openings: openings.get(plan.tile).map(Arc::as_ref),
            tile_rows: &self.tile_rows,
            slabs: self.slabs.get(plan.tile).map(Arc::as_ref),
            elevations: None,
        }
    }

    #[inline]
    pub fn chunk(&self, tile: Tile) -> Option<&Chunk> {
        self.edited.get(tile).or_else(|| self.placed.get(tile)).map(Arc::as_ref)
    }

    /// In an order that depends on the level alone.
    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        let placed = self.placed.iter().map(|(tile, chunk)| self.edited.get(tile).unwrap_or(chunk));
        let orphans = self.edited.iter().filter(|(tile, _)| self.placed.get(*tile).is_none());
        placed.chain(orphans.map(|(_, chunk)| chunk)).map(Arc::as_ref)
    }

    /// The tiles whose chunks are not shared with `other`.
    pub fn unshared(&self, other: &Self) -> Vec<Tile> {
        let mut tiles =
            [self.placed.unshared(&other.placed), self.edited.unshared(&other.edited)].concat();
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.chunks().flat_map(|chunk| &chunk.warnings)
    }
}
