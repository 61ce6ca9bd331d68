//! The input of a cook: a scene file, or GeoJSON.

mod amend;
mod document;
mod point;
mod write;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, de::IgnoredAny};

pub use self::amend::amend;
pub use super::geojson::Units;
use super::{files, geojson, json, kit};
use crate::{
    base::{Error, ErrorKind, Params, Result, Warning, limits},
    kit::Kit,
    level::Level,
    model::{Curve, DressingRule, Override},
    settings::LEVEL_PARAMS,
};

/// What a scene or a GeoJSON file holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// Its curves, which a [`Level`] has yet to check.
    pub curves: Vec<Curve>,
    /// The level's parameters.
    pub params: Params,
    /// Its hand edits.
    pub overrides: Vec<Override>,
    /// Its own dressing rules.
    pub rules: Vec<DressingRule>,
    /// The kit to cook with.
    pub kit: KitSource,
    /// What was skipped or guessed in reading it.
    pub warnings: Vec<Warning>,
}

/// Where a kit comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KitSource {
    /// See [`Kit::built_in`].
    BuiltIn(String),
    /// A kit.json.
    File(PathBuf),
}

impl KitSource {
    /// Reads what a user typed: a bare word names a built-in kit, and anything else a file.
    pub fn new(text: &str) -> Self {
        if text.contains(['.', '/', '\\']) {
            // A scene that was written on Windows works elsewhere too.
            let path = if cfg!(windows) { text.into() } else { text.replace('\\', "/") };
            Self::File(path.into())
        } else {
            Self::BuiltIn(text.to_lowercase())
        }
    }

    /// Makes or reads the kit.
    pub fn load(&self) -> Result<Arc<Kit>> {
        match self {
            Self::BuiltIn(name) => Kit::built_in(name),
            Self::File(path) => kit::read(path).map(Arc::new),
        }
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            curves: Vec::new(),
            params: Params::new(LEVEL_PARAMS),
            overrides: Vec::new(),
            rules: Vec::new(),
            kit: KitSource::BuiltIn(Kit::DEFAULT.into()),
            warnings: Vec::new(),
        }
    }
}

impl Scene {
    /// Reads a scene or a GeoJSON file, whichever it holds. A kit's path is relative to the file.
    ///
    /// `units` are those of GeoJSON coordinates, in place of what the file says.
    pub fn read(path: &Path, units: Option<Units>) -> Result<Self> {
        let bytes = files::read(path, limits::SCENE_FILE)?;
        let mut scene = Self::parse(&bytes, units).map_err(|error| error.within(path.display()))?;
        if let (KitSource::File(kit), Some(folder)) = (&mut scene.kit, path.parent()) {
            *kit = folder.join(&kit);
        }
        Ok(scene)
    }

    /// As [`Self::read`], from bytes. It never touches the disk.
    pub fn parse(bytes: &[u8], units: Option<Units>) -> Result<Self> {
        let text = json::decode(bytes)?;
        if text.trim_start().starts_with('[') {
            return Err(Error::invalid(
                "this is a list. A scene or GeoJSON is an object in braces.",
            ));
        }
        // A scene is read in one pass, and any other file fails that at its first key or so.
        let mut scene = match document::parse(&text) {
            Ok(scene) => scene,
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            Err(error) => return parse_other(&text, units, error),
        };
        if units.is_some_and(|units| units != Units::Centimetres) {
            let message = "--units is for GeoJSON. A scene is always in centimetres.";
            scene.warnings.push(Warning::new("units_ignored", message));
        }
        if scene.curves.is_empty() {
            let message = "the scene has no curves, so the level is empty. \
                           `lsm new` writes a scene to start from.";
            scene.warnings.push(Warning::new("no_curves", message));
        }
        Ok(scene)
    }

    /// A level that is ready to cook.
    pub fn into_level(self) -> Result<Level> {
        self.into_update_of(&Level::new())
    }

    /// As [`Self::into_level`], but its cook reuses what earlier cooks of `level` worked out.
    pub fn into_update_of(self, level: &Level) -> Result<Level> {
        let mut level = level.clone();
        level.set_curves(self.curves)?;
        level.set_overrides(self.overrides)?;
        level.set_rules(self.rules)?;
        level.set_kit(self.kit.load()?);
        *level.params_mut() = self.params;
        Ok(level)
    }
}

/// Reads GeoJSON. Anything else is refused with the best cause, and at worst with `as_scene`.
fn parse_other(text: &str, units: Option<Units>, as_scene: Error) -> Result<Scene> {
    #[derive(Deserialize)]
    struct Marks {
        r#type: Option<IgnoredAny>,
        features: Option<IgnoredAny>,
        curves: Option<IgnoredAny>,
        instances: Option<IgnoredAny>,
    }

    let as_geojson = match geojson::parse(text, units) {
        // The rest of so large a file need not be looked through.
        Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
        read => read,
    };
    match json::parse(text)? {
        Marks { curves: None, instances: Some(_), .. } => {
            Err(Error::invalid("this is the result of a cook. Give the scene that it came from."))
        }
        Marks { curves: None, r#type, features, .. } if r#type.or(features).is_some() => as_geojson,
        _ => document::check_version(json::version_of(text)?).and(Err(as_scene)),
    }
}
