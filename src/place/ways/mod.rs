//! Warns where a player cannot walk between floors that are connected as drawn.
//!
//! This judges the plan, not the triangles as `check` does, so it is quick enough for every cook.
//! Each tile is surveyed once and kept until an edit comes near it. No survey is made until
//! someone asks for the warnings.

mod advice;
mod contacts;
mod cut_off;
mod gaps;
mod misfits;
mod rows;
mod straits;
mod survey;

use std::sync::Arc;

use once_cell::sync::OnceCell;

pub(super) use self::misfits::Misfits;
use self::survey::Survey;
use super::Placement;
use crate::{
    base::{Job, Warning},
    geometry::Rect,
    memo::{Change, Reads, Stage},
    plan::Plan,
};

/// Past this many changes that no survey has followed, starting afresh is as quick.
const MOST_PENDING: usize = 512;

#[derive(Clone, Default)]
pub(super) struct Ways {
    /// The latest that any earlier cook was asked for, and what has changed since.
    earlier: Option<(Stage<Survey>, Vec<Change>)>,
    current: Arc<OnceCell<Stage<Survey>>>,
    /// The limit of the cook's job, which holds for its warnings too.
    threads: usize,
}

impl Ways {
    /// Takes the place of the last cook's.
    pub fn renew(&mut self, job: &Job) {
        self.threads = job.threads();
        if let Some(surveys) = std::mem::take(&mut self.current).get() {
            self.earlier = Some((surveys.clone(), Vec::new()));
        }
    }

    pub fn note(&mut self, changes: &[Change]) {
        self.earlier.take_if(|(_, pending)| {
            pending.extend_from_slice(changes);
            pending.len() > MOST_PENDING
        });
    }
}

impl Placement {
    /// `known` are the warnings of the other stages, which are not given again.
    pub fn blocked_ways(&self, plan: &Plan, known: &[Warning]) -> Vec<Warning> {
        let mut warnings = misfits::find(self, plan);
        // Doorways that are all too small would give a warning for every room.
        if warnings
            .iter()
            .all(|warning| [misfits::OPEN_WALLS, "stairs_blocked"].contains(&warning.code))
        {
            let surveys = self.ways.current.get_or_init(|| self.surveys(plan));
            warnings.extend(cut_off::find(surveys, &self.setup, plan, known));
        }
        warnings
    }

    fn surveys(&self, plan: &Plan) -> Stage<Survey> {
        let (mut surveys, changes) = self.ways.earlier.clone().unwrap_or_else(|| {
            let mut changes = plan.everything().tiles;
            changes.extend(self.filed_flights.everything(self.setup.tiling));
            (Stage::default(), changes)
        });
        // A door that a marker has removed was not meant to be walked through, so it counts as there.
        let survey =
            |tile, reads: &Reads| Survey::of(&self.site(plan.view(tile, reads), &self.proposed));
        let job = Job::with_threads(self.ways.threads);
        let updated = surveys.update(&changes, &job, &survey, &|_, _, _| Rect::EMPTY);
        updated.map_or_else(|_| Stage::default(), |_| surveys)
    }
}
