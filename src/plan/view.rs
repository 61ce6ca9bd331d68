//! The plan as placement sees it. Every look is noted, so that an edit finds its readers.

use glam::DVec2;
use smallvec::SmallVec;

use super::{Area, End, Floors, MARGIN, Plan, PlanTile, Run, SlabPart, Space, shape::Shape};
use crate::{
    geometry::{Point, Rect, to_cm},
    memo::{Reads, Tile, Tiling},
};

/// A run as seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm<'a> {
    pub run: &'a Run,
    /// Whether it leads from the run's `to`.
    pub is_reversed: bool,
}

/// The arms of a junction, in the order that yaw turns.
pub(crate) type Arms<'a> = SmallVec<[Arm<'a>; 4]>;

impl<'a> Arm<'a> {
    #[inline]
    pub fn of(tile: &'a PlanTile, end: &End) -> Self {
        Self { run: &tile.runs[end.run as usize], is_reversed: end.is_last }
    }

    #[inline]
    pub fn root(self) -> Point {
        self.run.end(self.is_reversed)
    }

    #[inline]
    pub fn tip(self) -> Point {
        self.run.end(!self.is_reversed)
    }

    /// From root to tip.
    #[inline]
    pub fn step(self) -> Point {
        self.tip() - self.root()
    }

    /// The same in centimetres.
    #[inline]
    pub fn reach(self) -> DVec2 {
        to_cm(self.step())
    }

    /// The space between this arm and the next, then the space before it.
    #[inline]
    pub fn sides(self) -> [Space; 2] {
        [self.is_reversed, !self.is_reversed].map(|side| self.run.sides[usize::from(side)])
    }

    #[inline]
    pub fn is(self, other: Self) -> bool {
        self.root() == other.root() && self.tip() == other.tip()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PlanView<'a> {
    /// Whoever reads this directly must note the place in `reads`.
    pub plan: &'a Plan,
    pub tiling: Tiling,
    /// The tile that is being worked out.
    pub tile: Tile,
    pub rect: Rect,
    pub own: Option<&'a PlanTile>,
    pub reads: &'a Reads,
}

impl<'a> PlanView<'a> {
    pub(super) fn new(plan: &'a Plan, tile: Tile, reads: &'a Reads) -> Self {
        let tiling = plan.tiling();
        Self { plan, tiling, tile, rect: tiling.rect(tile), own: plan.tile(tile), reads }
    }

    /// A view of another storey. None of that is the reader's own tile, so its `rect` is empty.
    pub fn on(&self, storey: i32) -> Self {
        if storey == self.tile.storey {
            return *self;
        }
        self.reads.note_storey(storey);
        Self { rect: Rect::EMPTY, ..Self::new(self.plan, Tile { storey, ..self.tile }, self.reads) }
    }

    pub fn floors(&self, rect: Rect) -> Floors<'a> {
        Floors::new(*self, rect)
    }

