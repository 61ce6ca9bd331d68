//! `lsm kit build`.

use std::path::PathBuf;

use levelsmith::{Error, Kit, Result, formats};

use crate::{Verdict, console};

#[derive(clap::Args)]
pub struct Arguments {
    /// Set a module parameter, such as pipes=4 or accent_colour=#c02020
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// The folder that gets a GLB for each piece, and kit.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Verdict> {
    let mut params = Kit::module_params();
    for setting in &arguments.settings {
        let (name, value) = setting
            .split_once('=')
            .ok_or_else(|| Error::invalid(format!("--set takes NAME=VALUE, not {setting:?}.")))?;
        params.set_text(name, value)?;
    }
    let kit = Kit::generate(&params)?;
    formats::kit::write(&kit, &arguments.out)?;
    let index = arguments.out.join("kit.json");
    console::say(format_args!("{} pieces in {}", kit.pieces().len(), index.display()));
    Ok(Verdict::Done)
}
