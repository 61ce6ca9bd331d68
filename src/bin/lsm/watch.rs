//! Waiting for files to be saved.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use levelsmith::Result;

use crate::interrupt;

/// Polling works on network drives, and with editors that save by renaming.
const PERIOD: Duration = Duration::from_millis(50);

/// When a file was last written, and its size; `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Watcher {
    seen: BTreeMap<PathBuf, Stamp>,
}

impl Watcher {
    /// Call this before reading the file, so that a save during the cook is not missed.
    pub fn watch(&mut self, path: &Path) {
        self.seen.insert(path.to_owned(), stamp(path));
    }

    /// Returns once a watched file has changed and then kept still, or fails on Ctrl-C.
    pub fn wait_for_change(&mut self) -> Result<()> {
        while !self.poll()? {}
        while self.poll()? {}
        Ok(())
    }

    fn poll(&mut self) -> Result<bool> {
        thread::sleep(PERIOD);
        interrupt::check()?;
        let now = self.seen.keys().map(|path| (path.clone(), stamp(path))).collect();
        Ok(std::mem::replace(&mut self.seen, now) != self.seen)
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
