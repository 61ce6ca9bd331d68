//! From a plan and a kit to instances, with a file for each rule.
//!
//! A rule works out one tile at a time, and sees the rest of the level only through its
//! [`Site`](site::Site), which notes what it reads. [`Placement`] runs the rules in order.

mod builder;
mod chunk;
mod doorways;
mod fill;
mod flights;
mod floors;
mod gates;
mod generated;
mod joints;
mod line;
mod lottery;
mod markers;
mod mitre;
mod nearby;
mod openings;
mod overrides;
mod palette;
mod pillars;
mod pose;
mod props;
mod rules;
mod shared_walls;
mod site;
mod skins;
mod slabs;
mod stairs;
mod stand_ins;
mod update;
mod walls;
mod zone;

pub(crate) use chunk::Chunk;
pub(crate) use rules::Rules;
pub(crate) use update::Placement;

/// Lengths that differ by less than this many centimetres are equal: half a step of the plan.
const EXACT: f64 = 0.05;

/// The width in centimetres that props and pillars leave for walking through.
const WALKWAY: f64 = 100.0;
