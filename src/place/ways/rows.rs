//! A tile as rows a short way apart, on which each shape covers a few spans.

use std::ops::Range;

use glam::{DVec2, dvec2};

use crate::geometry::{MM_PER_CM, Point, Polygon, Rect, Zone, floor, sides};

/// The tangent of 22.5°, at which an octagon holds a circle.
const CHAMFER: f64 = 0.4143;

/// A part of a row, from `start` up to but not including `end`, in millimetres.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub row: i32,
    pub start: i32,
    pub end: i32,
    /// What it belongs to.
    pub owner: u32,
}

impl Span {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub rect: Rect,
    pub count: i32,
    /// In millimetres.
    pub pitch: f64,
}

impl Rows {
    /// At most `pitch` centimetres apart.
    pub fn new(rect: Rect, pitch: f64) -> Self {
        let side = f64::from(rect.max.y + 1 - rect.min.y);
        let count = (side / (pitch * MM_PER_CM) - 1e-6).ceil();
        Self { rect, count: count as i32, pitch: side / count }
    }

    /// The first X that is past the tile.
    pub fn end(&self) -> i32 {
        self.rect.max.x + 1
    }

    pub fn y(&self, row: i32) -> f64 {
        f64::from(self.rect.min.y) + f64::from(row) * self.pitch
    }

    pub fn middle(&self, span: &Span) -> Point {
        Point::new(span.start.midpoint(span.end), self.y(span.row) as i32)
    }

    /// The rows from the lower of two heights up to but not including the other.
    fn between(&self, first: f64, second: f64) -> Range<i32> {
        let row = |y: f64| {
            (-floor((f64::from(self.rect.min.y) - y) / self.pitch)).clamp(0, self.count.into())
                as i32
        };
        row(first.min(second))..row(first.max(second))
    }

    /// Calls `each` with every row that a side crosses, and the X at which it does.
    fn cross(&self, from: DVec2, to: DVec2, mut each: impl FnMut(i32, i32)) {
        let slope = (to.x - from.x) / (to.y - from.y);
        for row in self.between(from.y, to.y) {
            let x = floor(from.x + (self.y(row) - from.y) * slope + 0.5);
            each(row, x.clamp(self.rect.min.x.into(), self.end().into()) as i32);
        }
    }

    pub fn add_rect(&self, Rect { min, max }: Rect, owner: u32, spans: &mut Vec<Span>) {
        let rows = self.between(min.y.into(), max.y.into());
        spans.extend(rows.map(|row| Span { row, start: min.x, end: max.x, owner }));
    }

    pub fn add_polygon(&self, polygon: &Polygon, owner: u32, spans: &mut Vec<Span>) {
        let (mut crossings, mut flips) = (Vec::new(), vec![false; self.count as usize + 1]);
        for (a, b) in polygon.iter().flat_map(|ring| sides(ring)) {
            if a.y.max(b.y) < self.rect.min.y
                || a.y.min(b.y) > self.rect.max.y
                || a.x.min(b.x) >= self.end()
            {
                continue;
            }
            if a.x.max(b.x) < self.rect.min.x {
                // All that matters of a side before the tile is whether a row starts inside.
                let Range { start, end } = self.between(a.y.into(), b.y.into());
                [start, end].into_iter().for_each(|row| flips[row as usize] ^= true);
            } else {
                // Two floors that share a side must agree on where it is.
                let (low, high) = if a.y < b.y { (a, b) } else { (b, a) };
                self.cross(low.as_dvec2(), high.as_dvec2(), |row, x| crossings.push(key(row, x)));
            }
        }
        crossings.sort_unstable();
        let (mut crossings, mut starts_inside) = (crossings.into_iter().peekable(), false);
        for row in 0..self.count {
            starts_inside ^= flips[row as usize];
            let mut entry = starts_inside.then_some(self.rect.min.x);
            while let Some(crossing) = crossings.next_if(|&next| next <= key(row, self.end())) {
                let x = (crossing - key(row, 0)) as i32;
                match entry.take() {
                    Some(start) => {
                        spans.extend((start < x).then_some(Span { row, start, end: x, owner }))
                    }
                    None => entry = Some(x),
                }
            }
            let rest = entry.filter(|&start| start < self.end());
            spans.extend(rest.map(|start| Span { row, start, end: self.end(), owner }));
        }
    }

    /// Adds all that is within `margin` centimetres of `zone`, and a little more at its corners.
    pub fn add_zone(&self, zone: &Zone, margin: f64, spans: &mut Vec<Span>) {
        let [wide, tall] =
            [dvec2(1.0, CHAMFER), dvec2(CHAMFER, 1.0)].map(|way| zone.half + way * margin);
        let half = [wide, tall, tall.with_x(-tall.x), wide.with_x(-wide.x)]
            .map(|corner| zone.axis.rotate(corner));
        let corner = |at: usize| {
            (zone.centre + if at % 8 < 4 { half[at % 4] } else { -half[at % 4] }) * MM_PER_CM
        };
        let (low, high) = (0..8)
            .map(corner)
            .fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at.y), high.max(at.y)));
        let (rows, first) = (self.between(low, high), spans.len());
        spans.extend(rows.clone().map(|row| Span {
            row,
            start: i32::MAX,
            end: i32::MIN,
            owner: 0,
        }));
        for at in 0..8 {
            self.cross(corner(at), corner(at + 1), |row, x| {
                let span = &mut spans[first + (row - rows.start) as usize];
                (span.start, span.end) = (span.start.min(x), span.end.max(x));
            });
        }
    }

    /// What `spans` cover and `removed` do not, by row and then along it.
    pub fn difference(&self, spans: Vec<Span>, removed: Vec<Span>) -> Vec<Span> {
        let [spans, removed] = [spans, removed].map(|spans| self.sorted(spans));
        let (mut left, mut removed) = (Vec::with_capacity(spans.len()), &removed[..]);
        for mut span in spans {
            removed = &removed[removed.iter().take_while(|other| other.row < span.row).count()..];
            for other in
                removed.iter().take_while(|other| other.row == span.row && other.start < span.end)
            {
                left.extend(
                    (other.start > span.start).then_some(Span { end: other.start, ..span }),
                );
                span.start = span.start.max(other.end);
            }
            left.extend((span.start < span.end).then_some(span));
        }
        left
    }

    fn sorted(&self, mut spans: Vec<Span>) -> Vec<Span> {
        spans.retain(|span| span.start < span.end);
        let mut next = vec![0; self.count as usize + 1];
        spans.iter().for_each(|span| next[span.row as usize + 1] += 1);
        (1..next.len()).for_each(|row| next[row] += next[row - 1]);
        let mut sorted = spans.clone();
        for span in spans {
            sorted[next[span.row as usize]] = span;
            next[span.row as usize] += 1;
        }
        sorted
            .chunk_by_mut(|a, b| a.row == b.row)
            .for_each(|row| row.sort_unstable_by_key(|span| span.start));
        sorted
    }
}

/// Orders places by row, and then along it.
fn key(row: i32, x: i32) -> i64 {
    (i64::from(row) << 32) + i64::from(x)
}
