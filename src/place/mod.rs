//! From a plan and a kit to instances, with a file for each rule.
//!
//! A rule works out one tile at a time, and sees the rest of the level only through its
//! [`Site`](site::Site), which notes what it reads. `pipeline.rs` lists the rules in order.

mod drawn;
mod dressing;
mod edits;
mod exterior;
mod floors;
mod heights;
mod layout;
mod openings;
mod output;
mod pieces;
mod pipeline;
mod placement;
mod setup;
mod site;
mod stairs;
mod walls;
mod ways;

pub(crate) use dressing::is_overhead;
pub(crate) use output::Chunk;
pub(crate) use placement::Placement;
pub(crate) use setup::Setup;

/// Lengths that differ by less than this many centimetres are equal: half a step of the plan.
const EXACT: f64 = 0.05;

/// The width in centimetres that props and pillars leave for walking through.
const WALKWAY: f64 = 100.0;

/// The player for whom ways are kept open, in centimetres. It is the default one of the check.
const PLAYER_RADIUS: f64 = 35.0;
const PLAYER_HEIGHT: f64 = 180.0;
const PLAYER_STEP: f64 = 35.0;
