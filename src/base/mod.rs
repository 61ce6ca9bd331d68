//! What every other part needs, and what knows nothing of levels or terrain.

mod error;
pub(crate) mod hash;
mod job;
pub(crate) mod limits;
mod order;
mod pace;
pub(crate) mod pages;
mod params;
mod sets;
pub(crate) mod suggest;

pub use error::{Error, ErrorKind, Result, Subject, Warning};
pub use job::Job;
pub(crate) use job::Workers;
pub(crate) use order::Order;
pub(crate) use pace::Pace;
pub use params::{Param, ParamKind, Params};
pub(crate) use sets::Sets;
