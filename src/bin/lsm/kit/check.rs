//! `lsm kit check`.

use std::path::PathBuf;

use levelsmith::{Result, formats};

use crate::{Verdict, console};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "KIT.json")]
    kit: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Verdict> {
    let kit = formats::kit::read(&arguments.kit)?;
    console::say(format_args!("{} pieces", kit.pieces().len()));
    Ok(Verdict::Done)
}
