//! The Unreal project that gets the plugin.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::{Result, about};

const OLDEST_ENGINE: (u32, u32) = (5, 6);

pub struct Project {
    pub folder: PathBuf,
    descriptor: PathBuf,
}

impl Project {
    /// `path` is a .uproject file or its folder.
    pub fn find(path: &Path) -> Result<Self> {
        let is_descriptor = |file: &PathBuf| {
            file.is_file() && file.extension().is_some_and(|it| it.eq_ignore_ascii_case("uproject"))
        };
        let (folder, files) = if fs::metadata(path).map_err(about(path))?.is_dir() {
            let entries = fs::read_dir(path).map_err(about(path))?;
            (path.into(), entries.flatten().map(|entry| entry.path()).collect())
        } else {
            (path.with_file_name(""), vec![path.into()])
        };
        let descriptor = files.into_iter().find(is_descriptor).ok_or_else(|| {
            format!(
                "{} is no Unreal project. Give a .uproject file or its folder, or use --stage.",
                path.display()
            )
        })?;
        Ok(Self { folder, descriptor })
    }

    /// What the user has to do next.
    pub fn advice(&self) -> Vec<String> {
        let mut advice = Vec::new();
        if let Some((major, minor)) = self.engine().filter(|&version| version < OLDEST_ENGINE) {
            let (needed_major, needed_minor) = OLDEST_ENGINE;
            advice.push(format!(
                "The project uses Unreal {major}.{minor}, but the plugin needs \
                 {needed_major}.{needed_minor} or later."
            ));
        }
        if !self.folder.join("Source").is_dir() {
            advice.push(
                "The project has no C++ code. Add any class (Tools > New C++ Class), or a \
                 packaged game may lack the plugin."
                    .into(),
            );
        }
        advice.push(
            "Open the project, and let the editor build the plugin. After an upgrade, first \
             delete the plugin's Binaries folder or build from your IDE."
                .into(),
        );
        advice
    }

    /// None for an engine that was built from source, which is known by an id.
    fn engine(&self) -> Option<(u32, u32)> {
        let text = fs::read_to_string(&self.descriptor).ok()?;
        let descriptor: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
        let (major, minor) = descriptor["EngineAssociation"].as_str()?.split_once('.')?;
        Some((major.parse().ok()?, minor.parse().ok()?))
    }
}
