//! `lsm cook`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::ValueEnum;
use levelsmith::{
    Agent, Engine, Error, Job, Level, Result,
    formats::{
        files::{self, Outputs},
        glb, result,
        scene::Scene,
        svg,
    },
};

use crate::{
    Verdict, console,
    input::{Cooked, Input, kit_file},
    interrupt::{self, Interruptible},
    watch::Watcher,
};

/// The plan of a level with more instances marks its faults only when `lsm check` draws it.
const CHECKED_UP_TO: usize = 200_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Where to write: .json (instances), .glb (a model) or .svg (a floor plan); may be repeated
    #[arg(long, required = true, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// The engine whose frame and asset paths go into .json
    #[arg(long = "for", value_name = "ENGINE", default_value = "unreal", ignore_case = true)]
    target: Target,
    /// Keep running, and cook again whenever the input or its kit.json is saved
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Unreal,
    Unity,
}

#[derive(Clone, Copy)]
enum Format {
    Json,
    Glb,
    Svg,
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        match files::extension(path).as_str() {
            "json" => Ok(Self::Json),
            "glb" => Ok(Self::Glb),
            "svg" => Ok(Self::Svg),
            _ => Err(Error::invalid(format!(
                "cannot tell what to write to {}. End its name in .json, .glb or .svg.",
                path.display()
            ))),
        }
    }
}

pub fn run(arguments: &Arguments, job: &Job) -> Result<Verdict> {
    arguments.out.iter().try_for_each(|path| Format::of(path).map(drop))?;
    let mut level = Level::new();
    if !arguments.watch {
        return arguments.cook(arguments.input.read()?, &mut level, job).map(|()| Verdict::Done);
    }
    let mut watcher = Watcher::default();
    loop {
        watcher.watch(&arguments.input.path);
        let cooked = arguments.input.read().and_then(|scene| {
            kit_file(&scene).inspect(|kit| watcher.watch(kit));
            arguments.cook(scene, &mut level, job)
        });
        // A file that is half edited must not end the watch.
        if let Err(error) = interrupt::check().map(|()| cooked)? {
            console::error(&error);
        }
        watcher.wait_for_change()?;
    }
}

impl Arguments {
    fn cook(&self, scene: Scene, level: &mut Level, job: &Job) -> Result<()> {
        self.refuse_to_replace(&self.input.path)?;
        kit_file(&scene).map_or(Ok(()), |kit| self.refuse_to_replace(kit))?;
        let cooked = self.input.cook(scene, level, job)?;
        console::with_progress("writing", job, || self.write(&cooked, job))?;
        let names: Vec<_> = self.out.iter().map(|path| path.display().to_string()).collect();
        let count = cooked.snapshot.instance_count();
        console::say(format_args!("{count} instances in {}", names.join(", ")));
        Ok(())
    }

    /// A scene, a kit and a result are all .json, so one slip of the shell could lose the source.
    fn refuse_to_replace(&self, source: &Path) -> Result<()> {
        let Ok(source) = fs::canonicalize(source) else { return Ok(()) };
        match self.out.iter().find(|out| fs::canonicalize(out).is_ok_and(|out| out == source)) {
            Some(out) => Err(Error::invalid(format!(
                "{} is an input of this cook. Give --out another name.",
                out.display()
            ))),
            None => Ok(()),
        }
    }

    fn write(&self, Cooked { snapshot, input_warnings }: &Cooked, job: &Job) -> Result<()> {
        let engine = match self.target {
            Target::Unreal => Engine::Unreal,
            Target::Unity => Engine::Unity,
        };
        let mut outputs = Outputs::default();
        for path in &self.out {
            let format = Format::of(path)?;
            let is_checked =
                matches!(format, Format::Svg) && snapshot.instance_count() <= CHECKED_UP_TO;
            let check = is_checked.then(|| snapshot.check(Agent::default(), job)).transpose()?;
            outputs.stage(path, |out| {
                let out = &mut Interruptible(out);
                match format {
                    Format::Json => result::write(snapshot, engine, input_warnings, out),
                    Format::Glb => glb::write_level(snapshot, out),
                    Format::Svg => svg::write(snapshot, input_warnings, check.as_ref(), out),
                }
            })?;
        }
        interrupt::check()?;
        outputs.commit()
    }
}
