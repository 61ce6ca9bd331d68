//! One value per tile, recomputed when something that it read has changed.

use std::{cell::Cell, sync::Arc};

use glam::IVec2;

use super::{SharedMap, Tile, Tiling};
use crate::{
    base::{Job, Result, Sharing},
    geometry::Rect,
};

/// A block is two to this power tiles wide.
const BLOCK_SHIFT: u32 = 2;

/// A tile whose value is new.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub tile: Tile,
    /// Where other tiles can see the difference.
    pub rect: Rect,
}

impl Change {
    pub fn whole(tile: Tile, tiling: Tiling) -> Self {
        Self { tile, rect: tiling.rect(tile) }
    }

    /// One that no other tile can see.
    pub fn unseen(tile: Tile) -> Self {
        Self { tile, rect: Rect::EMPTY }
    }
}

/// A rectangle on each of a range of storeys.
#[derive(Clone, Copy)]
struct ReadRegion {
    rect: Rect,
    lowest: i32,
    highest: i32,
}

impl ReadRegion {
    fn holds(&self, change: &Change) -> bool {
        (self.lowest..=self.highest).contains(&change.tile.storey) && change.rect.touches(self.rect)
    }
}

/// The part of the level that a computation has looked at, besides its own tile.
pub(crate) struct Reads {
    rect: Cell<Rect>,
    storeys: Cell<[i32; 2]>,
}

impl Reads {
    pub fn on(storey: i32) -> Self {
        Self { rect: Cell::new(Rect::EMPTY), storeys: Cell::new([storey; 2]) }
    }

    #[inline]
    pub fn note(&self, rect: Rect) {
        self.rect.set(self.rect.get().union(rect));
    }

    /// All that is noted then counts as read on `storey` too.
    pub fn note_storey(&self, storey: i32) {
        let [lowest, highest] = self.storeys.get();
        self.storeys.set([lowest.min(storey), highest.max(storey)]);
    }

    /// For a tile that can only get a value through a change of its own.
    pub fn forget(&self) {
        self.rect.set(Rect::EMPTY);
    }

    fn region(&self) -> ReadRegion {
        let [lowest, highest] = self.storeys.get();
        ReadRegion { rect: self.rect.get(), lowest, highest }
    }
}

/// Says where the old and the new value of a tile differ.
type Locate<'a, V> = dyn Fn(Tile, Option<&V>, Option<&V>) -> Rect + Sync + 'a;

pub(crate) struct Stage<V> {
    /// Finding nothing is a result too, so a tile may have reads and no value.
    tiles: SharedMap<Tile, (Option<Arc<V>>, ReadRegion)>,
    /// For each block of tiles, a rectangle round all that they have ever read. It spares an edit
    /// a look at every tile.
    blocks: SharedMap<Tile, Rect>,
}

impl<V> Default for Stage<V> {
    fn default() -> Self {
        Self { tiles: SharedMap::default(), blocks: SharedMap::default() }
    }
}

impl<V> Clone for Stage<V> {
    fn clone(&self) -> Self {
        Self { tiles: self.tiles.clone(), blocks: self.blocks.clone() }
    }
}

impl<V> Stage<V> {
    #[inline]
    pub fn get(&self, tile: Tile) -> Option<&Arc<V>> {
        self.tiles.get(tile)?.0.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Tile, &Arc<V>)> + Clone {
        self.tiles.iter().filter_map(|(tile, (value, _))| Some((tile, value.as_ref()?)))
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.len() == 0
    }

    /// Every tile with a value, as a change for a stage that starts afresh.
    pub fn everything(&self, tiling: Tiling) -> impl Iterator<Item = Change> {
        self.iter().map(move |(tile, _)| Change::whole(tile, tiling))
    }

    /// The tiles whose values are not shared with `other`.
    pub fn unshared(&self, other: &Self) -> Vec<Tile> {
        let address = |value: &Option<Arc<V>>| value.as_ref().map(Arc::as_ptr);
        self.tiles
            .differing(&other.tiles, |(ours, _), (theirs, _)| address(ours) == address(theirs))
    }

    /// The tiles that have changed, and those that read where one has.
    fn stale(&self, changes: &[Change]) -> Vec<Tile> {
        let mut stale: Vec<Tile> = changes.iter().map(|change| change.tile).collect();
        stale.sort_unstable();
        stale.dedup();
        let all = changes.iter().map(|change| change.rect).fold(Rect::EMPTY, Rect::union);
        if all.is_empty() {
            return stale;
        }
        let mut readers = Vec::new();
        for (block, _) in self.blocks.iter().filter(|(_, read)| read.touches(all)) {
            for number in 0..1 << (2 * BLOCK_SHIFT) {
                let step = IVec2::new(number >> BLOCK_SHIFT, number % (1 << BLOCK_SHIFT));
                let tile = Tile::new(block.storey, (block.index() << BLOCK_SHIFT) + step);
                if let Some((_, read)) = self.tiles.get(tile)
                    && read.rect.touches(all)
                    && stale.binary_search(&tile).is_err()
                    && changes.iter().any(|change| read.holds(change))
                {
                    readers.push(tile);
                }
            }
        }
        stale.extend(readers);
        stale
    }

    fn keep(&mut self, tile: Tile, value: Option<Arc<V>>, read: ReadRegion) {
        let block = Tile::new(tile.storey, tile.index() >> BLOCK_SHIFT);
        let known = self.blocks.get(block).copied().unwrap_or(Rect::EMPTY);
        if !known.covers(read.rect) {
            self.blocks.set(block, Some(known.union(read.rect)));
        }
        self.tiles.set(tile, (value.is_some() || !read.rect.is_empty()).then_some((value, read)));
    }
}

impl<V: PartialEq + Send + Sync> Stage<V> {
    /// Brings the stage up to date with `changes` in its inputs, and returns its own.
    ///
    /// `compute` must find nothing, and read nothing, for a tile in which no input has a value.
    /// `locate` says where two unequal values of a tile differ for the tiles around it.
    pub fn update(
        &mut self,
        changes: &[Change],
        job: &Job,
        compute: &(dyn Fn(Tile, &Reads) -> Option<V> + Sync),
        locate: &Locate<V>,
    ) -> Result<Vec<Change>> {
        let stale = self.stale(changes);
        let recompute = |tile: Tile| {
            job.check()?;
            let reads = Reads::on(tile.storey);
            let (old, new) = (self.get(tile), compute(tile, &reads));
            // Keeping an equal value lets differences skip it, and stops the change here.
            if old.map(Arc::as_ref) == new.as_ref() {
                return Ok((tile, old.cloned(), reads.region(), None));
            }
            let change = Change { tile, rect: locate(tile, old.map(Arc::as_ref), new.as_ref()) };
            Ok((tile, new.map(Arc::new), reads.region(), Some(change)))
        };
        let results: Vec<Result<_>> = job.map(stale, Sharing::IfSlow, recompute);
        let mut changed = Vec::new();
        for result in results {
            let (tile, value, reads, change) = result?;
            self.keep(tile, value, reads);
            changed.extend(change);
        }
        Ok(changed)
    }
}
