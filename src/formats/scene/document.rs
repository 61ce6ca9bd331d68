//! The keys of a scene file. docs/schemas/scene.schema.json says the same for editors.

use std::fmt;

use glam::DVec3;
use serde::{
    Deserialize, Deserializer,
    de::{self, IgnoredAny, MapAccess, Visitor},
};

use super::{
    KitSource, Scene,
    point::{Point, Position},
};
use crate::{
    base::{Params, Result, limits},
    formats::{
        json,
        lists::{Counted, List},
        scalar::Scalar,
    },
    model::{Anchor, Curve, CurveRole, DoorKind, DressingRule, InstanceId, Override, WallStyle},
    settings::LEVEL_PARAMS,
};

pub(super) const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
    version: Option<f64>,
    kit: Option<String>,
    params: Option<ParamsEntry>,
    curves: Option<List<CurveEntry>>,
    overrides: Option<List<OverrideEntry>>,
    rules: Option<List<DressingRule>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CurveEntry {
    id: i64,
    role: CurveRole,
    points: List<Point>,
    #[serde(default)]
    holes: List<List<Position>>,
    width: Option<f64>,
    #[serde(default)]
    closed: bool,
    #[serde(default)]
    storey: i32,
    room: Option<String>,
    theme: Option<String>,
    kind: Option<DoorKind>,
    elevation: Option<f64>,
    height: Option<f64>,
    #[serde(default)]
    sky: bool,
    style: Option<WallStyle>,
    #[serde(default)]
    follow_z: bool,
    origin: Option<Position>,
    sill: Option<f64>,
    piece: Option<String>,
    #[serde(default)]
    yaw: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OverrideEntry {
    #[serde(deserialize_with = "instance_id")]
    id: InstanceId,
    #[serde(default)]
    hide: bool,
    piece: Option<String>,
    #[serde(default)]
    offset: DVec3,
    #[serde(default)]
    yaw: f64,
    #[serde(default)]
    carried: bool,
    anchor: Option<Anchor>,
}

struct ParamsEntry(Params);

pub(super) fn check_version(version: Option<f64>) -> Result<()> {
    json::check_version(version, "scene", VERSION)
}

pub(super) fn parse(text: &str) -> Result<Scene> {
    let document: Document = json::parse(text)?;
    check_version(document.version)?;
    let default = Scene::default();
    Ok(Scene {
        curves: document.curves.unwrap_or_default().items.into_iter().map(Into::into).collect(),
        params: document.params.map_or(default.params, |entry| entry.0),
        overrides: document
            .overrides
            .unwrap_or_default()
            .items
            .into_iter()
            .map(Into::into)
            .collect(),
        rules: document.rules.unwrap_or_default().items,
        kit: document.kit.as_deref().map_or(default.kit, KitSource::new),
        warnings: Vec::new(),
    })
}

impl From<CurveEntry> for Curve {
    fn from(entry: CurveEntry) -> Self {
        let hole = |hole: List<Position>| hole.items.into_iter().map(|at| at.0).collect();
        let sloping = if entry.follow_z { &entry.points.items[..] } else { &[] };
        Self {
            elevation: entry.elevation,
            height: entry.height,
            sky: entry.sky,
            style: entry.style.unwrap_or_default(),
            // A point that lacks its Z is refused when the curve is checked.
            foot_heights: sloping.iter().map(|point| point.z().unwrap_or(f64::NAN)).collect(),
            origin: entry.origin.map(|at| at.0),
            sill: entry.sill,
            piece: entry.piece.filter(|name| !name.is_empty()),
            yaw: entry.yaw,
            holes: entry.holes.items.into_iter().map(hole).collect(),
            width: entry.width,
            closed: entry.closed,
            storey: entry.storey,
            room: entry.room.filter(|name| !name.is_empty()),
            theme: entry.theme.filter(|name| !name.is_empty()),
            door: entry.kind.unwrap_or_default(),
            ..Self::new(entry.id, entry.role, entry.points.items)
        }
    }
}

impl From<OverrideEntry> for Override {
    fn from(
        OverrideEntry { id, hide, piece, offset, yaw, carried, anchor }: OverrideEntry,
    ) -> Self {
        Self { id, hide, piece, offset, yaw, carried, anchor }
    }
}

impl Counted for CurveEntry {
    const NOUN: &'static str = "curves";
    const MOST: usize = limits::CURVES;

    fn point_count(&self) -> usize {
        self.points.point_count + self.holes.point_count
    }
}

impl Counted for List<Position> {
    const NOUN: &'static str = "holes";
    const MOST: usize = limits::POINTS;

    fn point_count(&self) -> usize {
        self.point_count.max(1)
    }
}

impl Counted for OverrideEntry {
    const NOUN: &'static str = "overrides";
    const MOST: usize = limits::OVERRIDES;

    fn point_count(&self) -> usize {
        0
    }
}

impl Counted for DressingRule {
    const NOUN: &'static str = "rules";
    const MOST: usize = limits::RULES;

    fn point_count(&self) -> usize {
        0
    }
}

fn instance_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<InstanceId, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
}

/// Sets each parameter as it is read, so that an error has its line.
impl<'de> Visitor<'de> for ParamsEntry {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("parameters in braces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some((name, Scalar(value))) = members.next_entry::<String, _>()? {
            self.0.get(&name).map_err(de::Error::custom)?;
            let lacking = || format!("parameter {name} needs a number, a word, true or false.");
            let value = value.ok_or_else(|| de::Error::custom(lacking()))?;
            self.0.set_text(&name, &value).map_err(de::Error::custom)?;
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for ParamsEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Params::new(LEVEL_PARAMS)))
    }
}
