//! `lsm kit`: making and checking kits.

mod check;

use clap::Subcommand;
use levelsmith::Result;

use crate::Verdict;

#[derive(Subcommand)]
pub enum Command {
    /// Report missing roles, and pieces that do not meet their neighbours
    Check(check::Arguments),
}

pub fn run(command: Command) -> Result<Verdict> {
    match command {
        Command::Check(arguments) => check::run(&arguments),
    }
}
