//! `lsm new`.

use std::path::PathBuf;

use levelsmith::{Error, Result, formats::files::Outputs};

use crate::{Verdict, console};

const STARTER: &str = include_str!("starter.json");

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene to write, which must not exist yet
    #[arg(value_name = "SCENE.json", default_value = "scene.json")]
    path: PathBuf,
}

pub fn run(Arguments { path }: &Arguments) -> Result<Verdict> {
    let name = path.display();
    if path.symlink_metadata().is_ok() {
        return Err(Error::invalid(format!("{name} already exists. Give another name.")));
    }
    let mut outputs = Outputs::default();
    outputs.stage(path, |out| out.write_all(STARTER.as_bytes()))?;
    outputs.commit()?;
    console::say(format_args!(
        "Wrote {name}. To see it follow your edits:\n    \
         lsm cook \"{name}\" --out level.glb --out level.svg --watch"
    ));
    Ok(Verdict::Done)
}
