//! Where two islands come nearest to each other, which is where the way is shut.

use super::rows::{Rows, Span};
use crate::{
    geometry::{Point, Rect},
    place::site::Site,
    plan::{RoomKey, Run},
};

/// Islands that are further apart than this many millimetres have no strait.
const WIDEST: f64 = 4000.0;
/// An island within this many of the middle of a wall lies beside it.
const BESIDE: i32 = 1800;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Strait {
    /// The lesser comes first.
    pub islands: [u32; 2],
    /// Squared, in millimetres. There is none where the wall at a corridor's mouth parts them.
    pub gap: Option<i64>,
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
            let strait = Strait { islands, gap: Some(gap), at: from + (to - from) / 2, curve };
            match straits[first..].iter_mut().find(|known| known.islands == islands) {
                Some(known) if strait.gap < known.gap => *known = strait,
                None if (gap as f64) < WIDEST * WIDEST => straits.push(strait),
                _ => {}
            }
        }
    }
}

/// Adds one across each wall between a corridor and a room that has no door in it. `standing` are
/// all the ordered spans, and `floors` the curves of their owners.
pub(super) fn add_mouths(
    site: &Site,
    (standing, islands): (&[Span], &[u32]),
    floors: &[&[i64]],
    rows: &Rows,
    straits: &mut Vec<Strait>,
) {
    let is_shut_mouth = |run: &&Run| {
        run.is_shared()
            && run.sides.iter().any(|side| side.room == RoomKey::CORRIDOR)
            && site.doorways_in(run).is_empty()
    };
    for run in site.plan.own_runs().iter().filter(is_shut_mouth) {
        let at = run.bounds().centre();
        let [first, last] = [-BESIDE, BESIDE]
            .map(|aside| standing.partition_point(|span| rows.middle(span).y < at.y + aside));
        let is_near = |span: &Span| span.start < at.x + BESIDE && span.end > at.x - BESIDE;
        let near = standing[first..last].iter().zip(&islands[first..last]);
        let mut near: Vec<(u32, u32)> =
            near.filter(|(span, _)| is_near(span)).map(|(span, &it)| (it, span.owner)).collect();
        near.sort_unstable();
        near.dedup();
        for &(island, owner) in &near {
            let curve = floors[owner as usize][0];
            let shape = site.plan.shape(curve, Rect::at(at));
            if shape.is_some_and(|shape| shape.space.room == RoomKey::CORRIDOR) {
                straits.extend(near.iter().filter(|other| other.0 != island).map(|other| Strait {
                    islands: [island.min(other.0), island.max(other.0)],
                    gap: None,
                    at,
                    curve,
                }));
            }
        }
    }
}
