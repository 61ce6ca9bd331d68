//! Adds a proposed change of height through the mask, rounding it once.

use super::{
    Raster,
    crew::{BAND_ROWS, Crew},
};
use crate::Result;

/// `base` plus the masked change, and how many vertices that took out of range.
///
/// `change` fills one row of the mask's rectangle with steps of height.
pub(super) fn blend_heights(
    base: &Raster<u16>,
    mask: &Raster<u8>,
    crew: Crew,
    change: impl Fn(i32, &mut [f32]) + Sync + Send,
) -> Result<(Raster<u16>, usize)> {
    let mut blended = base.clone();
    let columns = base.rect().offsets(mask.rect());
    let clamped = crew.each(blended.bands(BAND_ROWS), |mut band| {
        let mut steps = vec![0.0; columns.len()];
        let rows = band.rows().filter(|(y, _)| mask.rect().rows().contains(y));
        let clamped = rows.map(|(y, heights)| {
            change(y, &mut steps);
            add_masked(&mut heights[columns.clone()], &steps, mask.row(y))
        });
        Ok(clamped.sum::<usize>())
    })?;
    Ok((blended, clamped.into_iter().sum()))
}

vectorised! {
    fn add_masked(heights: &mut [u16], changes: &[f32], mask: &[u8]) -> usize {
        // Adding this leaves the nearest whole number in a float's low bits. Unlike a cast, which
        // saturates, it compiles to vector code.
        const ROUNDER: f32 = 12_582_912.0;
        const FAR_OUT: f32 = 1e6;
        let mut clamped = 0u32;
        for ((height, &change), &share) in heights.iter_mut().zip(changes).zip(mask) {
            let change = if share == 0 { 0.0 } else { change * (f32::from(share) / 255.0) };
            let rounded = (change.clamp(-FAR_OUT, FAR_OUT) + ROUNDER).to_bits();
            let wanted = i32::from(*height) + rounded.wrapping_sub(ROUNDER.to_bits()) as i32;
            *height = wanted.clamp(0, u16::MAX.into()) as u16;
            clamped = clamped.wrapping_add((wanted != i32::from(*height)).into());
        }
        clamped as usize
    }
}
