//! Measures of straight segments, exact in whole millimetres.

use glam::I64Vec2;

use super::{Point, Rect, turn};

pub(crate) type Segment = [Point; 2];

/// The order of points: by X and then Y.
#[inline]
pub(crate) fn order(point: Point) -> i64 {
    (i64::from(point.x) << 32) + i64::from(point.y)
}

/// The point whose [`order`] this is.
#[inline]
pub(crate) fn point_at(order: i64) -> Point {
    let y = order as i32;
    Point::new(((order - i64::from(y)) >> 32) as i32, y)
}

#[inline]
pub(crate) fn direction([from, to]: Segment) -> I64Vec2 {
    (to - from).into()
}

#[inline]
pub(crate) fn bounds([from, to]: Segment) -> Rect {
    Rect::spanning(from, to)
}

/// As `isqrt`, by way of the processor's own root. The rounded root is never out by more than one.
#[inline]
fn root(square: i64) -> i64 {
    let near = (square as f64).sqrt() as i64;
    near - i64::from(near * near > square) + i64::from((near + 1) * (near + 1) <= square)
}

/// Rounded down.
#[inline]
pub(crate) fn length(segment: Segment) -> i64 {
    root(direction(segment).length_squared())
}

#[inline]
pub(crate) fn is_within(segment: Segment, limit: i32) -> bool {
    direction(segment).length_squared() <= i64::from(limit).pow(2)
}

/// From `point` to the nearest point of a segment, rounded down.
pub(crate) fn distance(point: Point, [from, to]: Segment) -> i64 {
    let way = direction([from, to]);
    match way.dot(direction([from, point])) {
        along if along <= 0 => length([from, point]),
        along if along >= way.length_squared() => length([to, point]),
        _ => {
            let squared = i128::from(turn(from, to, point)).pow(2);
            root((squared / i128::from(way.length_squared())) as i64)
        }
    }
}

/// Between the nearest points of two segments, rounded down.
pub(crate) fn gap(first: Segment, second: Segment) -> i64 {
    let from_ends = |ends: Segment, to| distance(ends[0], to).min(distance(ends[1], to));
    if crosses(first, second) { 0 } else { from_ends(first, second).min(from_ends(second, first)) }
}

/// Whether [`distance`] is at most `limit`, found without a division or a root.
#[inline]
pub(crate) fn is_near(point: Point, [from, to]: Segment, limit: i32) -> bool {
    let (way, beyond) = (direction([from, to]), (i64::from(limit) + 1).pow(2));
    let (along, whole) = (way.dot(direction([from, point])), way.length_squared());
    // All three cases are worked out, since which one holds cannot be predicted.
    let is_near_end = |end| direction([end, point]).length_squared() < beyond;
    let is_near_line =
        i128::from(turn(from, to, point)).pow(2) < i128::from(beyond) * i128::from(whole);
    is_near_end(from) | is_near_end(to) | (along > 0) & (along < whole) & is_near_line
}

/// The point `part / whole` of the way along a segment's line. Halves round up.
pub(crate) fn part_way(segment: Segment, part: i64, whole: i64) -> I64Vec2 {
    let (part, whole) = (i128::from(part * whole.signum()), i128::from(whole.abs()));
    let scaled = |step: i64| {
        let (over, under) = (2 * i128::from(step) * part + whole, 2 * whole);
        // A wide division is a call, and several times as slow.
        match (i64::try_from(over), i64::try_from(under)) {
            (Ok(over), Ok(under)) => over.div_euclid(under).into(),
            _ => over.div_euclid(under),
        }
    };
    let limited = |step| scaled(step).clamp(-(1 << 40), 1 << 40) as i64;
    I64Vec2::from(segment[0]) + direction(segment).map(limited)
}

/// The point of a segment that is nearest to `point`.
pub(crate) fn foot(point: Point, segment: Segment) -> Point {
    let way = direction(segment);
    let whole = way.length_squared();
    let along = way.dot(direction([segment[0], point])).clamp(0, whole);
    part_way(segment, along, whole).as_ivec2()
}

/// Where the lines through two segments meet, if they do so inside `window`.
pub(crate) fn meeting(first: Segment, second: Segment, window: Rect) -> Option<Point> {
    let way = direction(second);
    let whole = direction(first).perp_dot(way);
    let part = direction([first[0], second[0]]).perp_dot(way);
    let point = (whole != 0).then(|| part_way(first, part, whole))?;
    Point::try_from(point).ok().filter(|&point| window.contains(point))
}

/// Whether the ends of `segment` lie strictly on opposite sides of the line through `line`.
#[inline]
pub(crate) fn straddles(segment: Segment, [from, to]: Segment) -> bool {
    let [first, second] = [turn(from, to, segment[0]), turn(from, to, segment[1])];
    (first.min(second) < 0) & (first.max(second) > 0)
}

/// Whether two segments cross at a point inside both.
#[inline]
pub(crate) fn crosses(first: Segment, second: Segment) -> bool {
    straddles(first, second) && straddles(second, first)
}

/// Whether the angle from one direction to another is acute, with a tangent of at most `slope`,
/// which is a numerator and a denominator.
#[inline]
pub(crate) fn is_aligned(first: I64Vec2, second: I64Vec2, slope: [i64; 2]) -> bool {
    first.perp_dot(second).abs() * slope[1] <= first.dot(second) * slope[0]
}
