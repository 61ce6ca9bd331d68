//! `lsm kit build`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use levelsmith::{Error, Kit, Result, formats};
use serde_json::Value;

use crate::{Verdict, console, input};

#[derive(clap::Args)]
pub struct Arguments {
    /// Set a module parameter, such as pipes=4; `lsm params --modules` lists them
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// The folder that gets a GLB for each piece, and kit.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Verdict> {
    let mut params = Kit::module_params();
    input::apply_settings(&mut params, &arguments.settings)?;
    let kit = Kit::generate(&params)?;
    let index = arguments.out.join("kit.json");
    if holds_other_work(&index, &kit) {
        let index = index.display();
        return Err(Error::invalid(format!(
            "{index} is not a generated kit, and would be lost. Give --out another folder."
        )));
    }
    formats::kit::write(&kit, &arguments.out)?;
    console::say(format_args!("{} pieces in {}", kit.pieces().len(), index.display()));
    Ok(Verdict::Done)
}

/// Whether the file at `index` was measured, or has a piece that `kit` would not write again.
fn holds_other_work(index: &Path, kit: &Kit) -> bool {
    let Ok(bytes) = fs::read(index) else { return false };
    let old: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let is_generated = |old: &Value| kit.pieces().iter().any(|piece| old["name"] == *piece.name);
    old.get("measured").is_some()
        || !old["pieces"].as_array().is_some_and(|pieces| pieces.iter().all(is_generated))
}
