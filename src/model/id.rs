//! The ids that name the places of a level.

use std::{fmt, str::FromStr};

use glam::{DVec2, IVec2};

use super::Role;
use crate::{
    base::{Error, Result, limits},
    geometry::{nearest, rounded},
};

/// Names a place in a level, whichever piece stands there and whatever the seed or the offsets.
///
/// Its text is 16 hex digits. From the top bit down, it has a code (4 bits), the storey (9) and the
/// side of the wall (1). Storey, X and Y have half their range added.
///
/// - Codes 1 to 9 are the roles of those numbers. X and Y follow, in centimetres (25 bits each).
/// - Codes 10 to 14 go on with a slot (6 bits), then X and Y in steps of 10 cm (22 each). Code and
///   slot together give the role, and tell apart pieces that stand above one another.
///
/// No height enters an id, so a room that is raised keeps its hand edits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceId(pub u64);

const ROLE_SHIFT: u32 = 60;
const STOREY_SHIFT: u32 = 51;
const STOREY_BITS: u32 = 9;
const SIDE_SHIFT: u32 = 50;
const AXIS_BITS: u32 = 25;
const FIRST_SLOTTED_CODE: u64 = 10;
const SLOT_SHIFT: u32 = 44;
const SLOTS_PER_CODE: u64 = 64;
const SLOTTED_AXIS_BITS: u32 = 22;

#[inline]
fn pack(value: i32, bits: u32) -> u64 {
    value.wrapping_add(1 << (bits - 1)) as u64 & ((1 << bits) - 1)
}

#[inline]
fn unpack(field: u64, bits: u32) -> i32 {
    (field & ((1 << bits) - 1)) as i32 - (1 << (bits - 1))
}

impl InstanceId {
    /// The centimetres from one place to the next, for an id with a slot.
    pub(crate) const SLOTTED_STEP: i32 = 10;

    /// For the first nine roles. `second_side` tells apart two pieces that stand back to back.
    #[inline]
    pub(crate) fn new(role: Role, storey: i32, at: DVec2, second_side: bool) -> Self {
        Self::at_whole(role, storey, rounded(at), second_side)
    }

    #[inline]
    pub(crate) fn at_whole(role: Role, storey: i32, at: IVec2, second_side: bool) -> Self {
        debug_assert!((role as u64) < FIRST_SLOTTED_CODE, "a {role:?} needs a slot");
        Self(
            (role as u64) << ROLE_SHIFT
                | pack(storey, STOREY_BITS) << STOREY_SHIFT
                | u64::from(second_side) << SIDE_SHIFT
                | pack(at.x, AXIS_BITS) << AXIS_BITS
                | pack(at.y, AXIS_BITS),
        )
    }

    /// For any role. `slot` counts from 0 within the role's own, and stops at its last.
    pub(crate) fn slotted(
        role: Role,
        slot: u16,
        storey: i32,
        at: DVec2,
        second_side: bool,
    ) -> Self {
        let slots = &role.row().slots;
        debug_assert!(!slots.is_empty(), "a {role:?} has no slots");
        let slot = u64::from(slots.start.saturating_add(slot).min(slots.end - 1));
        let head = (FIRST_SLOTTED_CODE + slot / SLOTS_PER_CODE) << ROLE_SHIFT
            | u64::from(second_side) << SIDE_SHIFT
            | (slot % SLOTS_PER_CODE) << SLOT_SHIFT;
        Self(head).at(at, storey)
    }

    #[inline]
    pub(crate) fn has_slot(self) -> bool {
        self.0 >> ROLE_SHIFT >= FIRST_SLOTTED_CODE
    }

    /// The bits of X and of Y, and the centimetres from one place to the next.
    #[inline]
    fn axes(self) -> (u32, i32) {
        if self.has_slot() { (SLOTTED_AXIS_BITS, Self::SLOTTED_STEP) } else { (AXIS_BITS, 1) }
    }

    /// The centimetres from its place to the next.
    pub(crate) fn step(self) -> f64 {
        self.axes().1.into()
    }

    /// The same role, slot and side at another place.
    pub(crate) fn at(self, place: DVec2, storey: i32) -> Self {
        let (bits, step) = self.axes();
        let [x, y] = place.to_array().map(|cm| pack(nearest(cm / f64::from(step)), bits));
        let replaced = ((1 << STOREY_BITS) - 1) << STOREY_SHIFT | ((1 << (2 * bits)) - 1);
        Self(self.0 & !replaced | pack(storey, STOREY_BITS) << STOREY_SHIFT | x << bits | y)
    }

    /// Whether the two differ only in their place.
    pub(crate) fn is_like(self, other: Self) -> bool {
        self.at(DVec2::ZERO, 0) == other.at(DVec2::ZERO, 0)
    }

    /// As [`Self::is_like`], whichever side of its wall each is on.
    pub(crate) fn is_like_on_either_side(self, other: Self) -> bool {
        Self(self.0 | 1 << SIDE_SHIFT).is_like(Self(other.0 | 1 << SIDE_SHIFT))
    }

    /// `None` for bits that no cook gives.
    pub fn role(self) -> Option<Role> {
        if !self.has_slot() {
            return Role::ALL.get(((self.0 >> ROLE_SHIFT) as usize).checked_sub(1)?).copied();
        }
        Role::ALL.iter().copied().find(|role| role.row().slots.contains(&self.any_slot()))
    }

    /// Its slot within its role's own, or 0 if it has none. Upper courses of walls have one above 0.
    pub(crate) fn slot(self) -> u16 {
        let first = self.role().filter(|_| self.has_slot()).map(|role| role.row().slots.start);
        first.map_or(0, |first| self.any_slot() - first)
    }

    /// Its slot among those of all roles, if it has one.
    fn any_slot(self) -> u16 {
        let page = (self.0 >> ROLE_SHIFT) - FIRST_SLOTTED_CODE;
        (page * SLOTS_PER_CODE + (self.0 >> SLOT_SHIFT) % SLOTS_PER_CODE) as u16
    }

    /// The storey of the place.
    pub fn storey(self) -> i32 {
        unpack(self.0 >> STOREY_SHIFT, STOREY_BITS)
    }

    /// Where the place is in plan: to the centimetre, or to 10 cm for codes from 10.
    pub fn place(self) -> DVec2 {
        self.whole_place().as_dvec2()
    }

    #[inline]
    pub(crate) fn whole_place(self) -> IVec2 {
        let (bits, step) = self.axes();
        IVec2::new(unpack(self.0 >> bits, bits), unpack(self.0, bits)) * step
    }

    pub(crate) fn is_second_side(self) -> bool {
        self.0 >> SIDE_SHIFT & 1 == 1
    }

    /// The id of the same kind of place at `place` on `storey`, for carrying an override along
    /// with its room.
    pub fn moved_to(self, place: DVec2, storey: i32) -> Result<Self> {
        self.role().ok_or_else(|| Error::invalid(format!("{self} is no instance id.")))?;
        if !place.abs().cmple(DVec2::splat(limits::EXTENT)).all()
            || !limits::STOREYS.contains(&storey)
        {
            return Err(Error::limit(format!(
                "{place} on storey {storey} is outside every level."
            )));
        }
        Ok(self.at(place, storey))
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
