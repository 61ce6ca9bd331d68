//! The integer plane on which every decision about a plan is made. One step is a millimetre.

use glam::{DVec2, I64Vec2, IVec2};

/// A position in a plan, in millimetres.
pub(crate) type Point = IVec2;

/// A closed outline, without a repeat of its first point.
pub(crate) type Ring = Vec<Point>;

/// An outer ring, then its holes.
pub(crate) type Polygon = Vec<Ring>;

pub(crate) const MM_PER_CM: f64 = 10.0;

/// The nearest whole number, halves going up. Unlike `round`, it commutes with whole shifts.
#[inline]
pub(crate) fn nearest(value: f64) -> i32 {
    let shifted = value + 0.5;
    let cut = shifted as i32;
    cut.saturating_sub(i32::from(f64::from(cut) > shifted))
}

/// As [`nearest`], on both axes.
#[inline]
pub(crate) fn rounded(at: DVec2) -> IVec2 {
    IVec2::new(nearest(at.x), nearest(at.y))
}

/// As `floor`, which without SSE 4.1 is a call into the C library.
#[inline]
pub(crate) fn floor(value: f64) -> i64 {
    let cut = value as i64;
    cut.saturating_sub(i64::from(cut as f64 > value))
}

/// As `rem_euclid`, at a fraction of its cost, and less exact only in the last bits.
#[inline]
pub(crate) fn modulo(value: f64, period: f64) -> f64 {
    value - floor(value / period) as f64 * period
}

#[inline]
pub(crate) fn to_mm(cm: f64) -> i32 {
    nearest(cm * MM_PER_CM)
}

/// The plan position nearest to one in centimetres.
#[inline]
pub(crate) fn snap(cm: DVec2) -> Point {
    Point::new(to_mm(cm.x), to_mm(cm.y))
}

#[inline]
pub(crate) fn to_cm(point: Point) -> DVec2 {
    point.as_dvec2() / MM_PER_CM
}

/// Twice the signed area of a triangle: positive if `c` lies a quarter turn of yaw from `a` to `b`.
#[inline]
pub(crate) fn turn(a: Point, b: Point, c: Point) -> i64 {
    let wide = |point: Point| I64Vec2::from(point - a);
    wide(b).perp_dot(wide(c))
}

/// Each side of `ring`, the closing one included.
pub(crate) fn sides(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    let closing = ring.last().copied().zip(ring.first().copied());
    ring.windows(2).map(|pair| (pair[0], pair[1])).chain(closing)
}

/// In square millimetres; positive if the ring turns as yaw does.
pub(crate) fn signed_area(ring: &[Point]) -> f64 {
    sides(ring).map(|(a, b)| i128::from(turn(ring[0], a, b))).sum::<i128>() as f64 / 2.0
}

/// Whether `point` is inside `rings` by the even-odd rule.
pub(crate) fn encloses(rings: &[Ring], point: Point) -> bool {
    let crosses = |&(a, b): &(Point, Point)| {
        (a.y <= point.y) != (b.y <= point.y)
            && turn(a, b, point).signum() == i64::from((b.y - a.y).signum())
    };
    rings.iter().flat_map(|ring| sides(ring)).filter(crosses).count() % 2 == 1
}

/// An upright rectangle that includes its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub const EMPTY: Self = Self { min: Point::MAX, max: Point::MIN };
    /// It holds every level with room to spare, and its sides are a power of two long.
    pub const EVERYWHERE: Self =
        Self { min: Point::splat(-(1 << 28)), max: Point::splat((1 << 28) - 1) };

    #[inline]
    pub fn spanning(a: Point, b: Point) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline]
    pub fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().map(Self::at).fold(Self::EMPTY, Self::union)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline]
    pub fn grown(self, margin: i32) -> Self {
        let margin = Point::splat(margin);
        Self { min: self.min.saturating_sub(margin), max: self.max.saturating_add(margin) }
    }

    #[inline]
    pub fn touches(self, other: Self) -> bool {
        let Self { min, max } = self.intersection(other);
        (min.x <= max.x) & (min.y <= max.y)
    }

    /// As [`Self::touches`] where neither is empty, and with no branch to mispredict.
    #[inline]
    pub fn touches_nonempty(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.covers(Self::at(point))
    }

    #[inline]
    pub fn covers(self, other: Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    pub fn centre(self) -> Point {
        (self.min + self.max) / 2
    }

    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    /// Whether the segment from `a` to `b` has a point in the rectangle.
    pub fn meets_segment(self, a: Point, b: Point) -> bool {
        let corner_sides = || self.corners().map(|corner| turn(a, b, corner).signum());
        self.touches(Self::spanning(a, b)) && corner_sides().iter().sum::<i64>().abs() < 4
    }
}
