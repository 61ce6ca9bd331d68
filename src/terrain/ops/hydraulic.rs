//! Hydraulic erosion on the grid: rain gathers into streams, which cut gullies and drop silt.
//!
//! In a pass, each vertex trades ground with the water on it, and the water moves one vertex
//! downhill. A cut is a share of the local drop, so the look is the same at any scale.

use serde::Deserialize;

use super::{Canvas, Crew, Operator};
use crate::{
    Result, hash,
    terrain::{Frame, Landscape, Raster, Rect, crew::BAND_ROWS, limits},
};

/// The share of its steepest drop that a vertex loses in a pass, under a full stream.
const DEEPEST_CUT: f32 = 0.35;
/// The water, in vertices' worth of rain, that cuts half as much as a full stream.
const HALF_STREAM: f32 = 40.0;
/// The silt that water can carry, as a multiple of its amount and its drop.
const CAPACITY: f32 = 0.4;
/// The share of its excess silt that water drops in a pass.
const SETTLING: f32 = 0.1;
/// The share of the slopes into a gully that creeps down in a pass, which makes it a V.
const CREEP: f32 = 0.02;
/// Water stands still on less of a slope than this, in steps per vertex.
const LEVEL: f32 = 1e-3;
/// Keeps powers of a slope finite.
const STEEPEST: f32 = 1e6;

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hydraulic {
    passes: u32,
    /// Scales the depth of the cuts.
    strength: f64,
    /// Picks where the rain is heavier, and so where gullies start.
    seed: i64,
}

impl Default for Hydraulic {
    fn default() -> Self {
        Self { passes: 40, strength: 1.0, seed: 0 }
    }
}

/// Ground, and the water and silt on it, with a ring of gaps around them.
struct Planes {
    ground: Raster<f32>,
    water: Raster<f32>,
    silt: Raster<f32>,
}

/// One row of a plane with the rows above and below it.
type Rows<'a> = [&'a [f32]; 3];

/// The row and column of each neighbour, in a block of three by three.
const NEIGHBOURS: [(usize, usize); 8] =
    [(1, 0), (1, 2), (0, 1), (2, 1), (0, 0), (0, 2), (2, 0), (2, 2)];

impl Operator for Hydraulic {
    fn check(&self, _: &Landscape) -> Result<()> {
        limits::at_most("passes", self.passes, limits::PASSES)?;
        limits::within("strength", self.strength, 0.0..=2.0)
    }

    fn reach(&self, _: &Frame) -> u32 {
        self.passes
    }

    fn cost(&self, _: &Frame) -> f64 {
        1.0 + 8.0 * f64::from(self.passes)
    }

    fn run(&self, canvas: &mut Canvas, crew: Crew) -> Result<()> {
        let (rect, spacing) = (canvas.heights.rect(), canvas.frame().spacing());
        let nearness = NEIGHBOURS.map(|(row, column)| {
            let offset = glam::DVec2::new(column as f64, row as f64) - 1.0;
            (spacing.min_element() / (offset * spacing).length()) as f32
        });
        let rain = self.rain(rect.grown(1), crew.part(0.0, 0.0, 1.0))?;
        let planes = || Planes {
            ground: canvas.heights.reframed(rect.grown(1), f32::NAN),
            water: Raster::filled(rect.grown(1), 0.0),
            silt: Raster::filled(rect.grown(1), 0.0),
        };
        let (mut now, mut leaving) = (Planes { water: rain.clone(), ..planes() }, planes());
        let cut = DEEPEST_CUT * self.strength as f32;
        for pass in 0..self.passes {
            let half = |half: f64| crew.part(f64::from(pass) + half, 0.5, self.passes.into());
            let Planes { ground, water, silt } = &mut leaving;
            each_row([ground, water, silt], rect, half(0.0), |y, [ground, water, silt]| {
                let load = [now.water.row(y), now.silt.row(y)];
                erode(around(&now.ground, y), load, nearness, cut, ground, water, silt);
            })?;
            each_row([&mut now.water, &mut now.silt], rect, half(0.5), |y, [water, silt]| {
                let loads = [around(&leaving.water, y), around(&leaving.silt, y)];
                gather(around(&now.ground, y), loads, rain.row(y), nearness, water, silt);
            })?;
            std::mem::swap(&mut now.ground, &mut leaving.ground);
        }
        canvas.heights = now.ground.cropped(rect);
        Ok(())
    }
}

impl Hydraulic {
    /// Uneven rain, 1 on average, without which an even slope would wear down evenly.
    fn rain(&self, rect: Rect, crew: Crew) -> Result<Raster<f32>> {
        let mut rain = Raster::filled(rect, 0.0);
        crew.rows(&mut rain, |y, row| {
            let key = hash::combine(self.seed as u64, y as u64);
            for (x, rain) in rect.columns().zip(row) {
                let roll = hash::fraction(hash::combine(key, x as u64)) as f32;
                *rain = 4.0 * roll * roll * roll;
            }
        })?;
        Ok(rain)
    }
}

