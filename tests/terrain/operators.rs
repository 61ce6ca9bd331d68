//! What each operator does.

use std::{thread, time::Duration};

use levelsmith::{
    ErrorKind, Job,
    glam::DVec3,
    terrain::{Frame, Terrain},
};
use serde_json::json;

use super::support::*;

fn plain(side: i32, height: impl Fn([i32; 2]) -> u16) -> Terrain {
    build(Frame::new(31), &grid(side, side), height)
}

/// Rises by `steps` for each vertex along X.
fn ramp(steps: i32) -> Terrain {
    plain(3, |[x, _]| (i32::from(ZERO) + steps * x) as u16)
}

fn rises(before: &Terrain, after: &Terrain) -> Vec<i32> {
    vertices(before.heights().rect()).map(|at| height(after, at) - height(before, at)).collect()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 0.8, "{found} is not {expected}");
}

#[test]
fn raise_moves_by_world_centimetres_and_counts_what_it_clamps() {
    let mut frame = Frame::new(7);
    frame.scale.z = 50.0;
    let mut terrain = build(frame, &grid(1, 1), |[x, _]| if x < 2 { 65400 } else { ZERO });
    let update = apply(&mut terrain, &hard([[0, 0]]), json!([{"op": "raise", "height": 100}]));
    assert_eq!((height(&terrain, [5, 5]), height(&terrain, [1, 1])), (32768 + 256, 65535));
    assert_eq!((update.clamped(), update.warnings()[0].code), (16, "heights_clamped"));
}

#[test]
fn a_chain_is_rounded_and_clamped_only_at_its_end() {
    let tenths = vec![json!({"op": "raise", "height": 0.1}); 125];
    assert_eq!(height(&applied(&small(1, 1, |_| ZERO), json!(tenths)), [3, 3]), 32768 + 16);
    let there_and_back =
        json!([{"op": "raise", "height": 40000}, {"op": "raise", "height": -40000}]);
    assert!(applied(&small(1, 1, hills), there_and_back) == small(1, 1, hills));
}

#[test]
fn smooth_is_a_gaussian_in_world_units_along_both_axes() {
    let mut frame = Frame::new(31);
    frame.scale.y = 200.0;
    let spike = build(frame, &grid(3, 3), |at| if at == [46, 46] { 60000 } else { 0 });
    let smoothed = applied(&spike, json!([{"op": "smooth", "sigma": 400}]));
    for [x, y] in vertices([-12, -6, 12, 6].into()) {
        let bell = (-f64::from(x * x) / 32.0 - f64::from(y * y) / 8.0).exp();
        let expected = 60000.0 * bell / (std::f64::consts::TAU * 8.0);
        assert_near(height(&smoothed, [46 + x, 46 + y]).into(), expected);
    }
}

#[test]
fn flat_ground_stays_flat_up_to_its_edges_and_gaps() {
    let keys: Vec<_> = grid(3, 3).into_iter().filter(|&key| key != [1, 1]).collect();
    let flat = build(Frame::new(31), &keys, |_| 65001);
    let ops = json!([{"op": "smooth", "sigma": 900}, {"op": "thermal"}, {"op": "hydraulic"}]);
    assert!(applied(&flat, ops) == flat);
}

#[test]
fn a_gap_acts_just_as_the_landscapes_edge() {
    let beyond_a_gap: Vec<_> = grid(5, 3).into_iter().filter(|key| key[0] != 3).collect();
    let mut ops = every_operator();
    ops[1]["sigma"] = json!(500);
    ops[7]["points"][2] = json!([2300, 1000]);
    let alone = applied(&small(3, 3, hills), ops.clone());
    let beside = applied(&build(Frame::new(7), &beyond_a_gap, hills), ops);
    for at in vertices(alone.heights().rect()) {
        assert_eq!(height(&alone, at), height(&beside, at), "at {at:?}");
        assert_eq!(weights(&alone, at), weights(&beside, at), "at {at:?}");
    }
}

#[test]
fn noise_keeps_within_its_height_and_follows_its_seed() {
    let flat = plain(6, |_| ZERO);
    let noise = |seed| {
        applied(&flat, json!([{"op": "noise", "height": 200, "wavelength": 3000, "seed": seed}]))
    };
    let moved = rises(&flat, &noise(1));
    let (lowest, highest) = (*moved.iter().min().unwrap(), *moved.iter().max().unwrap());
    assert!((-256..-80).contains(&lowest) && (80..=256).contains(&highest), "{lowest} {highest}");
    assert!(noise(1) != noise(2));
}

