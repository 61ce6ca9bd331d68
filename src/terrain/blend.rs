//! Adds a proposed change of height through the mask, rounding it once.

use super::{Raster, Rect, raster::Band};

/// Adds the masked change to the vertices of `rect` in `heights`, and gives how many that took
/// out of range. `change` fills one row of `rect` with steps of height.
pub(super) fn blend_heights(
    heights: &mut Band<u16>,
    mask: &Raster<u8>,
    rect: Rect,
    change: impl Fn(i32, &mut [f32]),
) -> usize {
    let mut steps = vec![0.0; rect.width()];
    let clamped = rect.rows().map(|y| {
        change(y, &mut steps);
        add_masked(heights.span(rect, y), &steps, mask.span(rect, y))
    });
    clamped.sum()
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
