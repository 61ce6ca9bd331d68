//! The document that an artist edits, and its cook.

mod snapshot;

use std::sync::Arc;

pub use snapshot::{Difference, Floor, Snapshot};

use crate::{Curve, Job, Kit, Override, Params, Result, settings::LEVEL_PARAMS};

/// Curves, parameters, a kit and hand edits. A call that fails changes nothing.
///
/// A clone is cheap, and shares what earlier cooks worked out, so a host can cook a clone on
/// another thread while it goes on editing.
#[derive(Clone)]
pub struct Level {
    params: Params,
}

impl Level {
    /// An empty level with the default kit.
    pub fn new() -> Self {
        Self { params: Params::new(LEVEL_PARAMS) }
    }
    /// Adds a curve, or replaces the one with its id.
    pub fn set_curve(&mut self, _curve: Curve) -> Result<()> {
        Ok(())
    }
    /// Replaces all curves. Those that stay the same cost the next cook nothing.
    pub fn set_curves(&mut self, _curves: Vec<Curve>) -> Result<()> {
        Ok(())
    }
    /// Removes a curve, and says whether it was there.
    pub fn remove_curve(&mut self, _id: i64) -> bool {
        false
    }
    /// The level's parameters.
    pub fn params(&self) -> &Params {
        &self.params
    }
    /// The level's parameters, to set them.
    pub fn params_mut(&mut self) -> &mut Params {
        &mut self.params
    }
    /// Replaces the kit.
    pub fn set_kit(&mut self, _kit: Arc<Kit>) {}
    /// Replaces all hand edits.
    pub fn set_overrides(&mut self, _overrides: Vec<Override>) -> Result<()> {
        Ok(())
    }
    /// Builds the level, redoing only what has changed since the last cook.
    pub fn cook(&self, _job: &Job) -> Result<Snapshot> {
        Ok(Snapshot)
    }
}
