//! Cuts a floor with a long outline into parts, so that a drag casts only a small slab again.
//!
//! The plane is halved, and halved again, until each cell has few points. The cuts belong to the
//! level and not to the floor, so they stay where they are while its walls move.

use std::{iter::successors, sync::Arc};

use super::area::anchor;
use crate::geometry::{
    Point, Polygon, Rect, Ring, boolean,
    segment::{order, part_way},
    sides, signed_area,
};

/// A floor or a part with more points than this is halved.
const MOST_POINTS: usize = 320;
/// A cell that is no wider than this many millimetres is not.
const NARROWEST: i32 = 16_000;

/// What one slab covers.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SlabPart {
    /// [`Rect::EVERYWHERE`] for a floor that is whole.
    pub cell: Rect,
    pub polygons: Vec<Polygon>,
    pub bounds: Rect,
    /// A point well inside.
    pub(super) anchor: Point,
    /// The rings that `polygons` were cleaned from.
    clipped: Vec<Ring>,
}

impl SlabPart {
    pub(super) fn whole(polygon: &Polygon, bounds: Rect, anchor: Point) -> Self {
        let polygons = vec![polygon.clone()];
        Self { cell: Rect::EVERYWHERE, polygons, bounds, anchor, clipped: Vec::new() }
    }

    /// The parts of `polygon`, unless it is to stay whole. Those that are `known` are used again.
    pub(super) fn split(polygon: &Polygon, known: &[&Arc<Self>]) -> Option<Vec<Arc<Self>>> {
        let count = |rings: &[Ring]| rings.iter().map(Vec::len).sum::<usize>();
        if count(polygon) <= MOST_POINTS {
            return None;
        }
        let mut parts = Vec::new();
        let mut pending = vec![(Rect::EVERYWHERE, polygon.clone())];
        while let Some((cell, rings)) = pending.pop() {
            let is_crowded = |cell: Rect| {
                count(&rings) > MOST_POINTS && (cell.max - cell.min).min_element() > NARROWEST
            };
            // Most halvings of the plane leave all of a floor on one side, which its bounds show.
            let bounds = Rect::around(rings.iter().flatten().copied());
            let holding = |&cell: &Rect| halves(cell).into_iter().find(|half| holds(*half, bounds));
            let cell = successors(Some(cell), |cell| holding(cell).filter(|_| is_crowded(*cell)))
                .last()
                .unwrap_or(cell);
            if is_crowded(cell) {
                pending.extend(halves(cell).into_iter().zip(halved(cell, rings)));
            } else {
                let same = known.iter().find(|part| part.cell == cell && part.clipped == rings);
                parts.extend(same.map(|&part| part.clone()).or_else(|| Self::of(cell, rings)));
            }
        }
        (parts.len() > 1).then_some(parts)
    }

    fn of(cell: Rect, clipped: Vec<Ring>) -> Option<Arc<Self>> {
        let polygons = boolean::union(std::slice::from_ref(&clipped));
        let largest = polygons.iter().max_by_key(|polygon| signed_area(&polygon[0]) as i64)?;
        let bounds = Rect::around(polygons.iter().flat_map(|polygon| &polygon[0]).copied());
        Some(Arc::new(Self { cell, bounds, anchor: anchor(largest), polygons, clipped }))
    }

    /// What another floor has in its cell, for boolean operations. A wall that both floors have is
    /// cut at the very same points, so that no sliver is left between them.
    pub fn share_of(&self, polygon: &Polygon) -> Polygon {
        let (mut cell, mut rings) = (Rect::EVERYWHERE, polygon.clone());
        while cell != self.cell {
            let half = usize::from(halves(cell)[1].covers(self.cell));
            rings = std::mem::take(&mut halved(cell, rings)[half]);
            cell = halves(cell)[half];
        }
        rings
    }
}

/// The axis along which `cell` is halved, and where its second half starts.
fn middle(cell: Rect) -> (usize, i32) {
    let size = cell.max - cell.min + 1;
    let axis = usize::from(size.y > size.x);
    (axis, cell.min[axis] + size[axis] / 2)
}

fn halves(cell: Rect) -> [Rect; 2] {
    let ((axis, middle), mut halves) = (middle(cell), [cell; 2]);
    (halves[0].max[axis], halves[1].min[axis]) = (middle - 1, middle);
    halves
}

/// Whether `bounds` lie between the cuts round `cell`. Those on its far sides are just outside it.
fn holds(cell: Rect, bounds: Rect) -> bool {
    Rect { max: cell.max + 1, ..cell }.covers(bounds)
}

/// What `rings` have in each half of `cell`. A ring that comes back into a half runs along the cut.
fn halved(cell: Rect, rings: Vec<Ring>) -> [Vec<Ring>; 2] {
    let ((axis, middle), mut halves) = (middle(cell), [Vec::new(), Vec::new()]);
    let beyond = |point: Point| i64::from(point[axis] - middle);
    for ring in rings {
        let bounds = Rect::around(ring.iter().copied());
        if bounds.max[axis] <= middle || bounds.min[axis] >= middle {
            halves[usize::from(bounds.max[axis] > middle)].push(ring);
            continue;
        }
        let mut clipped: [Ring; 2] = Default::default();
        for (a, b) in sides(&ring) {
            clipped[0].extend((beyond(a) <= 0).then_some(a));
            clipped[1].extend((beyond(a) >= 0).then_some(a));
            if beyond(a) * beyond(b) < 0 {
                let [from, to] = if order(a) < order(b) { [a, b] } else { [b, a] };
                let crossing = part_way([from, to], beyond(from), beyond(from) - beyond(to));
                clipped.iter_mut().for_each(|ring| ring.push(crossing.as_ivec2()));
            }
        }
        halves.iter_mut().zip(clipped).for_each(|(half, ring)| half.push(ring));
    }
    halves
}
