//! Spreads bands of rows over threads, with progress and cancellation.

use parking_lot::Mutex;

use super::{Raster, Rect};
use crate::{Job, Result, job::Workers};

/// Few enough rows to share out evenly and to cancel soon, and enough to hide the cost of that.
pub(super) const BAND_ROWS: usize = 32;
/// Below this many cheap steps, starting threads takes longer than they save.
const THREADED_STEPS: f64 = 400_000.0;

/// The threads of a job, and the stretch of its progress that the work in hand fills.
#[derive(Clone, Copy)]
pub(crate) struct Crew<'a> {
    job: &'a Job,
    workers: Workers,
    from: f32,
    to: f32,
}

impl Crew<'_> {
    /// Runs `work`, which takes about `cost` cheap steps for each vertex of `rect`.
    pub(super) fn hire<R: Send>(
        job: &Job,
        rect: Rect,
        cost: f64,
        work: impl FnOnce(Crew) -> R + Send,
    ) -> R {
        job.set_progress(0.0);
        let wants_threads = rect.area() as f64 * cost > THREADED_STEPS;
        job.with_workers(wants_threads, |workers| work(Crew { job, workers, from: 0.0, to: 1.0 }))
    }

    /// The crew for `size` units of work that follow `done` others, out of `all`.
    pub(super) fn part(self, done: f64, size: f64, all: f64) -> Self {
        let at = |units: f64| self.from + (self.to - self.from) * (units / all) as f32;
        Self { from: at(done), to: at(done + size), ..self }
    }

    pub(super) fn check(self) -> Result<()> {
        self.job.check()
    }

    /// Maps `items`, keeping their order.
    pub(super) fn each<T: Send, R: Send>(
        self,
        items: Vec<T>,
        work: impl Fn(T) -> Result<R> + Sync + Send,
    ) -> Result<Vec<R>> {
        let (done, all) = (Mutex::new(0.0), items.len() as f64);
        let results = self.workers.map(items, |item| {
            self.check()?;
            let result = work(item);
            let mut done = done.lock();
            self.job.set_progress(self.part(*done, 1.0, all).to.max(self.job.progress()));
            *done += 1.0;
            result
        });
        results.into_iter().collect()
    }

    /// Lets `work` write each row of `raster`.
    pub(super) fn rows<T: Copy + PartialEq + Send>(
        self,
        raster: &mut Raster<T>,
        work: impl Fn(i32, &mut [T]) + Sync + Send,
    ) -> Result<()> {
        let bands = self.each(raster.bands(BAND_ROWS), |mut band| {
            band.rows().for_each(|(y, row)| work(y, row));
            Ok(())
        });
        bands.map(drop)
    }
}
