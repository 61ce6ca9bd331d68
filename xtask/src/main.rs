//! `cargo install-plugin`: builds the library and copies the Unreal plugin into a project.

mod copy;
mod library;
mod project;
#[cfg(test)]
mod tests;

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
};

use library::Library;
use project::Project;

type Result<T> = std::result::Result<T, String>;

const USAGE: &str = "\
Builds the Levelsmith library and copies the Unreal plugin into a project.

Usage: cargo install-plugin PROJECT [--library FILE]...
       cargo install-plugin --stage FOLDER [--library FILE]...

  PROJECT         A .uproject file or its folder. The plugin goes to Plugins/Levelsmith there.
  --stage FOLDER  Put the plugin in FOLDER/Levelsmith, ready to zip.
  --library FILE  Take this .dll, .dylib or .so, and build nothing. Give one for each platform.";

enum Destination {
    Project(PathBuf),
    Stage(PathBuf),
}

fn main() -> ExitCode {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    match run(&checkout, env::args_os().skip(1).collect()) {
        Ok(report) => {
            println!("{report}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Gives what to tell the user.
fn run(checkout: &Path, arguments: Vec<OsString>) -> Result<String> {
    if arguments.iter().any(|argument| argument == "--help" || argument == "-h") {
        return Ok(USAGE.into());
    }
    let (destination, mut libraries) = parse(arguments)?;
    // The project is checked first, so that a slip in its path does not cost a build.
    let (plugins, advice) = match destination {
        Destination::Stage(folder) => (folder, Vec::new()),
        Destination::Project(path) => {
            let project = Project::find(&path)?;
            (project.folder.join("Plugins"), project.advice())
        }
    };
    if libraries.is_empty() {
        libraries.push(Library::build(checkout)?);
    }
    let plugin = plugins.join("Levelsmith");
    copy::install(checkout, &libraries, &plugin)?;
    let platforms: Vec<_> = libraries.iter().map(|library| library.platform.name).collect();
    let mut report =
        vec![format!("The plugin is in {}, for {}.", plugin.display(), platforms.join(", "))];
    report.extend(library::kept_platforms(&libraries, &plugin).map(|name| {
        format!("The library for {name} was kept as it was. Install on {name} to update it.")
    }));
    report.extend(advice);
    Ok(report.join("\n"))
}

fn parse(arguments: Vec<OsString>) -> Result<(Destination, Vec<Library>)> {
    let misuse = |fault: &str| format!("{fault}\n\n{USAGE}");
    let (mut destinations, mut libraries) = (Vec::new(), Vec::<Library>::new());
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let word = argument.to_string_lossy();
        let mut value = || {
            let value = arguments.next().filter(|it| !it.to_string_lossy().starts_with("--"));
            value.map(PathBuf::from).ok_or_else(|| misuse(&format!("{word} needs a path.")))
        };
        match &*word {
            "--stage" => destinations.push(Destination::Stage(value()?)),
            "--library" => {
                let library = Library::at(value()?)?;
                if libraries.iter().any(|other| other.platform == library.platform) {
                    return Err(format!("two libraries are for {}.", library.platform.name));
                }
                libraries.push(library);
            }
            _ if word.starts_with('-') => return Err(misuse(&format!("{word} is no option."))),
            _ => destinations.push(Destination::Project(PathBuf::from(&argument))),
        }
    }
    let [destination] = destinations.try_into().map_err(|_| {
        misuse("give one project, or one folder to stage in. Quote a path that has spaces.")
    })?;
    Ok((destination, libraries))
}

/// Names the file that an error is about.
fn about(path: &Path) -> impl Fn(std::io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}
