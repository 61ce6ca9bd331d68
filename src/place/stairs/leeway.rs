//! Moves a flight a little, where it would shut a door or the lattice has left it no room.

use glam::{DVec2, dvec2};

use super::{Flight, way_past};
use crate::{
    geometry::{Rect, Zone, snap, to_mm},
    place::{PLAYER_RADIUS, site::Site},
    plan::{Arm, Line, Run},
};

/// How many units a flight may move to its side. Along its run it may move half as many.
pub(super) const LEEWAY: f64 = 2.0;
/// Off the lattice, it moves in steps of this many centimetres.
const STEP: f64 = 25.0;
/// A wall between two rooms that has more runs than this has room for a door somewhere.
const MOST_RUNS: usize = 6;

/// The nearest flight to `flight` that has no fault, unless that is `flight` itself. One that
/// starts just where it was `drawn` gives way only to a door.
pub(super) fn moved(
    site: &Site,
    flight: &Flight,
    drawn: [DVec2; 2],
    is_sound: &dyn Fn(&Flight) -> bool,
) -> Option<Flight> {
    let is_snapped = site.setup.layout.flight(drawn).1 != drawn[0];
    let has_room = |flight: &Flight| is_sound(flight) && !is_cramped(site, flight);
    // One that climbs to an edge must end just there.
    if flight.well.is_none() || !flight.joins_storeys() {
        return None;
    }
    let must_move = shuts_a_door(site, flight) || is_snapped && !has_room(flight);
    if !must_move && !way_past::is_shut(site, flight) {
        return None;
    }
    let step = site.setup.layout.in_cells(STEP, f64::ceil);
    let most = (LEEWAY * site.setup.unit / step).min(8.0) as i32;
    let mut shifts: Vec<[i32; 4]> = Vec::new();
    for along in -most / 2..=most / 2 {
        shifts.extend(
            (-most..=most).map(|aside| [along * along + aside * aside, along.abs(), along, aside]),
        );
    }
    shifts.sort_unstable();
    let shift =
        |[.., along, aside]: [i32; 4]| flight.axis.rotate(dvec2(along.into(), aside.into()) * step);
    let flights = shifts.into_iter().skip(1).map(|steps| shifted(flight, shift(steps)));
    let mut nearest = [None, None];
    for flight in flights.filter(|flight| has_room(flight) && !shuts_a_door(site, flight)) {
        // Even where no door is near, floor that is cut off may lead to one.
        if !way_past::cuts_off_floor(site, &flight) {
            return Some(flight);
        }
        nearest[usize::from(way_past::is_shut(site, &flight))].get_or_insert(flight);
    }
    let [open, shut] = nearest;
    open.or(shut.filter(|_| must_move))
}

/// Whether it keeps a player from a door, by standing before it or on the way there.
pub(super) fn is_in_the_way(site: &Site, flight: &Flight) -> bool {
    flight.joins_storeys() && (shuts_a_door(site, flight) || way_past::is_shut(site, flight))
}

fn shifted(flight: &Flight, step: DVec2) -> Flight {
    let mut moved = flight.clone();
    moved.foot += step;
    moved.well = flight.well.map(|well| Zone { centre: well.centre + step, ..well });
    (moved.bounds.min, moved.bounds.max) =
        (flight.bounds.min + snap(step), flight.bounds.max + snap(step));
    moved
}

/// Whether a wall that no marker opens stands across one of its ends.
fn is_cramped(site: &Site, flight: &Flight) -> bool {
    let depth = site.setup.clearances.obstruction + 2.0 * PLAYER_RADIUS;
    [false, true].into_iter().any(|is_head| {
        let (storey, end, _) = flight.end(is_head);
        let (own, near) = (site.on(storey), Rect::at(snap(end)).grown(to_mm(site.setup.unit)));
        let is_opened = |run: &Run| {
            let mut walls = own.markers_near(near).filter_map(|marker| marker.nearest_wall(&own));
            walls.any(|wall| wall.run == *run)
        };
        flight.is_walled_off(site, is_head, depth, &is_opened)
    })
}

/// Whether it or its well stands before all of some wall between two rooms.
fn shuts_a_door(site: &Site, flight: &Flight) -> bool {
    let berth = site.setup.clearances.obstruction + PLAYER_RADIUS;
    let half = site.setup.unit / 2.0;
    // Off the lattice, a bulky joint keeps a door further from the end of its wall.
    let bulk = site.setup.clearances.beside_bulk.filter(|_| site.setup.layout.has_narrow_places());
    let margin = half + bulk.unwrap_or(0.0);
    [false, true].into_iter().filter(|_| site.setup.settings.auto_doors).any(|is_head| {
        let storey = flight.end(is_head).0;
        let Some(zone) = flight.obstacle(storey).map(|zone| zone.grown(PLAYER_RADIUS + 5.0)) else {
            return false;
        };
        let plan = site.plan.on(storey);
        // The zone is convex, so it covers all the places for a door if it covers the outermost.
        let is_covered = |run: &Run| {
            let line = Line::of(run);
            let ends =
                [margin.min(line.length / 2.0), (line.length - margin).max(line.length / 2.0)];
            [-berth, berth].into_iter().any(|depth| {
                ends.iter().all(|&along| zone.contains(line.at(along) + line.axis.perp() * depth))
            })
        };
        let is_shut = |run: &Run| {
            let walks = [false, true].map(|is_reversed| {
                plan.boundary(Arm { run, is_reversed }).take_while(|&(_, count)| count == 2)
            });
            let rest: Vec<&Run> =
                walks.into_iter().flatten().map(|(arm, _)| arm.run).take(MOST_RUNS).collect();
            let is_short = |run: &Run| Line::of(run).length < 1.5 * half;
            rest.len() < MOST_RUNS && rest.into_iter().all(|run| is_short(run) || is_covered(run))
        };
        let near = plan.runs_near(zone.bounds().grown(to_mm(berth)));
        near.into_iter().any(|run| run.is_shared() && is_covered(run) && is_shut(run))
    })
}
