//! `lsm terrain`: updates a selection of landscape components.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    str::FromStr,
    time::Instant,
};

use clap::{ArgGroup, Args, Subcommand};
use levelsmith::{
    Error, Job, Result,
    formats::{
        files::{self, Outputs},
        terrain::{
            export::{self, HeightSource},
            from_folder, heightmap, landscape, operators, preview,
        },
    },
    terrain::{Key, Selection, Terrain, Update},
};

use crate::{Verdict, console, interrupt};

/// How many of the changed components are listed.
const LISTED: usize = 20;

#[derive(Subcommand)]
pub enum Command {
    /// Merge a selection into one heightfield, for any tool to edit
    Export(ExportArguments),
    /// Bring an edited export back into its landscape
    Import(ImportArguments),
    /// Run a list of operators on a selection
    Apply(ApplyArguments),
}

#[derive(Args)]
pub struct ExportArguments {
    /// The landscape's JSON file
    landscape: PathBuf,
    #[command(flatten)]
    selection: SelectionArguments,
    /// The folder for the images
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Add this much read-only context
    #[arg(long, value_name = "VERTICES", default_value_t = 0)]
    margin: u32,
    /// Extend the images to a square of this side
    #[arg(long, value_name = "SIZE")]
    pad: Option<u32>,
    /// Draw a hillshade with the selection outlined
    #[arg(long, value_name = "FILE.png", value_parser = png_path)]
    preview: Option<PathBuf>,
}

#[derive(Args)]
pub struct ImportArguments {
    /// The landscape's JSON file
    landscape: PathBuf,
    /// The folder of the export
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Read the heights from this file, not from the export's height.png
    #[arg(long, value_name = "FILE")]
    height: Option<PathBuf>,
    /// The world heights of its black and white, in centimetres
    #[arg(long, value_name = "MIN,MAX", allow_hyphen_values = true, value_parser = pair::<f64>)]
    range: Option<[f64; 2]>,
    /// Add the change to whatever has been done since the export
    #[arg(long)]
    rebase: bool,
    #[command(flatten)]
    output: OutputArguments,
}

#[derive(Args)]
pub struct ApplyArguments {
    /// The landscape's JSON file
    landscape: PathBuf,
    #[command(flatten)]
    selection: SelectionArguments,
    /// The operator list
    #[arg(long, value_name = "OPS.json")]
    ops: PathBuf,
    #[command(flatten)]
    output: OutputArguments,
}

#[derive(Args)]
#[command(group(ArgGroup::new("selected").args(["select", "brush"]).required(true).multiple(true)))]
struct SelectionArguments {
    /// Select a component by its key, or all of them; may be repeated
    #[arg(long, value_name = "X,Y|all", allow_hyphen_values = true, value_parser = selected)]
    select: Vec<Selected>,
    /// A grey image of the landscape's size; given alone, it selects what it covers
    #[arg(long, value_name = "MASK.png")]
    brush: Option<PathBuf>,
    /// Fade the change in over this distance; 0 gives a hard edge
    #[arg(long, value_name = "VERTICES", default_value_t = Selection::DEFAULT_FEATHER)]
    feather: u32,
}

#[derive(Args)]
struct OutputArguments {
    /// The folder for the whole updated landscape; may be the landscape's own
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    /// Draw a hillshade before and after, with the selection outlined
    #[arg(long, value_name = "FILE.png", value_parser = png_path)]
    preview: Option<PathBuf>,
    /// Print the counts and the computing time last, as JSON
    #[arg(long)]
    stats: bool,
}

#[derive(Clone, Copy)]
enum Selected {
    All,
    One(Key),
}

fn selected(text: &str) -> Result<Selected, String> {
    if text.eq_ignore_ascii_case("all") { Ok(Selected::All) } else { pair(text).map(Selected::One) }
}

fn pair<T: FromStr>(text: &str) -> Result<[T; 2], String> {
    let parsed = text.split_once(',').map(|(a, b)| (a.trim().parse(), b.trim().parse()));
    match parsed {
        Some((Ok(first), Ok(second))) => Ok([first, second]),
        _ => Err("give two numbers with a comma between them, such as 2,3".into()),
    }
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = files::extension(text.as_ref()) == "png";
    is_png.then(|| text.into()).ok_or("a preview is a PNG image, so end its name in .png")
}

pub fn run(command: Command, job: &Job) -> Result<Verdict> {
    match command {
        Command::Export(arguments) => run_export(&arguments, job),
        Command::Import(arguments) => run_import(&arguments, job),
        Command::Apply(arguments) => run_apply(&arguments, job),
    }
    .map(|()| Verdict::Done)
}

