//! Landscapes, exports and operator lists, to and from bytes and files.
//!
//! Each reader takes bytes, and gets any files that they name from a [`Load`].

pub mod elevation;
pub mod export;
mod globe;
pub mod heightmap;
mod image;
pub mod landscape;
pub mod lock;
pub mod operators;
mod packed;
pub mod preview;
mod samples;
pub mod saved;

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::files::{self, Outputs};
use crate::base::Result;

/// The newest version of each of these formats.
const VERSION: u32 = 1;
const LARGEST_JSON: u64 = 32 << 20;
const LARGEST_IMAGE: u64 = 513 << 20;
pub(crate) const LARGEST_SAVED: u64 = 2 << 30;

/// Gives the bytes of a file, by its path from the file that names it.
pub type Load<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>>;

/// Loads from `folder`.
pub fn from_folder(folder: &Path) -> impl Fn(&Path) -> Result<Vec<u8>> {
    move |path| {
        // The largest image fits, and one that is too large is refused without being read.
        let limit = match &*files::extension(path) {
            "json" => LARGEST_JSON,
            "r32" | "tif" | "tiff" | "exr" | "asc" => 2 * LARGEST_IMAGE,
            "lsm" => LARGEST_SAVED,
            _ => LARGEST_IMAGE,
        };
        files::read(&folder.join(path), limit)
    }
}

/// Reads the JSON file at `path`, and whatever it names.
fn read_json<T>(path: &Path, parse: impl FnOnce(&[u8], &Path) -> Result<T>) -> Result<T> {
    let bytes = files::read(path, LARGEST_JSON)?;
    parse(&bytes, path.parent().unwrap_or(path)).map_err(|error| error.within(path.display()))
}

fn stage_json(outputs: &mut Outputs, path: &Path, value: &impl Serialize) -> Result<()> {
    outputs.stage(path, |out| writeln!(out, "{}", super::json::indented(value)?))
}

/// A path as written on any system.
fn portable(path: &str) -> PathBuf {
    path.replace('\\', "/").into()
}

/// The file name of a layer, less its extension. The index keeps apart names that differ only in
/// case or punctuation, and nothing in it can leave the folder.
fn layer_stem(index: usize, name: &str) -> String {
    file_stem("layer", index, name)
}

fn file_stem(kind: &str, index: usize, name: &str) -> String {
    let kept = name.chars().take(40).map(|it| if it.is_alphanumeric() { it } else { '_' });
    format!("{kind}_{index}_{}", kept.collect::<String>())
}
