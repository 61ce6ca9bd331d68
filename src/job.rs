//! Cancellation, progress and threads for long calls.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;

use crate::{Error, ErrorKind, Result};

/// Lets another thread watch or cancel a long call.
#[derive(Debug, Default)]
pub struct Job {
    cancelled: AtomicBool,
    progress: AtomicU32,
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
        f32::from_bits(self.progress.load(Relaxed))
    }

    pub(crate) fn set_progress(&self, done: f32) {
        self.progress.store(done.clamp(0.0, 1.0).to_bits(), Relaxed);
    }

    /// Fails once the job is cancelled.
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        Ok(())
    }

    /// Runs `work` with threads that end before this returns, so that a host may unload the
    /// library at any time. Starting them takes about 0.1 ms, so small work should decline them.
    pub(crate) fn with_workers<R: Send>(
        &self,
        wants_threads: bool,
        work: impl FnOnce(Workers) -> R + Send,
    ) -> R {
        let alone = Workers { threaded: false };
        if !wants_threads || self.threads == 1 {
            return work(alone);
        }
        let mut waiting = Some(work);
        let pooled = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build_scoped(
            |thread| thread.run(),
            |pool| waiting.take().map(|work| pool.install(|| work(Workers { threaded: true }))),
        );
        match (pooled, waiting) {
            (Ok(Some(result)), _) => result,
            // The system refused to start a thread.
            (_, Some(work)) => work(alone),
            (_, None) => unreachable!("work that was taken has a result"),
        }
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
        if self.threaded {
            items.into_par_iter().map(each).collect()
        } else {
            items.into_iter().map(each).collect()
        }
    }
}
