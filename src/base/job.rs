//! Cancellation, progress and threads for long calls.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::{Error, ErrorKind, Result, Sharing};

const WHOLE: f64 = (1u64 << 48) as f64;

/// Lets another thread watch or cancel a long call.
#[derive(Debug, Default)]
pub struct Job {
    cancelled: AtomicBool,
    /// In parts of [`WHOLE`], so that threads can add to it exactly.
    progress: AtomicU64,
    threads: usize,
}

impl Job {
    /// The most threads that a job will use.
    pub const MAX_THREADS: usize = 256;

    /// A job that may use every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// A job that uses at most `threads` threads; 0 means one per core. Results do not depend on it.
    pub fn with_threads(threads: usize) -> Self {
        Self { threads: threads.min(Self::MAX_THREADS), ..Self::default() }
    }

    /// Makes every call that runs under this job, now or later, fail as cancelled.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// How much of the current call is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.progress.load(Relaxed) as f64 / WHOLE).min(1.0) as f32
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn set_progress(&self, done: f32) {
        self.progress.store((f64::from(done.clamp(0.0, 1.0)) * WHOLE) as u64, Relaxed);
    }

    /// Counts another `share` of the current call as done, from any thread.
    pub(crate) fn add_progress(&self, share: f64) {
        self.progress.fetch_add((share.clamp(0.0, 1.0) * WHOLE) as u64, Relaxed);
    }

    /// As [`Self::add_progress`], and fails once the job is cancelled.
    pub(crate) fn advance(&self, share: f64) -> Result<()> {
        self.add_progress(share);
        self.check()
    }

    /// Fails once the job is cancelled.
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        Ok(())
    }

    /// Maps `items`, keeping their order, on as many threads as are worthwhile.
    /// Those end before this returns, so that a host may unload the library at any time.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        sharing: Sharing,
        each: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        map_by(items, &each, &|count, each| sharing.run(count, self.threads, each))
    }

    /// For work in many short or nested passes, which cannot each start threads as [`Self::map`]
    /// does. Starting them takes about 0.1 ms, so small work should decline them.
    pub(crate) fn with_workers<R: Send>(
        &self,
        wants_threads: bool,
        work: impl FnOnce(Workers) -> R + Send,
    ) -> R {
        let alone = Workers { threaded: false };
        if !wants_threads || self.threads == 1 {
            return work(alone);
        }
        let (mut waiting, mut result) = (Some(work), None);
        in_pool(self.threads, &mut |workers| result = waiting.take().map(|work| work(workers)));
        result.expect("the work has run once")
    }
}

/// Calls `work` once. It is not generic, so that rayon is compiled once and not for each caller.
fn in_pool(threads: usize, work: &mut (dyn FnMut(Workers) + Send)) {
    let pooled = rayon::ThreadPoolBuilder::new().num_threads(threads).build_scoped(
        |thread| thread.run(),
        |pool| pool.install(|| work(Workers { threaded: true })),
    );
    // The system may refuse to start a thread.
    if pooled.is_err() {
        work(Workers { threaded: false });
    }
}

/// The only way to rayon, whose global pool would outlive the call that started it.
#[derive(Clone, Copy)]
pub(crate) struct Workers {
    threaded: bool,
}

impl Workers {
    /// Maps `items`, keeping their order.
    pub(crate) fn map<T: Send, R: Send>(
        self,
        items: Vec<T>,
        each: impl Fn(T) -> R + Sync + Send,
    ) -> Vec<R> {
        map_by(items, &each, &|count, each| self.run(count, each))
    }

    fn run(self, count: usize, each: &(dyn Fn(usize) + Sync)) {
        match self.threaded {
            true => (0..count).into_par_iter().for_each(each),
            false => (0..count).for_each(each),
        }
    }
}

/// Calls a function with every index below a count.
type Runner<'a> = dyn Fn(usize, &(dyn Fn(usize) + Sync)) + 'a;

/// Plain loops and `dyn`, since this is compiled for each of some twenty types of item.
#[inline(never)]
fn map_by<T: Send, R: Send>(items: Vec<T>, each: &(dyn Fn(T) -> R + Sync), run: &Runner) -> Vec<R> {
    let (mut slots, mut results) =
        (Vec::with_capacity(items.len()), Vec::with_capacity(items.len()));
    for item in items {
        slots.push(Mutex::new((Some(item), None)));
    }
    run(slots.len(), &|index| {
        let (item, result) = &mut *slots[index].lock();
        *result = item.take().map(each);
    });
    for slot in &mut slots {
        results.push(slot.get_mut().1.take().expect("each item has been mapped"));
    }
    results
}
