//! From curves to a plan: which room is where, and the wall runs between them.
//!
//! Both layouts make the same [`Run`]s, so the rules that place pieces exist once.

mod area;
mod area_changes;
mod budget;
mod edit;
mod floors;
mod free;
mod freehand;
pub(crate) mod grid;
mod intent;
mod line;
mod reshaped;
mod run;
pub(crate) mod shape;
mod slab_part;
mod space;
mod tangle;
mod tile;
mod update;
mod view;

pub(crate) use area::Area;
pub(crate) use budget::Layers;
pub(crate) use floors::Floors;
pub(crate) use line::Line;
pub(crate) use run::{Barrier, Run, Stance};
pub(crate) use slab_part::SlabPart;
pub(crate) use space::{RoomKey, Space, Theme};
pub(crate) use tile::{End, MARGIN, PlanTile};
pub(crate) use update::{Plan, PlanChanges};
pub(crate) use view::{Arm, Arms, PlanView};
