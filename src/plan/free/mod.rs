//! The free layout: a plan that follows its curves at any angle.
//!
//! The curves are overlaid into one network of walls, which each later stage cleans in one way.
//! Every decision looks only at walls nearby, in an order that comes from their geometry, so an
//! edit stays local and the way in which a curve was drawn does not matter.

mod areas;
mod bridges;
mod chords;
mod crossings;
mod door_requests;
mod elbow_room;
mod faces;
mod flares;
mod flats;
mod groups;
mod loose_ends;
mod mouths;
mod network;
mod overlay;
mod owners;
mod pockets;
mod short_runs;
mod slivers;
mod straighten;
#[cfg(test)]
mod tests;

pub(super) use groups::Groups;

use self::{
    network::{Edge, Network, Side},
    overlay::Overlay,
    owners::{Owner, Owners},
    straighten::Allowance,
};
use super::{FreePlan, Run, shape::Shape};
use crate::{
    base::{Job, Result},
    geometry::{boolean, sides},
    model::CurveRole,
    settings::PlanSettings,
};

/// What every stage needs besides its network.
struct Context<'a> {
    owners: Owners<'a>,
    /// The weld distance, in millimetres.
    weld: i32,
    job: &'a Job,
}

/// Plans a group of one storey's rooms, corridors, cutouts, walls and door markers.
fn plan(shapes: &[&Shape], settings: &PlanSettings, job: &Job) -> Result<FreePlan> {
    let (markers, shapes): (Vec<&Shape>, Vec<&Shape>) =
        shapes.iter().partition(|shape| shape.role == CurveRole::Door);
    let context = Context {
        owners: Owners::new(&shapes, settings.is_stacked),
        weld: settings.weld_distance_mm,
        job,
    };
    let network = drawn_walls(&context)?;
    let network = slivers::dissolve(network, &context)?;
    let network = loose_ends::join(network, &context)?;
    let network = straighten::merge_runs(network, Allowance::new(settings), &context.owners);
    let requests = door_requests::find(&network, &markers, settings, &context);
    let network = flats::make(network, &requests, settings, &context)?;
    let network = mouths::open(network, settings.doors, &context)?;
    let network = pockets::absorb(network, settings.doors, &context)?;
    let network = flares::make(network, settings.doors, &context)?;
    let network = short_runs::collapse(network, &context)?;
    let areas = areas::floors(&network, &context.owners);
    let warnings = areas::lost_rooms(&areas, &shapes, settings);
    let runs = network.edges.iter().map(|edge| run(edge, &context.owners)).collect();
    Ok(FreePlan { runs, areas, warnings })
}

/// The walls exactly as drawn, once each overlap has gone to the shape of higher rank.
fn drawn_walls(context: &Context) -> Result<Network> {
    let mut edges = Vec::new();
    let mut outlines = 0;
    let mut has_only_floors = true;
    for (owner, shape) in context.owners.iter() {
        context.job.check()?;
        let inside = [Side { owner, is_drawn: true }, Side::VOID];
        for ring in shape.polygons.iter().flat_map(|rings| boolean::clean(rings)).flatten() {
            edges.extend(sides(&ring).map(|(a, b)| Edge::between(a, b, inside, Owner::NONE)));
            outlines += 1;
        }
        let line = shape.line.windows(2);
        edges.extend(line.map(|ends| Edge::between(ends[0], ends[1], [Side::VOID; 2], owner)));
        has_only_floors &= shape.has_floor();
    }
    if outlines == 1 && has_only_floors {
        return Ok(Network::sorted(edges));
    }
    Ok(Overlay::of_curves(&edges, context)?.walls(&context.owners))
}

fn run(edge: &Edge, owners: &Owners) -> Run {
    let wall = owners.space(edge.wall);
    let sides = edge.sides.map(|side| {
        let space = owners.space(side.owner);
        space.beside(wall)
    });
    Run { from: edge.ends[0], to: edge.ends[1], sides, barrier: owners.barrier(edge) }
}
