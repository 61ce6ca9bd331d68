//! Where the agent can stand on the floors of a storey.
//!
//! The floors of a storey never overlap, so they lie side by side as one sheet, each judged at its
//! own height. The sheet is slit wherever two of them are more than a step apart.

use std::slice;

use super::{
    Agent,
    area::{self, Region},
    shadow::{self, FRINGE, Fill},
    solids::{Screen, Solid, Solids},
    storey::{Storey, Terrace, Window},
};
use crate::{
    geometry::{Point, Polygon, Rect, Ring, boolean, sides, to_cm, to_mm},
    model::{Footing, Role},
};

/// How far the islands of two windows overlap, so that they can be joined, in millimetres.
const SEAM: i32 = 100;

/// The ground outside the rooms stops this short of them, so that rounding leaves none between two.
const HAIR: i32 = 5;

/// How far the edge of clear ground may move as it is simplified, in millimetres.
const ROUNDING: f64 = 1.5;

/// A connected area in which the agent's axis can stand.
pub(super) struct Island {
    pub storey: i32,
    pub polygon: Polygon,
    pub shares: Vec<Share>,
    /// Where it goes on over a floor of another storey, with that storey.
    pub crossings: Vec<(i32, Polygon)>,
}

/// The part of an island that is in one room.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub room: i64,
    /// In square centimetres.
    pub size: f64,
    pub spot: Point,
}

/// The part of a sheet that is at one height.
struct SheetPart {
    storey: i32,
    height: f64,
    area: Region,
}

fn ground(role: Role) -> Option<Fill> {
    matches!(role.row().footing, Footing::Deck | Footing::Tread).then_some(Fill::Gratings)
}

fn obstacle(role: Role) -> Option<Fill> {
    match role.row().footing {
        Footing::Deck | Footing::Frame => Some(Fill::Gratings),
        Footing::Obstacle | Footing::Tread => Some(Fill::Holes),
        Footing::Ignored => None,
    }
}

impl Agent {
    /// Whether it can step from one height to the other.
    pub(super) fn can_step(self, from: f64, to: f64) -> bool {
        (from - to).abs() <= self.step + 0.01
    }

    /// The ground within a step of `height` that has room above it.
    pub(super) fn clear_ground(
        self,
        solids: &Solids,
        near: &[&Solid],
        height: f64,
        screen: Screen,
    ) -> Region {
        let underfoot = [height - self.step, height + self.step];
        let mut ground = boolean::union(&solids.shadows(near, underfoot, screen, &ground));
        if ground.is_empty() {
            return ground;
        }
        shadow::close_small_holes(&mut ground);
        // A step or a lintel of just the figure of the agent lets it pass, lip and all.
        let body = [height + self.step + 0.6, height + self.height - 0.2];
        boolean::difference(&ground, &solids.shadows(near, body, screen, &obstacle))
    }

    fn clear_ground_in(self, solids: &Solids, rect: Rect, height: f64) -> Region {
        let near = solids.near(rect, [height - self.step, height + self.height]);
        self.clear_ground(solids, &near, height, rect.into())
    }

    /// Where its axis can be on `clear` ground, whose obstacles already have a fringe.
    pub(super) fn standing_room(self, clear: &[Polygon]) -> Region {
        // Each corner costs an arc, and the agent gets no more than a hair into a narrow notch.
        let radius = to_mm(self.radius);
        let narrow = (8.0 * ROUNDING * f64::from(radius)).sqrt() as i32;
        let plain = |ring: &Ring| area::smoothed(&area::without_notches(ring, narrow), ROUNDING);
        // Most parts are slivers behind a wall, with less area than the agent takes.
        let least = 2.5 * to_cm(Point::splat(radius - FRINGE)).element_product();
        let roomy = clear.iter().filter(|part| area::size(part) > least);
        let mut rings: Polygon = roomy.flatten().map(plain).collect();
        rings.retain(|ring| ring.len() > 2);
        area::grown(&[rings], FRINGE - radius)
    }

