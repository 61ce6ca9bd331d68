//! `lsm check`.

use std::path::PathBuf;

use levelsmith::{
    Agent, Error, Job, Level, Result, Warning,
    formats::{
        files::{self, Outputs},
        svg,
    },
};

use crate::{
    Verdict, console,
    input::{Cooked, Input},
    interrupt::{self, Interruptible},
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Write a floor plan with the faults marked
    #[arg(long, value_name = "FILE.svg")]
    out: Option<PathBuf>,
    /// The player's radius
    #[arg(long, value_name = "CM", default_value_t = 35.0)]
    radius: f64,
    /// The player's height
    #[arg(long, value_name = "CM", default_value_t = 180.0)]
    height: f64,
    /// The tallest step that the player climbs
    #[arg(long, value_name = "CM", default_value_t = 35.0)]
    step: f64,
}

pub fn run(arguments: &Arguments, job: &Job) -> Result<Verdict> {
    let Arguments { input, out, radius, height, step } = arguments;
    let agent = Agent::new(*radius, *height, *step)?;
    if let Some(path) = out.as_ref().filter(|path| files::extension(path) != "svg") {
        let cause = format!("a check writes only a floor plan. End {} in .svg.", path.display());
        return Err(Error::invalid(cause));
    }
    let Cooked { snapshot, input_warnings } = input.cook(input.read()?, &mut Level::new(), job)?;
    let found = console::with_progress("checking", job, || snapshot.check(agent, job))?;
    // The cook has given its own warnings for a player of the usual size.
    let is_told = |warning: &Warning| {
        agent == Agent::default() && snapshot.warnings().iter().any(|it| it.code == warning.code)
    };
    console::warn(&Vec::from_iter(found.warnings.iter().filter(|it| !is_told(it)).cloned()));
    if let Some(path) = out {
        let mut outputs = Outputs::default();
        outputs.stage(path, |out| {
            svg::write(&snapshot, &input_warnings, Some(&found), &mut Interruptible(out))
        })?;
        interrupt::check()?;
        outputs.commit()?;
    }
    for fault in &found.faults {
        console::say(format_args!("fault: {fault} [{}]", fault.code));
    }
    let (label, verdict) = if found.faults.is_empty() {
        ("ok", Verdict::Done)
    } else {
        ("failed", Verdict::FaultsFound)
    };
    console::say(format_args!("{label}: {found}"));
    Ok(verdict)
}
