//! The level's instances, found by their place, and the shadows that they cast.

use std::{
    collections::{BTreeMap, hash_map::Entry},
    sync::{Arc, OnceLock},
};

use glam::{DAffine2, DMat3, DVec2};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{
    area::{self, Region},
    flight::Flight,
    shadow::{self, Fill},
    storey::Storey,
};
use crate::{
    base::{Job, Result, limits},
    geometry::{Index, Indexed, Point, Polygon, Rect, snap, to_cm, to_mm},
    kit::Piece,
    level::Snapshot,
    model::{Footing, Instance, PieceKey, Role},
};

/// An instance that has a body.
pub(super) struct Solid<'level> {
    instance: Instance,
    piece: &'level Piece,
    heights: [f64; 2],
}

/// The solids of one storey, and the heights that they span.
struct Slice<'level> {
    solids: Indexed<Solid<'level>>,
    heights: [f64; 2],
}

/// How each role casts its shadow, if it casts one.
type Fills<'a> = &'a dyn Fn(Role) -> Option<Fill>;

/// A piece, two heights of its mesh in millimetres, and the fill.
type ShadowKey = (PieceKey, [i32; 2], Fill);

pub(super) struct Solids<'level> {
    pub snapshot: &'level Snapshot,
    layers: BTreeMap<i32, Slice<'level>>,
    flights: Indexed<Flight>,
    shadows: Mutex<FxHashMap<ShadowKey, Arc<OnceLock<Region>>>>,
}

/// Where to cast shadows: a rectangle of the plan as it is seen through `view`.
#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub view: DAffine2,
    pub rect: Rect,
}

impl From<Rect> for Screen {
    fn from(rect: Rect) -> Self {
        Self { view: DAffine2::IDENTITY, rect }
    }
}

/// As [`snap`], but a piece that is nudged out of all bounds cannot overflow the arithmetic.
pub(super) fn snap_within_limits(cm: DVec2) -> Point {
    let limit = DVec2::splat(2.0 * limits::EXTENT);
    snap(cm.clamp(-limit, limit))
}

fn overlap(first: [f64; 2], second: [f64; 2]) -> bool {
    // Shadows are cast between whole millimetres.
    first[0] <= second[1] + 0.1 && second[0] <= first[1] + 0.1
}

