//! Whether a player who steps off a flight can walk round it, to the doors of its room.

use glam::{DVec2, dvec2};

use super::Flight;
use crate::{
    geometry::{Zone, snap, to_mm},
    place::{PLAYER_RADIUS, site::Site},
    plan::{Line, RoomKey, Run},
};

/// From the side of a flight to the middle of a player who passes it, in centimetres.
const BERTH: f64 = PLAYER_RADIUS + 10.0;
/// The walk round a flight is tried at places about this far apart, and at most so many to a side.
const STRIDE: f64 = 25.0;
const MOST_STRIDES: f64 = 64.0;
/// A wall between two rooms counts if it is within this distance of the flight.
const DOOR_REACH: f64 = 600.0;

/// Whether it or its well meets walls on both sides, and so parts a landing from a door.
pub(super) fn is_shut(site: &Site, flight: &Flight) -> bool {
    partings(site, flight).any(|parting| parting.hides_a_door())
}

/// As [`is_shut`], whatever lies beyond.
pub(super) fn cuts_off_floor(site: &Site, flight: &Flight) -> bool {
    partings(site, flight).next().is_some()
}

fn partings<'a>(site: &Site<'a>, flight: &Flight) -> impl Iterator<Item = Parting<'a>> {
    [false, true].into_iter().filter_map(|is_head| {
        let (storey, _, outward) = flight.end(is_head);
        parting(site.on(storey), flight.obstacle(storey)?, outward)
    })
}

/// A walk round a flight that is stopped in both directions.
struct Parting<'a> {
    site: Site<'a>,
    zone: Zone,
    room: RoomKey,
    /// Each place on the walk that has room, and whether it lies beyond the stops.
    spots: Vec<(DVec2, bool)>,
}

/// `outward` leads from `zone` to its landing.
fn parting(site: Site<'_>, zone: Zone, outward: DVec2) -> Option<Parting<'_>> {
    let berth = site.setup.clearances.obstruction + PLAYER_RADIUS;
    let window = zone.grown(BERTH + berth).bounds();
    let walls: Vec<Line> = site.plan.runs_near(window).into_iter().map(Line::of).collect();
    if walls.len() < 2 {
        return None;
    }
    let (spots, floors) = (circuit(Zone { axis: outward, ..zone }), site.plan.floors(window));
    let room = floors.space_at(snap(spots[0])).room;
    let has_room = |&spot: &DVec2| {
        walls.iter().all(|wall| wall.distance_to(spot) >= berth)
            && floors.space_at(snap(spot)).room == room
    };
    let are_free: Vec<bool> = spots.iter().map(has_room).collect();
    let beyond =
        are_free.iter().position(|free| !free)?..are_free.iter().rposition(|free| !free)?;
    (beyond.start > 0 && are_free[beyond.clone()].contains(&true)).then(|| {
        let free = (0..spots.len()).filter(|&number| are_free[number]);
        let spots = free.map(|number| (spots[number], beyond.contains(&number))).collect();
        Parting { site, zone, room, spots }
    })
}

impl Parting<'_> {
    fn hides_a_door(&self) -> bool {
        let near = self.site.plan.runs_near(self.zone.bounds().grown(to_mm(DOOR_REACH)));
        let is_ours =
            |run: &&Run| run.is_shared() && run.sides.iter().any(|it| it.room == self.room);
        near.into_iter().filter(is_ours).map(Line::of).any(|line| {
            let middle = line.at(line.length / 2.0);
            let nearest = self.spots.iter().min_by_key(|(spot, _)| to_mm(spot.distance(middle)));
            nearest.is_some_and(|&(_, is_beyond)| is_beyond)
        })
    }
}

/// The places on a walk round `zone`, from the one that its axis points at.
fn circuit(zone: Zone) -> Vec<DVec2> {
    let path = [[1., 0.], [1., 1.], [-1., 1.], [-1., -1.], [1., -1.], [1., 0.]];
    let mut spots = Vec::new();
    for &[from, to] in path.map(|[x, y]| dvec2(x, y) * (zone.half + BERTH)).array_windows() {
        let strides = (from.distance(to) / STRIDE).ceil().min(MOST_STRIDES);
        for stride in 0..strides as u32 {
            let spot = from.lerp(to, f64::from(stride) / strides);
            let edge = spot.min(zone.half).max(-zone.half);
            let rounded = edge + (spot - edge).normalize_or_zero() * BERTH;
            spots.push(zone.centre + zone.axis.rotate(rounded));
        }
    }
    spots
}
