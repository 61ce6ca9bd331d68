//! Gaussian blur: down each column, then along each row.
//!
//! Beyond the landscape's edge, or the edge of a gap, the last height carries on.

use serde::Deserialize;

use super::{Canvas, Operator, Threads};
use crate::{
    base::Result,
    terrain::{Frame, Landscape, Raster, limits, raster::Band, threads::BAND_ROWS},
};

/// The kernel ends this many sigmas out, where it has fallen to 0.03%.
const SIGMAS: f64 = 4.0;
/// As many sums as stay in registers.
const BLOCK: usize = 64;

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

    fn run(&self, canvas: &mut Canvas, threads: Threads) -> Result<()> {
        let [across, down] = (self.sigma / canvas.frame().spacing()).to_array().map(kernel);
        let source = &canvas.heights;
        let mut blurred = Raster::filled(canvas.needed_rows(0), 0.0);
        threads
            .each(blurred.bands(BAND_ROWS), |band| blur(source, [&across, &down], band, threads))?;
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

fn blur(
    source: &Raster<f32>,
    [across, down]: [&[f32]; 2],
    mut band: Band<f32>,
    threads: Threads,
) -> Result<()> {
    let (rect, width, pad) = (source.rect(), source.rect().width(), across.len() - 1);
    let reached = band.rect.grown(down.len() as u32 - 1).rows();
    let lines: Vec<_> = reached.map(|y| source.row(y.clamp(rect.y1, rect.y2))).collect();
    let mut rows: Vec<_> = band.rows().map(|(_, row)| row).collect();
    if weigh_down(down, &lines, &mut rows) {
        stop_at_gaps(down, &lines, &mut rows, threads)?;
    }
    let mut padded = vec![0.0; width + 2 * pad];
    for row in rows {
        threads.check()?;
        padded[..pad].fill(row[0]);
        padded[pad..pad + width].copy_from_slice(row);
        padded[pad + width..].fill(row[width - 1]);
        if weigh_across(across, &padded, row) {
            stop_at_gaps(across, &Vec::from_iter(padded.windows(width)), &mut [row], threads)?;
        }
    }
    Ok(())
}

/// Redoes the sums that a gap has spoilt, in the same order, but stopping at the gap. Each of
/// `rows` is the weighted sum of a window that slides along `lines`.
fn stop_at_gaps(
    kernel: &[f32],
    lines: &[&[f32]],
    rows: &mut [&mut [f32]],
    threads: Threads,
) -> Result<()> {
    let middle = kernel.len() - 1;
    for (lines, row) in lines.windows(2 * middle + 1).zip(rows) {
        threads.check()?;
        for (x, sum) in row.iter_mut().enumerate() {
            let centre = lines[middle][x];
            if sum.is_nan() && !centre.is_nan() {
                let mut sides = [(centre, true); 2];
                *sum = (1..=middle).fold(kernel[0] * centre, |sum, offset| {
                    let next = [lines[middle - offset][x], lines[middle + offset][x]];
                    for ((height, open), next) in sides.iter_mut().zip(next) {
                        *open &= !next.is_nan();
                        *height = if *open { next } else { *height };
                    }
                    sum + kernel[offset] * (sides[0].0 + sides[1].0)
                });
            }
        }
    }
    Ok(())
}

vectorised! {
    /// Blurs `lines` down their columns into `rows`, heedless of gaps. Gives whether it met any.
    fn weigh_down(kernel: &[f32], lines: &[&[f32]], rows: &mut [&mut [f32]]) -> bool {
        if rows[0].len() < BLOCK {
            down_by_blocks::<1>(kernel, lines, rows)
        } else {
            down_by_blocks::<BLOCK>(kernel, lines, rows)
        }
    }
}

vectorised! {
    /// Blurs a `padded` row into `row`, heedless of gaps. Gives whether it met any.
    fn weigh_across(kernel: &[f32], padded: &[f32], row: &mut [f32]) -> bool {
        if row.len() < BLOCK {
            across_by_blocks::<1>(kernel, padded, row)
        } else {
            across_by_blocks::<BLOCK>(kernel, padded, row)
        }
    }
}

/// Goes down a block of columns at a time, so that the window stays in the nearest cache.
#[inline(always)]
fn down_by_blocks<const N: usize>(
    kernel: &[f32],
    lines: &[&[f32]],
    rows: &mut [&mut [f32]],
) -> bool {
    for start in block_starts(rows[0].len(), N) {
        for (window, row) in lines.windows(2 * kernel.len() - 1).zip(&mut *rows) {
            weigh::<N>(kernel, |place| &window[place][start..], &mut row[start..]);
        }
    }
    let mut met_gap = false;
    for row in rows {
        met_gap |= has_gap(row);
    }
    met_gap
}

#[inline(always)]
fn across_by_blocks<const N: usize>(kernel: &[f32], padded: &[f32], row: &mut [f32]) -> bool {
    for start in block_starts(row.len(), N) {
        weigh::<N>(kernel, |place| &padded[start + place..], &mut row[start..]);
    }
    has_gap(row)
}

/// The last block overlaps the one before it, so that all are whole.
fn block_starts(width: usize, block: usize) -> impl Iterator<Item = usize> {
    (0..width).step_by(block).map(move |start| start.min(width - block))
}

/// Starts `out` with `N` weighted sums of the values `at` each place in a window.
#[inline(always)]
fn weigh<'a, const N: usize>(kernel: &[f32], at: impl Fn(usize) -> &'a [f32], out: &mut [f32]) {
    let middle = kernel.len() - 1;
    let mut sums = [0.0; N];
    for (sum, centre) in sums.iter_mut().zip(&at(middle)[..N]) {
        *sum = kernel[0] * centre;
    }
    for (offset, weight) in (1..).zip(&kernel[1..]) {
        let (before, after) = (&at(middle - offset)[..N], &at(middle + offset)[..N]);
        for lane in 0..N {
            sums[lane] += weight * (before[lane] + after[lane]);
        }
    }
    out[..N].copy_from_slice(&sums);
}

#[inline(always)]
fn has_gap(row: &[f32]) -> bool {
    row.iter().fold(false, |any, sum| any | sum.is_nan())
}
