//! landscape.json or an export's selection.json, with the binary data as each image.
#![no_main]

use std::path::Path;

use levelsmith::{
    Result,
    formats::{
        files,
        terrain::{export, landscape},
    },
    terrain::Selection,
};

const BASELINE: &[u8] = include_bytes!("../../../tests/compat/v1/terrain/export/baseline.lsm");

fn run(input: &[u8]) -> Result<()> {
    let (text, binary) = levelsmith_fuzz::split(input);
    // The reader skips "$schema", so that can hold the sidecar of a raw file.
    let file: serde_json::Value = serde_json::from_slice(text).unwrap_or_default();
    let sidecar = file.get("$schema").map_or("{}".into(), ToString::to_string);
    let load = |path: &Path| {
        Ok(Vec::from(match &*files::extension(path) {
            "json" if path.ends_with("selection.json") => text,
            "json" => sidecar.as_bytes(),
            "lsm" => BASELINE,
            _ => binary,
        }))
    };
    if file.get("components").is_some() {
        return export::parse(&load, Default::default()).map(drop);
    }
    let (terrain, _) = landscape::parse(text, &load)?;
    let selection = Selection::new(terrain.landscape().components().take(2));
    terrain.export(&selection, 3, None, &levelsmith_fuzz::job()).map(drop)
}

levelsmith_fuzz::target!(run);
