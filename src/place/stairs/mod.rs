//! Stairs and ramps, with their wells, their railings, and the steps that doors need.

mod door_steps;
mod flight;
mod leeway;
mod profile;
mod railings;
mod risers;
mod settle;
mod treads;
mod way_past;
mod wells;

pub(super) use door_steps::run_of_steps;
pub(super) use flight::{Crossing, Flight};
pub(super) use profile::Profile;
pub(super) use risers::Risers;
pub(super) use settle::{Flights, settle};

use crate::{
    base::Subject,
    model::{InstanceId, Role},
    place::{heights::is_walled, output::Builder, site::Site},
    plan::Line,
};

/// How far up its flight an id lies, so that flights from one foot differ. In centimetres.
const ID_LEAD: f64 = 10.0;

pub(super) fn place(site: &Site, out: &mut Builder) {
    let mut taken = Vec::new();
    for flight in site.flights.in_tile(site.plan.tile) {
        let place = flight.foot + flight.axis * ID_LEAD;
        let id = InstanceId::new(Role::Stairs, flight.storey, place, false);
        if !out.holds(id) || taken.contains(&id) {
            continue;
        }
        taken.push(id);
        if flight.storey == site.storey() {
            let has_rails = treads::place(flight, id, out);
            wells::line(flight, InstanceId::new(Role::Corner, out.storey, place, true), out);
            if !has_rails {
                railings::handrails(site, flight, out);
            }
        }
        if flight.head_storey == site.storey() {
            railings::guard_well(site, flight, out);
        }
    }
    door_steps::place(site, out);
}

/// Hands on the warnings of the tile's flights, with one for each that runs into another or ends at a wall.
pub(super) fn report(site: &Site, out: &mut Builder) {
    let Some(own) = site.own_flights else { return };
    out.chunk.warnings.extend_from_slice(&own.warnings);
    for flight in &own.flights {
        let above = site.on(flight.head_storey);
        let cause = if above.flights_near(flight.bounds).any(|other| flight.is_barred_by(other)) {
            "runs into another flight. Move one or the other."
        } else if !site.setup.settings.stacking.is_flat && ends_at_a_wall(&above, flight) {
            "ends at a wall. Put a door marker at its head, or give the two rooms one name."
        } else {
            continue;
        };
        let message = format!("the flight of curve {} {cause}", flight.curve);
        let warning = site.warning("stairs_blocked", message, flight.foot);
        out.chunk.warnings.push(warning.about(Subject::Curve(flight.curve)));
    }
}

fn ends_at_a_wall(site: &Site, flight: &Flight) -> bool {
    site.plan.runs_near(flight.strip(flight.run - 1.0, flight.run + 1.0).bounds()).into_iter().any(
        |run| {
            let line = Line::of(run);
            flight.crossing(site, &line).is_some_and(|Crossing { range: [from, to], .. }| {
                let has_door =
                    site.doorways_in(run).iter().any(|doorway| (from..to).contains(&doorway.along));
                !has_door
                    && is_walled(site, &line, (from + to) / 2.0, 1.0)
                    && (0.0..line.length).contains(&((from + to) / 2.0))
            })
        },
    )
}
