//! Brings a copy of the plugin up to date, and leaves alone whatever else is in its folder.

use std::{
    collections::BTreeMap,
    fs,
    path::{Component, Path},
};

use crate::{
    Result, about,
    library::{Library, MODULE},
};

/// Lists the installed sources. The next install deletes those that the plugin no longer has, since
/// Unreal would compile them.
pub const RECORD: &str = "InstalledFiles.txt";

/// Contents by their path within the plugin.
type Files = BTreeMap<String, Vec<u8>>;

pub fn install(checkout: &Path, libraries: &[Library], plugin: &Path) -> Result<()> {
    let sources = sources(checkout)?;
    let old_record = fs::read_to_string(plugin.join(RECORD)).unwrap_or_default();
    let retired = old_record.lines().filter(|&name| !sources.contains_key(name) && is_inside(name));
    let retired: Vec<_> = retired.map(|name| plugin.join(name)).filter(|it| it.is_file()).collect();
    let record: String = sources.keys().flat_map(|name| [name, "\n"]).collect();

    // Libraries go first: Windows locks one that an editor has loaded, and then nothing has changed.
    let mut files = Vec::new();
    for library in libraries {
        files.push((plugin.join(library.platform.place()), read(&library.path)?));
    }
    files.extend(sources.into_iter().map(|(name, bytes)| (plugin.join(name), bytes)));
    files.push((plugin.join(RECORD), record.into_bytes()));
    // An unchanged file keeps its date, so Unreal does not compile it again.
    files.retain(|(path, bytes)| fs::read(path).ok().as_ref() != Some(bytes));

    require_writable(files.iter().map(|(path, _)| path).chain(&retired))?;
    files.iter().try_for_each(|(path, bytes)| replace(path, bytes))?;
    retired.iter().try_for_each(|path| fs::remove_file(path).map_err(about(path)))
}

fn sources(checkout: &Path) -> Result<Files> {
    let mut files = Files::new();
    gather(&checkout.join("unreal_plugin"), "", &mut files)?;
    let header = "include/levelsmith.h";
    files.insert(format!("{MODULE}/{header}"), read(&checkout.join(header))?);
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        files.insert(licence.into(), read(&checkout.join(licence))?);
    }
    Ok(files)
}

fn gather(folder: &Path, prefix: &str, files: &mut Files) -> Result<()> {
    for entry in fs::read_dir(folder).map_err(about(folder))? {
        let path = entry.map_err(about(folder))?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // A checkout that is linked into a project gets Unreal's output.
        if name.starts_with('.') || ["Binaries", "Intermediate", "bin", RECORD].contains(&&*name) {
            continue;
        }
        if path.is_dir() {
            gather(&path, &format!("{prefix}{name}/"), files)?;
        } else {
            files.insert(format!("{prefix}{name}"), read(&path)?);
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(about(path))
}

fn is_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// Perforce marks the files that are not checked out.
fn require_writable(paths: impl Iterator<Item = impl AsRef<Path>>) -> Result<()> {
    let locked = paths.filter(|it| fs::metadata(it).is_ok_and(|it| it.permissions().readonly()));
    let locked: String = locked.map(|path| format!("\n  {}", path.as_ref().display())).collect();
    if locked.is_empty() {
        return Ok(());
    }
    Err(format!("nothing was installed, as these files are read-only. Check them out:{locked}"))
}

/// Writing in place would crash an editor that has the old library mapped.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let (folder, fresh) = (path.with_file_name(""), path.with_added_extension("new"));
    fs::create_dir_all(&folder).map_err(about(&folder))?;
    fs::write(&fresh, bytes).and_then(|()| fs::rename(&fresh, path)).map_err(|error| {
        fs::remove_file(&fresh).ok();
        format!("{}. If the editor is open, close it and try again.", about(path)(error))
    })
}
