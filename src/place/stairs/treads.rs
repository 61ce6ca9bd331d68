//! What a flight is walked on: one piece of the kit, or single steps.

use glam::{DVec2, dvec2, dvec3};

use super::{
    flight::{Flight, Make},
    risers::Risers,
};
use crate::{
    kit::{Piece, PieceKind},
    mesh::{Face, Model},
    model::{InstanceId, Role},
    place::{
        EXACT, Setup,
        output::{Builder, Slot},
    },
};

/// In centimetres.
pub(super) const TALLEST_STEP: f64 = 20.0;
const MOST_STEPS: f64 = 500.0;
/// A piece that stands this much higher than its head has a handrail.
const LOWEST_HANDRAIL: f64 = 60.0;
/// How far the body under a flight keeps inside its sides and under its slope.
const INSET: f64 = 2.0;
/// The depth of that body, under a flight that has a room below it.
const STRINGER: f64 = 25.0;

pub(super) fn step_count(rise: f64) -> f64 {
    ((rise - EXACT) / TALLEST_STEP).ceil().clamp(1.0, MOST_STEPS)
}

/// Says whether the piece has handrails of its own.
pub(super) fn place(flight: &Flight, id: InstanceId, out: &mut Builder) -> bool {
    let (palette, settings) = (&out.setup.palette, &out.setup.settings);
    let slot = Slot { lift: flight.base, ..Slot::new(id, flight.foot, flight.axis) };
    if flight.make == Make::Steps || flight.head_storey == flight.storey {
        let id = out.slotted(Role::Stairs, 1, id.place(), false);
        out.put_generated(Slot { id, ..slot }, body(flight, out.setup));
    }
    if let Make::Piece(kind, size) = flight.make {
        let variant = out.pick(&palette.sizes(kind)[size], flight.theme, id);
        let stretch = dvec3(
            flight.run / variant.span,
            flight.width / variant.width,
            flight.rise / settings.storey_height,
        );
        out.put(Slot { stretch, ..slot }, variant);
        let risers = &Risers::of_all(out.setup)[variant.index as usize];
        if let Some(half_steps) = risers.half_steps(flight, out.setup) {
            let id = out.slotted(Role::Stairs, 2, id.place(), false);
            out.put_generated(Slot { id, ..slot }, half_steps);
        }
        return (variant.bounds.max.z - settings.storey_height) / variant.scale.z > LOWEST_HANDRAIL;
    }
    let Some(steps) = palette.any(PieceKind::Step) else { return false };
    let count = step_count(flight.rise);
    let (going, riser) = (flight.run / count, flight.rise / count);
    for step in 0..count as u32 {
        let at = flight.foot + flight.axis * going * f64::from(step);
        let id = if step == 0 { id } else { out.slotted(Role::Stairs, 0, at, false) };
        let variant = out.pick(steps, flight.theme, id);
        let stretch = dvec3(
            going / variant.bounds.max.x.max(1.0),
            flight.width / variant.bounds.size().y.max(1.0),
            riser / variant.height,
        );
        out.put(
            Slot { id, at, stretch, lift: flight.base + riser * f64::from(step), ..slot },
            variant,
        );
    }
    false
}

/// Carries the steps: a wedge down to the floor, or a beam where the flight leaves its storey.
fn body(flight: &Flight, setup: &Setup) -> Piece {
    let Flight { run, rise, width, .. } = *flight;
    let drop = if flight.make == Make::Steps { 0.0 } else { INSET.min(rise / 2.0) };
    let mut outline = vec![dvec2(run * drop / rise, 0.0), dvec2(run - EXACT, rise - drop - EXACT)];
    if flight.head_storey == flight.storey || rise < 2.0 * STRINGER {
        outline.push(dvec2(run - EXACT, 0.0));
    } else {
        outline.extend([dvec2(run - EXACT, rise - STRINGER), dvec2(run * STRINGER / rise, 0.0)]);
    }
    let half = (width / 2.0 - INSET).max(width / 4.0);
    let (mut model, side) =
        (Model::default(), Face::new(outline.iter().map(|at| dvec3(at.x, -half, at.y))));
    model.prism(side, 2.0 * half);
    let shape = outline.iter().flat_map(DVec2::to_array).chain([half]);
    setup.materials.piece(PieceKind::Step, "stringer", shape, model)
}
