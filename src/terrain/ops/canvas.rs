//! The values that operators work on.

use std::collections::VecDeque;

use crate::{
    Result, Warning,
    terrain::{
        Frame, Landscape, Raster, Rect, crew::Crew, landscape::ZERO_LEVEL, surface::Surface,
    },
};

/// The selection and its surroundings, part of the way through a list of operators.
pub(crate) struct Canvas<'a> {
    pub(super) landscape: &'a Landscape,
    /// Steps above the actor. A vertex that no component owns is NaN, and stays so.
    pub heights: Raster<f32>,
    pub weights: Vec<Raster<u8>>,
    /// The steps above the actor at the ground points of the operators that are still to run.
    pub(super) ground: VecDeque<f64>,
    pub warnings: Vec<Warning>,
}

impl<'a> Canvas<'a> {
    pub(in crate::terrain) fn new(
        landscape: &'a Landscape,
        surface: &Surface,
        window: Rect,
        ground: VecDeque<f64>,
        crew: Crew,
    ) -> Result<Self> {
        let mut heights = Raster::filled(window, 0.0);
        crew.rows(&mut heights, |y, row| widen(surface.heights.span(window, y), row))?;
        landscape.gaps(window).into_iter().for_each(|gap| heights.fill(gap, f32::NAN));
        let weights = surface.weights.clone();
        Ok(Self { landscape, heights, weights, ground, warnings: Vec::new() })
    }

    pub(super) fn frame(&self) -> &'a Frame {
        self.landscape.frame()
    }
}

vectorised! {
    fn widen(stored: &[u16], steps: &mut [f32]) {
        for (step, &stored) in steps.iter_mut().zip(stored) {
            *step = f32::from(stored) - ZERO_LEVEL;
        }
    }
}
