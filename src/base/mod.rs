//! What every other part needs, and what knows nothing of levels or terrain.

mod error;
pub(crate) mod hash;
mod job;
pub(crate) mod limits;
mod order;
pub(crate) mod pages;
mod params;
mod sets;
mod sharing;
pub(crate) mod suggest;

pub use error::{Error, ErrorKind, Result, Subject, Warning};
pub use job::Job;
pub(crate) use job::Workers;
pub(crate) use order::Order;
pub use params::{Param, ParamKind, Params};
pub(crate) use sets::Sets;
pub(crate) use sharing::Sharing;
