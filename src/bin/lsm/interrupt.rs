//! Ctrl-C, which stops a command in time for it to clear away half-written files.

use std::{
    io::{self, Write},
    process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use levelsmith::{Error, ErrorKind, Job, Result};
use signal_hook::{consts, flag};

/// What shells report for a command that Ctrl-C ended.
pub const EXIT_STATUS: u8 = 130;

const POLL: Duration = Duration::from_millis(20);
/// A command that is stuck, on a pipe for example, is ended after this long.
const GRACE: Duration = Duration::from_secs(2);

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C cancel `job`. Where that cannot be set up, it kills, which loses nothing either.
pub fn cancel_on_signal(job: Arc<Job>) {
    let watcher = thread::Builder::new().spawn(move || {
        while !requested() {
            thread::sleep(POLL);
        }
        job.cancel();
        thread::sleep(GRACE);
        process::exit(EXIT_STATUS.into());
    });
    if watcher.is_ok() {
        _ = flag::register(consts::SIGINT, REQUESTED.clone());
        _ = flag::register(consts::SIGTERM, REQUESTED.clone());
    }
    // Once this is caught, a write past the user's quota fails as it does on a full disk.
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default()).ok();
}

pub fn requested() -> bool {
    REQUESTED.load(Relaxed)
}

/// Fails after Ctrl-C.
pub fn check() -> Result<()> {
    if requested() { Err(Error::new(ErrorKind::Cancelled, "interrupted")) } else { Ok(()) }
}

/// A writer that fails after Ctrl-C.
pub struct Interruptible<'a>(pub &'a mut dyn Write);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
