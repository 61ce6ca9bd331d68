//! The heights and paint of one region.

use super::{Raster, Rect};

/// Heights and weights over the same rectangle.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Surface {
    pub heights: Raster<u16>,
    /// One for each of the landscape's layers, or none if the task leaves paint alone.
    pub weights: Vec<Raster<u8>>,
}

impl Surface {
    pub fn rect(&self) -> Rect {
        self.heights.rect()
    }

    pub fn cropped(&self, rect: Rect, with_paint: bool) -> Self {
        let weights = self.weights.iter().filter(|_| with_paint).map(|layer| layer.cropped(rect));
        Self { heights: self.heights.cropped(rect), weights: weights.collect() }
    }

    pub fn paste(&mut self, other: &Self) {
        self.heights.paste(&other.heights);
        self.weights.iter_mut().zip(&other.weights).for_each(|(ours, theirs)| ours.paste(theirs));
    }

    /// The rectangle around the vertices of `within` at which any layer differs.
    pub fn paint_difference(&self, other: &Self, within: Rect) -> Option<Rect> {
        let layers = self.weights.iter().zip(&other.weights);
        layers.filter_map(|(ours, theirs)| ours.difference(theirs, within)).reduce(Rect::union)
    }
}
