//! Whether the agent can climb a flight.
//!
//! Each tread is a strip of level floor at its own height. Laid side by side with the landings,
//! the strips make one sheet, which is judged as a storey is.

use std::{slice, sync::Arc};

use glam::{DVec2, DVec3};

use super::{
    Agent,
    area::{self, Region},
    flight::{Flight, Landing},
    proxy,
    solids::{Screen, Solids, moved},
    storey::Storey,
};
use crate::geometry::{Polygon, boolean};

/// The least distance between two soundings along a flight, and how many there may be.
const SOUNDING_PITCH: f64 = 4.0;
const SOUNDINGS: f64 = 2000.0;

/// A ramp is cut into strips that differ by this in height.
const LEVEL_WITHIN: f64 = 8.0;

/// The cosine of the steepest slope that can be walked: a little over 45°.
const STEEPEST: f64 = 0.7;

/// A tread may stand at least this far above the line from a flight's foot to its head.
const PROUD: f64 = 40.0;

/// Level floor from `from` along the flight to where the next strip starts.
#[derive(Clone, Copy)]
struct FloorStrip {
    from: f64,
    height: f64,
}

/// What the agent finds on a flight.
pub(super) struct Climb<'level> {
    pub flight: &'level Flight,
    /// The tallest rise, if it is more than the agent's step.
    pub too_tall: Option<f64>,
    /// The floors at its foot and its head, then any that it passes on the way.
    pub landings: Vec<Landing>,
    /// For each connected area, its part that is within a step of each of the `landings`.
    pub ways: Vec<Vec<Region>>,
}

/// The treads under the centre line of `flight`. They may start up to `lead` before its foot.
fn treads(flight: &Flight, solids: &Solids, lead: f64) -> Vec<FloorStrip> {
    let snapshot = solids.snapshot;
    let (view, kit, mut level) =
        (flight.frame.inverse(), snapshot.kit().map(Arc::as_ref), Vec::new());
    for instance in flight.instances.iter().chain(solids.laid_on(flight)) {
        let Some(piece) = snapshot.piece(instance.piece) else { continue };
        let place = instance.transform();
        let seen = |corner: DVec3| {
            let at = place.transform_point3(corner);
            view.transform_point2(at.truncate()).extend(at.z)
        };
        for [a, b, c] in proxy::triangles(piece, kit) {
            let [a, b, c] = [seen(a), seen(b), seen(c)];
            let is_on_line = a.y.min(b.y).min(c.y) <= 0.0 && a.y.max(b.y).max(c.y) >= 0.0;
            if is_on_line && (b - a).cross(c - a).normalize_or_zero().z.abs() >= STEEPEST {
                level.push([a, b, c]);
            }
        }
    }
    let (run, rise) = (flight.run(), flight.head.z - flight.foot.z);
    let count = (run / SOUNDING_PITCH).clamp(1.0, SOUNDINGS).ceil();
    let mut strips: Vec<FloorStrip> = Vec::new();
    for index in (-(lead / run * count).min(SOUNDINGS) as i32..count as i32).map(f64::from) {
        let (from, share) = (run * index / count, (index + 0.5) / count);
        // Anything much above the slope is an arch or a roof.
        let roof = flight.foot.z + share * rise + PROUD.max(rise / 3.0);
        let heights = level.iter().filter_map(|face| height_at(face, DVec2::X * share * run));
        let Some(height) = heights.filter(|&z| z < roof).reduce(f64::max) else { continue };
        if strips.last().is_none_or(|last| (height - last.height).abs() > LEVEL_WITHIN) {
            strips.push(FloorStrip { from, height });
        }
    }
    strips
}

impl<'level> Climb<'level> {
    pub fn new(flight: &'level Flight, storeys: &[Storey], solids: &Solids, agent: Agent) -> Self {
        let ([low, high], margin) = (flight.landings.map(|it| it.height), 4.0 * agent.radius);
        // Steps up to a door end at the face of its wall, which may be far from the floor behind.
        let [foot, head] = flight.landings;
        let beyond = if foot.storey == head.storey { 1.5 * margin } else { margin };
        let (start, end) = (-margin, flight.run() + beyond);
        let mut strips = vec![FloorStrip { from: start, height: low }];
        strips.extend(treads(flight, solids, margin / 2.0));
        strips.extend([flight.run(), end].map(|from| FloorStrip { from, height: high }));

        let around = area::bounds(&flight.in_plan(flight.stretch(start, end, margin)));
        let mut landings = flight.landings.to_vec();
        for storey in storeys.iter().filter(|storey| storey.reaches([low, high])) {
            for height in storey.floors_near(around) {
                let landing = Landing { storey: storey.number, height };
                if (low..=high).contains(&height) && !landings.contains(&landing) {
                    landings.push(landing);
                }
            }
        }

        let near = solids.near(around, [low - agent.step, high + agent.height]);
        let (mut clear, mut tallest) = (Region::new(), 0.0);
        let mut beside = vec![Region::new(); landings.len()];
        for [strip, next] in strips.array_windows() {
            tallest = (next.height - strip.height).abs().max(tallest);
            let cut_short = if agent.can_step(strip.height, next.height) { 0.0 } else { 1.0 };
            let rect = flight.stretch(strip.from, next.from - cut_short, margin);
            let screen = Screen { view: flight.frame.inverse(), rect };
            clear.extend(agent.clear_ground(solids, &near, strip.height, screen));
            for (beside, landing) in beside.iter_mut().zip(&landings) {
                if agent.can_step(strip.height, landing.height) {
                    beside.extend(area::of_rect(rect));
                }
            }
        }
        let way = |polygon: &Polygon| {
            let part = |beside: &Region| {
                let parts = boolean::intersection(slice::from_ref(polygon), beside);
                parts.iter().map(|part| moved(part, flight.frame)).collect()
            };
            beside.iter().map(part).collect()
        };
        let ways = agent.standing_room(&boolean::union(&clear)).iter().map(way).collect();
        let too_tall = Some(tallest).filter(|&rise| !agent.can_step(0.0, rise));
        Self { flight, too_tall, landings, ways }
    }
}

/// The height of a `face` that is not upright, if it lies over `point`.
fn height_at(face: &[DVec3; 3], point: DVec2) -> Option<f64> {
    let [a, b, c] = face.map(|corner| corner.truncate() - point);
    let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = weights / weights.element_sum();
    (weights.min_element() >= -1e-9).then(|| weights.dot(face.map(|corner| corner.z).into()))
}
