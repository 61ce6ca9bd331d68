//! Floors, ceilings and roofs.

mod decks;
mod overlaps;
pub(super) mod paving;
mod plate;
pub(super) mod slabs;
pub(super) mod tiles;