    /// The clear ground of all the `levels`, which fill `rect`.
    fn clear_sheet(self, solids: &Solids, rect: Rect, levels: &[SheetPart]) -> Region {
        // What is blocked is gathered, not what is clear: a crack left by rounding then does no harm.
        let mut blocked = Region::new();
        let bounds: Vec<_> = levels.iter().map(|level| area::bounds_of_all(&level.area)).collect();
        for level in levels {
            let is_cliff = |other: &SheetPart| {
                other.height > level.height && !self.can_step(level.height, other.height)
            };
            for polygon in &level.area {
                let near = area::bounds(polygon).grown(2 * FRINGE);
                let cliffs = levels
                    .iter()
                    .zip(&bounds)
                    .filter(|(it, bounds)| is_cliff(it) && bounds.touches(near));
                let rings = cliffs.flat_map(|(cliff, _)| cliff.area.iter().flatten());
                let edges =
                    rings.flat_map(|ring| sides(ring)).filter(|&(a, b)| near.meets_segment(a, b));
                let slits: Region = edges.map(|(a, b)| area::band([a, b], FRINGE)).collect();
                let mut clear = self.clear_ground_in(solids, near, level.height);
                if !slits.is_empty() {
                    clear = boolean::difference(&clear, &slits);
                }
                blocked.extend(boolean::difference(slice::from_ref(polygon), &clear));
            }
        }
        boolean::difference(&area::of_rect(rect), &blocked)
    }
}

/// What is in `rect` at each height, unless all of it is at the storey's own.
fn levels(storey: &Storey, storeys: &[Storey], rect: Rect, agent: Agent) -> Option<Vec<SheetPart>> {
    let own = storey.floors_near(rect);
    let is_in_reach = |floor: f64| own.iter().any(|&own| agent.can_step(own, floor));
    let span = [storey.span[0] - agent.step, storey.span[1]];
    let others =
        storeys.iter().filter(|other| other.number != storey.number && other.reaches(span));
    let others: Vec<_> =
        others.filter(|other| other.floors_near(rect).into_iter().any(is_in_reach)).collect();
    if others.is_empty() && own.iter().all(|&floor| floor == storey.floor_height) {
        return None;
    }
    let (mut levels, mut taken) = (Vec::new(), Region::new());
    for Terrace { heights, area } in storey.terraces(rect) {
        taken.extend(area.iter().cloned());
        levels.push(SheetPart { storey: storey.number, height: heights.floor, area });
    }
    // A platform may be level with the floor of the next storey, so the sheet goes on over that.
    for other in others {
        for terrace in other.terraces(rect).into_iter().filter(|it| is_in_reach(it.heights.floor)) {
            let area = boolean::difference(&terrace.area, &taken);
            taken.extend(terrace.area);
            levels.push(SheetPart { storey: other.number, height: terrace.heights.floor, area });
        }
    }
    let area =
        boolean::difference(&area::of_rect(rect), &area::grown(&boolean::union(&taken), HAIR));
    levels.push(SheetPart { storey: storey.number, height: storey.floor_height, area });
    Some(levels)
}

pub(super) fn islands(
    Window { storey, rect }: Window,
    storeys: &[Storey],
    solids: &Solids,
    agent: Agent,
) -> Vec<Island> {
    let surround = rect.grown(to_mm(agent.radius) + SEAM);
    let levels = levels(storey, storeys, surround, agent);
    let clear = match &levels {
        Some(levels) => agent.clear_sheet(solids, surround, levels),
        None => agent.clear_ground_in(solids, surround, storey.floor_height),
    };
    let island = |polygon: Polygon| {
        let mut crossings = Vec::new();
        for level in levels.iter().flatten().filter(|level| level.storey != storey.number) {
            let parts = boolean::intersection(slice::from_ref(&polygon), &level.area);
            crossings.extend(parts.into_iter().map(|part| (level.storey, part)));
        }
        Island { storey: storey.number, shares: shares(&polygon, storey, rect), polygon, crossings }
    };
    agent.standing_room(&clear).into_iter().map(island).collect()
}

/// How the part of `island` that is in `rect` is shared between rooms.
fn shares(island: &Polygon, storey: &Storey, rect: Rect) -> Vec<Share> {
    let (own, mut shares) = (area::clipped(island.clone(), rect), Vec::new());
    for (_, patch) in storey.rooms.touching(area::bounds(&own)) {
        for part in area::overlap(&own, &patch.polygon) {
            let (size, spot) = (area::size(&part), area::inner_point(&part));
            shares.push(Share { room: patch.curve, size, spot });
        }
    }
    shares
}
