//! Modular levels from splines, and seamless partial landscape updates.
//!
//! Lengths are centimetres and angles degrees, in Unreal's frame: left-handed, Z up.

#![warn(missing_docs)]

mod boolean;
mod check;
mod curve;
mod error;
mod ffi;
pub mod formats;
mod geometry;
mod hash;
mod instance;
mod job;
mod kit;
mod level;
mod limits;
mod memo;
mod mesh;
mod params;
mod place;
mod plan;
mod readback;
mod sets;
mod settings;
mod suggest;
pub mod terrain;

pub use check::{Agent, Playability};
pub use curve::{Curve, CurvePoint, CurveRole, DoorKind};
pub use error::{Error, ErrorKind, Result, Subject, Warning};
pub use glam;
pub use instance::{Instance, InstanceId, Override, Role};
pub use job::Job;
pub use kit::{Engine, FloorScheme, Kit, KitReport, Module, Piece, PieceKey, PieceKind};
pub use level::{Difference, Floor, Level, Snapshot};
pub use mesh::{Bounds, Material, Mesh, Section};
pub use params::{Param, ParamKind, Params};
