//! The plan of a piece between two heights.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::{
    area::{self, Area},
    stand_in,
};
use crate::{
    Piece, Snapshot, boolean,
    geometry::{Point, Rect, Ring, signed_area, snap, turn},
};

/// How far a shadow passes its triangles, in millimetres. It gives upright faces an area, and
/// closes cracks up to twice as wide.
pub(super) const FRINGE: i32 = 10;

/// Detail that is shallower than this is left out of an outline, in millimetres.
const DETAIL: f64 = 4.0;

/// A grating has holes up to this size, in square centimetres.
pub(super) const SMALL_HOLE: f64 = 500.0;

/// What becomes of the empty parts of a shadow.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Fill {
    /// Only small holes close: a floor keeps its courtyard.
    Gratings,
    /// Every hole closes: a cut through a wall shows only its skin.
    Holes,
    /// It becomes convex: a doorway is shut.
    Hull,
}

/// The shadow of `piece` between two heights, all in the frame of its mesh.
pub(crate) fn plan_of(piece: &Piece, snapshot: &Snapshot, heights: [f64; 2], fill: Fill) -> Area {
    cast(&stand_in::triangles(piece, snapshot.kit().map(Arc::as_ref)), heights, fill)
}

fn cast(triangles: &[[DVec3; 3]], [low, high]: [f64; 2], fill: Fill) -> Area {
    let mut seen = FxHashSet::default();
    let mut marks = Area::new();
    for triangle in triangles {
        let outline = hull(part_between(triangle, low, high));
        // Most faces have a twin that is behind or above them.
        if !outline.is_empty() && seen.insert(outline.clone()) {
            let fringed = outline.iter().flat_map(|&point| Rect::at(point).grown(FRINGE).corners());
            marks.push(vec![hull(fringed.collect())]);
        }
    }
    let mut shadow = match fill {
        Fill::Hull if !marks.is_empty() => vec![vec![hull(marks.concat().concat())]],
        _ => boolean::union(&marks),
    };
    if fill == Fill::Gratings {
        close_small_holes(&mut shadow);
    } else {
        shadow.iter_mut().for_each(|polygon| polygon.truncate(1));
    }
    shadow.iter_mut().flatten().for_each(|ring| *ring = smoothed(ring));
    shadow.retain(|polygon| area::size(polygon) > 0.0);
    shadow
}

pub(super) fn close_small_holes(area: &mut Area) {
    for polygon in area {
        polygon.retain(|ring| !(-SMALL_HOLE..0.0).contains(&(signed_area(ring) / 100.0)));
    }
}

/// The corners, in plan, of the part of `triangle` between two heights.
fn part_between(&[a, b, c]: &[DVec3; 3], low: f64, high: f64) -> Vec<Point> {
    let mut corners = Vec::new();
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if (low..=high).contains(&from.z) {
            corners.push(snap(from.truncate()));
        }
        for height in [low, high].into_iter().filter(|&z| (from.z < z) != (to.z < z)) {
            corners.push(snap(from.lerp(to, (height - from.z) / (to.z - from.z)).truncate()));
        }
    }
    corners
}

/// The convex ring round `points`; one or two points if they are in line.
fn hull(mut points: Vec<Point>) -> Ring {
    points.sort_unstable_by_key(Point::to_array);
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut ring = Ring::new();
    for _ in ["lower half", "upper half"] {
        let start = ring.len();
        for &point in &points {
            while matches!(ring[start..], [.., a, b] if turn(a, b, point) <= 0) {
                ring.pop();
            }
            ring.push(point);
        }
        ring.pop();
        points.reverse();
    }
    ring
}

/// `ring` with fewer points, by Douglas and Peucker's rule.
fn smoothed(ring: &[Point]) -> Ring {
    let at = |index: usize| ring[index % ring.len()].as_dvec2();
    let mut kept = Ring::new();
    let mut stretches = vec![(0, ring.len())];
    while let Some((first, last)) = stretches.pop() {
        let chord = at(last) - at(first);
        let stray = |index: usize| {
            let offset = at(index) - at(first);
            let share = offset.dot(chord) / chord.length_squared().max(1.0);
            offset.distance_squared(chord * share.clamp(0.0, 1.0))
        };
        match (first + 1..last).max_by(|&a, &b| stray(a).total_cmp(&stray(b))) {
            Some(far) if stray(far) > DETAIL * DETAIL => {
                stretches.extend([(far, last), (first, far)]);
            }
            _ => kept.push(ring[first]),
        }
    }
    kept
}