fn run_export(arguments: &ExportArguments, job: &Job) -> Result<()> {
    let terrain = read_terrain(&arguments.landscape)?;
    let selection = arguments.selection.on(&terrain)?;
    let exported = terrain.export(&selection, arguments.margin, arguments.pad, job)?;
    commit(Outputs::default(), |outputs| {
        if let Some(path) = &arguments.preview {
            preview::stage_export(&terrain, &exported, path, outputs)?;
        }
        export::stage(&exported, &arguments.out, outputs)
    })?;
    console::warn(&exported.warnings());
    let (rect, folder) = (exported.mask().rect(), arguments.out.display());
    console::say(format_args!(
        "exported {}x{} vertices ({rect}) to {folder}",
        rect.width(),
        rect.height()
    ));
    Ok(())
}

fn run_import(arguments: &ImportArguments, job: &Job) -> Result<()> {
    let before = read_terrain(&arguments.landscape)?;
    let mut heights = HeightSource::default();
    (heights.file, heights.range) = (arguments.height.as_deref(), arguments.range);
    let (edited, mut history) =
        console::with_spinner("reading", || export::read(&arguments.folder, heights))?;
    let run =
        Run::of(before, job, |terrain| terrain.import(&edited, &history, arguments.rebase, job))?;
    let mut outputs = Outputs::default();
    // The record goes first: naming an import that was never written does no harm.
    if history.record(&run.update)
        && let Err(error) = export::stage_history(&history, &arguments.folder, &mut outputs)
    {
        let cause = "is not recorded, so a later import cannot replace it";
        _ = writeln!(io::stderr(), "warning: this import {cause}: {error} [import_not_recorded]");
    }
    arguments.output.write(&run, outputs)
}

fn run_apply(arguments: &ApplyArguments, job: &Job) -> Result<()> {
    let operators = console::with_spinner("reading", || operators::read(&arguments.ops, job))?;
    let before = read_terrain(&arguments.landscape)?;
    let selection = arguments.selection.on(&before)?;
    let run = Run::of(before, job, |terrain| terrain.apply(&selection, &operators, job))?;
    arguments.output.write(&run, Outputs::default())
}

fn read_terrain(path: &Path) -> Result<Terrain> {
    let (terrain, warnings) = console::with_spinner("reading", || landscape::read(path))?;
    console::warn(&warnings);
    Ok(terrain)
}

/// Lets `stage` add to `outputs`, and moves them all into place unless Ctrl-C came meanwhile.
fn commit<T>(mut outputs: Outputs, stage: impl FnOnce(&mut Outputs) -> Result<T>) -> Result<T> {
    let staged = console::with_spinner("writing", || stage(&mut outputs))?;
    interrupt::check()?;
    outputs.commit().map(|()| staged)
}

impl SelectionArguments {
    fn on(&self, terrain: &Terrain) -> Result<Selection> {
        let mut selection = Selection::new([]);
        for selected in &self.select {
            match selected {
                Selected::All => selection.components.extend(terrain.landscape().components()),
                Selected::One(key) => selection.components.push(*key),
            }
        }
        let (load, rect) = (from_folder("".as_ref()), terrain.heights().rect());
        let brush = self.brush.as_ref().map(|path| heightmap::read_weights(path, &load, rect));
        (selection.brush, selection.feather) = (brush.transpose()?, self.feather);
        Ok(selection)
    }
}

struct Run {
    after: Terrain,
    update: Update,
    compute_ms: f64,
}

impl Run {
    fn of(
        mut terrain: Terrain,
        job: &Job,
        work: impl FnOnce(&mut Terrain) -> Result<Update, Error>,
    ) -> Result<Self> {
        let (update, compute_ms) = console::with_progress("updating", job, || {
            let start = Instant::now();
            (work(&mut terrain), start.elapsed().as_secs_f64() * 1000.0)
        });
        Ok(Self { after: terrain, update: update?, compute_ms })
    }
}

impl OutputArguments {
    fn write(&self, run: &Run, outputs: Outputs) -> Result<()> {
        let Run { after, update, compute_ms } = run;
        let superseded = commit(outputs, |outputs| {
            if let Some(path) = &self.preview {
                preview::stage_update(after, update, path, outputs)?;
            }
            landscape::stage(after, &self.out, outputs)
        })?;
        superseded.delete();
        console::warn(update.warnings());
        console::say(summary(update));
        if self.stats {
            let (changed, clamped) = (update.changed(), update.clamped());
            console::say(format_args!(
                r#"{{"changed": {changed}, "clamped": {clamped}, "compute_ms": {compute_ms:.3}}}"#
            ));
        }
        Ok(())
    }
}

fn summary(update: &Update) -> String {
    let (vertices, keys) = (update.changed(), update.components());
    let listed = keys.iter().map(|[x, y]| format!("({x}, {y})"));
    match keys.len() {
        0 => "nothing changed".into(),
        1..=LISTED => {
            format!("changed {vertices} vertices in {}", Vec::from_iter(listed).join(", "))
        }
        count => format!("changed {vertices} vertices in {count} components"),
    }
}
