//! A drag plans only a window of a large level, and must give what a plan of the whole gives.

use levelsmith::{
    Curve, CurveRole, Level,
    glam::{DVec2, dvec2},
};
use rand::RngExt;

use super::{sketches::*, support::*};

fn shaken(random: &mut Random, most: f64) -> DVec2 {
    dvec2(random.random_range(-most..most), random.random_range(-most..most))
}

/// Turned rooms in rows, with gaps and overlaps of a few centimetres between them.
fn turned_rooms(random: &mut Random, side: i32) -> Vec<Curve> {
    let turn = DVec2::from_angle(random.random_range(0.0..1.5));
    let room = |number: i32| {
        let corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, y]| {
            let cell = dvec2((number % side + x).into(), (number / side + y).into());
            turn.rotate(cell * 700.0) + shaken(random, 8.0)
        });
        Curve::new((number + 1).into(), CurveRole::Room, corners)
    };
    (0..side * side).map(room).collect()
}

/// Jumbles that touch, so that curves, corridors and markers tie them together.
fn jumbles(random: &mut Random) -> Vec<Curve> {
    let mut curves = Vec::new();
    for number in 0..12 {
        let shift = dvec2((number % 4).into(), (number / 4).into()) * 1900.0;
        for mut curve in jumble(random) {
            curve.id += 10 * i64::from(number);
            curve.points.iter_mut().for_each(|point| point.at += shift);
            curves.push(curve);
        }
    }
    curves
}

/// Moves a point or a curve, renames a room, or removes a curve.
fn edit(random: &mut Random, curves: &mut Vec<Curve>) {
    let (number, most) = (random.random_range(0..curves.len()), random.random_range(0..4));
    let (curve, step) = (&mut curves[number], shaken(random, [3.0, 25.0, 200.0, 600.0][most]));
    match random.random_range(0..12) {
        0 if curve.role == CurveRole::Room => curve.room = Some("merged".into()),
        1 if curve.holes.is_empty() => drop(curves.remove(number)),
        2 => curve.points.iter_mut().for_each(|point| point.at += step),
        3..6 if !curve.holes.is_empty() => {
            let hole = random.random_range(0..curve.holes.len());
            curve.holes[hole][0] += step;
        }
        _ => {
            let point = random.random_range(0..curve.points.len());
            curve.points[point].at += step;
        }
    }
}

fn assert_edits_equal_fresh_cooks(seeds: u64, settings: &str, draw: fn(&mut Random) -> Vec<Curve>) {
    for seed in 0..seeds {
        let random = &mut random(seed);
        let mut curves = draw(random);
        let mut level: Level = level(&curves, settings);
        recook(&level);
        for _ in 0..4 {
            // A wrong wall would stay until an edit came near it, so not every step need be compared.
            for _ in 0..10 {
                edit(random, &mut curves);
                level.set_curves(curves.clone()).unwrap();
                recook(&level);
            }
            let (edited, fresh) = (recook(&level), cook(&curves, settings));
            assert_eq!(edited.difference_from(&fresh), Default::default(), "seed {seed}");
            assert_eq!(edited.floors(), fresh.floors(), "seed {seed}");
            assert_eq!(edited.warnings(), fresh.warnings(), "seed {seed}");
        }
    }
}

#[test]
fn edits_among_rough_rooms_equal_a_fresh_cook() {
    assert_edits_equal_fresh_cooks(4, FREE, |random| turned_rooms(random, 11));
}

#[test]
fn edits_among_curves_and_corridors_equal_a_fresh_cook() {
    assert_edits_equal_fresh_cooks(3, FREE, jumbles);
}

#[test]
fn edits_of_one_vast_room_equal_a_fresh_cook_with_everything_on() {
    let settings = "layout=free exterior=true railings=true windows=0.5 dressing=1 lights=true";
    assert_edits_equal_fresh_cooks(2, settings, |random| vec![cave(random)]);
}

#[test]
fn a_weld_that_changes_sides_does_so_all_along_a_long_curved_wall() {
    // The longer of two walls side by side stays. Which that is depends on both of their far ends.
    let wall = |id: i64, aside: f64, last: i32| {
        let point = |step: i32| DVec2::from_angle(f64::from(step) / 25.0) * (6000.0 + aside);
        Curve::new(id, CurveRole::Wall, (0..=last).map(point))
    };
    let mut curves = [wall(1, 0.0, 70), wall(2, 20.0, 70)];
    let mut level = level(&curves, FREE);
    let before = recook(&level);
    curves[0].points[70].at += DVec2::from_angle(2.8).perp() * 400.0;
    level.set_curve(curves[0].clone()).unwrap();
    let after = recook(&level);
    assert!(after.difference_from(&before).removed.iter().any(|wall| wall.position.x > 5900.0));
    assert_eq!(after.difference_from(&cook(&curves, FREE)), Default::default());
}
