//! Exact integer booleans and strokes, in the plan's own types.
//!
//! Results are clean: simple rings, outer ones turning as yaw does and holes against it.

use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{Overlay, ShapeType},
        overlay_rule::OverlayRule,
    },
    i_float::int::{angle::Angle, point::IntPoint},
    mesh::int::{
        stroke::offset::IntStrokeOffset,
        style::{IntLineJoin, IntStrokeStyle},
    },
};

use super::{Point, Polygon, Ring};

/// A sixth of a turn: a bend that is sharper than this has its tip cut off.
const SHARPEST_MITRE: Angle = Angle::from_bits(u32::MAX / 6);

pub(crate) fn to_overlay(ring: &[Point]) -> Vec<IntPoint<i32>> {
    ring.iter().map(|point| IntPoint::new(point.x, point.y)).collect()
}

pub(crate) fn from_overlay(shapes: Vec<Vec<Vec<IntPoint<i32>>>>) -> Vec<Polygon> {
    let ring = |ring: Vec<IntPoint<i32>>| ring.iter().map(|p| Point::new(p.x, p.y)).collect();
    shapes.into_iter().map(|rings| rings.into_iter().map(ring).collect()).collect()
}

fn overlay<'a>(
    subject: impl IntoIterator<Item = &'a Ring>,
    clip: impl IntoIterator<Item = &'a Ring>,
    rule: OverlayRule,
    fill: FillRule,
) -> Vec<Polygon> {
    let mut overlay = Overlay::new(0);
    let mut add = |ring: &Ring, part| {
        overlay.add_path_iter(ring.iter().map(|point| IntPoint::new(point.x, point.y)), part);
    };
    subject.into_iter().for_each(|ring| add(ring, ShapeType::Subject));
    clip.into_iter().for_each(|ring| add(ring, ShapeType::Clip));
    from_overlay(overlay.overlay(rule, fill))
}

/// The first of any `rings` less all the others, each filled by the even-odd rule.
pub(crate) fn clean(rings: &[Ring]) -> Vec<Polygon> {
    let mut filled =
        rings.iter().map(|ring| overlay([ring], [], OverlayRule::Subject, FillRule::EvenOdd));
    let outer = filled.next().unwrap_or_default();
    let holes: Vec<Polygon> = filled.flatten().collect();
    if holes.is_empty() { outer } else { difference(&outer, &holes) }
}

/// All that any of the clean `polygons` covers.
pub(crate) fn union(polygons: &[Polygon]) -> Vec<Polygon> {
    overlay(polygons.iter().flatten(), [], OverlayRule::Subject, FillRule::NonZero)
}

/// Takes clean polygons, which may overlap.
pub(crate) fn difference(kept: &[Polygon], removed: &[Polygon]) -> Vec<Polygon> {
    let (kept, removed) = (kept.iter().flatten(), removed.iter().flatten());
    overlay(kept, removed, OverlayRule::Difference, FillRule::NonZero)
}

/// Takes clean polygons, which may overlap.
pub(crate) fn intersection(first: &[Polygon], second: &[Polygon]) -> Vec<Polygon> {
    let (first, second) = (first.iter().flatten(), second.iter().flatten());
    overlay(first, second, OverlayRule::Intersect, FillRule::NonZero)
}

/// The band of `width` along `line`, with square-cut ends, or none if it ends where it starts.
pub(crate) fn stroke(line: &[Point], width: i32) -> Vec<Polygon> {
    let closed = line.len() > 3 && line.first() == line.last();
    let forward = &line[usize::from(closed)..];
    // Rounding depends on the direction and the start, so both are chosen from the points alone.
    let backward: Vec<Point> = forward.iter().rev().copied().collect();
    let key = |points: &[Point]| points.iter().map(Point::to_array).collect::<Vec<_>>();
    let least = forward.iter().map(Point::to_array).min();
    let readings = [forward, &backward].into_iter().flat_map(|points| {
        let is_start = move |&at: &usize| {
            if closed { Some(points[at].to_array()) == least } else { at == 0 }
        };
        (0..points.len()).filter(is_start).map(move |at| [&points[at..], &points[..at]].concat())
    });
    let path = to_overlay(&readings.min_by_key(|points| key(points)).unwrap_or_default());
    let style = IntStrokeStyle::new(width).line_join(IntLineJoin::Miter(SHARPEST_MITRE));
    // It fails only for coordinates far past the limits on a curve.
    from_overlay(path.stroke(&style, closed).unwrap_or_default())
}
