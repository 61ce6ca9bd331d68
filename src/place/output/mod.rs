//! How a rule puts pieces down, and how they are stored.

mod builder;
mod chunk;
mod generated;
mod ids;
mod pose;
mod strip;

pub(super) use builder::{Builder, DOUBLED_PER_CM, RunOpening, Slot, Tiled};
pub(crate) use chunk::Chunk;
pub(super) use chunk::{Generated, Lamp};
pub(super) use generated::Materials;
pub(super) use pose::{Pose, Quarters, direction, yaw};
pub(super) use strip::Strip;
