//! Where two islands on one floor come nearest to each other, which is where the way is shut.

use super::rows::{Rows, Span};
use crate::geometry::Point;

/// Islands that are further apart than this many millimetres have no strait.
const WIDEST: f64 = 4000.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Strait {
    /// The lesser comes first.
    pub islands: [u32; 2],
    /// Squared, in millimetres.
    pub gap: i64,
    pub at: Point,
    /// A curve whose floor it is on.
    pub curve: i64,
}

/// Adds those of one floor, whose ordered `spans` each come with their island.
pub(super) fn add(spans: &[(Span, u32)], curve: i64, rows: &Rows, straits: &mut Vec<Strait>) {
    let (first, most_rows) = (straits.len(), (WIDEST / rows.pitch) as i32 + 1);
    for (number, (span, island)) in spans.iter().enumerate() {
        let near =
            spans[number + 1..].iter().take_while(|(other, _)| other.row <= span.row + most_rows);
        for (other, beyond) in near.filter(|(_, beyond)| beyond != island) {
            let (start, end) = (span.start.max(other.start), span.end.min(other.end));
            let [from, to] = [span, other].map(|span| rows.middle(&Span { start, end, ..*span }));
            let gap = i64::from((start - end).max(0)).pow(2) + i64::from(to.y - from.y).pow(2);
            let islands = [*island.min(beyond), *island.max(beyond)];
            let strait = Strait { islands, gap, at: from + (to - from) / 2, curve };
            match straits[first..].iter_mut().find(|known| known.islands == islands) {
                Some(known) if gap < known.gap => *known = strait,
                None if (gap as f64) < WIDEST * WIDEST => straits.push(strait),
                _ => {}
            }
        }
    }
}
