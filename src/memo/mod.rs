//! Memoisation by tile, which is all that makes a cook incremental.
//!
//! A [`Scatter`] files the parts of each curve under their tiles. A [`Stage`] holds one value per
//! tile with the rectangle that computing it read, and recomputes it when a [`Change`] touches
//! that rectangle. Nothing ever patches a value, so an incremental cook equals a fresh one.
//! [`Shelves`] hold what is too long or too large to belong to a tile.

mod scatter;
mod shared_map;
mod shelves;
mod stage;
mod tile;

pub(crate) use scatter::Scatter;
pub(crate) use shared_map::{Key, SharedMap};
pub(crate) use shelves::{Shelved, Shelves};
pub(crate) use stage::{Change, Reads, Stage};
pub(crate) use tile::{TILE_CELLS, Tile, Tiling};
