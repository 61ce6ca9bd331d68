//! Gaussian blur: down each column, then along each row.
//!
//! Beyond the landscape's edge, or the edge of a gap, the last height carries on.

use serde::Deserialize;

use super::{Canvas, Crew, Operator};
use crate::{
    Result,
    terrain::{Frame, Landscape, Raster, crew::BAND_ROWS, limits},
};

/// The kernel ends this many sigmas out, where it has fallen to 0.03%.
const SIGMAS: f64 = 4.0;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Smooth {
    sigma: f64,
}

impl Operator for Smooth {
    fn check(&self, landscape: &Landscape) -> Result<()> {
        limits::within("sigma", self.sigma, 0.0..=limits::LENGTH)?;
        let most = limits::SIGMA * landscape.frame().spacing().min_element();
        limits::at_most("sigma", self.sigma, most)
    }

    fn reach(&self, frame: &Frame) -> u32 {
        radius(self.sigma / frame.spacing().min_element())
    }

    fn cost(&self, frame: &Frame) -> f64 {
        1.0 + f64::from(self.reach(frame)) / 4.0
    }

    fn run(&self, canvas: &mut Canvas, crew: Crew) -> Result<()> {
        let [across, down] = (self.sigma / canvas.frame().spacing()).to_array().map(kernel);
        let source = &canvas.heights;
        let mut blurred = Raster::filled(canvas.needed_rows(0), 0.0);
        crew.each(blurred.bands(BAND_ROWS), |mut band| {
            let mut padded = vec![0.0; source.rect().width() + 2 * (across.len() - 1)];
            band.rows().try_for_each(|(y, row)| {
                blur_row(source, y, [&across, &down], &mut padded, row);
                crew.check()
            })
        })?;
        canvas.heights = blurred;
        Ok(())
    }
}

fn radius(sigma: f64) -> u32 {
    (SIGMAS * sigma).ceil() as u32
}

/// The weights from the centre outward, for a sigma in vertices.
fn kernel(sigma: f64) -> Vec<f32> {
    let bell = |offset: u32| libm::exp(-0.5 * f64::from(offset * offset) / (sigma * sigma));
    let side: Vec<f64> = (1..=radius(sigma)).map(bell).collect();
    let total = 1.0 + 2.0 * side.iter().sum::<f64>();
    [1.0].iter().chain(&side).map(|weight| (weight / total) as f32).collect()
}

fn blur_row(
    source: &Raster<f32>,
    y: i32,
    [across, down]: [&[f32]; 2],
    padded: &mut [f32],
    blurred: &mut [f32],
) {
    let (rect, width, pad) = (source.rect(), blurred.len(), across.len() - 1);
    let row = |offset: i32| source.row((y + offset).clamp(rect.y1, rect.y2));
    convolve(down, row, &mut padded[pad..pad + width]);
    let (first, last) = (padded[pad], padded[pad + width - 1]);
    padded[..pad].fill(first);
    padded[pad + width..].fill(last);
    convolve(across, |offset| &padded[(pad as i32 + offset) as usize..][..width], blurred);
}

/// Sums the lines at each offset by the kernel's weights.
fn convolve<'a>(kernel: &[f32], line: impl Fn(i32) -> &'a [f32], sums: &mut [f32]) {
    let taps: Vec<_> = (1..).zip(&kernel[1..]).map(|(at, &it)| (it, line(-at), line(at))).collect();
    let centre = line(0);
    if !weigh(kernel[0], centre, &taps, sums) {
        return;
    }
    // A gap has spoilt the sums around it. They are redone in the same order, stopping at the gap.
    for (x, sum) in sums.iter_mut().enumerate() {
        if sum.is_nan() && !centre[x].is_nan() {
            let mut sides = [(centre[x], true); 2];
            *sum = taps.iter().fold(kernel[0] * centre[x], |sum, (weight, before, after)| {
                for ((height, open), next) in sides.iter_mut().zip([before[x], after[x]]) {
                    *open &= !next.is_nan();
                    *height = if *open { next } else { *height };
                }
                sum + weight * (sides[0].0 + sides[1].0)
            });
        }
    }
}

vectorised! {
    /// Gives whether any sum is NaN.
    fn weigh(weight: f32, centre: &[f32], taps: &[(f32, &[f32], &[f32])], sums: &mut [f32]) -> bool {
        // As many sums as stay in registers.
        const BLOCK: usize = 64;
        let width = sums.len();
        if width < BLOCK {
            weigh_block::<1>(weight, centre, taps, 0..width, sums);
        } else {
            let starts = (0..width).step_by(BLOCK).map(|start| start.min(width - BLOCK));
            weigh_block::<BLOCK>(weight, centre, taps, starts, sums);
        }
        sums.iter().fold(false, |any, sum| any | sum.is_nan())
    }
}

#[inline(always)]
fn weigh_block<const N: usize>(
    weight: f32,
    centre: &[f32],
    taps: &[(f32, &[f32], &[f32])],
    starts: impl Iterator<Item = usize>,
    sums: &mut [f32],
) {
    for start in starts {
        let mut block = [0.0; N];
        for (sum, centre) in block.iter_mut().zip(&centre[start..start + N]) {
            *sum = weight * centre;
        }
        for (weight, before, after) in taps {
            let (before, after) = (&before[start..start + N], &after[start..start + N]);
            for lane in 0..N {
                block[lane] += weight * (before[lane] + after[lane]);
            }
        }
        sums[start..start + N].copy_from_slice(&block);
    }
}
