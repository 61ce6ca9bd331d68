//! Runs operators on a selection.
//!
//! The selection is cut into strips, and each goes through all the operators with just the
//! surroundings that they reach. So the floats stay in cache, and never fill a large landscape.

use super::{
    Key, Landscape, Operators, Raster, Rect,
    blend::blend_heights,
    delta::paint_between,
    draft::Draft,
    landscape::ZERO_LEVEL,
    ops::{Canvas, Prepared},
    paint::blend_paint,
    surface::Surface,
    threads::Threads,
    work::part::Part,
};
use crate::base::{Order, Result, pages};

/// A strip is this many times as tall as the reach, which bounds the work that strips repeat.
const STRIP_REACHES: usize = 8;
const LEAST_STRIP_ROWS: usize = 64;
/// Crossing fewer unselected columns than this is cheaper than starting another strip.
const LEAST_GAP: i32 = 32;

/// Operators that are ready to run on any part of a landscape.
pub(super) struct Application<'a> {
    pub landscape: &'a Landscape,
    pub operators: &'a Operators,
    pub prepared: Prepared<'a>,
}

/// What a strip gives besides its heights.
struct StripResult {
    weights: Vec<Raster<u8>>,
    built: Option<Raster<u8>>,
    clamped: usize,
}

impl Application<'_> {
    /// Adds the operators' change to the `selected` components of `draft`, through `mask`.
    pub fn blend(
        &self,
        selected: &[Key],
        mask: &Raster<u8>,
        draft: &mut Draft,
        threads: Threads,
    ) -> Result<()> {
        let Draft { base, after, .. } = draft;
        // Each thread copies its own rows, while they are in its cache.
        after.heights = Raster::filled(base.rect(), 0);
        pages::prepare(after.heights.values_mut());
        let bands = after.heights.bands(self.strip_rows(base.rect()));
        let strips = threads.part(0.9).map(bands, |mut band, threads| {
            band.rows().for_each(|(y, row)| row.copy_from_slice(base.heights.row(y)));
            self.run_strips(selected, base, band.rect, threads, &mut |canvas, rect| {
                blend_heights(&mut band, mask, rect, |y, steps| rise(canvas, rect, y, steps))
            })
        })?;
        let strips: Vec<StripResult> = strips.into_iter().flatten().collect();
        draft.clamped += strips.iter().map(|strip| strip.clamped).sum::<usize>();
        let change = [&*base.weights, &*painted(base, &strips)];
        blend_paint(self.landscape, &mut after.weights, change, mask, threads.part(0.1))
    }

    /// Gives `part` the operators' change to `base`.
    pub fn propose(&self, part: &mut Part, base: &Surface, threads: Threads) -> Result<()> {
        let mut rises = Raster::filled(part.rect, 0.0);
        let strips =
            threads.map(rises.bands(self.strip_rows(part.rect)), |mut band, threads| {
                self.run_strips(&part.components, base, band.rect, threads, &mut |canvas, rect| {
                    rect.rows().for_each(|y| rise(canvas, rect, y, band.span(rect, y)));
                    0
                })
            })?;
        let strips: Vec<StripResult> = strips.into_iter().flatten().collect();
        let built: Vec<_> = strips.iter().filter_map(|strip| strip.built.clone()).collect();
        let built = (!built.is_empty()).then(|| Raster::joined(part.rect, &built));
        part.set_heights(self.landscape.frame(), rises, built);
        part.paint = paint_between(self.landscape, &base.weights, &painted(base, &strips));
        Ok(())
    }

    /// As [`Self::propose`], for the heights alone. The canvas that it gives still has the fields
    /// that [`Self::propose_paint`] needs.
    pub fn propose_heights<'a>(
        &'a self,
        part: &mut Part,
        base: &'a Surface,
        threads: Threads,
    ) -> Result<Canvas<'a>> {
        let (canvas, rect) = (self.run(base, part.rect, threads)?, part.rect);
        let mut rises = Raster::filled(rect, 0.0);
        rect.rows().for_each(|y| rise(&canvas, rect, y, rises.span_mut(rect, y)));
        part.set_heights(self.landscape.frame(), rises, canvas.built(rect));
        Ok(canvas)
    }

    /// Gives `part` the paint that the operators lay on the `final_ground`.
    pub fn propose_paint(
        &self,
        part: &mut Part,
        first_run: Canvas,
        final_ground: &Surface,
        threads: Threads,
    ) -> Result<()> {
        let window = self.landscape.around(part.rect, self.reach().min(1));
        let mut canvas = Canvas::new(self.landscape, final_ground, window, true);
        canvas.fields = first_run.fields;
        self.prepared.paint_again(&mut canvas, part.rect, threads)?;
        let painted: Vec<_> = canvas.weights.iter().map(|layer| layer.cropped(part.rect)).collect();
        part.paint = paint_between(self.landscape, &final_ground.weights, &painted);
        Ok(())
    }

    fn reach(&self) -> u32 {
        self.operators.reach(self.landscape.frame())
    }

    fn run<'a>(&'a self, base: &'a Surface, rect: Rect, threads: Threads) -> Result<Canvas<'a>> {
        let window = self.landscape.around(rect, self.reach());
        let mut canvas = Canvas::new(self.landscape, base, window, self.operators.paint());
        self.prepared.run(&mut canvas, rect, threads).map(|()| canvas)
    }

    /// Runs each strip of `band`. `take_heights` gives how many vertices it had to clamp.
    fn run_strips(
        &self,
        selected: &[Key],
        base: &Surface,
        band: Rect,
        threads: Threads,
        take_heights: &mut dyn FnMut(&Canvas, Rect) -> usize,
    ) -> Result<Vec<StripResult>> {
        let rects = self.strips_in(selected, band);
        if rects.is_empty() {
            threads.finish();
        }
        let threads = threads.part(1.0 / rects.len() as f64);
        let strips = rects.into_iter().map(|rect| {
            let canvas = self.run(base, rect, threads)?;
            let weights = canvas.weights.iter().map(|layer| layer.cropped(rect)).collect();
            Ok(StripResult {
                weights,
                built: canvas.built(rect),
                clamped: take_heights(&canvas, rect),
            })
        });
        strips.collect()
    }

    fn strip_rows(&self, rect: Rect) -> usize {
        let least = LEAST_STRIP_ROWS.max(STRIP_REACHES * self.reach() as usize);
        rect.height().div_ceil((rect.height() / least).max(1).next_power_of_two())
    }

    /// Rectangles around the selected vertices in `band`, too far apart to share any work.
    fn strips_in(&self, selected: &[Key], band: Rect) -> Vec<Rect> {
        let frame = self.landscape.frame();
        let keys = frame.keys_over(band);
        let first = selected.partition_point(|key| key[1] < keys.y1);
        let near = selected[first..].iter().take_while(|key| key[1] <= keys.y2);
        let mut rects: Vec<_> =
            near.filter_map(|&key| frame.rect_of(key).intersection(band)).collect();
        rects.order_by_key(|rect| rect.x1);
        let gap = LEAST_GAP + 2 * self.reach() as i32;
        rects.dedup_by(|next, strip| {
            let is_near = next.x1 <= strip.x2 + gap;
            *strip = if is_near { strip.union(*next) } else { *strip };
            is_near
        });
        rects
    }
}

/// The weights of `base`, with those of the strips.
fn painted(base: &Surface, strips: &[StripResult]) -> Vec<Raster<u8>> {
    let mut painted = base.weights.clone();
    for strip in strips {
        painted.iter_mut().zip(&strip.weights).for_each(|(all, part)| all.paste(part));
    }
    painted
}

/// Fills `steps` with how far the operators have raised row `y` of `rect`.
fn rise(canvas: &Canvas, rect: Rect, y: i32, steps: &mut [f32]) {
    subtract(canvas.heights.span(rect, y), canvas.original.span(rect, y), steps);
}

vectorised! {
    fn subtract(proposed: &[f32], base: &[u16], steps: &mut [f32]) {
        for ((step, proposed), &base) in steps.iter_mut().zip(proposed).zip(base) {
            *step = proposed - (f32::from(base) - ZERO_LEVEL);
        }
    }
}
