//! Cuts edges where they cross or touch, by snap rounding.
//!
//! Each edge is led through every end and every rounded crossing whose millimetre square it
//! passes. That moves it by less than a millimetre, and provably makes no new crossing.

use super::{
    Context,
    network::{Edge, index_of},
    traces::Trace,
};
use crate::{
    base::{Error, Job, Result, limits},
    geometry::{
        Point, Rect,
        segment::{Segment, bounds, crosses, direction, meeting, order, point_at},
        turn,
    },
};

/// A part of an edge.
pub(super) struct Cut {
    pub edge: Edge,
    /// The number of the edge that it was cut from.
    pub source: usize,
}

impl Cut {
    /// Those of one segment keep their order. It is quick for a few lists that are each in order.
    pub fn sort(cuts: &mut [Self]) {
        cuts.sort_by_key(|cut| cut.edge.order());
    }
}

/// The parts of `edges`, in order. Any two of them are the same segment or meet only at their ends.
/// The first `settled` of them must not cross each other.
pub(super) fn cut(edges: &[Edge], settled: usize, context: &Context) -> Result<Vec<Cut>> {
    let (index, job) = (index_of(edges), context.job);
    let mut points = Vec::with_capacity(2 * edges.len());
    for (number, &Edge { ends, .. }) in edges.iter().enumerate().skip(settled) {
        let window = bounds(ends);
        index.visit(window, |other| {
            if other < number && crosses(ends, edges[other].ends) {
                points.extend(meeting(edges[other].ends, ends, window).map(order));
            }
        });
        check(points.len(), ends[0], job)?;
    }
    points.extend(edges.iter().flat_map(|edge| edge.ends.map(order)));
    points.dedup();
    points.sort_unstable();
    points.dedup();
    let mut stops: Vec<(usize, Point)> = Vec::new();
    for point in points.into_iter().map(point_at) {
        let before = stops.len();
        index.visit(Rect::at(point), |number| {
            if passes(edges[number].ends, point) {
                stops.push((number, point));
            }
        });
        if stops.len() > before {
            context.note(Trace::point(point));
            check(stops.len() / 4, point, job)?;
        }
    }
    stops.sort_unstable_by_key(|&(number, point)| {
        (number, direction(edges[number].ends).dot(point.into()))
    });

    let mut cuts = Vec::with_capacity(edges.len() + stops.len());
    let mut stops = stops.into_iter().peekable();
    for (source, edge) in edges.iter().enumerate() {
        let mut from = edge.ends[0];
        while let Some((_, to)) = stops.next_if(|&(number, _)| number == source) {
            cuts.push(Cut { edge: edge.moved(from, to), source });
            from = to;
        }
        if from != edge.ends[1] {
            cuts.push(Cut { edge: edge.moved(from, edge.ends[1]), source });
        }
    }
    Cut::sort(&mut cuts);
    Ok(cuts)
}

fn check(crossings: usize, near: Point, job: &Job) -> Result<()> {
    if crossings > limits::CROSSINGS {
        let near = crate::geometry::to_cm(near);
        return Err(Error::limit(format!(
            "the curves around {:.0}, {:.0} cross each other over {} times. Untangle or remove some.",
            near.x,
            near.y,
            limits::CROSSINGS
        )));
    }
    job.check()
}

/// Whether some point of the segment rounds to `point`, which is within its bounds, and is not
/// one of its ends.
#[inline]
fn passes(segment: Segment, point: Point) -> bool {
    let (way, offset) = (direction(segment), 2 * turn(segment[0], segment[1], point));
    // Halves round up, so of the square's corners only the least belongs to it.
    let is_on_line = (offset.abs() < way.abs().element_sum()) | (offset == way.x - way.y);
    is_on_line & (order(segment[0]) != order(point)) & (order(segment[1]) != order(point))
}
