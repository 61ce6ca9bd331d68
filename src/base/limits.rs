//! The limits on a level. docs/limits.md lists them for users.

use std::ops::RangeInclusive;

use super::{Error, Result};

/// How far a point or a tangent may reach from the origin, in centimetres. Ids pack positions.
pub(crate) const EXTENT: f64 = 16_000_000.0;

/// The lowest and highest storey. Ids pack storeys, and stairs need one above.
pub(crate) const STOREYS: RangeInclusive<i32> = -255..=254;

pub(crate) const CURVES: usize = 1_000_000;

/// Points in a level, before and after curved segments are divided.
pub(crate) const POINTS: usize = 4_000_000;

/// Places where the walls of one group of touching curves cross, in the free layout.
pub(crate) const CROSSINGS: usize = 500_000;

/// Places where one outline, or one corridor's centre line, crosses itself.
pub(crate) const SELF_CROSSINGS: usize = 50_000;

pub(crate) const INSTANCES: usize = 20_000_000;

pub(crate) const OVERRIDES: usize = 1_000_000;

pub(crate) const KIT_PIECES: usize = 10_000;

/// Dressing rules, in a kit and again in a level.
pub(crate) const RULES: usize = 1000;

/// Different pairs of a place and a spacing among them. Each is a pass over every room.
pub(crate) const RULE_SPACINGS: usize = 64;

/// Pieces in the group of a dressing rule, and again in its row.
pub(crate) const GROUP: usize = 16;

/// Pieces of dressing and lamps that a level's rules may try to place.
pub(crate) const DRESSING: usize = 10_000_000;

/// The width of a corridor, a doorway or a flight, in centimetres.
pub(crate) const WIDTH: f64 = 100_000.0;

/// How far a floor, or the foot of a wall, may be from its storey's floor, in centimetres.
pub(crate) const ELEVATION: f64 = 1_000_000.0;

/// The height of a room or a wall, in centimetres.
pub(crate) const HEIGHTS: std::ops::RangeInclusive<f64> = 1.0..=5000.0;

/// The size of a kit.json, in bytes.
pub(crate) const KIT_FILE: u64 = 16 << 20;

/// The size of a glTF file, of its side buffers and of its images, each in bytes.
pub(crate) const MODEL_FILE: u64 = 256 << 20;

pub(crate) const MODEL_TRIANGLES: u64 = 2_000_000;

/// Primitives in a glTF file, counted once for each node that shows them.
pub(crate) const MODEL_SECTIONS: usize = 20_000;

pub(crate) const KIT_TRIANGLES: u64 = 10_000_000;

/// The size of a scene or a GeoJSON file, in bytes.
pub(crate) const SCENE_FILE: u64 = 128 << 20;

/// Refuses a `value` outside `range`, and one that is not a number.
#[inline(never)]
pub(crate) fn in_range(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::invalid(format!("{name} is {value}, but must be from {least} to {most}.")))
}
