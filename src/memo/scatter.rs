//! Items filed under tiles by the sources that made them.

use std::{hash::Hash, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Change, SharedMap, Tile, Tiling, shared_map::Key};
use crate::{base::Order, geometry::Rect};

#[derive(Clone)]
pub(crate) struct Scatter<Source, Item> {
    sources: SharedMap<Source, Arc<[Tile]>>,
    /// Each list is in the order of its sources.
    tiles: SharedMap<Tile, Arc<Vec<(Source, Item)>>>,
}

impl<Source, Item> Default for Scatter<Source, Item> {
    fn default() -> Self {
        Self { sources: SharedMap::default(), tiles: SharedMap::default() }
    }
}

impl<Source: Key + Hash, Item: Clone + PartialEq> Scatter<Source, Item> {
    #[inline]
    pub fn in_tile(&self, tile: Tile) -> impl Iterator<Item = &Item> + Clone {
        self.tiles.get(tile).map_or(&[][..], |items| items).iter().map(|(_, item)| item)
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.len() == 0
    }

    /// The items in the tiles under `rect`, once each, in the order of their sources. Each source
    /// must have only one item.
    #[inline]
    pub fn under(&self, storey: i32, rect: Rect, tiling: Tiling) -> Vec<&Item> {
        if self.is_empty() { Vec::new() } else { self.gather(storey, rect, tiling) }
    }

    fn gather(&self, storey: i32, rect: Rect, tiling: Tiling) -> Vec<&Item> {
        let span =
            tiling.tile_at(storey, rect.max).index() - tiling.tile_at(storey, rect.min).index() + 1;
        let mut found: Vec<&(Source, Item)> = if span.as_i64vec2().element_product()
            > self.tiles.len() as i64
        {
            let is_under = |tile: Tile| tile.storey == storey && tiling.rect(tile).touches(rect);
            self.tiles
                .iter()
                .filter(|(tile, _)| is_under(*tile))
                .flat_map(|(_, items)| items.iter())
                .collect()
        } else {
            tiling
                .tiles_under(storey, rect)
                .filter_map(|tile| self.tiles.get(tile))
                .flat_map(|items| items.iter())
                .collect()
        };
        found.order_by_key(|(source, _)| *source);
        found.dedup_by_key(|(source, _)| *source);
        found.into_iter().map(|(_, item)| item).collect()
    }

    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.sources.iter().map(|(source, _)| source)
    }

    pub fn has_source(&self, source: Source) -> bool {
        self.sources.get(source).is_some()
    }

    /// Every tile with an item, as a change for a stage that starts afresh.
    pub fn everything(&self, tiling: Tiling) -> impl Iterator<Item = Change> {
        self.tiles.iter().map(move |(tile, _)| Change::whole(tile, tiling))
    }

    /// Replaces all items of each of these sources, and reports the tiles that now differ.
    pub fn replace(
        &mut self,
        sources: Vec<(Source, Vec<(Tile, Item)>)>,
        tiling: Tiling,
    ) -> Vec<Change> {
        let replaced: FxHashSet<Source> = sources.iter().map(|(source, _)| *source).collect();
        let mut touched: FxHashMap<Tile, Vec<(Source, Item)>> = FxHashMap::default();
        for (source, items) in sources {
            for &tile in self.sources.get(source).map_or(&[][..], |tiles| tiles) {
                touched.entry(tile).or_default();
            }
            let mut tiles: Vec<Tile> = items.iter().map(|(tile, _)| *tile).collect();
            tiles.sort_unstable();
            tiles.dedup();
            self.sources.set(source, (!tiles.is_empty()).then(|| tiles.into()));
            for (tile, item) in items {
                touched.entry(tile).or_default().push((source, item));
            }
        }
        let mut changes = Vec::new();
        for (tile, mut items) in touched {
            let old = self.tiles.get(tile).map_or(&[][..], |items| items);
            items.extend(old.iter().filter(|(source, _)| !replaced.contains(source)).cloned());
            items.order_by_key(|(source, _)| *source);
            if items != old {
                items.shrink_to_fit();
                self.tiles.set(tile, (!items.is_empty()).then(|| Arc::new(items)));
                changes.push(Change::whole(tile, tiling));
            }
        }
        changes
    }
}
