//! Modular levels from splines, and seamless partial landscape updates.
//!
//! Lengths are centimetres and angles degrees, in Unreal's frame: left-handed, Z up.

mod error;
mod ffi;
pub mod formats;
mod hash;
mod job;
mod suggest;

pub use error::{Error, ErrorKind, Result, Subject, Warning};
pub use glam;
pub use job::Job;
