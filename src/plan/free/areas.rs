//! Links walls into the floors that they enclose. Only a floor with a changed wall is linked again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Wall,
    faces::Faces,
    network::{Edge, Half, Network},
};
use crate::{
    base::Result,
    geometry::{Polygon, Rect, Ring, segment::order, signed_area, turn},
    memo::Shelves,
    plan::{Area, SlabPart, area::Border, edit::Edit, space::PartKey},
};

/// The floors that one room has at one height, and how their borders change.
#[derive(Default)]
struct Relink {
    areas: Vec<Arc<Area>>,
    gone: Vec<Border>,
    added: Vec<Border>,
}

/// The floors that go as some walls go and others are added, and those that take their place.
pub(super) fn relinked(
    areas: &Shelves<Arc<Area>>,
    storey: i32,
    [gone, added]: [&[Wall]; 2],
    edit: &Edit,
) -> Result<[Vec<Arc<Area>>; 2]> {
    let (mut relinks, mut changed) = (FxHashMap::<PartKey, Relink>::default(), Rect::EMPTY);
    for (walls, are_added) in [(gone, false), (added, true)] {
        // A floor runs on under the walls inside its room.
        for Wall { run, curves, .. } in walls.iter().filter(|wall| wall.parts_floors()) {
            changed = changed.union(run.bounds());
            for side in (0..2).filter(|&side| run.sides[side].has_floor()) {
                let relink = relinks.entry(run.sides[side].part()).or_default();
                let border = Border { ends: run.ends(), side, curve: curves[side] };
                if are_added { relink.added.push(border) } else { relink.gone.push(border) }
            }
        }
    }
    let mut old = Vec::new();
    for area in areas.near(storey, changed) {
        if let Some(relink) = relinks.get_mut(&area.space.part()) {
            relink.areas.push(area.clone());
            old.push(area.clone());
        }
    }
    let new = edit.map(relinks.into_values().collect(), |relink| Ok(relink.floors(edit)))?;
    Ok([old, new.concat()])
}

impl Relink {
    fn floors(mut self, edit: &Edit) -> Vec<Arc<Area>> {
        let place = |border: &Border| border.ends.map(order);
        let mut gone: Vec<[i64; 2]> = self.gone.iter().map(place).collect();
        gone.sort_unstable();
        let kept = self.areas.iter().flat_map(|area| &area.borders);
        let mut borders: Vec<Border> =
            kept.filter(|border| gone.binary_search(&place(border)).is_err()).copied().collect();
        borders.append(&mut self.added);
        borders.sort_by_key(place);

        let network = Network::new(borders.iter().map(|border| Edge::bare(border.ends)).collect());
        let faces = Faces::new(&network);
        let inside = |edge: usize| faces.left(Half(2 * edge + borders[edge].side));
        let mut own = vec![Vec::new(); faces.len()];
        borders.iter().enumerate().for_each(|(edge, &border)| own[inside(edge)].push(border));
        let split = self.areas.iter().filter(|area| area.is_split());
        let known: Vec<&Arc<SlabPart>> = split.flat_map(|area| &area.parts).collect();
        let area = |(face, borders): (usize, Vec<Border>)| {
            let newest = borders.iter().map(|border| border.curve).max()?;
            let polygon = Some(polygon(&network, &faces, face)).filter(|it| !it.is_empty())?;
            let space = edit.shapes.get(newest)?.space;
            Some(Arc::new(Area::new(polygon, borders, space, &known, edit.settings)))
        };
        own.into_iter().enumerate().skip(1).filter_map(area).collect()
    }
}

/// Simple rings without points in line, each from its least point, the outer one first.
fn polygon(network: &Network, faces: &Faces, face: usize) -> Polygon {
    let mut rings = Vec::new();
    for cycle in faces.cycles(face) {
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
    let mut rings: Polygon = rings.iter().map(corners).filter(|ring| ring.len() > 2).collect();
    if rings.len() > 1 {
        rings.sort_by_cached_key(|ring| (signed_area(ring) < 0.0, order(ring[0]), order(ring[1])));
    }
    rings
}

fn corners(ring: &Ring) -> Ring {
    let least = (0..ring.len()).min_by_key(|&at| order(ring[at])).unwrap_or(0);
    let before = ring[least.checked_sub(1).unwrap_or(ring.len() - 1)];
    let closed = [&[before], &ring[least..], &ring[..=least]].concat();
    closed
        .array_windows()
        .filter(|&&[a, b, c]| turn(a, b, c) != 0)
        .map(|points| points[1])
        .collect()
}
