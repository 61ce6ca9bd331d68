//! Finds the cells whose centres are inside a shape, and the slivers that slip between centres.

use std::ops::Range;

use glam::IVec2;

use super::crossings::{Cells, Crossing, trace};
use crate::geometry::{Point, Polygon, Rect};

/// What lies on the inner side of a crossing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Inside {
    /// Another ring hides the crossing, or cancels it.
    Nothing,
    /// Floor, all the way to this cell's centre.
    Centre(IVec2),
    /// The sliver with this index.
    Sliver(u32),
}

/// A stretch of a row or column that is inside the shape but holds no centre.
pub(super) struct Sliver {
    pub cell: IVec2,
    pub width: i32,
}

pub(super) struct TracedRing<'a> {
    pub points: &'a [Point],
    pub crossings: Range<usize>,
    polygon: usize,
    is_hole: bool,
}

pub(super) struct Scan<'a> {
    pub rings: Vec<TracedRing<'a>>,
    pub crossings: Vec<Crossing>,
    /// One for each crossing.
    pub insides: Vec<Inside>,
    pub slivers: Vec<Sliver>,
    /// Row by row: the cells whose centres are inside.
    pub spans: Vec<(i32, Range<i32>)>,
    /// Where each row starts in `spans`.
    row_starts: Vec<u32>,
    first_row: i32,
}

impl<'a> Scan<'a> {
    /// Scans what `kept` covers and `removed` does not. `bounds` holds all of `kept`.
    pub fn new(kept: &'a [Polygon], removed: &[&'a Polygon], bounds: Rect, cells: Cells) -> Self {
        let lines = cells.lines_through(bounds);
        let points = kept.iter().flatten().map(Vec::len).sum::<usize>();
        let (mut rings, mut crossings) = (Vec::new(), Vec::with_capacity(2 * points));
        for (polygon, outlines) in kept.iter().chain(removed.iter().copied()).enumerate() {
            for (index, points) in outlines.iter().enumerate() {
                let start = crossings.len();
                trace(points.iter().chain(points.first()).copied(), cells, lines, &mut crossings);
                rings.push(TracedRing {
                    points,
                    crossings: start..crossings.len(),
                    polygon,
                    is_hole: index > 0,
                });
            }
        }
        let mut scan = Self {
            insides: vec![Inside::Nothing; crossings.len()],
            slivers: Vec::new(),
            spans: Vec::with_capacity(crossings.len() / 4),
            row_starts: Vec::new(),
            first_row: lines.min.y,
            rings,
            crossings,
        };
        scan.sweep_all(lines, Coverage::new(scan.rings.len(), kept.len(), removed.len()), cells);
        scan
    }

    pub fn holds_centre(&self, cell: IVec2) -> bool {
        let row = usize::try_from(cell.y - self.first_row).ok();
        let Some(&[start, end]) = row.and_then(|row| self.row_starts.get(row..row + 2)) else {
            return false;
        };
        let spans = &self.spans[start as usize..end as usize];
        let next = spans.partition_point(|(_, span)| span.end <= cell.x);
        spans.get(next).is_some_and(|(_, span)| span.start <= cell.x)
    }

    fn sweep_all(&mut self, lines: Rect, mut coverage: Coverage, cells: Cells) {
        let [columns, rows] =
            (lines.max - lines.min + 1).max(IVec2::ZERO).as_usizevec2().to_array();
        let bucket = |crossing: &Crossing| match crossing.axis {
            0 => (crossing.line - lines.min.y) as usize,
            _ => (crossing.line - lines.min.x) as usize + rows,
        };
        let mut ends = vec![0; rows + columns + 1];
        self.crossings.iter().for_each(|crossing| ends[bucket(crossing) + 1] += 1);
        (1..ends.len()).for_each(|line| ends[line] += ends[line - 1]);
        let mut events = vec![Event::default(); self.crossings.len()];
        for (ring, traced) in self.rings.iter().enumerate() {
            for index in traced.crossings.clone() {
                let crossing = &self.crossings[index];
                let end = &mut ends[bucket(crossing)];
                events[*end] = Event { at: crossing.at, crossing: index as u32, ring: ring as u32 };
                *end += 1;
            }
        }
        let mut start = 0;
        for (line, &end) in ends.iter().enumerate() {
            if line <= rows {
                self.row_starts.push(self.spans.len() as u32);
            }
            events[start..end].sort_unstable_by_key(|event| event.at);
            self.sweep(&events[start..end], &mut coverage, cells);
            start = end;
        }
    }

    fn sweep(&mut self, events: &[Event], coverage: &mut Coverage, cells: Cells) {
        let mut entry = None;
        for together in events.chunk_by(|a, b| a.at == b.at) {
            together.iter().for_each(|event| coverage.cross(event.ring as usize, &self.rings));
            match (entry, coverage.is_inside()) {
                (None, true) => entry = Some(together),
                (Some(entered), false) => {
                    self.add_stretch(entered, together, cells);
                    entry = None;
                }
                _ => {}
            }
        }
    }

    fn add_stretch(&mut self, entry: &[Event], exit: &[Event], cells: Cells) {
        let (from, to) = (entry[0].at, exit[0].at);
        let line = self.crossings[entry[0].crossing as usize];
        let span = cells.first_from(from)..cells.first_from(to);
        let insides = if span.is_empty() {
            let cell = line.cell(from.midpoint(to).div_euclid(cells.unit));
            self.slivers.push(Sliver { cell, width: to - from });
            [Inside::Sliver(self.slivers.len() as u32 - 1); 2]
        } else {
            let ends = [span.start, span.end - 1].map(|index| Inside::Centre(line.cell(index)));
            if line.axis == 0 {
                self.spans.push((line.line, span));
            }
            ends
        };
        entry.iter().for_each(|event| self.insides[event.crossing as usize] = insides[0]);
        exit.iter().for_each(|event| self.insides[event.crossing as usize] = insides[1]);
    }
}

#[derive(Clone, Copy, Default)]
struct Event {
    at: i32,
    crossing: u32,
    ring: u32,
}

/// Which rings and polygons hold a point that moves along a line.
struct Coverage {
    in_ring: Vec<bool>,
    /// For each polygon, how many of its rings shut the point out.
    against: Vec<i32>,
    kept_polygons: usize,
    /// How many kept polygons hold the point, and how many removed ones.
    holders: [i32; 2],
}

impl Coverage {
    fn new(rings: usize, kept: usize, removed: usize) -> Self {
        Self {
            in_ring: vec![false; rings],
            against: vec![1; kept + removed],
            kept_polygons: kept,
            holders: [0; 2],
        }
    }

    #[inline]
    fn cross(&mut self, ring: usize, rings: &[TracedRing]) {
        let TracedRing { polygon, is_hole, .. } = rings[ring];
        self.in_ring[ring] ^= true;
        let before = self.against[polygon];
        let after = before + if self.in_ring[ring] == is_hole { 1 } else { -1 };
        self.against[polygon] = after;
        self.holders[usize::from(polygon >= self.kept_polygons)] +=
            i32::from(after == 0) - i32::from(before == 0);
    }

    #[inline]
    fn is_inside(&self) -> bool {
        self.holders[0] > 0 && self.holders[1] == 0
    }
}
