//! What stands at which height along a run.
//!
//! A run is cut into stretches wherever a room on another storey starts or ends beside it. Each
//! stretch is a stack of bands: courses of wall, the fill between them, risers, headers and guards.
//! Heights here are centimetres above the floor of the storey that is being worked out.

mod air;
mod band;
mod elevation;
mod panels;
mod slope;
mod stack;
mod stretch;

pub(super) use air::{Air, DECK};
pub(super) use band::{Band, Fabric};
pub(super) use elevation::{Elevation, Elevations, is_walled};
pub(super) use panels::{Panels, add_panel};
pub(super) use stretch::Stretch;
