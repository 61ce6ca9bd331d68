//! What instances are for, and the one table of all that follows from it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// What an instance is for. The C interface has these numbers, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// A straight piece of wall.
    Wall = 1,
    /// Where walls meet or end: a corner, T, X, end cap or post.
    Corner = 2,
    /// A piece of wall with an opening.
    Doorway = 3,
    /// The leaf in a doorway.
    Door = 4,
    /// A floor tile, or a whole generated floor.
    Floor = 5,
    /// A ceiling tile, or a whole generated ceiling.
    Ceiling = 6,
    /// A pillar along a wall.
    Pillar = 7,
    /// A crate or the like.
    Prop = 8,
    /// A flight or a ramp.
    Stairs = 9,
    /// A riser, a header, the fill above a wall, the outer skin or the foundation.
    Cladding = 10,
    /// A guard along a drop, or a handrail.
    Railing = 11,
    /// A piece of wall with a pane, or a wall of glass.
    Window = 12,
    /// A roof, a terrace or a parapet.
    Roof = 13,
    /// Furniture and fittings, from a rule or from a piece curve.
    Dressing = 14,
    /// A light, or its fixture.
    Light = 15,
}

/// How a role keeps the outside out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seal {
    None,
    /// With its own shape.
    Solid,
    /// As if its opening were shut.
    Shut,
}

/// What a walker makes of a role.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Footing {
    /// It opens, or has no body.
    Ignored,
    /// It is in the way, along with all that it encloses.
    Obstacle,
    /// It is in the way, but may go round open space, as the rim of a stairwell does.
    Frame,
    /// It bears weight, and is in the way as an obstacle is.
    Tread,
    /// It bears weight, and may have holes.
    Deck,
}

/// How a floor plan draws a role. Later symbols are drawn over earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symbol {
    None,
    /// Treads and an arrow.
    Flight,
    /// Its whole outline from above.
    Outline,
    /// A cut through it, over its threshold.
    Opening,
    /// A cut through it.
    Cut,
}

/// Where the pieces of a role stand, which says how a hand edit follows them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seat {
    /// In the line of a wall.
    Wall,
    /// In the corner of a room.
    Corner,
    /// Across a room, as tiles or as one slab.
    Surface,
    Anywhere,
}

/// How far dressing keeps from a role.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Berth {
    /// It needs no thought, since dressing keeps within the plan's walls, floors and ceilings.
    None,
    /// It may come right up to it.
    Touch,
    /// The same for its posts and end caps. Its other pieces are as walls.
    Posts,
    /// It leaves a walkway.
    Walkway,
    /// It leaves a walkway, unless both back on to one wall.
    WalkwayOrWall,
    /// It leaves the way through it free.
    Passage,
    /// It leaves the view through it free.
    View,
}

/// One row of the table of roles.
pub(crate) struct RoleRow {
    role: Role,
    name: &'static str,
    /// Its share of the slots that ids have. Users store ids, so a range never moves.
    pub slots: Range<u16>,
    pub seal: Seal,
    pub footing: Footing,
    pub symbol: Symbol,
    pub seat: Seat,
    pub berth: Berth,
    /// Its linear colour in the blockout kit.
    pub colour: [f32; 3],
}

const fn row(
    role: Role,
    name: &'static str,
    slots: Range<u16>,
    (seal, footing, symbol): (Seal, Footing, Symbol),
    (seat, berth): (Seat, Berth),
    colour: [f32; 3],
) -> RoleRow {
    RoleRow { role, name, slots, seal, footing, symbol, seat, berth, colour }
}

/// In the order of the roles' numbers. Slots 272 to 319 are free.
#[rustfmt::skip]
const ROLES: &[RoleRow] = {
    use {Berth as B, Footing as F, Role::*, Seal as S, Seat as T, Symbol as Y};
    &[
        row(Wall,     "wall",     0..32,    (S::Solid, F::Obstacle, Y::Cut),     (T::Wall,     B::None),          [0.55, 0.56, 0.58]),
        row(Corner,   "corner",   32..64,   (S::Solid, F::Frame,    Y::Cut),     (T::Wall,     B::Posts),         [0.25, 0.38, 0.58]),
        row(Doorway,  "doorway",  0..0,     (S::Shut,  F::Tread,    Y::Opening), (T::Wall,     B::Passage),       [0.85, 0.42, 0.08]),
        row(Door,     "door",     0..0,     (S::None,  F::Ignored,  Y::Outline), (T::Wall,     B::None),          [0.62, 0.12, 0.08]),
        row(Floor,    "floor",    176..184, (S::None,  F::Deck,     Y::None),    (T::Surface,  B::None),          [0.2, 0.22, 0.24]),
        row(Ceiling,  "ceiling",  184..192, (S::None,  F::Deck,     Y::None),    (T::Surface,  B::None),          [0.72, 0.7, 0.62]),
        row(Pillar,   "pillar",   64..80,   (S::Solid, F::Obstacle, Y::Cut),     (T::Wall,     B::Touch),         [0.1, 0.42, 0.4]),
        row(Prop,     "prop",     0..0,     (S::None,  F::Obstacle, Y::Outline), (T::Corner,   B::WalkwayOrWall), [0.78, 0.62, 0.12]),
        row(Stairs,   "stairs",   168..176, (S::None,  F::Tread,    Y::Flight),  (T::Anywhere, B::Walkway),       [0.4, 0.22, 0.58]),
        row(Cladding, "cladding", 80..128,  (S::Solid, F::Tread,    Y::None),    (T::Wall,     B::None),          [0.42, 0.4, 0.37]),
        row(Railing,  "railing",  128..136, (S::None,  F::Obstacle, Y::Outline), (T::Wall,     B::Walkway),       [0.85, 0.7, 0.05]),
        row(Window,   "window",   136..160, (S::Shut,  F::Obstacle, Y::Opening), (T::Wall,     B::View),          [0.3, 0.62, 0.8]),
        row(Roof,     "roof",     160..168, (S::None,  F::Deck,     Y::None),    (T::Surface,  B::None),          [0.36, 0.16, 0.12]),
        row(Dressing, "dressing", 192..256, (S::None,  F::Obstacle, Y::Outline), (T::Anywhere, B::WalkwayOrWall), [0.35, 0.55, 0.2]),
        row(Light,    "light",    256..272, (S::None,  F::Ignored,  Y::None),    (T::Anywhere, B::None),          [0.95, 0.92, 0.8]),
    ]
};

impl Role {
    /// Every role, in the order of their numbers.
    pub const ALL: &[Self] = &{
        let (mut all, mut index) = ([Self::Wall; ROLES.len()], 0);
        while index < all.len() {
            all[index] = ROLES[index].role;
            assert!(all[index] as usize == index + 1);
            index += 1;
        }
        all
    };

    /// Its name in files.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    #[inline]
    pub(crate) fn row(self) -> &'static RoleRow {
        &ROLES[self as usize - 1]
    }
}
