//! The spaces into which a plan divides each storey.

use glam::DVec2;

use crate::{
    geometry::{MM_PER_CM, Point, to_cm},
    model::{InstanceId, WallStyle},
};

/// Equal for floors that have no wall between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RoomKey(pub u64);

impl RoomKey {
    pub const OUTSIDE: Self = Self(0);
    /// All corridors merge.
    pub const CORRIDOR: Self = Self(1);
}

/// The hash of a theme's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Theme(pub u64);

impl Theme {
    pub const NONE: Self = Self(0);

    pub fn named(name: &str) -> Self {
        Self(crate::base::hash::of_text(name))
    }

    pub fn or(self, other: Self) -> Self {
        if self == Self::NONE { other } else { self }
    }
}

/// What lies at one place of a storey, or on one side of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Space {
    pub room: RoomKey,
    /// Beside a run, the theme of the wall curve that made it if that has one; else the room's.
    pub theme: Theme,
    /// Where its variants and rhythms are counted from. It comes from the curve that `theme` does.
    pub origin: Point,
    /// In millimetres above the storey's floor.
    pub floor_mm: i32,
    /// From its floor to its ceiling.
    pub height_mm: u16,
    /// Whether it has no ceiling.
    pub sky: bool,
    /// What its outer edges are built as.
    pub style: WallStyle,
}

/// Equal for spaces that have no run between them.
pub(crate) type PartKey = (RoomKey, i32, u16, bool, WallStyle);

impl Space {
    pub const OUTSIDE: Self = Self {
        room: RoomKey::OUTSIDE,
        theme: Theme::NONE,
        origin: Point::ZERO,
        floor_mm: 0,
        height_mm: 0,
        sky: false,
        style: WallStyle::Wall,
    };

    #[inline]
    pub fn has_floor(self) -> bool {
        self.room != RoomKey::OUTSIDE
    }

    /// As it is beside a wall curve, whose theme and origin come before its own.
    pub fn beside(self, wall: Self) -> Self {
        let origin = if wall.origin == Point::ZERO { self.origin } else { wall.origin };
        Self { theme: wall.theme.or(self.theme), origin, ..self }
    }

    /// What the variant of an instance is drawn by: its id, counted from the origin. `place` is that
    /// of the id, before rounding.
    #[inline]
    pub fn key(self, id: InstanceId, place: DVec2) -> InstanceId {
        if self.origin == Point::ZERO { id } else { id.at(place - to_cm(self.origin), id.storey()) }
    }

    pub fn part(self) -> PartKey {
        (self.room, self.floor_mm, self.height_mm, self.sky, self.style)
    }

    /// In centimetres above the storey's floor.
    #[inline]
    pub fn floor(self) -> f64 {
        f64::from(self.floor_mm) / MM_PER_CM
    }

    /// From its floor to its ceiling, in centimetres.
    #[inline]
    pub fn height(self) -> f64 {
        f64::from(self.height_mm) / MM_PER_CM
    }
}