impl<'level> Solids<'level> {
    pub fn new(snapshot: &'level Snapshot, storeys: &[Storey], job: &Job) -> Result<Self> {
        let (mut found, mut flights) =
            (BTreeMap::<i32, (Vec<Solid>, Vec<Rect>)>::new(), Vec::new());
        snapshot.instances().for_each(|instance| {
            let has_body = instance.role.row().footing != Footing::Ignored;
            let Some(piece) = snapshot.piece(instance.piece).filter(|_| has_body) else { return };
            let place = instance.transform();
            let middle = place.transform_point3(piece.bounds.min.midpoint(piece.bounds.max));
            let reach = DMat3::abs(&place.matrix3) * piece.bounds.size() / 2.0;
            let (min, max) = (middle - reach, middle + reach);
            let (solids, rects) = found.entry(instance.id.storey()).or_default();
            solids.push(Solid { instance, piece, heights: [min.z, max.z] });
            rects.push(Rect::spanning(
                snap_within_limits(min.truncate()),
                snap_within_limits(max.truncate()),
            ));
            if instance.role == Role::Stairs {
                flights.extend(Flight::of_piece(instance, piece, snapshot));
            }
        });
        let mut layers = BTreeMap::new();
        for (storey, (items, rects)) in found {
            job.check()?;
            let heights =
                items.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| {
                    [low.min(it.heights[0]), high.max(it.heights[1])]
                });
            let solids = Indexed { items, index: Index::new(rects.into_iter()) };
            layers.insert(storey, Slice { solids, heights });
        }
        let flights =
            Indexed::new(Flight::assemble(flights, storeys), |it| area::bounds(&it.well()));
        Ok(Self { snapshot, layers, flights, shadows: Mutex::default() })
    }

    pub fn flights(&self) -> &[Flight] {
        &self.flights.items
    }

    /// The flights of any storey whose wells may touch `rect`.
    pub fn flights_near(&self, rect: Rect) -> impl Iterator<Item = &Flight> {
        self.flights.touching(rect).map(|(_, flight)| flight)
    }

    /// The pieces that the cook has made for `flight` alone, such as its half steps.
    pub fn laid_on(&self, flight: &Flight) -> impl Iterator<Item = &Instance> {
        let near = self.near(area::bounds(&flight.well()), [flight.foot.z, flight.head.z]);
        let own = near.into_iter().filter(|Solid { instance, piece, .. }| {
            instance.role == Role::Stairs
                && piece.span == 0.0
                && instance.position.distance(flight.foot) < 1.0
        });
        own.map(|solid| &solid.instance)
    }

    /// Whether `storey` has at least `count` instances in `rect`.
    pub fn has_at_least(&self, count: usize, storey: i32, rect: Rect) -> bool {
        let mut found = 0;
        if let Some(layer) = self.layers.get(&storey) {
            layer.solids.index.visit_while(rect, &mut |_| {
                found += 1;
                found < count
            });
        }
        found == count
    }

    /// The solids that may have a part in `rect` between two `heights`.
    pub fn near(&self, rect: Rect, heights: [f64; 2]) -> Vec<&Solid<'level>> {
        let mut near = Vec::new();
        for Slice { solids, .. } in self.layers.values().filter(|it| overlap(it.heights, heights)) {
            solids.index.visit(rect.grown(2 * shadow::FRINGE), |number| {
                near.extend(Some(&solids.items[number]).filter(|it| overlap(it.heights, heights)));
            });
        }
        near
    }

    /// The shadows of `solids` between two `heights`, as they fall on `screen`.
    pub fn shadows(
        &self,
        solids: &[&Solid],
        heights: [f64; 2],
        screen: Screen,
        fills: Fills,
    ) -> Region {
        let mut cast = Region::new();
        self.visit_shadows(solids, heights, fills, &mut |shadow, place| {
            let seen =
                |polygon: &Polygon| area::clipped(moved(polygon, screen.view * place), screen.rect);
            cast.extend(shadow.iter().map(seen).filter(|polygon| !polygon.is_empty()));
        });
        area::with_rectangles_joined(cast)
    }

    /// Gives `each` the shadow of each of `solids` between two `heights`, and its place in the plan.
    pub fn visit_shadows(
        &self,
        solids: &[&Solid],
        heights: [f64; 2],
        fills: Fills,
        each: &mut dyn FnMut(&[Polygon], DAffine2),
    ) {
        let mut wanted = Vec::with_capacity(solids.len());
        for &solid in solids.iter().filter(|it| overlap(it.heights, heights)) {
            let Some(fill) = fills(solid.instance.role) else { continue };
            let place = solid.instance.transform();
            if place.x_axis.z.abs() + place.y_axis.z.abs() > 1e-5 {
                let shadow = shadow::of_tilted(solid.piece, self.snapshot, place, heights, fill);
                each(&shadow, DAffine2::IDENTITY);
                continue;
            }
            // The piece is upright or upside down, so all its instances share their shadows.
            let [a, b] = heights.map(|z| (z - place.translation.z) / place.z_axis.z);
            let low = a.min(b).max(solid.piece.bounds.min.z - 1.0);
            let band = [low, a.max(b).min(solid.piece.bounds.max.z + 1.0)].map(to_mm);
            let cast = move || {
                shadow::plan_of(solid.piece, self.snapshot, to_cm(band.into()).into(), fill)
            };
            let (cell, is_new) = self.shadow_cell((solid.instance.piece, band, fill));
            // While another thread casts one, this one goes on to the next instead of waiting.
            if is_new {
                cell.get_or_init(cast);
            }
            let (x, y) = (place.x_axis.truncate(), place.y_axis.truncate());
            wanted.push((cell, cast, DAffine2::from_cols(x, y, place.translation.truncate())));
        }
        wanted.into_iter().for_each(|(cell, cast, place)| each(cell.get_or_init(cast), place));
    }

    /// Where a shadow is kept, and whether nobody has asked for it before.
    fn shadow_cell(&self, key: ShadowKey) -> (Arc<OnceLock<Region>>, bool) {
        match self.shadows.lock().entry(key) {
            Entry::Occupied(known) => (known.get().clone(), false),
            Entry::Vacant(new) => (new.insert(Arc::default()).clone(), true),
        }
    }
}

/// `polygon` moved `by` a transform in centimetres, with its rings still turning as they did.
pub(super) fn moved(polygon: &[Vec<Point>], by: DAffine2) -> Vec<Vec<Point>> {
    let ring = |ring: &Vec<Point>| {
        let points =
            ring.iter().map(|&point| snap_within_limits(by.transform_point2(to_cm(point))));
        if by.matrix2.determinant() < 0.0 { points.rev().collect() } else { points.collect() }
    };
    polygon.iter().map(ring).collect()
}
