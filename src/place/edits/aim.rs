//! Where an anchored edit looks for its instance, now that its curve may have changed.

use glam::{DVec2, dvec2};

use super::{recognise, ring::Ring, stance};
use crate::{
    base::limits,
    geometry::{Rect, Zone, snap},
    model::{Anchor, Curve, InstanceId, Override, Role},
    place::{Setup, output::direction},
};

/// Beside a centre line, [`Anchor::across`] is this at the corridor's edge.
pub(super) const CORRIDOR_EDGE: f64 = 100.0;
/// How many units a door is followed along its wall.
const LONGEST_SLIDE: f64 = 32.0;
/// How far a marker can be from the opening that it makes, besides the steps of the lattice.
pub(super) const MARKER_REACH: f64 = 300.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Aim {
    /// The edit's id, at the place to which it has been carried.
    pub id: InstanceId,
    pub at: DVec2,
    /// The instance is somewhere in this.
    pub zone: Zone,
    /// Which way it should face.
    pub front: DVec2,
    /// Whether one that faces far off the line of `front` is in some other wall.
    pub is_in_line: bool,
    /// How far its curve has turned there, as a unit vector. A marker cannot tell.
    pub turn: Option<DVec2>,
    /// The outline that its slab is in.
    pub outline: Vec<DVec2>,
}

impl Aim {
    /// `None` if the curve has lost the hole or the wall, or has carried the edit out of every level.
    pub fn new(edit: &Override, anchor: &Anchor, curve: &Curve, setup: &Setup) -> Option<Self> {
        let (role, ring) = (edit.id.role()?, Ring::of(curve, anchor.ring)?);
        let found = recognise::find(anchor, &ring);
        let track = ring.track(found.ends, setup);
        let was = ring.built([anchor.points[1], anchor.points[2]], setup);
        let (ends, length) = (track.ends(), track.length());
        let (old_chord, chord) = (was[0].distance(was[1]), ends[0].distance(ends[1]).max(1e-6));

        let half_width = ring.half_width().unwrap_or(0.0);
        let slack = setup.layout.drift() + 2.0;
        let is_at_end =
            |distance: f64| stance::is_at_joint(role) && distance < slack / 2.0 + half_width;
        let from_end = old_chord - anchor.along;
        // A corner stands as long as its own point does.
        let is_lost = match is_at_end(anchor.along.min(from_end)) {
            true => found.lost[usize::from(from_end < anchor.along)],
            false => stance::is_in_wall(role) && found.lost.contains(&true),
        };
        if is_lost {
            return None;
        }
        let along = match () {
            _ if ring.len() == 1 => 0.0,
            _ if curve.is_flight() => anchor.along * chord / old_chord.max(1e-6),
            _ if is_at_end(anchor.along.min(from_end)) && anchor.along < from_end => anchor.along,
            _ if is_at_end(from_end) || from_end <= 0.0 => chord - from_end,
            _ if anchor.along <= 0.0 => anchor.along,
            _ => (anchor.along + slide(ring.built(found.expected, setup), ends, old_chord))
                .clamp(0.0, chord),
        };
        let frame = track.frame(along * length / chord);
        let across = anchor.across * ring.half_width().map_or(1.0, |half| half / CORRIDOR_EDGE);
        let at = frame.at + frame.across * across;
        let front = frame.world(direction(anchor.facing.into()));

        let unit = setup.unit;
        let is_straight = !track.is_bent && chord >= unit;
        let square = |half: f64| Zone { centre: at, axis: frame.along, half: DVec2::splat(half) };
        // The grid builds a slanting wall as steps, which stray from it on both sides.
        let beside = slack * frame.along.abs().element_sum();
        let strip = |half: f64| match is_straight {
            true => Zone { half: dvec2(half, beside), ..square(0.0) },
            false => square(half.min(2.5 * unit).max(beside)),
        };
        // Doors and windows slide along their wall when the rooms beside it change.
        let whole_wall = || {
            let (middle, half) = (
                frame.at + frame.along * (length / 2.0 - along),
                length / 2.0 + slack + half_width,
            );
            Zone { centre: middle + frame.across * across, ..strip(half) }
        };
        let outline = if anchor.slab { outline(&ring) } else { Vec::new() };
        let zone = match role {
            _ if anchor.slab => around(&outline, half_width + slack),
            Role::Dressing | Role::Light if ring.len() == 1 => square(2.0 * edit.id.step()),
            _ if ring.len() == 1 => square(MARKER_REACH + 2.0 * unit),
            Role::Doorway | Role::Door | Role::Window if is_straight => {
                if length < 2.0 * LONGEST_SLIDE * unit {
                    whole_wall()
                } else {
                    strip(LONGEST_SLIDE * unit)
                }
            }
            _ if is_at_end(anchor.along.min(from_end)) => square(beside + half_width),
            _ if edit.piece.is_some() && stance::is_in_wall(role) => strip(6.0 * unit),
            _ if stance::is_in_wall(role) => strip(2.5 * unit),
            Role::Floor | Role::Ceiling => square(unit + 2.0),
            _ => square(2.0 * unit),
        };
        let storey = edit.id.storey() + curve.storey - anchor.storey;
        let is_in_level =
            limits::STOREYS.contains(&storey) && at.abs().max_element() <= limits::EXTENT;
        // Only a damaged anchor points far from where it looks.
        let is_in_level =
            is_in_level && (anchor.slab || zone.grown(LONGEST_SLIDE * unit).contains(at));
        let at = if zone.contains(at) || !anchor.slab { at } else { zone.centre };
        let old_along = (was[1] - was[0]).normalize_or(DVec2::X);
        let new_along =
            if track.is_bent { (ends[1] - ends[0]).normalize_or(DVec2::X) } else { frame.along };
        let turn = setup
            .layout
            .nearest_turn(dvec2(old_along.dot(new_along), old_along.perp_dot(new_along)));
        is_in_level.then(|| Self {
            id: edit.id.at(at + stance::id_lead(role), storey),
            at,
            zone,
            front,
            is_in_line: stance::is_in_wall(role)
                && role != Role::Corner
                && chord >= unit
                && ring.len() > 1,
            turn: (ring.len() > 1).then_some(turn),
            outline: if half_width > 0.0 { Vec::new() } else { outline },
        })
    }

    /// Holds the anchor of every id that it can take, and its own.
    pub fn rect(&self) -> Rect {
        self.zone.grown(10.0).bounds().union(Rect::at(snap(self.at)).grown(200))
    }
}

/// How much further from the start of its segment a place is, so that it stays put on a wall whose
/// end is dragged, and goes along with one that is moved.
fn slide(expected: [DVec2; 2], ends: [DVec2; 2], old_length: f64) -> f64 {
    let axis = (ends[1] - ends[0]).normalize_or_zero();
    let start_shift = (ends[0] - expected[0]).dot(axis);
    let growth = ends[0].distance(ends[1]) - old_length;
    // A wall that swings about an end that stays keeps its distances from that end.
    match [0, 1].map(|end| ends[end].distance(expected[end]) < 1.0) {
        [true, _] => 0.0,
        [_, true] => growth,
        _ => (-start_shift).clamp(growth.min(0.0), growth.max(0.0)),
    }
}

fn outline(ring: &Ring) -> Vec<DVec2> {
    (0..ring.len()).map(|index| ring.at(index)).collect()
}

fn around(points: &[DVec2], margin: f64) -> Zone {
    let [min, max] =
        [DVec2::min, DVec2::max].map(|pick| points.iter().copied().fold(points[0], pick));
    Zone::spanning(DVec2::ZERO, DVec2::X, min, max).grown(margin)
}