#[test]
fn terrace_treads_lie_at_world_multiples_of_the_step() {
    let mut frame = Frame::new(31);
    frame.origin.z = 100.0;
    let slope = build(frame, &grid(3, 1), |[x, _]| ZERO + 20 * x as u16);
    let terraced = applied(&slope, json!([{"op": "terrace", "step": 500}]));
    let profile: Vec<_> = (0..94).map(|x| centimetres(&terraced, [x, 5]) + 100.0).collect();
    assert!(profile.is_sorted());
    assert!(profile.iter().filter(|&&z| z % 500.0 == 0.0).count() > 60, "{profile:?}");
}

#[test]
fn thermal_erosion_conserves_material_and_settles_at_its_angle() {
    let tower = |[x, y]: [i32; 2]| ZERO + 3000 * u16::from(x < 6 && (28..34).contains(&y));
    let keys: Vec<_> = grid(9, 9).into_iter().filter(|&key| key != [1, 4]).collect();
    let before = build(Frame::new(7), &keys, tower);
    let after = applied(&before, json!([{"op": "thermal", "passes": 900, "angle": 33}]));
    let moved = rises(&before, &after);
    let (net, gross) = (moved.iter().sum::<i32>(), moved.iter().map(|it| it.abs()).sum::<i32>());
    assert!(gross > 100_000 && net.abs() < 60, "{net} of {gross}");
    let steepest =
        (0..63).map(|y| (height(&after, [2, y + 1]) - height(&after, [2, y])).abs()).max();
    // 33 degrees is 83.1 steps a vertex, between heights that are each rounded.
    assert!(matches!(steepest, Some(83 | 84)), "{steepest:?}");
    assert!(applied(&ramp(80), json!([{"op": "thermal"}])) == ramp(80));
}

#[test]
fn hydraulic_erosion_cuts_gullies_down_an_even_slope() {
    let eroded = applied(&ramp(64), json!([{"op": "hydraulic", "passes": 40}]));
    let cut = |x, y| f64::from(height(&eroded, [x, y]) - i32::from(ZERO) - 64 * x);
    let roughness = |[across, along]: [i32; 2]| -> f64 {
        let vertices = vertices([20, 5, 50, 85].into());
        vertices.map(|[x, y]| (cut(x + along, y + across) - cut(x, y)).abs()).sum()
    };
    assert!(roughness([2, 0]) > 3.0 * roughness([0, 2]), "gullies run downhill");
    let is_gully = |&y: &i32| cut(30, y) + 20.0 < cut(30, y - 3).min(cut(30, y + 3));
    assert!((3..90).filter(is_gully).count() >= 5);
}

#[test]
fn flatten_levels_its_polygons_and_disturbs_nothing_beyond_the_bank() {
    let outline = json!([[2000, 2000], [7000, 2000], [7000, 7000], [2000, 7000]]);
    let hole = json!([[3000, 3000], [6000, 3000], [6000, 6000], [3000, 6000]]);
    let before = plain(3, hills);
    let after = applied(
        &before,
        json!([{"op": "flatten", "polygons": [[outline, hole]], "height": 3000, "bank": 800}]),
    );
    for at in [[20, 20], [25, 50], [70, 45], [71, 45], [19, 19]] {
        assert_eq!(centimetres(&after, at), 3000.0, "at {at:?}");
    }
    for at in [[12, 40], [78, 40], [45, 45], [14, 14]] {
        assert_eq!(height(&after, at), height(&before, at), "at {at:?}");
    }
    assert!((12..=19).map(|x| height(&after, [x, 40])).is_sorted());
}

#[test]
fn operators_are_placed_in_the_world_on_a_moved_and_turned_landscape() {
    let mut frame = Frame::new(31);
    (frame.origin, frame.yaw) = (DVec3::new(5000.0, 1000.0, 200.0), 90.0);
    // The landscape's X runs along the world's Y, and its Y against the world's X.
    let pad = json!([[[4000, 1300], [4200, 1300], [4200, 1500], [4000, 1500]]]);
    let flatten = json!([{"op": "flatten", "polygons": pad, "height": 300, "bank": 0}]);
    let after = applied(&build(frame, &grid(1, 1), |_| ZERO), flatten);
    let raised: Vec<_> =
        vertices(after.heights().rect()).filter(|&at| height(&after, at) == 32896).collect();
    assert_eq!(raised, Vec::from_iter(vertices([3, 8, 5, 10].into())));
}

#[test]
fn a_road_runs_evenly_between_the_ground_at_its_points_before_any_operator() {
    let before = plain(3, hills);
    let road =
        json!({"op": "road", "points": [[1000, 4000], [8000, 4000]], "width": 600, "bank": 800});
    let after = applied(&before, json!([{"op": "raise", "height": 1000}, road]));
    let (from, to) = (centimetres(&before, [10, 40]), centimetres(&before, [80, 40]));
    for [x, y] in vertices([10, 37, 80, 43].into()) {
        assert_near(centimetres(&after, [x, y]), from + (to - from) * f64::from(x - 10) / 70.0);
    }
    assert_eq!(height(&after, [45, 51]) - height(&before, [45, 51]), 1280);
}

