//! The floors that a finished network encloses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    faces::Faces,
    network::{Half, Network},
    owners::Owners,
};
use crate::{
    base::{Subject, Warning},
    geometry::{
        Index, MM_PER_CM, Point, Polygon, Rect, Ring, boolean, encloses,
        segment::{distance, order},
        sides, signed_area, to_cm, turn,
    },
    plan::{Area, shape::Shape},
    settings::PlanSettings,
};

pub(super) fn floors(network: &Network, owners: &Owners) -> Vec<Area> {
    // A floor runs on under the walls inside its room.
    let outlines: Vec<_> =
        network.edges.iter().copied().filter(|edge| edge.parts_floors(owners)).collect();
    let outlines = (outlines.len() < network.edges.len()).then(|| Network::new(outlines));
    let network = outlines.as_ref().unwrap_or(network);
    let faces = Faces::new(network);
    let area = |face: usize| {
        let shapes = faces.border(face).filter_map(|half| owners.shape(network.left(half).owner));
        let mut shapes: Vec<&Shape> = shapes.collect();
        shapes.dedup_by_key(|shape| shape.id);
        shapes.sort_by_key(|shape| shape.id);
        shapes.dedup_by_key(|shape| shape.id);
        let space = shapes.last()?.space;
        let polygon = polygon(network, &faces.cycles[face]);
        let curves = shapes.iter().map(|shape| shape.id).collect();
        let bounds = Rect::around(polygon[0].iter().copied());
        Some(Area { curves, space, bounds, anchor: anchor(&polygon), polygon })
    };
    let mut areas: Vec<Area> = (0..faces.len()).filter_map(area).collect();
    add_inner_curves(&mut areas, owners);
    areas
}

/// A warning for each room or corridor that is left with no floor.
pub(super) fn lost_rooms(
    areas: &[Area],
    shapes: &[&Shape],
    settings: &PlanSettings,
) -> Vec<Warning> {
    let kept: FxHashSet<i64> = areas.iter().flat_map(|area| &area.curves).copied().collect();
    let weld = f64::from(settings.weld_distance_mm) / MM_PER_CM;
    let warning = |shape: &&Shape| {
        let message = format!(
            "curve {} has no floor: all of it that other rooms and cutouts leave is narrower than \
             weld_distance ({weld} cm). Widen it or move it.",
            shape.id
        );
        let warning = Warning::new("room_too_small", message).about(Subject::Curve(shape.id));
        if shape.bounds.is_empty() {
            warning
        } else {
            warning.at(to_cm(shape.bounds.centre()).extend(0.0))
        }
    };
    // A corridor that leads from one room straight into another has done its job.
    let joins_rooms = |shape: &Shape| {
        let &[first, last] = &shape.caps[..] else { return false };
        let [first, last] = [first, last].map(|[a, b]| {
            let (end, reach) = (a + (b - a) / 2, settings.weld_distance_mm);
            let is_beside =
                |ring: &Ring| sides(ring).any(|side| distance(end, side.into()) <= reach.into());
            let near = areas.iter().filter(|area| area.bounds.grown(reach).contains(end));
            let mut near = near
                .filter(|area| encloses(&area.polygon, end) || area.polygon.iter().any(is_beside));
            near.next().map(|area| area.space.room)
        });
        first.is_some() && last.is_some() && first != last
    };
    shapes
        .iter()
        .filter(|shape| shape.has_floor() && !kept.contains(&shape.id) && !joins_rooms(shape))
        .map(warning)
        .collect()
}

/// Credits the curves that lie wholly inside others of their room, and so have no wall.
fn add_inner_curves(areas: &mut [Area], owners: &Owners) {
    let walled: FxHashSet<i64> = areas.iter().flat_map(|area| &area.curves).copied().collect();
    let mut index = None;
    for (_, shape) in
        owners.iter().filter(|(_, shape)| shape.has_floor() && !walled.contains(&shape.id))
    {
        let bounds = areas.iter().map(|area| area.bounds);
        let index = index.get_or_insert_with(|| Index::new(bounds));
        let parts = shape.polygons.iter().flat_map(|rings| boolean::clean(rings));
        for point in parts.map(|part| anchor(&part)) {
            index.visit(Rect::at(point), |at| {
                let Area { curves, space, polygon, .. } = &mut areas[at];
                if let Err(place) = curves.binary_search(&shape.id)
                    && space.room == shape.space.room
                    && encloses(polygon, point)
                {
                    curves.insert(place, shape.id);
                }
            });
        }
    }
}

/// Simple rings without points in line, each from its least point, the outer one first.
fn polygon(network: &Network, cycles: &[Vec<Half>]) -> Polygon {
    let mut rings = Vec::new();
    for cycle in cycles {
        // Where a hole touches the outline or another hole, the cycle comes by a junction twice.
        let mut path: Ring = Vec::with_capacity(cycle.len());
        let mut places = FxHashMap::default();
        for &half in cycle {
            let [point, _] = network.segment(half);
            if network.degree(half) > 3 {
                let place = *places.entry(point).or_insert(path.len());
                if place < path.len() {
                    rings.push(path.split_off(place));
                }
            }
            path.push(point);
        }
        rings.push(path);
    }
    let mut rings: Polygon = rings.iter().map(|ring| corners(ring)).collect();
    if rings.len() > 1 {
        rings.sort_by_cached_key(|ring| (signed_area(ring) < 0.0, order(ring[0]), order(ring[1])));
    }
    rings
}

fn corners(ring: &[Point]) -> Ring {
    let least = (0..ring.len()).min_by_key(|&at| order(ring[at])).unwrap_or(0);
    let point = |at: usize| ring[(least + at) % ring.len()];
    let is_corner = |&at: &usize| turn(point(at + ring.len() - 1), point(at), point(at + 1)) != 0;
    (0..ring.len()).filter(is_corner).map(point).collect()
}

/// Of the middles of the widest spans at three heights, the one furthest from any wall.
fn anchor(polygon: &[Ring]) -> Point {
    let walls = || polygon.iter().flat_map(|ring| sides(ring));
    let bounds = Rect::around(polygon[0].iter().copied());
    let middle = |y: i32| {
        let crossing = walls().filter(|(a, b)| (a.y <= y) != (b.y <= y)).map(|(a, b)| {
            a.x + (i64::from(b.x - a.x) * i64::from(y - a.y) / i64::from(b.y - a.y)) as i32
        });
        let mut xs: Vec<i32> = crossing.collect();
        xs.sort_unstable();
        let span = xs.chunks_exact(2).max_by_key(|span| span[1] - span[0])?;
        Some(Point::new(span[0] + (span[1] - span[0]) / 2, y))
    };
    let clearance = |&point: &Point| {
        walls().fold(i32::MAX, |nearest, (a, b)| {
            let may_be_nearer = Rect::spanning(a, b).grown(nearest).contains(point);
            if may_be_nearer { nearest.min(distance(point, [a, b]) as i32) } else { nearest }
        })
    };
    let height = bounds.max.y - bounds.min.y;
    let middles =
        [1, 3, 2].into_iter().filter_map(|quarters| middle(bounds.min.y + height * quarters / 4));
    middles.max_by_key(clearance).unwrap_or(polygon[0][0])
}
