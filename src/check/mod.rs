//! Playability: whether a cooked level is sealed, and whether every room can be reached.
//!
//! It judges the triangles of the placed pieces, not the plan, so hand edits and odd kits count.
//! Each piece casts a [`shadow`] between two heights, and the rest is exact polygon arithmetic:
//! no voxel decides whether a player fits through a door.

mod area;
mod climb;
mod cover;
mod doorways;
mod flight;
mod gaps;
mod proxy;
mod reach;
mod seal;
mod shadow;
mod solids;
mod storey;
mod volume;
mod walk;

use std::fmt;

use crate::{
    base::{Error, Job, Result, Sharing, Warning},
    level::Snapshot,
};
use climb::Climb;
pub(crate) use shadow::{Fill, plan_of};
use solids::Solids;
use storey::Storey;

/// The player that a level is checked for: an upright cylinder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    radius: f64,
    height: f64,
    step: f64,
}

impl Default for Agent {
    /// A radius of 35 cm, a height of 180 cm and a step of 35 cm.
    fn default() -> Self {
        Self { radius: 35.0, height: 180.0, step: 35.0 }
    }
}

impl Agent {
    /// `step` is the tallest step that it climbs.
    pub fn new(radius: f64, height: f64, step: f64) -> Result<Self> {
        let ranges = [
            ("radius", radius, 5.0, 500.0),
            ("height", height, 20.0, 2000.0),
            ("step", step, 5.0, height - 1.0),
        ];
        match ranges.into_iter().find(|&(_, value, min, max)| !(min..=max).contains(&value)) {
            None => Ok(Self { radius, height, step }),
            Some((name, value, min, max)) => Err(Error::invalid(format!(
                "the agent's {name} cannot be {value}. It takes {min} to {max} cm."
            ))),
        }
    }
}

/// What [`Snapshot::check`] found. The level passes if there are no `faults`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Playability {
    /// Whether no wall, floor or ceiling has a gap.
    pub sealed: bool,
    /// The id of the curve where the walk started, unless the level has no floor.
    pub start: Option<i64>,
    /// The ids of the rooms and corridors that were reached, rising.
    pub reachable: Vec<i64>,
    /// The ids of those that have floor and were not reached, rising.
    pub unreachable: Vec<i64>,
    /// Each gap, blocked flight and unreachable room, with its position.
    pub faults: Vec<Warning>,
    /// What is worth a look but does not fail the check.
    pub warnings: Vec<Warning>,
}

/// The verdict, in one line.
impl fmt::Display for Playability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(start) = self.start else { return f.write_str("the level has no floor") };
        let seal = if self.sealed { "sealed" } else { "not sealed" };
        let (reached, all) = (self.reachable.len(), self.reachable.len() + self.unreachable.len());
        write!(
            f,
            "{seal}; {reached} of {all} rooms and corridors can be reached from curve {start}"
        )
    }
}

impl Snapshot {
    /// Finds whether the level is sealed, and whether `agent` can reach every room from the one
    /// with the lowest id. Doors count as shut for the first question and open for the second.
    pub fn check(&self, agent: Agent, job: &Job) -> Result<Playability> {
        job.check()?;
        job.set_progress(0.0);
        let storeys = Storey::all(self);
        let solids = Solids::new(self, &storeys, job)?;
        let windows: Vec<_> = storeys.iter().flat_map(|storey| storey.windows(&solids)).collect();
        let share = 1.0 / (windows.len() + solids.flights().len()) as f64;
        let surveys = job.map(windows, Sharing::AtOnce, |window| {
            job.advance(share)?;
            let leaks = seal::leaks(window, &storeys, &solids);
            Ok((leaks, walk::islands(window, &storeys, &solids, agent)))
        });
        let (leaks, islands): (Vec<_>, Vec<_>) = surveys.into_iter().collect::<Result<_>>()?;
        let climbs = job.map(solids.flights().iter().collect(), Sharing::IfSlow, |flight| {
            job.advance(share).map(|()| Climb::new(flight, &storeys, &solids, agent))
        });
        let climbs = climbs.into_iter().collect::<Result<Vec<_>>>()?;
        let islands = islands.into_iter().flatten().collect();
        let mut found = reach::judge(self, &storeys, islands, &climbs, agent, job)?;
        let gaps = gaps::name(self, &storeys, leaks.into_iter().flatten().collect());
        found.sealed = gaps.is_empty();
        found.faults.splice(..0, gaps);
        if !found.unreachable.is_empty() || !found.warnings.is_empty() {
            found.warnings.splice(..0, doorways::too_small(self, agent));
        }
        job.set_progress(1.0);
        Ok(found)
    }
}
