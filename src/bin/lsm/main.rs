//! The `lsm` command.

mod console;
mod kit;
mod terrain;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use levelsmith::{Job, Result};

/// Modular levels from splines, and seamless partial landscape updates.
#[derive(Parser)]
#[command(name = "lsm", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Use at most this many threads; results do not depend on it [default: one per core]
    #[arg(long, global = true, value_name = "COUNT")]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    /// Generate, measure or check a kit of modules
    #[command(subcommand)]
    Kit(kit::Command),
    /// Update a selection of landscape components
    #[command(subcommand)]
    Terrain(terrain::Command),
}

/// How a command that ran to its end went.
enum Verdict {
    Done,
    FaultsFound,
}

fn run(command: Command, job: &Job) -> Result<Verdict> {
    match command {
        Command::Kit(command) => kit::run(command),
        Command::Terrain(command) => terrain::run(command, job),
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match run(arguments.command, &Job::with_threads(arguments.threads.unwrap_or(0))) {
        Ok(Verdict::Done) => ExitCode::SUCCESS,
        Ok(Verdict::FaultsFound) => ExitCode::from(1),
        Err(error) => {
            console::error(&error);
            ExitCode::from(2)
        }
    }
}
