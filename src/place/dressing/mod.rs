//! What furnishes a room.
//!
//! Walls, corners, floors and ceilings offer sockets. At each, a rule is drawn by lot, and its group
//! is proposed if it fits among what has been built. A group then stays unless it is in the way of
//! one with a higher rank. No choice depends on an order, or on anything far off.
//!
//! A room stays walkable because a group touches only the wall that it backs on to, and what else
//! backs on to that wall. From everything else it keeps a walkway.

mod arrangement;
mod cells;
pub(super) mod corner_props;
mod crowding;
mod edges;
mod faces;
mod group;
mod lamps;
mod obstacles;
mod on_walls;
mod open_floor;
pub(super) mod piece_curves;
mod proposals;
mod runs;
mod scheme;
mod surroundings;

pub(super) use crowding::Crowding;
pub(super) use obstacles::Obstacles;
pub(super) use proposals::Proposals;
pub(crate) use proposals::is_overhead;
pub(crate) use scheme::Schemes;

use crate::{
    geometry::{Rect, to_mm},
    memo::{Reads, Stage, Tile, Tiling},
};

/// The furthest that anything reaches out of the tile in which it is filed, in centimetres.
const OVERHANG: f64 = 1600.0;

/// The values of `stage` that may have something in `rect`.
fn filed_near<'a, V>(
    stage: &'a Stage<V>,
    storey: i32,
    rect: Rect,
    tiling: Tiling,
    reads: &Reads,
) -> impl Iterator<Item = (Tile, &'a V)> + use<'a, V> {
    // A change to such a value is reported where it lies, so the overhang need not count as read.
    reads.note(rect);
    let tiles = tiling.tiles_under(storey, rect.grown(to_mm(OVERHANG)));
    tiles.filter_map(|tile| Some((tile, &**stage.get(tile)?)))
}

/// The bounds of the items that only one of two lists has.
fn changed_bounds<T: PartialEq>(old: &[T], new: &[T], bounds: fn(&T) -> Rect) -> Rect {
    let only_in = |these: &[T], others: &[T]| {
        let mut next = 0;
        // The lists are mostly in the same order, so each search goes on from the last.
        let is_new = |item: &&T| {
            let found = (next..others.len()).chain(0..next).find(|&at| others[at] == **item);
            next = found.map_or(next, |at| at + 1);
            found.is_none()
        };
        these.iter().filter(is_new).map(bounds).fold(Rect::EMPTY, Rect::union)
    };
    only_in(old, new).union(only_in(new, old))
}
