//! What the command shows. A closed pipe is not an error, so nothing here uses `println!`.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use levelsmith::{Error, Job, Warning};

const WARNINGS_SHOWN: usize = 50;
const BAR_STEPS: f32 = 1000.0;
const BAR_PERIOD: Duration = Duration::from_millis(100);

/// Prints a line of results.
pub fn say(line: impl Display) {
    _ = writeln!(io::stdout(), "{line}");
}

pub fn error(error: &Error) {
    _ = writeln!(io::stderr(), "error: {error}");
}

pub fn warn(warnings: &[Warning]) {
    let mut stderr = io::stderr().lock();
    for warning in warnings.iter().take(WARNINGS_SHOWN) {
        _ = writeln!(stderr, "warning: {warning} [{}]", warning.code);
    }
    if warnings.len() > WARNINGS_SHOWN {
        _ = writeln!(stderr, "warning: and {} more", warnings.len() - WARNINGS_SHOWN);
    }
}

/// Runs `work`, with a bar for the progress of `job` if it takes long and someone is watching.
pub fn with_progress<R>(label: &'static str, job: &Job, work: impl FnOnce() -> R) -> R {
    let show = |bar: &ProgressBar| bar.set_position((job.progress() * BAR_STEPS) as u64);
    with_bar(label, "{msg} {wide_bar} {percent}%", show, work)
}

/// As [`with_progress`], for work that cannot say how far it is.
pub fn with_spinner<R>(label: &'static str, work: impl FnOnce() -> R) -> R {
    with_bar(label, "{msg} {spinner}", ProgressBar::tick, work)
}

fn with_bar<R>(
    label: &'static str,
    template: &str,
    show: impl Fn(&ProgressBar) + Send,
    work: impl FnOnce() -> R,
) -> R {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template(template);
            let bar = ProgressBar::new(BAR_STEPS as u64)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_message(label);
            while finished.recv_timeout(BAR_PERIOD) == Err(RecvTimeoutError::Timeout) {
                show(&bar);
            }
            bar.finish_and_clear();
        });
        let _ends_the_bar = working;
        work()
    })
}
