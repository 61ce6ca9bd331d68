//! `lsm kit build`.

use std::path::PathBuf;

use levelsmith::{Kit, Result, formats};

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
    formats::kit::write(&kit, &arguments.out)?;
    let index = arguments.out.join("kit.json");
    console::say(format_args!("{} pieces in {}", kit.pieces().len(), index.display()));
    Ok(Verdict::Done)
}
