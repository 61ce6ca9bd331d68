//! Areas of the plane, as clean polygons.

use std::slice;

use i_overlay::{
    i_float::int::angle::Angle,
    mesh::int::{
        arc::ArcOptions,
        outline::offset::IntOutlineOffset,
        style::{IntLineJoin, IntOutlineStyle},
    },
};

use crate::geometry::{
    Point, Polygon, Rect, Ring, boolean, rounded,
    segment::{Segment, is_within},
    sides, signed_area, turn,
};

/// Polygons that may overlap, unless they come from a boolean operation.
pub(super) type Region = Vec<Polygon>;

/// A 24th of a turn, whose chord strays from its arc by under 1% of the radius.
const ARC_STEP: Angle = Angle::from_bits(u32::MAX / 24);

pub(super) fn of_rect(rect: Rect) -> Region {
    vec![vec![rect.corners().to_vec()]]
}

pub(super) fn bounds(polygon: &Polygon) -> Rect {
    Rect::around(polygon.first().into_iter().flatten().copied())
}

pub(super) fn bounds_of_all(area: &[Polygon]) -> Rect {
    area.iter().map(bounds).fold(Rect::EMPTY, Rect::union)
}

/// The rectangle that passes `segment` by `reach` on every side.
pub(super) fn band([from, to]: Segment, reach: i32) -> Polygon {
    let along = (to - from).as_dvec2().normalize_or_zero() * f64::from(reach);
    let (left, right) = (rounded(along + along.perp()), rounded(along - along.perp()));
    vec![vec![from - left, to + right, to + left, from - right]]
}

/// The same area in far fewer polygons, where it is made of tiles or of plain walls. Each corner
/// that goes spares a boolean operation its crossings.
pub(super) fn with_rectangles_joined(mut area: Region) -> Region {
    let mut rects = Vec::new();
    area.retain(|polygon| {
        let [ring] = &polygon[..] else { return true };
        let is_rectangle = ring.len() == 4
            && sides(ring).all(|(a, b)| (a.x == b.x) != (a.y == b.y))
            && signed_area(ring) > 0.0;
        if is_rectangle {
            let Rect { min, max } = bounds(polygon);
            rects.push([min.y, max.y, min.x, max.x]);
        }
        !is_rectangle
    });
    for _ in ["rows", "columns"] {
        rects.sort_unstable();
        rects.dedup_by(|next, kept| {
            let goes_on = next[..2] == kept[..2] && next[2] <= kept[3];
            if goes_on {
                kept[3] = kept[3].max(next[3]);
            }
            goes_on
        });
        rects.iter_mut().for_each(|rect| rect.rotate_left(2));
    }
    for [top, bottom, left, right] in rects {
        area.extend(of_rect(Rect { min: Point::new(left, top), max: Point::new(right, bottom) }));
    }
    area
}

/// In square centimetres.
pub(super) fn size(polygon: &Polygon) -> f64 {
    polygon.iter().map(|ring| signed_area(ring)).sum::<f64>() / 100.0
}

/// The clean `area` with its edges moved out by `distance`, or in if that is negative.
pub(super) fn grown(area: &[Polygon], distance: i32) -> Region {
    let rings: Vec<_> = area.iter().flatten().map(|ring| boolean::to_overlay(ring)).collect();
    let round = IntLineJoin::Round(ArcOptions { max_step: ARC_STEP, ..ArcOptions::default() });
    // It fails only for coordinates far past the limits on a level.
    let outline = rings.outline(&IntOutlineStyle::new(distance).line_join(round));
    boolean::from_overlay(outline.unwrap_or_default())
}

/// The part of `polygon` in `window`. Its rings may run to and fro along the window's edge, which
/// a boolean operation cleans up.
pub(super) fn clipped(mut polygon: Polygon, window: Rect) -> Polygon {
    for ring in &mut polygon {
        let around = Rect::around(ring.iter().copied());
        if !around.touches(window) {
            ring.clear();
        } else if around.union(window) != window {
            for axis in 0..2 {
                *ring = keep_side(ring, axis, window.min[axis], 1);
                *ring = keep_side(ring, axis, window.max[axis], -1);
            }
        }
    }
    polygon.retain(|ring| ring.len() > 2);
    polygon
}

fn keep_side(ring: &[Point], axis: usize, edge: i32, sign: i32) -> Ring {
    let is_kept = |point: Point| (point[axis] - edge) * sign >= 0;
    let mut kept = Ring::new();
    for (a, b) in sides(ring) {
        if is_kept(a) {
            kept.push(a);
        }
        if is_kept(a) != is_kept(b) {
            kept.push(crossing(a, b, axis, edge));
        }
    }
    kept
}

/// Where the side between `a` and `b` has `value` on `axis`; the same in either direction.
fn crossing(a: Point, b: Point, axis: usize, value: i32) -> Point {
    let (a, b) = if a[axis] < b[axis] { (a, b) } else { (b, a) };
    let share = f64::from(value - a[axis]) / f64::from(b[axis] - a[axis]);
    rounded(a.as_dvec2().lerp(b.as_dvec2(), share))
}

pub(super) fn overlap(first: &Polygon, second: &Polygon) -> Region {
    let shared = bounds(first).intersection(bounds(second));
    if shared.is_empty() {
        return Region::new();
    }
    let [first, second] = [first, second].map(|whole| clipped(whole.clone(), shared.grown(10)));
    boolean::intersection(slice::from_ref(&first), slice::from_ref(&second))
}

pub(super) fn meets(polygon: &Polygon, area: &[Polygon]) -> bool {
    !boolean::intersection(slice::from_ref(polygon), area).is_empty()
}

/// A point inside: the middle of the widest stretch of the line across the polygon's middle.
pub(super) fn inner_point(polygon: &Polygon) -> Point {
    let centre = bounds(polygon).centre();
    let mut crossings: Vec<i32> = (polygon.iter().flat_map(|ring| sides(ring)))
        .filter(|(a, b)| (a.y <= centre.y) != (b.y <= centre.y))
        .map(|(a, b)| crossing(a, b, 1, centre.y).x)
        .collect();
    crossings.sort_unstable();
    let widest = crossings.as_chunks().0.iter().max_by_key(|[from, to]| to - from);
    widest.map_or(centre, |&[from, to]| centre.with_x(from.midpoint(to)))
}

/// `ring` without what is shallower than `detail`, by Douglas and Peucker's rule.
pub(super) fn smoothed(ring: &[Point], detail: f64) -> Ring {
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
            Some(far) if stray(far) > detail * detail => {
                stretches.extend([(far, last), (first, far)]);
            }
            _ => kept.push(ring[first]),
        }
    }
    kept
}

/// `ring` without the notches whose mouths are at most `width` wide.
pub(super) fn without_notches(ring: &[Point], width: i32) -> Ring {
    let mut kept = Ring::new();
    for &next in ring {
        while let [.., before, tip] = kept[..]
            && turn(before, tip, next) > 0
            && is_within([before, next], width)
        {
            kept.pop();
        }
        kept.push(next);
    }
    kept
}
