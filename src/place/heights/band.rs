//! What a stretch of a run is stacked of.

use super::{air::Air, stack, stretch::Stretch};
use crate::{
    geometry::Spans,
    place::{EXACT, Setup},
    plan::Barrier,
    settings::Settings,
};

/// What a band is built of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fabric {
    /// One course of the kit's walls.
    Wall,
    Glass,
    /// Cladding as thick as a wall: below it, between its courses and on top of it.
    Frieze,
    /// Thin cladding from one floor up to another.
    Riser,
    /// The same between two ceilings.
    Header,
    HalfWall,
    Railing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Band {
    pub fabric: Fabric,
    /// Tells the bands of one fabric apart in ids. The course that holds the doors has 0.
    pub tier: u16,
    pub bottom: f64,
    pub top: f64,
    /// How much a railing on a slope climbs along its stretch.
    pub rise: f64,
    /// Whether its back shows from a taller room of another storey.
    pub is_seen_behind: bool,
}

impl Band {
    /// The tiers of what stands below the first course start here.
    pub(super) const FIRST_BELOW: u16 = 20;

    pub(super) fn new(fabric: Fabric, tier: u16, [bottom, top]: [f64; 2]) -> Self {
        Self { fabric, tier, bottom, top, rise: 0.0, is_seen_behind: false }
    }

    /// The one band of a wall in a flat level.
    pub fn usual(settings: &Settings) -> Self {
        Self::new(Fabric::Wall, 0, [0.0, settings.ceiling_height])
    }

    /// Those of a wall that has `air` on both sides, and goes up to its ceiling.
    pub fn filling(air: Air, setup: &Setup) -> Vec<Self> {
        stack::bands(&Stretch { own: [Some(air); 2], ..Stretch::default() }, Barrier::WALL, setup)
    }

    pub fn heights(&self) -> [f64; 2] {
        [self.bottom, self.top]
    }

    /// How much taller it is than the level's usual wall.
    #[inline]
    pub fn stretch(&self, settings: &Settings) -> f64 {
        let (height, usual) = (self.top - self.bottom, settings.ceiling_height);
        if (height - usual).abs() < EXACT { 1.0 } else { height / usual }
    }

    pub fn is_course(&self) -> bool {
        matches!(self.fabric, Fabric::Wall | Fabric::Glass)
    }

    /// Whether it is part of a full wall.
    pub fn is_walling(&self) -> bool {
        self.is_course() || self.fabric == Fabric::Frieze
    }
}

/// The heights at which `bands` make a full wall.
pub(super) fn walling(bands: &[Band]) -> Spans {
    let mut spans = Spans::default();
    bands.iter().filter(|band| band.is_walling()).for_each(|band| spans.add(band.heights()));
    spans
}
