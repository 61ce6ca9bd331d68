//! `lsm kit`: making and checking kits.

mod build;
mod check;
mod init;

use clap::Subcommand;
use levelsmith::{Job, Result};

use crate::Verdict;

#[derive(Subcommand)]
pub enum Command {
    /// Measure a folder of glTF modules and draft a kit from them
    Init(init::Arguments),
    /// Generate the sci-fi modules: one GLB each, and kit.json
    Build(build::Arguments),
    /// Report missing roles, and pieces that do not meet their neighbours
    Check(check::Arguments),
}

pub fn run(command: Command, job: &Job) -> Result<Verdict> {
    match command {
        Command::Init(arguments) => init::run(&arguments, job),
        Command::Build(arguments) => build::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
    }
}
