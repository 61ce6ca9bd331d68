//! Times the thermal erosion of `symbios-ground`: `symbios-peer HEIGHTS.r16 RUNS` prints the
//! CPU milliseconds of the fastest run.

use std::{env, error::Error, fs, hint::black_box};

use cpu_time::ThreadTime;
use symbios_ground::{HeightMap, ThermalErosion};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let bytes = fs::read(arguments.next().ok_or("give a heightmap")?)?;
    let runs: u32 = arguments.next().ok_or("give a number of runs")?.parse()?;
    let side = (bytes.len() / 2).isqrt();
    let mut map = HeightMap::new(side, side, 1.0);
    for (metres, &stored) in map.data_mut().iter_mut().zip(bytes.as_chunks().0) {
        *metres = f32::from(u16::from_le_bytes(stored)) / 128.0;
    }
    let erosion =
        ThermalErosion::new().with_iterations(20).with_talus_angle(33f32.to_radians().tan());
    let milliseconds = (0..runs).map(|_| {
        let mut map = map.clone();
        let start = ThreadTime::now();
        erosion.erode(black_box(&mut map));
        start.elapsed().as_secs_f64() * 1000.0
    });
    println!("{}", milliseconds.fold(f64::INFINITY, f64::min));
    Ok(())
}