#[test]
fn a_road_that_is_too_steep_is_cut_and_filled_to_its_grade() {
    let mut terrain = ramp(64);
    let road = json!([{"op": "road", "points": [[1000, 4000], [5000, 4000], [9000, 4000]], "width": 400, "max_grade": 0.1}]);
    let update = apply(&mut terrain, &hard(grid(3, 3)), road);
    for x in 10..=90 {
        assert_near(centimetres(&terrain, [x, 40]), 2500.0 + 10.0 * f64::from(x - 50));
    }
    assert_eq!(update.warnings().iter().map(|it| it.code).collect::<Vec<_>>(), ["road_too_steep"]);
}

#[test]
fn a_road_is_level_across_its_width_through_a_change_of_grade() {
    let points = json!([[1000, 4000, 0], [4000, 4000, 600], [4000, 4000, 600], [8000, 4000, 200]]);
    let after = applied(&plain(3, hills), json!([{"op": "road", "points": points, "width": 1000}]));
    for [x, y] in vertices([10, 35, 80, 45].into()) {
        assert_near(centimetres(&after, [x, y]), (20 * (x - 10)).min(1000 - 10 * x).into());
    }
}

#[test]
fn a_sharp_bend_leaves_no_cliff_in_the_road() {
    for bank in [0, 800] {
        let points = json!([[2000, 6000, 0], [6000, 6000, 400], [6000, 2000, 800]]);
        let road = json!([{"op": "road", "points": points, "width": 2000, "bank": bank}]);
        let after = applied(&plain(3, hills), road);
        assert_near(centimetres(&after, [55, 60]), 350.0);
        // Inside the bend, the two legs are 2 m apart in height. The twist that joins them is less
        // than four times as steep as the road, which climbs 10 cm a vertex.
        for [x, y] in vertices([50, 50, 65, 65].into()) {
            let step = |to| (centimetres(&after, to) - centimetres(&after, [x, y])).abs();
            assert!(step([x + 1, y]).max(step([x, y + 1])) < 40.0, "at {x}, {y}");
        }
    }
}

#[test]
fn a_road_follows_its_tangents() {
    let points = json!([{"at": [1000, 1000, 500], "leave": [0, 16000]}, {"at": [8000, 1000, 500], "arrive": [0, -16000]}]);
    let after = applied(
        &plain(3, |_| ZERO),
        json!([{"op": "road", "points": points, "width": 200, "bank": 0}]),
    );
    assert_eq!((centimetres(&after, [45, 50]), centimetres(&after, [45, 10])), (500.0, 0.0));
}

#[test]
fn paint_follows_slope_and_height_and_keeps_all_other_bytes() {
    let before = plain(3, |[x, _]| ZERO + (20 * x + 100 * (x - 40).max(0)) as u16);
    let after = applied(
        &before,
        json!([{"op": "paint", "layer": "Rock", "min_slope": 30, "max_height": 4000}]),
    );
    for at @ [x, _] in vertices(before.heights().rect()) {
        let old = weights(&before, at);
        match x {
            40 => {}
            41..=76 => assert_eq!(weights(&after, at), [0, 255, 0, old[HOLES]], "at {at:?}"),
            _ => assert_eq!(weights(&after, at), old, "at {at:?}"),
        }
    }
    assert_eq!(before.heights(), after.heights());
}

/// Large enough for several strips, threads and full vectors. The hash pins every platform, vector
/// width and optimisation level to the same bits.
#[test]
fn results_are_the_same_bits_at_any_thread_count() {
    let keys: Vec<_> = grid(3, 12).into_iter().filter(|&key| key != [1, 5]).collect();
    for threads in [1, 2, 5] {
        let mut terrain = build(Frame::new(63), &keys, hills);
        let selection = everything(&terrain);
        try_apply(&mut terrain, &selection, &every_operator(), &Job::with_threads(threads))
            .unwrap();
        let heights = terrain.heights().values().iter().map(|&it| u64::from(it));
        let weights = terrain.weights().iter().flat_map(|it| it.values()).map(|&it| u64::from(it));
        let hash =
            heights.chain(weights).fold(0u64, |hash, it| (hash ^ it).wrapping_mul(0x100_0000_01b3));
        assert_eq!(hash, 15_365_344_871_927_100_051, "{threads} threads");
    }
}

