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

/// A thread costs a tenth of this on an idle machine, but all of it where it must wait for a core.
const WORTH_A_THREAD: Duration = Duration::from_micros(1500);
/// The first items find the caches cold, so a pace is trusted only after this long.
const WARMING_UP: Duration = Duration::from_micros(300);
/// Fewer items than this are a drag's. A thread that a stall started for one would keep a heap of
/// its own, so a long edit would gain memory by chance.
const FEWEST_SHARED: usize = 12;

/// Asking reads files, which would take as long as a drag.
static CORES: Lazy<usize> = Lazy::new(|| thread::available_parallelism().map_or(1, NonZero::get));

/// When work is shared with more threads. It has no say in any result.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sharing {
    /// For work that is known to be large, and of which one item may be much.
    AtOnce,
    IfSlow,
}

impl Sharing {
    /// Calls `each` with every index below `count`, on at most `threads` threads, or one per core for 0.
    pub(super) fn run(self, count: usize, threads: usize, each: &(dyn Fn(usize) + Sync)) {
        if count < 2 || threads == 1 {
            return (0..count).for_each(each);
        }
        let (start, mut done) = (Instant::now(), 0);
        let mut helpers = if self == Self::AtOnce { count } else { 0 };
        while helpers == 0 {
            each(done);
            done += 1;
            if done == count {
                return;
            }
            helpers = helpers_for(start.elapsed(), done, count - done);
        }
        let next = AtomicUsize::new(done);
        let work = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            indices.take_while(|&index| index < count).for_each(each);
        };
        let threads = if threads == 0 { *CORES } else { threads }.min(count - done);
        thread::scope(|scope| {
            // The system may refuse to start a thread, which leaves its share to the others.
            let helpers: Vec<_> = (0..helpers.min(threads - 1))
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            work();
            // Unlike the end of the scope, a join waits until the thread has left the library.
            for helper in helpers {
                helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            }
        });
    }
}

/// How many more threads the items that are `left` are worth, if those that are `done` `took` so long.
fn helpers_for(took: Duration, done: usize, left: usize) -> usize {
    let shares = took.div_duration_f64(WORTH_A_THREAD) * left as f64 / done as f64;
    if took < WARMING_UP || done + left < FEWEST_SHARED { 0 } else { shares as usize }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, sync::Barrier};

    use parking_lot::Mutex;

    use super::*;

    #[test]
    fn each_index_is_worked_once_by_no_more_threads_than_allowed() {
        for sharing in [Sharing::AtOnce, Sharing::IfSlow] {
            for (count, threads) in [(0, 0), (1, 4), (2, 4), (500, 1), (50_000, 3)] {
                let seen = Mutex::new(Vec::new());
                sharing.run(count, threads, &|at| seen.lock().push((at, thread::current().id())));
                let (mut indices, workers): (Vec<_>, HashSet<_>) =
                    seen.into_inner().into_iter().unzip();
                indices.sort_unstable();
                assert_eq!(indices, Vec::from_iter(0..count));
                assert!(workers.len() <= threads);
            }
        }
    }

    #[test]
    fn large_work_runs_side_by_side_from_its_first_item() {
        let (barrier, leaders) = (Barrier::new(2), AtomicUsize::new(0));
        let meet = |_| _ = leaders.fetch_add(barrier.wait().is_leader().into(), Relaxed);
        Sharing::AtOnce.run(2, 2, &meet);
        assert_eq!(leaders.into_inner(), 1);
    }

    #[test]
    fn neither_a_cold_first_item_nor_a_short_rest_starts_a_thread() {
        let micros = Duration::from_micros;
        assert_eq!(helpers_for(micros(200), 1, 20), 0);
        assert_eq!(helpers_for(micros(900), 6, 3), 0);
        assert_eq!(helpers_for(micros(9000), 1, 8), 0);
        assert_eq!(helpers_for(micros(400), 10, 120), 3);
    }
}
