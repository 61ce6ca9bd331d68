//! Gives a corridor more floor where it meets a room, if thick walls would shut it there as drawn.

use glam::DVec2;

use super::{corners, forks, outline::Outline};
use crate::{
    geometry::{
        Rect, Ring, encloses, rounded,
        segment::{Segment, distance, gap, order},
        sides,
    },
    plan::{RoomKey, edit::ShapeIndex, shape::Shape},
    settings::{Layout, PlanSettings},
};

/// What a player needs between the faces of two walls, and what a porch leaves, in millimetres.
pub(super) const LEAST_CLEAR: i64 = 800;
pub(super) const AMPLE_CLEAR: i64 = 1100;
/// How far a porch overlaps what it joins.
pub(super) const OVERLAP: f64 = 200.0;

/// The floors to add to `shape`.
pub(super) fn of(shape: &Shape, index: &ShapeIndex, settings: &PlanSettings) -> Vec<Ring> {
    if !settings.doors.has_thick_walls() || settings.layout != Layout::Free || !is_branch(shape) {
        return Vec::new();
    }
    let mut porches = forks::porches(shape, index, settings);
    porches.extend(corners::porches(shape, index, settings));
    porches.retain(|porch| !joins_a_stranger(porch, shape, index, settings));
    // The direction in which a curve was drawn must not show.
    porches.sort_by_key(|ring| [order(ring[0]), order(ring[1])]);
    porches
}

/// Whether `porch` would merge `corridor` with another that passes by without meeting it.
fn joins_a_stranger(
    porch: &Ring,
    corridor: &Shape,
    index: &ShapeIndex,
    settings: &PlanSettings,
) -> bool {
    let (weld, depth) = (settings.weld_distance_mm, apron_depth(settings));
    let meet = |ours: &[Segment], theirs: &[Segment]| {
        ours.iter().any(|&own| theirs.iter().any(|&side| gap(own, side) <= weld.into()))
    };
    let window = Rect::around(porch.iter().copied()).grown(depth + weld);
    let led_on =
        |shape: &Shape| [&Branch::new(shape, window, depth).flanks.sides[..], &shape.caps].concat();
    let (edges, own) = (Vec::from_iter(sides(porch).map(Segment::from)), led_on(corridor));
    let is_corridor = |it: &&Shape| it.id != corridor.id && it.space.room == RoomKey::CORRIDOR;
    let mut others = index.near(corridor).filter(is_corridor).map(led_on);
    others.any(|other| meet(&edges, &other) && !meet(&own, &other))
}

/// Whether it is a corridor that is drawn as a line.
pub(super) fn is_branch(shape: &Shape) -> bool {
    shape.space.room == RoomKey::CORRIDOR && !shape.caps.is_empty()
}

/// How far past its ends a corridor is taken to go on.
pub(super) fn apron_depth(settings: &PlanSettings) -> i32 {
    settings.unit_mm * 3 / 4
}

/// A corridor as it would be if each end were led on to a room.
pub(super) struct Branch<'a> {
    pub shape: &'a Shape,
    /// Its sides, less its ends.
    pub flanks: Outline<'a>,
    /// What lies before each end.
    aprons: Vec<Ring>,
}

impl<'a> Branch<'a> {
    pub fn new(shape: &'a Shape, window: Rect, depth: i32) -> Self {
        let mut flanks = Outline::new(shape, window);
        let is_end = |side: &Segment, cap| side.iter().all(|&at| distance(at, cap) <= 2);
        flanks.sides.retain(|side| !shape.caps.iter().any(|&cap| is_end(side, cap)));
        let aprons = shape.caps.iter().map(|&[first, last]| {
            let way = (first - last).as_dvec2().perp().normalize_or_zero();
            let ahead = rounded(way * f64::from(depth));
            flanks.sides.extend([first, last].map(|corner| [corner, corner + ahead]));
            vec![first, first + ahead, last + ahead, last]
        });
        Self { shape, aprons: aprons.collect(), flanks }
    }

    pub fn encloses(&self, at: DVec2) -> bool {
        self.shape.encloses(rounded(at)) || encloses(&self.aprons, rounded(at))
    }
}