fn around(plane: &Raster<f32>, y: i32) -> Rows<'_> {
    [y - 1, y, y + 1].map(|y| plane.row(y))
}

/// Lets `work` write the part in `rect` of each row of several planes at once.
fn each_row<const N: usize>(
    planes: [&mut Raster<f32>; N],
    rect: Rect,
    crew: Crew,
    work: impl Fn(i32, [&mut [f32]; N]) + Sync + Send,
) -> Result<()> {
    let done = crew.each(Raster::bands_of_all(planes, BAND_ROWS), |mut bands| {
        for y in bands[0].rect.rows().filter(|y| rect.rows().contains(y)) {
            let mut rows = bands.iter_mut().map(|band| band.span(rect, y));
            work(y, std::array::from_fn(|_| rows.next().unwrap_or_default()));
        }
        Ok(())
    });
    done.map(drop)
}

/// A slope if it leads down, else 0. A gap fails the comparison, and so is no way down.
#[inline(always)]
fn downhill(slope: f32) -> f32 {
    let slope = if slope > LEVEL { slope } else { 0.0 };
    if slope < STEEPEST { slope } else { STEEPEST }
}

/// How strongly a way down draws water. The high power gathers sheets into streams.
#[inline(always)]
fn pull(slope: f32) -> f32 {
    (slope * slope) * (slope * slope)
}

vectorised! {
    /// Gives the new ground, and the water and silt that leave for each unit of pull.
    fn erode(
        ground: Rows,
        load: [&[f32]; 2],
        nearness: [f32; 8],
        cut: f32,
        eroded: &mut [f32],
        water_out: &mut [f32],
        silt_out: &mut [f32],
    ) {
        let width = eroded.len();
        let ground = [&ground[0][..width + 2], &ground[1][..width + 2], &ground[2][..width + 2]];
        let (waters, silts) = (&load[0][1..=width], &load[1][1..=width]);
        let (water_out, silt_out) = (&mut water_out[..width], &mut silt_out[..width]);
        for x in 0..width {
            let (height, water, silt) = (ground[1][x + 1], waters[x], silts[x]);
            let (mut pulls, mut drop, mut climb, mut bend) = (0.0, 0.0, 0.0, 0.0);
            for way in 0..NEIGHBOURS.len() {
                let (row, column) = NEIGHBOURS[way];
                let slope = (height - ground[row][x + column]) * nearness[way];
                let (down, up) = (downhill(slope), downhill(-slope));
                pulls += pull(down);
                drop = if down > drop { down } else { drop };
                climb += up;
                bend += up - down;
            }
            let spare = CAPACITY * water * drop - silt;
            let deepest = cut * drop * water / (water + HALF_STREAM);
            // Silt fills a hollow, but builds no mound.
            let highest = climb / 16.0;
            let taken = if spare > 0.0 { spare } else { SETTLING * spare };
            let taken = if taken < deepest { taken } else { deepest };
            let taken = if taken > -highest { taken } else { -highest };
            eroded[x] = height - taken + CREEP * cut * bend;
            let per_pull = if pulls > 0.0 { 1.0 / pulls } else { 0.0 };
            water_out[x] = water * per_pull;
            silt_out[x] = (silt + taken) * per_pull;
        }
    }
}

vectorised! {
    /// Sums the rain and what runs in from above.
    fn gather(
        ground: Rows,
        loads: [Rows; 2],
        rain: &[f32],
        nearness: [f32; 8],
        water: &mut [f32],
        silt: &mut [f32],
    ) {
        let width = water.len();
        let [ground, waters, silts] = [ground, loads[0], loads[1]];
        let ground = [&ground[0][..width + 2], &ground[1][..width + 2], &ground[2][..width + 2]];
        let waters = [&waters[0][..width + 2], &waters[1][..width + 2], &waters[2][..width + 2]];
        let silts = [&silts[0][..width + 2], &silts[1][..width + 2], &silts[2][..width + 2]];
        let (rain, silt) = (&rain[1..=width], &mut silt[..width]);
        for x in 0..width {
            let (mut water_in, mut silt_in) = (rain[x], 0.0);
            for way in 0..NEIGHBOURS.len() {
                let (row, column) = NEIGHBOURS[way];
                let slope = (ground[row][x + column] - ground[1][x + 1]) * nearness[way];
                let pull = pull(downhill(slope));
                water_in += pull * waters[row][x + column];
                silt_in += pull * silts[row][x + column];
            }
            (water[x], silt[x]) = (water_in, silt_in);
        }
    }
}
