//! The limits that docs/terrain.md lists.

use std::{fmt::Display, ops::RangeInclusive};

use crate::base::{Error, Result};

/// Vertices along one side of an image or a region.
pub(crate) const SIDE: usize = 32_769;
/// Vertices in an image or a region.
pub(crate) const VERTICES: usize = 16_385 * 16_385;
/// Vertices times paint layers.
pub(crate) const WEIGHTS: usize = 8 * VERTICES;
/// The distance of any vertex from vertex (0, 0), along an axis.
pub(crate) const COORDINATE: i32 = 1 << 24;
/// Components in the rectangle around a landscape.
pub(crate) const COMPONENTS: usize = 1 << 21;
pub(crate) const COMPONENT_QUADS: u32 = 4096;
pub(crate) const LAYERS: usize = 64;
pub(crate) const FEATHER: u32 = 2048;
/// The works that one landscape records.
pub(crate) const WORKS: usize = 1024;
/// The bytes of a work's name.
pub(crate) const WORK_NAME: usize = 255;
/// Each group of components that an update adds to a work is a part.
pub(crate) const WORK_PARTS: usize = 16_384;
pub(crate) const WORK_STAGES: usize = 64;
/// The bytes of an export that may lie almost wholly between its components.
pub(crate) const SCATTERED_EXPORT: usize = 512 << 20;
pub(crate) const OPERATORS: usize = 256;
pub(crate) const PASSES: u32 = 2000;
/// The `sigma` of a smooth, in vertices.
pub(crate) const SIGMA: f64 = 256.0;
/// The `scale` of an erode, in vertices.
pub(crate) const EROSION_SCALE: f64 = 8192.0;
pub(crate) const ROAD_POINTS: usize = 10_000;
/// The length of a river, in vertices.
pub(crate) const RIVER_LENGTH: f64 = 200_000.0;
/// The objects that one mask multiplies.
pub(crate) const MASK_PARTS: usize = 16;
pub(crate) const POLYGON_POINTS: usize = 1_000_000;
/// Any position or length, in centimetres.
pub(crate) const LENGTH: f64 = 1e10;

pub(crate) fn check_size(width: usize, height: usize) -> Result<()> {
    if width > SIDE || height > SIDE || width * height > VERTICES {
        return Err(Error::limit(format!(
            "{width}x{height} vertices is over the limit of {SIDE} a side and {VERTICES} in all."
        )));
    }
    Ok(())
}

pub(crate) fn check_weights(vertices: usize, layers: usize) -> Result<()> {
    at_most("the number of vertices times paint layers", vertices.saturating_mul(layers), WEIGHTS)
}

pub(crate) fn check_stamps(pixels: usize) -> Result<()> {
    at_most("the number of pixels in all the stamps", pixels, VERTICES)
}

pub(crate) fn at_most<T: PartialOrd + Display>(name: &str, value: T, limit: T) -> Result<()> {
    if value > limit {
        return Err(over_limit(name, &value, &limit));
    }
    Ok(())
}

#[cold]
#[inline(never)]
fn over_limit(name: &str, value: &dyn Display, limit: &dyn Display) -> Error {
    Error::limit(format!("{name} is {value}, over the limit of {limit}."))
}

#[inline(never)]
pub(crate) fn within(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<()> {
    if !range.contains(&value) {
        let (least, most) = range.into_inner();
        return Err(Error::invalid(format!("{name} is {value:?}. Use {least} to {most}.")));
    }
    Ok(())
}

/// Checks positions, which may have either sign.
pub(crate) fn check_positions(name: &str, values: impl IntoIterator<Item = f64>) -> Result<()> {
    values.into_iter().try_for_each(|value| within(name, value, -LENGTH..=LENGTH))
}