#[test]
fn strips_leave_no_trace() {
    let mut ops = every_operator().as_array().unwrap().clone();
    ops.push(json!({"op": "thermal", "passes": 27}));
    for op in ops {
        // A selection this small is one strip; the whole is cut into several.
        let tall = build(Frame::new(31), &grid(1, 20), hills);
        let (whole, mut part) = (applied(&tall, json!([op])), tall);
        apply(&mut part, &hard([[0, 9], [0, 10]]), json!([op]));
        for at in vertices([0, 280, 31, 340].into()) {
            assert_eq!(height(&part, at), height(&whole, at), "{op} at {at:?}");
            assert_eq!(weights(&part, at), weights(&whole, at), "{op} at {at:?}");
        }
    }
}

#[test]
fn distant_components_in_one_row_get_what_a_run_on_everything_gives() {
    let wide = build(Frame::new(31), &grid(12, 2), hills);
    let (whole, mut part) = (applied(&wide, every_operator()), wide.clone());
    apply(&mut part, &hard([[0, 0], [2, 0], [9, 0]]), every_operator());
    for at @ [x, y] in vertices(wide.heights().rect()) {
        let is_writable = y < 31 && matches!(x, ..31 | 63..93 | 280..310);
        let expected = if is_writable { &whole } else { &wide };
        assert_eq!(height(&part, at), height(expected, at), "at {at:?}");
        assert_eq!(weights(&part, at), weights(expected, at), "at {at:?}");
    }
}

#[test]
fn a_run_reports_progress_and_can_be_cancelled_without_a_trace() {
    let (mut terrain, job) = (plain(16, hills), Job::with_threads(1));
    let endless = json!(vec![json!({"op": "hydraulic", "passes": 2000}); 9]);
    let result = thread::scope(|scope| {
        scope.spawn(|| {
            while job.progress() == 0.0 {
                thread::sleep(Duration::from_millis(1));
            }
            job.cancel();
        });
        try_apply(&mut terrain, &hard(grid(16, 16)), &endless, &job)
    });
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(job.progress() < 1.0 && terrain == plain(16, hills));
}

#[test]
fn senseless_operators_are_refused_with_the_cause() {
    let cases = [
        (json!({"op": "smoth", "sigma": 1}), "Did you mean \"smooth\""),
        (json!({"op": "raise", "hieght": 1}), "Did you mean \"height\""),
        (json!({"op": "smooth"}), "the key \"sigma\" is missing"),
        (json!({"op": "smooth", "sigma": 1e6}), "operator 1: sigma is 1000000, over the limit"),
        (json!({"op": "thermal", "passes": 1e9 as u32}), "over the limit of 2000"),
        (json!({"op": "road", "points": vec![[0, 0]; 10_001], "width": 1}), "limit of 10000"),
        (
            json!({"op": "river", "points": [[0, 0], [1e8, 0]], "width": 1, "depth": 1}),
            "limit of 200000",
        ),
        (json!({"op": "paint", "layer": "rok"}), "Did you mean \"Rock\""),
        (json!({"op": "paint", "layer": "Rock", "min_height": 2, "max_height": 1}), "Swap"),
        (json!({"op": "road", "points": [[0, 0]], "width": 1}), "two points"),
        (
            json!({"op": "road", "points": [[0, 0], {"at": [1, 1], "leaf": [1, 1]}], "width": 1}),
            "\"leave\"",
        ),
        (json!({"op": "flatten", "height": 0}), "\"polygons\""),
        (json!({"op": "flatten", "polygons": [[[0, 0], [1, 1]]], "height": 0}), "three points"),
    ];
    for (op, cause) in cases {
        let result = try_apply(&mut small(1, 1, hills), &hard([[0, 0]]), &json!([op]), &Job::new());
        assert_refused(result, &[cause]);
    }
}

#[test]
fn extreme_settings_neither_panic_nor_touch_locked_vertices() {
    let ops = json!([
        {"op": "noise", "height": 1e10, "wavelength": 0.01, "octaves": 12, "roughness": 1},
        {"op": "hydraulic", "passes": 3},
        {"op": "thermal", "angle": 90},
        {"op": "smooth", "sigma": 1e-300},
        {"op": "terrace", "step": 0.01, "riser": 0},
        {"op": "road", "points": [[-1e10, 1e10], [5, 5], [5, 5], [1e10, -1e10, 1e10]], "width": 0.01, "bank": 1e10},
        {"op": "flatten", "polygons": [[[-1e10, 0], [1e10, 0], [0, 1e10]]], "height": -1e10, "bank": 1e10},
    ]);
    for scale in [0.001, 1e7] {
        let mut frame = Frame::new(7);
        frame.scale = DVec3::new(scale, 100.0, 1e4 / scale);
        let mut terrain = build(frame, &grid(2, 1), hills);
        apply(&mut terrain, &hard([[0, 0]]), ops.clone());
        assert!(
            vertices([7, 0, 14, 7].into()).all(|at| height(&terrain, at) == i32::from(hills(at)))
        );
    }
}
