//! Spreads bands of rows over threads, with progress and cancellation.

use super::Raster;
use crate::base::{Job, Result, Workers, pages};

/// Few enough rows to share out evenly and to cancel soon, and enough to hide the cost of that.
pub(super) const BAND_ROWS: usize = 32;
/// Below this many cheap steps, starting threads takes longer than they save.
const THREADED_STEPS: f64 = 400_000.0;

/// The threads of a job, and the share of its progress that the work in hand stands for.
#[derive(Clone, Copy)]
pub(crate) struct Threads<'a> {
    job: &'a Job,
    workers: Workers,
    share: f64,
}

impl Threads<'_> {
    /// Runs `work`, which takes about this many cheap `steps`.
    pub(super) fn start<R: Send>(
        job: &Job,
        steps: f64,
        work: impl FnOnce(Threads) -> R + Send,
    ) -> R {
        pages::keep_freed();
        job.set_progress(0.0);
        job.with_workers(steps > THREADED_STEPS, |workers| {
            work(Threads { job, workers, share: 1.0 })
        })
    }

    /// The threads for a `share` of the work in hand.
    pub(super) fn part(self, share: f64) -> Self {
        Self { share: self.share * share, ..self }
    }

    pub(super) fn check(self) -> Result<()> {
        self.job.check()
    }

    /// Maps `items`, keeping their order. Each gets the threads for its share of the work.
    pub(super) fn map<T: Send, R: Send>(
        self,
        items: Vec<T>,
        work: impl Fn(T, Threads) -> Result<R> + Sync + Send,
    ) -> Result<Vec<R>> {
        self.map_any(items, &work)
    }

    /// Compiled for each type of item, and not for each caller.
    #[inline(never)]
    fn map_any<T: Send, R: Send>(
        self,
        items: Vec<T>,
        work: &(dyn Fn(T, Threads) -> Result<R> + Sync),
    ) -> Result<Vec<R>> {
        let threads = self.part(1.0 / items.len() as f64);
        self.workers
            .map(items, |item| self.check().and_then(|()| work(item, threads)))
            .into_iter()
            .collect()
    }

    /// Does `work` for each of `items`.
    pub(super) fn each<T: Send>(
        self,
        items: Vec<T>,
        work: impl Fn(T) -> Result<()> + Sync + Send,
    ) -> Result<()> {
        self.map(items, |item, threads| work(item).map(|()| threads.finish())).map(drop)
    }

    /// Lets `work` write each row of `raster`.
    pub(super) fn rows<T: Copy + PartialEq + Send>(
        self,
        raster: &mut Raster<T>,
        work: impl Fn(i32, &mut [T]) + Sync + Send,
    ) -> Result<()> {
        self.each(raster.bands(BAND_ROWS), |mut band| {
            band.rows().for_each(|(y, row)| work(y, row));
            Ok(())
        })
    }

    /// Counts the work in hand as done.
    pub(super) fn finish(self) {
        self.job.add_progress(self.share);
    }
}
