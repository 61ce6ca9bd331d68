//! `lsm kit check`.

use std::path::PathBuf;

use levelsmith::{Result, formats};

use crate::{Verdict, console};

#[derive(clap::Args)]
pub struct Arguments {
    /// The kit to check
    #[arg(value_name = "KIT.json")]
    kit: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Verdict> {
    let report = formats::kit::check(&arguments.kit)?;
    for (label, findings) in [("fault", &report.faults), ("note", &report.notes)] {
        for finding in findings {
            console::say(format_args!("{label}: {finding} [{}]", finding.code));
        }
    }
    if report.faults.is_empty() {
        console::say("ok: the kit can cook, and its pieces meet");
        return Ok(Verdict::Done);
    }
    Ok(Verdict::FaultsFound)
}
