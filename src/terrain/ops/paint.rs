//! Paints a layer where the ground has a given slope and height.

use glam::DVec2;
use serde::Deserialize;

use super::{Canvas, Crew, Operator};
use crate::{
    Error, Result, suggest,
    terrain::{
        Frame, Landscape, Raster, limits,
        paint::{Stack, rebalance, repaint},
        smoothstep,
    },
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Paint {
    layer: String,
    min_slope: Option<f64>,
    max_slope: Option<f64>,
    min_height: Option<f64>,
    max_height: Option<f64>,
    /// The width of the soft band that is centred on each limit of slope.
    #[serde(default = "default_slope_blend")]
    slope_blend: f64,
    /// The same for each limit of height.
    #[serde(default)]
    height_blend: f64,
    /// The weight that the layer gets, from 0 to 1.
    #[serde(default = "default_weight")]
    weight: f64,
}

fn default_slope_blend() -> f64 {
    4.0
}

fn default_weight() -> f64 {
    1.0
}

impl Operator for Paint {
    fn check(&self, landscape: &Landscape) -> Result<()> {
        self.layer_in(landscape)?;
        for slope in [self.min_slope, self.max_slope].into_iter().flatten() {
            limits::within("a limit of slope", slope, 0.0..=90.0)?;
        }
        let pairs = [
            ("slope", self.min_slope, self.max_slope),
            ("height", self.min_height, self.max_height),
        ];
        for (name, least, most) in pairs {
            if least.zip(most).is_some_and(|(least, most)| least > most) {
                return Err(Error::invalid(format!("min_{name} is above max_{name}. Swap them.")));
            }
        }
        limits::within("slope_blend", self.slope_blend, 0.0..=90.0)?;
        limits::within("height_blend", self.height_blend, 0.0..=limits::LENGTH)?;
        limits::within("weight", self.weight, 0.0..=1.0)
    }

    fn reach(&self, _: &Frame) -> u32 {
        1
    }

    fn cost(&self, _: &Frame) -> f64 {
        60.0
    }

    fn paints(&self) -> bool {
        true
    }

    fn run(&self, canvas: &mut Canvas, crew: Crew) -> Result<()> {
        let (landscape, heights, wanted) = (canvas.landscape, &canvas.heights, canvas.needed(0));
        let layer = self.layer_in(landscape)?;
        let mut cover = Raster::filled(wanted, 0);
        crew.part(0.5).rows(&mut cover, |y, row| {
            for (x, cover) in wanted.columns().zip(row) {
                *cover = (self.cover(landscape.frame(), heights, [x, y]) * 255.0 + 0.5) as u8;
            }
        })?;
        let (covered, crew) = (|vertex| cover.at(vertex) > 0, crew.part(0.5));
        repaint(&mut canvas.weights, cover.rect(), crew, covered, |vertex, weights| {
            let original = Stack::from_slice(weights);
            let (old, cover) = (f64::from(weights[layer]), f64::from(cover.at(vertex)) / 255.0);
            weights[layer] = (old + (self.weight * 255.0 - old) * cover + 0.5) as u8;
            rebalance(landscape.layers(), &original, weights);
        })
    }
}

impl Paint {
    fn layer_in(&self, landscape: &Landscape) -> Result<usize> {
        let names = landscape.layers().iter().map(|layer| layer.name.as_str());
        let unknown = || suggest::unknown("paint layer", &self.layer, names);
        landscape.layer_index(&self.layer).ok_or_else(unknown)
    }

    fn cover(&self, frame: &Frame, heights: &Raster<f32>, vertex: [i32; 2]) -> f64 {
        let height = frame.world_z(heights.at(vertex).into());
        let by_height = between(height, self.min_height, self.max_height, self.height_blend);
        // No slope lies beyond 0 or 90 degrees, so those limits hold nothing back.
        let least = self.min_slope.filter(|&slope| slope > 0.0);
        let most = self.max_slope.filter(|&slope| slope < 90.0);
        if by_height == 0.0 || least.or(most).is_none() {
            return by_height;
        }
        by_height * between(slope_at(frame, heights, vertex), least, most, self.slope_blend)
    }
}

fn between(value: f64, least: Option<f64>, most: Option<f64>, blend: f64) -> f64 {
    let passed =
        |by: f64| if blend > 0.0 { smoothstep(by / blend + 0.5) } else { (by >= 0.0).into() };
    least.map_or(1.0, |least| passed(value - least)) * most.map_or(1.0, |most| passed(most - value))
}

/// In degrees, from the neighbours on both sides, or on one side at an edge.
fn slope_at(frame: &Frame, heights: &Raster<f32>, [x, y]: [i32; 2]) -> f64 {
    let here = heights.at([x, y]);
    let rise = |before, after| {
        let known = |vertex| heights.get(vertex).filter(|height| !height.is_nan());
        f64::from(match (known(before), known(after)) {
            (Some(before), Some(after)) => (after - before) / 2.0,
            (before, after) => after.unwrap_or(here) - before.unwrap_or(here),
        })
    };
    let rises = DVec2::new(rise([x - 1, y], [x + 1, y]), rise([x, y - 1], [x, y + 1]));
    libm::atan((rises * frame.step() / frame.spacing()).length()).to_degrees()
}
