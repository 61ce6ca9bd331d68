//! What the targets share. An input is a JSON text, then a zero, then any binary data.

pub mod mutate;

use levelsmith::{
    Job, Level, Snapshot,
    formats::{glb, result},
    terrain::{Frame, Landscape, Layer, Raster, Rect, Terrain},
};

/// Declares a target whose inputs are mutated both as JSON and as bytes.
#[macro_export]
macro_rules! target {
    ($run:path) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| drop($run(input)));
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::mutate::input(data, size, most, seed)
        });
    };
}

/// The text of an input, and its binary data.
pub fn split(input: &[u8]) -> (&[u8], &[u8]) {
    let end = input.iter().position(|&byte| byte == 0).unwrap_or(input.len());
    (&input[..end], input.get(end + 1..).unwrap_or_default())
}

/// One thread, so that a run repeats.
pub fn job() -> Job {
    Job::with_threads(1)
}

/// Cooks `level` and writes it, since what a reader accepts must not trip a later stage.
pub fn cook(level: &Level) -> levelsmith::Result<Snapshot> {
    let (snapshot, out) = (level.cook(&job())?, &mut std::io::sink());
    result::write(&snapshot, levelsmith::Engine::Unity, &[], out).unwrap();
    glb::write_level(&snapshot, out).unwrap();
    Ok(snapshot)
}

/// The shape of the landscape in seeds.py: 2 x 2 components of 7 quads, with two layers.
pub fn terrain() -> Terrain {
    let layers = vec![Layer::new("Grass", true), Layer::new("Rock", true)];
    let landscape = Landscape::new(Frame::new(7), &[[0, 0], [1, 0], [0, 1], [1, 1]], layers);
    let rect = Rect { x1: 0, y1: 0, x2: 14, y2: 14 };
    let heights = Raster::new(rect, (0..225).map(|index| 32_000 + index * 7).collect()).unwrap();
    let weights = [200, 55].map(|weight| Raster::new(rect, vec![weight; 225]).unwrap());
    Terrain::new(landscape.unwrap(), heights, weights.into()).unwrap()
}
