//! Saved baselines and deltas. The text is the header, whose hash is made to match.
#![no_main]

#[allow(dead_code)]
#[path = "../../../src/hash.rs"]
mod hash;

use levelsmith::{
    Result,
    formats::terrain::saved,
    terrain::{Edited, Raster, Selection},
};
use levelsmith_fuzz::{job, terrain};

const SIGNATURE: &[u8] = b"\x89LSM terrain\r\n\x1a\n";

fn run(input: &[u8]) -> Result<()> {
    _ = saved::parse(&[SIGNATURE, input].concat());
    let (text, rasters) = levelsmith_fuzz::split(input);
    let hash = hash::of_text(&String::from_utf8_lossy(text));
    let [length, hash_length, hash] = [text.len() as u64, 8, hash].map(u64::to_le_bytes);
    let saved = saved::parse(&[SIGNATURE, &length, text, &hash_length, &hash, rasters].concat())?;

    let mut terrain = terrain();
    let export = match saved.export {
        Some(export) => export,
        None => terrain.export(&Selection::new([[0, 0]]), 0, None, &job())?,
    };
    let raised = export.heights().values().iter().map(|height| height.saturating_add(300));
    let mut edited = Edited::new(&export);
    edited.set_heights(Raster::new(export.heights().rect(), raised.collect())?)?;
    terrain.import(&edited, &saved.history, input.len() % 2 == 0, &job()).map(drop)
}

levelsmith_fuzz::target!(run);
