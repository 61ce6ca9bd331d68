//! Plane geometry. Decisions are made on whole millimetres, and pieces are placed in centimetres.

pub(crate) mod boolean;
mod buckets;
mod hermite;
mod index;
mod line;
mod nearby;
mod plane;
pub(crate) mod segment;
mod sieve;
mod spans;
mod zone;

pub(crate) use hermite::Hermite;
pub(crate) use index::{Index, Indexed};
pub(crate) use line::{direction_and_length, heading, ray_hit};
pub(crate) use nearby::Nearby;
pub(crate) use plane::*;
pub(crate) use sieve::{Bands, Sieve};
pub(crate) use spans::Spans;
pub(crate) use zone::Zone;
