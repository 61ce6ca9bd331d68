//! Shares out work whose size is known only once it has begun.
//!
//! The caller starts alone, and more threads join it when its pace shows that enough is left. So a
//! small edit starts none, whatever its settings make of a tile, and the caller never stands idle.

use std::{
    num::NonZero,
    panic::resume_unwind,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use once_cell::sync::Lazy;

/// Starting and ending a thread takes about a third of this.
const WORTH_A_THREAD: Duration = Duration::from_micros(300);

/// Asking reads files, which would take as long as a drag.
static CORES: Lazy<usize> = Lazy::new(|| thread::available_parallelism().map_or(1, NonZero::get));

/// How long an item of some work takes. It decides how many threads run, and never a result.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace(Duration);

impl Pace {
    /// For work that is known to be worth sharing from its first item on.
    pub const SLOW: Self = Self(WORTH_A_THREAD);

    /// Calls `each` with every index below `count`, on at most `threads` threads or one per core
    /// for 0, and takes on the pace at which that went.
    pub(super) fn run(&mut self, count: usize, threads: usize, each: &(dyn Fn(usize) + Sync)) {
        if count < 2 || threads == 1 {
            return (0..count).for_each(each);
        }
        let (start, mut done) = (Instant::now(), 0);
        while done < count && self.helpers_for(count - done) == 0 {
            each(done);
            done += 1;
            self.0 = start.elapsed() / done as u32;
        }
        if done == count {
            return;
        }
        let next = AtomicUsize::new(done);
        let work = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            indices.take_while(|&index| index < count).map(each).count()
        };
        let threads = if threads == 0 { *CORES } else { threads };
        thread::scope(|scope| {
            // The system may refuse to start a thread, which leaves its share to the others.
            let helpers: Vec<_> = (0..self.helpers_for(count - done).min(threads - 1))
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            done += work();
            self.0 = start.elapsed() / done.max(1) as u32;
            // Unlike the end of the scope, a join waits until the thread has left the library.
            for helper in helpers {
                helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            }
        });
    }

    /// The caller starts them one by one, so each must save more than the last.
    fn helpers_for(self, items: usize) -> usize {
        let shares = self.0.as_nanos() as f64 * items as f64 / WORTH_A_THREAD.as_nanos() as f64;
        (shares.sqrt() as usize).min(items - 1)
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, sync::Barrier};

    use parking_lot::Mutex;

    use super::*;

    #[test]
    fn each_index_is_worked_once_by_no_more_threads_than_allowed() {
        for (count, threads) in [(0, 0), (1, 4), (2, 4), (500, 1), (500, 3)] {
            let (seen, mut pace) = (Mutex::new(Vec::new()), Pace::SLOW);
            pace.run(count, threads, &|index| seen.lock().push((index, thread::current().id())));
            let (mut indices, workers): (Vec<_>, HashSet<_>) =
                seen.into_inner().into_iter().unzip();
            indices.sort_unstable();
            assert_eq!(indices, Vec::from_iter(0..count));
            assert!(workers.len() <= threads);
        }
    }

    #[test]
    fn slow_items_are_worked_at_the_same_time() {
        let (barrier, leaders, mut pace) = (Barrier::new(2), AtomicUsize::new(0), Pace::SLOW);
        pace.run(2, 2, &|_| _ = leaders.fetch_add(barrier.wait().is_leader().into(), Relaxed));
        assert_eq!(leaders.into_inner(), 1);
    }
}
