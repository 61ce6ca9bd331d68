//! The free layout: a plan that follows its curves at any angle.
//!
//! The curves are overlaid into one network of walls, which each later stage cleans in one way.
//! Every decision looks only at walls nearby, in an order that comes from their geometry, so the way
//! in which a curve was drawn does not matter, and an edit is planned in a window (see `replan`).
//! A stage that looks further than [`reach`] from a wall must [note](Context::note_region) the region.

mod areas;
mod bridged;
mod bridges;
mod chords;
mod comparison;
mod crossings;
mod door_requests;
mod elbow_room;
mod faces;
mod flares;
mod flats;
mod groups;
mod knots;
mod loose_ends;
mod mouths;
mod network;
mod overlay;
mod owners;
mod pockets;
mod replan;
mod short_runs;
mod slivers;
mod store;
mod straighten;
#[cfg(test)]
mod tests;
mod traces;
mod unwalled;
mod wall;
mod welding;
mod window;

use std::cell::RefCell;

pub(super) use store::FreePlan;

use self::{
    network::{Edge, Network, Side},
    owners::{Owner, Owners},
    straighten::{Allowance, CLEARANCE},
    traces::Trace,
    wall::Wall,
};
use super::shape::Shape;
use crate::{
    base::{Job, Result},
    geometry::{Rect, boolean, sides},
    model::CurveRole,
    settings::PlanSettings,
};

/// What every stage needs besides its network.
struct Context<'a> {
    owners: Owners<'a>,
    /// The weld distance, in millimetres.
    weld: i32,
    job: &'a Job,
    traces: RefCell<Vec<Trace>>,
}

impl Context<'_> {
    fn note(&self, trace: Trace) {
        self.traces.borrow_mut().push(trace);
    }

    /// Says that one decision has read the walls in `region`, whatever came of it.
    fn note_region(&self, region: Rect) {
        self.note(Trace::region(region));
    }
}

/// Some or all of the plan of one storey.
#[derive(Default)]
struct Planned {
    walls: Vec<Wall>,
    traces: Vec<Trace>,
}

/// How far from a wall the stages look, in millimetres.
fn reach(settings: &PlanSettings) -> i32 {
    2 * settings.weld_distance_mm + CLEARANCE
}

/// Plans some of one storey's rooms, corridors, cutouts, walls and door markers.
fn plan(shapes: &[&Shape], settings: &PlanSettings, job: &Job) -> Result<Planned> {
    let (markers, shapes): (Vec<&Shape>, Vec<&Shape>) =
        shapes.iter().partition(|shape| shape.role == CurveRole::Door);
    let context = Context {
        owners: Owners::new(&shapes, settings.is_stacked),
        weld: settings.weld_distance_mm,
        job,
        traces: RefCell::new(markers.iter().map(|marker| Trace::region(marker.bounds)).collect()),
    };
    let network = drawn_walls(&context)?;
    let network = welding::weld(network, &context)?;
    let network = loose_ends::join(network, &context)?;
    let network = straighten::merge_runs(network, Allowance::new(settings), &context.owners);
    let requests = door_requests::find(&network, &markers, settings, &context);
    let network = flats::make(network, &requests, settings, &context)?;
    let network = mouths::open(network, settings.doors, &context)?;
    let network = pockets::absorb(network, settings.doors, &context)?;
    let network = flares::make(network, settings.doors, &context)?;
    let network = short_runs::collapse(network, &context)?;
    let network = straighten::merge_runs(network, Allowance::ROUNDING, &context.owners);
    let walls = network.edges.iter().map(|edge| Wall::new(edge, &context.owners)).collect();
    Ok(Planned { walls, traces: context.traces.into_inner() })
}

/// The walls exactly as drawn, once each overlap has gone to the shape of higher rank.
fn drawn_walls(context: &Context) -> Result<Network> {
    let mut edges = Vec::new();
    let mut outlines = 0;
    let mut has_only_floors = true;
    for (owner, shape) in context.owners.iter() {
        context.job.check()?;
        let inside = [Side { owner, is_drawn: true }, Side::VOID];
        for polygon in shape.polygons.iter().flat_map(|rings| boolean::clean(rings)) {
            let all = polygon.iter().flat_map(|ring| sides(ring));
            edges.extend(all.map(|(a, b)| Edge::between(a, b, inside, Owner::NONE)));
            outlines += polygon.len();
        }
        let line = shape.line.windows(2);
        edges.extend(line.map(|ends| Edge::between(ends[0], ends[1], [Side::VOID; 2], owner)));
        has_only_floors &= shape.has_floor();
    }
    for edge in &edges {
        context.note(Trace { ends: edge.ends, sides: context.owners.hashes(edge, 1) });
    }
    overlay::of_curves(&edges, outlines == 1 && has_only_floors, context)
}