    #[inline]
    pub(super) fn get(&self, tile: Tile) -> Option<&'a PlanTile> {
        if tile == self.tile { self.own } else { self.plan.tile(tile) }
    }

    #[inline]
    pub fn note(&self, point: Point) {
        if !self.rect.contains(point) {
            self.reads.note(Rect::at(point));
        }
    }

    /// The tile under `point`, noted as read there.
    #[inline]
    pub fn tile_at(&self, point: Point) -> Tile {
        if self.rect.contains(point) {
            return self.tile;
        }
        self.reads.note(Rect::at(point));
        self.tiling.tile_at(self.tile.storey, point)
    }

    /// The tiles under `rect`, noted as read there.
    #[inline]
    pub fn tiles_under(&self, rect: Rect) -> SmallVec<[Tile; 4]> {
        if self.rect.covers(rect) {
            return SmallVec::from_buf_and_len([self.tile; 4], 1);
        }
        self.reads.note(rect);
        let mut tiles = SmallVec::new();
        self.tiling.tiles_under(self.tile.storey, rect).for_each(|tile| tiles.push(tile));
        tiles
    }

    /// The parts of floors of the free layout whose ids lie in the tile, each with its floor.
    pub fn own_parts(&self) -> Vec<(&'a Area, &'a SlabPart)> {
        let mut own = Vec::new();
        for area in self.plan.areas_near(self.tile.storey, self.rect.grown(MARGIN)) {
            let homes = area.homes(self.tile.storey, self.tiling).zip(&area.parts);
            own.extend(homes.filter(|(home, _)| *home == self.tile).map(|(_, it)| (area, &**it)));
        }
        own
    }

    /// The shape of a curve, of which only the part in `rect` may be read.
    pub fn shape(&self, id: i64, rect: Rect) -> Option<&'a Shape> {
        self.reads.note(rect);
        self.plan.shape(id)
    }

    pub fn own_runs(&self) -> &'a [Run] {
        self.own.map_or(&[], |tile| &tile.runs)
    }

    #[inline]
    pub fn tiles_near(&self, rect: Rect) -> impl Iterator<Item = &'a PlanTile> + Clone {
        self.tiles_under(rect).into_iter().filter_map(|tile| self.get(tile))
    }

    /// Every run with a point in `rect`, and some that only come near. A run may come twice.
    pub fn runs_near(&self, rect: Rect) -> SmallVec<[&'a Run; 16]> {
        let mut near = SmallVec::new();
        for tile in self.tiles_near(rect) {
            tile.runs_near(rect).for_each(|run| near.push(run));
        }
        near
    }

    /// As [`Self::runs_near`], for the edges on which nothing stands.
    pub fn open_edges_near(&self, rect: Rect) -> SmallVec<[&'a Run; 16]> {
        let mut near = SmallVec::new();
        for tile in self.tiles_near(rect) {
            tile.open_edges_near(rect).for_each(|edge| near.push(edge));
        }
        near
    }

    /// The full walls that meet at a junction. Low ones take no part in its joint.
    #[inline]
    pub fn arms(&self, at: Point) -> Arms<'a> {
        let Some(tile) = self.get(self.tile_at(at)) else { return Arms::new() };
        let (all, mut arms) = (tile.ends_at(at).iter().map(|end| Arm::of(tile, end)), Arms::new());
        all.filter(|arm| arm.run.barrier.is_full()).for_each(|arm| arms.push(arm));
        arms
    }

    /// The arms that follow `first` round the space on its first side, each with the number of
    /// arms at its root.
    pub fn boundary(&self, first: Arm<'a>) -> impl Iterator<Item = (Arm<'a>, usize)> {
        let next = move |&(arm, _): &(Arm<'a>, usize)| {
            let tile = self.get(self.tile_at(arm.tip()))?;
            let ends = tile.ends_at(arm.tip());
            let back = ends.iter().position(|end| Arm::of(tile, end).tip() == arm.root())?;
            let next = Arm::of(tile, &ends[back.checked_sub(1).unwrap_or(ends.len() - 1)]);
            (!next.is(first)).then_some((next, ends.len()))
        };
        std::iter::successors(next(&(first, 0)), next)
    }

    /// The runs of the same boundary, taken in turn from ahead of `first` and from behind it.
    pub fn boundary_both_ways(&self, first: Arm<'a>) -> impl Iterator<Item = &'a Run> {
        let (mut ahead, mut last, mut is_ahead) = (self.boundary(first), [first; 2], false);
        std::iter::from_fn(move || {
            is_ahead = !is_ahead;
            let next = if is_ahead { ahead.next()?.0 } else { self.before(last[0])? };
            last[usize::from(is_ahead)] = next;
            (!last[0].is(last[1])).then_some(next.run)
        })
    }

    /// The arm that leads to `arm` round the space on its first side.
    fn before(&self, arm: Arm<'a>) -> Option<Arm<'a>> {
        let tile = self.get(self.tile_at(arm.root()))?;
        let ends = tile.ends_at(arm.root());
        let own = ends.iter().position(|end| Arm::of(tile, end).tip() == arm.tip())?;
        let back = Arm::of(tile, &ends[(own + 1) % ends.len()]);
        Some(Arm { is_reversed: !back.is_reversed, ..back })
    }
}
