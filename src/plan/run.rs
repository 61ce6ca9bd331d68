//! The straight stretches between spaces, and what stands on them.

use super::Space;
use crate::{
    geometry::{Point, Rect, segment::Segment},
    model::WallStyle,
};

/// A straight wall or open edge, from one junction to the next. Runs meet only at their ends, and
/// two that meet alone are in line only if their barriers differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    /// The lesser end, by X and then Y.
    pub from: Point,
    pub to: Point,
    /// The space a quarter turn of yaw from the run's direction (+Y for a run along +X), then
    /// the one behind.
    pub sides: [Space; 2],
    pub barrier: Barrier,
}

impl Run {
    #[inline]
    pub fn ends(&self) -> Segment {
        [self.from, self.to]
    }

    #[inline]
    pub fn end(&self, last: bool) -> Point {
        if last { self.to } else { self.from }
    }

    /// Tells it from every other run of its storey, and orders them.
    #[inline]
    pub fn key(&self) -> [i32; 4] {
        [self.from.x, self.from.y, self.to.x, self.to.y]
    }

    /// Whether its bounds touch `rect`.
    #[inline]
    pub fn comes_near(&self, Rect { min, max }: Rect) -> bool {
        let Self { from, to, .. } = *self;
        (from.x <= max.x)
            & (to.x >= min.x)
            & (from.y.min(to.y) <= max.y)
            & (from.y.max(to.y) >= min.y)
    }

    /// The side whose origin its variants and rhythms are counted from.
    #[inline]
    pub fn counted_side(&self) -> Space {
        self.sides[usize::from(self.sides[0].origin == Point::ZERO)]
    }

    /// Whether it has one room on each side.
    #[inline]
    pub fn is_shared(&self) -> bool {
        self.sides[0].room != self.sides[1].room && self.sides.iter().all(|side| side.has_floor())
    }

    /// Whether both sides of its wall are meant to be seen: it is shared, or it stands free.
    #[inline]
    pub fn shows_both_sides(&self) -> bool {
        self.sides[0].has_floor() == self.sides[1].has_floor()
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::spanning(self.from, self.to)
    }
}

/// What decides where a barrier starts and ends in height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stance {
    /// It is the edge of a room, and follows the spaces on its two sides.
    Edge,
    /// The same, where a wall has been drawn along the edge. A mezzanine is not open there.
    DrawnEdge,
    /// It stands on the floor that it crosses.
    OnFloor,
    /// It has an elevation of its own.
    Level,
    /// It follows the heights of its curve's points.
    Sloped,
}

/// What stands on a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Barrier {
    pub style: WallStyle,
    pub stance: Stance,
    /// The height that its curve asks for, or 0.
    pub height_mm: u16,
    /// Its elevation, if its stance is level.
    pub foot_mm: i32,
}

impl Barrier {
    /// The wall round a room.
    pub const WALL: Self =
        Self { style: WallStyle::Wall, stance: Stance::Edge, height_mm: 0, foot_mm: 0 };
    /// A wall that is drawn with nothing set.
    pub const PARTITION: Self = Self { stance: Stance::OnFloor, ..Self::WALL };

    /// `drawn` is that of a wall curve along the run. `is_outline` says of each side whether its
    /// own outline runs here, and not just that of a room which is drawn over it.
    pub fn between(
        sides: [Space; 2],
        is_outline: [bool; 2],
        drawn: Option<Self>,
        is_stacked: bool,
    ) -> Self {
        if sides[0].room == sides[1].room {
            return drawn.unwrap_or(Self { style: WallStyle::None, ..Self::WALL });
        }
        if let Some(drawn) = drawn {
            // Where it makes no difference, a drawn wall must not cut the room's own in two.
            let stance = if is_stacked { Stance::DrawnEdge } else { Stance::Edge };
            let height_mm = if drawn.is_full() { 0 } else { drawn.height_mm };
            return Self { style: drawn.style, stance, height_mm, foot_mm: 0 };
        }
        let openness = |style| match style {
            WallStyle::Wall => 0,
            WallStyle::Glass => 1,
            WallStyle::Half => 2,
            WallStyle::Railing => 3,
            WallStyle::None => 4,
        };
        // Neither of two neighbours opens the other up.
        let rank = |&side: &usize| {
            (!sides[side].has_floor(), !is_outline[side], openness(sides[side].style))
        };
        let owner = (0..2).min_by_key(rank).unwrap_or(0);
        Self { style: sides[owner].style, ..Self::WALL }
    }

    /// Whether it is a wall or glass, and so takes joints and doorways.
    #[inline]
    pub fn is_full(self) -> bool {
        matches!(self.style, WallStyle::Wall | WallStyle::Glass)
    }

    /// Whether nothing stands in the way.
    #[inline]
    pub fn is_open(self) -> bool {
        self.style == WallStyle::None
    }
}
