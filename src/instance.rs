//! Placed pieces, and the ids that name their places.

use std::{fmt, str::FromStr};

use glam::{DVec2, DVec3, IVec2, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, Subject, geometry::nearest, kit::PieceKey, limits};

/// What an instance is for. Ids store these numbers, so they never change.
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
    /// A flight.
    Stairs = 9,
}

impl Role {
    /// Every role, in the order of their numbers.
    pub const ALL: &[Self] = &[
        Self::Wall,
        Self::Corner,
        Self::Doorway,
        Self::Door,
        Self::Floor,
        Self::Ceiling,
        Self::Pillar,
        Self::Prop,
        Self::Stairs,
    ];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["wall", "corner", "doorway", "door", "floor", "ceiling", "pillar", "prop", "stairs"]
            [self as usize - 1]
    }
}

/// Names a place in a level, whichever piece stands there and whatever the seed or the offsets.
///
/// From the top bit down: role (4 bits), storey (9), side of the wall (1), then X and Y in whole
/// centimetres (25 each). Storey, X and Y have half their range added. Its text is 16 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceId(pub u64);

const ROLE_SHIFT: u32 = 60;
const STOREY_SHIFT: u32 = 51;
const STOREY_BITS: u32 = 9;
const SIDE_SHIFT: u32 = 50;
const AXIS_BITS: u32 = 25;

#[inline]
fn pack(value: i32, bits: u32) -> u64 {
    value.wrapping_add(1 << (bits - 1)) as u64 & ((1 << bits) - 1)
}

#[inline]
fn unpack(field: u64, bits: u32) -> i32 {
    (field & ((1 << bits) - 1)) as i32 - (1 << (bits - 1))
}

impl InstanceId {
    /// `second_side` tells apart the two pieces that stand back to back at one place.
    #[inline]
    pub(crate) fn new(role: Role, storey: i32, at: DVec2, second_side: bool) -> Self {
        Self::at_whole(role, storey, IVec2::new(nearest(at.x), nearest(at.y)), second_side)
    }

    #[inline]
    pub(crate) fn at_whole(role: Role, storey: i32, at: IVec2, second_side: bool) -> Self {
        Self(
            (role as u64) << ROLE_SHIFT
                | pack(storey, STOREY_BITS) << STOREY_SHIFT
                | u64::from(second_side) << SIDE_SHIFT
                | pack(at.x, AXIS_BITS) << AXIS_BITS
                | pack(at.y, AXIS_BITS),
        )
    }

    /// `None` for bits that no cook gives.
    pub fn role(self) -> Option<Role> {
        Role::ALL.get(((self.0 >> ROLE_SHIFT) as usize).checked_sub(1)?).copied()
    }

    /// The storey of the place.
    pub fn storey(self) -> i32 {
        unpack(self.0 >> STOREY_SHIFT, STOREY_BITS)
    }

    /// Where the place is in plan, to the centimetre.
    pub fn place(self) -> DVec2 {
        self.whole_place().as_dvec2()
    }

    #[inline]
    pub(crate) fn whole_place(self) -> IVec2 {
        IVec2::new(unpack(self.0 >> AXIS_BITS, AXIS_BITS), unpack(self.0, AXIS_BITS))
    }

    pub(crate) fn is_second_side(self) -> bool {
        self.0 >> SIDE_SHIFT & 1 == 1
    }

    /// The id of the same kind of place at `place` on `storey`, for carrying an override along
    /// with its room.
    pub fn moved_to(self, place: DVec2, storey: i32) -> Result<Self> {
        let role =
            self.role().ok_or_else(|| Error::invalid(format!("{self} is no instance id.")))?;
        if !place.abs().cmple(DVec2::splat(limits::EXTENT)).all()
            || !limits::STOREYS.contains(&storey)
        {
            return Err(Error::limit(format!(
                "{place} on storey {storey} is outside every level."
            )));
        }
        Ok(Self::new(role, storey, place, self.is_second_side()))
    }
}

impl fmt::Display for InstanceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for InstanceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for InstanceId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_hex = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u64::from_str_radix(text, 16).ok().filter(|_| is_hex).map(Self).ok_or_else(|| {
            Error::invalid(format!("{text:?} is no instance id, which has 16 hex digits."))
        })
    }
}

/// One placed piece. Its mesh is scaled, then rotated, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// Its place.
    pub id: InstanceId,
    /// What stands there; see [`Snapshot::piece`](crate::Snapshot::piece).
    pub piece: PieceKey,
    /// What it is for.
    pub role: Role,
    /// Where the mesh's origin goes.
    pub position: DVec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Positive on every axis.
    pub scale: Vec3,
}

/// A hand edit to one instance. It waits, with a warning, while its place does not exist.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Override {
    /// The instance to edit.
    pub id: InstanceId,
    /// Leaves the instance out.
    pub hide: bool,
    /// The name of a piece of the same role and span to use instead.
    pub piece: Option<String>,
    /// Added to the position, in the level's frame.
    pub offset: DVec3,
    /// Added to the yaw, about the instance's place.
    pub yaw: f64,
    /// Whether the id came from [`InstanceId::moved_to`]. Long walls and pillars keep to the
    /// lattice when their room moves, so such an edit takes the nearest instance of its role.
    pub carried: bool,
}

impl Override {
    /// An edit that changes nothing, except that it keeps a prop whatever the seed or density.
    pub fn new(id: InstanceId) -> Self {
        Self { id, hide: false, piece: None, offset: DVec3::ZERO, yaw: 0.0, carried: false }
    }

    /// An error that starts with the edit's name.
    pub(crate) fn fault(&self, cause: impl fmt::Display) -> Error {
        Error::invalid(format!("override {} {cause}", self.id)).about(Subject::Instance(self.id.0))
    }

    pub(crate) fn validate(&self) -> Result<()> {
        if !self.offset.abs().cmple(DVec3::splat(limits::EXTENT)).all() {
            let most = limits::EXTENT / 1e5;
            return Err(
                self.fault(format!("has an offset that is not finite, or is over {most} km."))
            );
        }
        if !self.yaw.is_finite() {
            return Err(
                self.fault(format!("has a yaw of {}. Give a finite number of degrees.", self.yaw))
            );
        }
        Ok(())
    }
}
