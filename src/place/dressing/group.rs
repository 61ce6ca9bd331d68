//! An arrangement at its place in a room, and the room that it takes there.

use glam::{DVec2, DVec3, dvec2};
use smallvec::SmallVec;

use super::arrangement::{Arrangement, Member};
use crate::{
    base::hash,
    geometry::{Rect, Zone, to_mm},
    model::Socket,
    place::{WALKWAY, output::Lamp},
    plan::Space,
};

/// What hangs higher than this above the floor is in nobody's way. In centimetres.
const HEADROOM: f64 = 205.0;
/// How far from a wall's pieces something may stand, and still count as backing on to it.
const BACKING: f64 = 12.0;

/// Where a group is wanted.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub socket: Socket,
    pub space: Space,
    /// The middle of the foot of its bounds.
    pub at: DVec3,
    /// Its front is a quarter turn of yaw from this.
    pub axis: DVec2,
    /// From its back to the line of the wall behind it, if it has one.
    pub gap: Option<f64>,
    pub clearance: Option<f64>,
    pub rank: u64,
}

#[derive(Clone, PartialEq)]
pub(super) struct Group {
    /// Of all that it takes or keeps free.
    pub bounds: Rect,
    pub rank: u64,
    pub socket: Socket,
    pub space: Space,
    pub body: Zone,
    pub heights: [f64; 2],
    /// The depth of the floor that stays free round it, or 0 if it is in nobody's way.
    free: f64,
    gap: Option<f64>,
    pub members: SmallVec<[Member; 1]>,
    /// For a lamp: its light, and how near another lamp may be.
    pub lamp: Option<(Lamp, f64)>,
}

impl Group {
    pub fn new(arrangement: &Arrangement, spot: Spot) -> Self {
        let Spot { socket, space, at, axis, gap, clearance, rank } = spot;
        let (size, foot) = (arrangement.size(), arrangement.bounds.min.z);
        let middle = arrangement.bounds.centre().with_z(foot);
        let placed = |member: &Member| Member {
            at: at + axis.rotate((member.at - middle).truncate()).extend(member.at.z - foot),
            axis: axis.rotate(member.axis),
            ..*member
        };
        let mut members = SmallVec::from_slice(&arrangement.members);
        members.iter_mut().for_each(|member| *member = placed(member));
        let body = Zone { centre: at.truncate(), axis, half: size.truncate() / 2.0 };
        let is_low = at.z - space.floor() < HEADROOM;
        let mut group = Self {
            bounds: Rect::EMPTY,
            rank,
            socket,
            space,
            body,
            heights: [at.z, at.z + size.z],
            free: if is_low { clearance.unwrap_or(0.0).max(WALKWAY) } else { 0.0 },
            gap,
            members,
            lamp: None,
        };
        group.bounds = group.way().unwrap_or(body).bounds();
        group
    }

    /// The floor that stays free round it, if it is low enough to be in anyone's way.
    #[inline]
    pub fn way(&self) -> Option<Zone> {
        let Self { body: body @ Zone { centre, axis, half }, free, .. } = *self;
        (free > 0.0).then(|| match self.gap {
            Some(gap) => {
                let near = dvec2(-half.x - WALKWAY, 1.0 - half.y - gap);
                Zone::spanning(centre, axis, near, half + dvec2(WALKWAY, free))
            }
            None => body.grown(free),
        })
    }

    /// As a `lamp`, which no other may be nearer to than `spacing`.
    pub fn lighting(self, (lamp, spacing): (Lamp, f64)) -> Self {
        let bounds = self.bounds.grown(to_mm(spacing / 2.0));
        Self { lamp: Some((lamp, spacing)), bounds, ..self }
    }

    /// The part of `zone`, which is square to the group, that lies in front of its wall.
    pub fn in_front(&self, zone: Zone) -> Zone {
        let Some(gap) = self.gap else { return zone };
        let middle = self.body.local(zone.centre);
        let near = (middle - zone.half).with_y(1.0 - self.body.half.y - gap);
        Zone::spanning(self.body.centre, self.body.axis, near, middle + zone.half)
    }

    /// Where no wall's line may be.
    pub fn clear_of_walls(&self, standoff: f64) -> Zone {
        self.in_front(self.body.grown(standoff - 0.5))
    }

    pub fn spans(&self, [foot, top]: [f64; 2]) -> bool {
        foot < self.heights[1] && self.heights[0] < top
    }

    /// Whether `other` stands against the same wall, and beside it.
    pub fn shares_wall_with(&self, other: &Zone) -> bool {
        let (Some(gap), Some(way)) = (self.gap, self.way()) else { return false };
        let (half, back) = (self.body.half, -self.body.half.y - gap);
        let zone = |min, max| Zone::spanning(self.body.centre, self.body.axis, min, max);
        let strip = zone(dvec2(-way.half.x, back), dvec2(way.half.x, 2.0 * BACKING - half.y));
        let front = zone(dvec2(1.0 - half.x, half.y), dvec2(half.x - 1.0, back + 2.0 * way.half.y));
        strip.overlaps(other) && (self.socket == Socket::OnWall || !front.overlaps(other))
    }

    /// Whether something in `zone`, between two heights, leaves no way past it.
    pub fn is_hemmed_in_by(&self, zone: &Zone, [foot, top]: [f64; 2]) -> bool {
        let floor = self.space.floor();
        top > floor && foot < floor + HEADROOM && self.way().is_some_and(|way| way.overlaps(zone))
    }

    /// Whether the two cannot both be there.
    pub fn clashes_with(&self, other: &Self) -> bool {
        // The lengths of a run meet end to end, which rounding must not make an overlap.
        if self.spans(other.heights) && self.body.grown(-0.2).overlaps(&other.body) {
            return true;
        }
        if self.space.part() != other.space.part() {
            return false;
        }
        if let (Some((_, ours)), Some((_, theirs))) = (self.lamp, other.lamp) {
            return self.body.centre.distance(other.body.centre) < ours.min(theirs);
        }
        let hems_in = |one: &Self, other: &Self| other.is_hemmed_in_by(&one.body, one.heights);
        let are_side_by_side = || {
            self.gap.is_some()
                && other.gap.is_some()
                && (self.shares_wall_with(&other.body) || other.shares_wall_with(&self.body))
        };
        self.free > 0.0
            && other.free > 0.0
            && (hems_in(self, other) || hems_in(other, self))
            && !are_side_by_side()
    }
}

/// Orders groups: lamps first, then the level's own rules, then by socket. Of those, the lowest
/// `lateness` wins, and then the lot.
pub(super) fn rank(socket: Option<Socket>, is_own: bool, lateness: f64, lot: u64) -> u64 {
    let tier: u64 = match socket {
        None => 16,
        Some(Socket::CeilingRun) => 7,
        Some(Socket::Corner) => 6,
        Some(Socket::Middle) => 5,
        Some(Socket::Wall) => 4,
        Some(Socket::WallRun) => 3,
        Some(Socket::Ceiling) => 2,
        Some(Socket::OnWall | Socket::OnPiece) => 1,
    };
    (tier + 8 * u64::from(is_own)) << 56
        | u64::from(!(lateness as u8)) << 48
        | hash::scramble(lot) >> 16
}
