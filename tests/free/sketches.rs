//! Curves to cook: set ones, and seeded random ones.

use std::f64::consts::TAU;

use levelsmith::{
    Curve, CurvePoint, CurveRole,
    glam::{DVec2, dvec2},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub type Random = Xoshiro256PlusPlus;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

fn smooth(at: DVec2, tangent: DVec2) -> CurvePoint {
    CurvePoint { at, arrive: Some(tangent), leave: Some(tangent) }
}

pub fn round(id: i64, role: CurveRole, centre: DVec2, radius: f64) -> Curve {
    let spokes = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|spoke| spoke * radius);
    Curve::new(id, role, spokes.map(|spoke| smooth(centre + spoke, spoke.perp() * 1.657)))
}

pub fn corridor(id: i64, width: f64, points: impl IntoIterator<Item: Into<CurvePoint>>) -> Curve {
    let mut curve = Curve::new(id, CurveRole::Corridor, points);
    curve.width = Some(width);
    curve
}

/// Catmull-Rom tangents through `points`.
fn spline(points: &[DVec2], is_closed: bool) -> Vec<CurvePoint> {
    let count = points.len() as isize;
    let at = |index: isize| {
        points[if is_closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) } as usize]
    };
    (0..count).map(|index| smooth(at(index), (at(index + 1) - at(index - 1)) / 2.0)).collect()
}

fn place(random: &mut Random, within: f64) -> DVec2 {
    dvec2(random.random_range(-within..within), random.random_range(-within..within))
}

/// An outline round `centre` that does not cross itself, with straight sides or curved ones.
pub fn blob(random: &mut Random, id: i64, role: CurveRole, centre: DVec2, size: f64) -> Curve {
    let count = random.random_range(4..12);
    let corner = |step| {
        let turns = (f64::from(step) + random.random_range(0.0..0.6)) / f64::from(count);
        centre + DVec2::from_angle(turns * TAU) * size * random.random_range(0.5..1.0)
    };
    let corners: Vec<DVec2> = (0..count).map(corner).collect();
    if random.random() {
        Curve::new(id, role, spline(&corners, true))
    } else {
        Curve::new(id, role, corners)
    }
}

/// Rooms, corridors, cutouts, walls and doors, thrown over each other.
pub fn jumble(random: &mut Random) -> Vec<Curve> {
    let curve = |id| {
        let (centre, kind) = (place(random, 800.0), random.random_range(0..8));
        let count = random.random_range(3..6);
        let line: Vec<DVec2> = (0..count).map(|_| place(random, 1100.0)).collect();
        match if id == 1 { 0 } else { kind } {
            0 | 1 => blob(random, id, CurveRole::Room, centre, 800.0),
            2 => Curve::new(id, CurveRole::Room, line),
            3 => corridor(id, random.random_range(150.0..450.0), spline(&line, false)),
            4 => blob(random, id, CurveRole::Cutout, centre, 250.0),
            5 => Curve::new(id, CurveRole::Wall, spline(&line, false)),
            _ => Curve::new(id, CurveRole::Door, [centre]),
        }
    };
    (1..=6).map(curve).collect()
}

/// A closed curve as short straight steps.
pub fn traced(curve: &Curve) -> Vec<[DVec2; 2]> {
    let segments = curve.points.iter().zip(curve.points.iter().cycle().skip(1));
    let steps = segments.flat_map(|(start, end)| {
        let chord = end.at - start.at;
        let (leave, arrive) = (start.leave.unwrap_or(chord), end.arrive.unwrap_or(chord));
        let at = move |step: i32| {
            let t = f64::from(step) / 64.0;
            let bow = (leave * (1.0 - t) - arrive * t) * t * (1.0 - t);
            start.at + chord * t * t * (3.0 - 2.0 * t) + bow
        };
        (0..64).map(move |step| [at(step), at(step + 1)])
    });
    steps.collect()
}

pub fn reversed(mut curve: Curve) -> Curve {
    curve.points.reverse();
    for point in &mut curve.points {
        (point.arrive, point.leave) = (point.leave.map(|to| -to), point.arrive.map(|to| -to));
    }
    curve
}

/// One room of 150 m across, with a ragged outline of 900 points and 25 holes.
pub fn cave(random: &mut Random) -> Curve {
    let corner = |step: i32| {
        DVec2::from_angle(f64::from(step) * TAU / 900.0) * random.random_range(7200.0..7500.0)
    };
    let mut room = Curve::new(1, CurveRole::Room, (0..900).map(corner).collect::<Vec<_>>());
    for number in 0..25 {
        let centre = dvec2((number % 5 - 2).into(), (number / 5 - 2).into()) * 1900.0;
        let hole = blob(random, 0, CurveRole::Cutout, centre, 500.0);
        room.holes.push(hole.points.iter().map(|point| point.at).collect());
    }
    room
}
