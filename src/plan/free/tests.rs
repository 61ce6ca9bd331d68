//! The promises of a free plan, before any piece is placed on it.

use std::sync::Arc;

use glam::DVec2;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{short_runs::SHORTEST, *};
use crate::{
    base::{Subject, Warning},
    geometry::{
        Point, encloses,
        segment::{crosses, distance, is_within},
        signed_area, turn,
    },
    memo::SharedMap,
    model::{Curve, CurveRole},
    plan::{Area, Run, edit::Edit},
    settings::{DoorNeeds, Layout},
};

const SETTINGS: PlanSettings = PlanSettings {
    layout: Layout::Free,
    unit_mm: 2000,
    weld_distance_mm: 300,
    curve_tolerance_mm: 100,
    ceiling_height_mm: 4000,
    is_stacked: false,
    splits_slabs: false,
    doors: DoorNeeds::NONE,
};

/// A role, and points in centimetres.
type Sketch = (CurveRole, Vec<[i32; 2]>);

fn room(points: &[[i32; 2]]) -> Sketch {
    (CurveRole::Room, points.to_vec())
}

fn rectangle([left, low]: [i32; 2], [right, high]: [i32; 2]) -> Sketch {
    room(&[[left, low], [right, low], [right, high], [left, high]])
}

fn wall(points: &[[i32; 2]]) -> Sketch {
    (CurveRole::Wall, points.to_vec())
}

#[derive(Debug, PartialEq)]
struct Whole {
    runs: Vec<Run>,
    areas: Vec<Area>,
    warnings: Vec<Warning>,
}

fn planned(sketches: &[Sketch]) -> Whole {
    let shape = |((role, points), id): (&Sketch, i64)| {
        let points = points.iter().map(|&[x, y]| DVec2::new(x.into(), y.into()));
        Shape::new(&Curve::new(id, *role, points), &SETTINGS).unwrap()
    };
    let (mut shapes, changed) = (SharedMap::default(), Vec::from_iter(1..=sketches.len() as i64));
    for shape in sketches.iter().zip(1..).map(shape) {
        shapes.set(shape.id, Some(Arc::new(shape)));
    }
    let (old_shapes, job, mut stored) = (&SharedMap::default(), &Job::new(), FreePlan::default());
    let (settings, shapes, changed) = (&SETTINGS, &shapes, &changed[..]);
    stored
        .update(&Edit { settings, old_shapes, shapes, changed, has_dependants: false, job })
        .unwrap();
    let mut plan = Whole {
        runs: stored.walls.iter().map(|(_, wall)| wall.run).collect(),
        areas: stored.areas.iter().map(|(_, area)| Area::clone(area)).collect(),
        warnings: stored.lost_rooms(settings).into_iter().map(|(_, warning)| warning).collect(),
    };
    plan.runs.sort_by_key(Run::key);
    plan.areas.sort_by_key(|area| [0, 1].map(|at| area.polygon[0][at].to_array()));
    assert_sound(&plan);
    plan
}

fn assert_sound(plan: &Whole) {
    let ends = |run: &Run| [run.from, run.to];
    for (number, run) in plan.runs.iter().enumerate() {
        assert!(!is_within(ends(run), SHORTEST), "{run:?} is too short");
        for other in plan.runs[..number].iter().filter(|other| other.bounds().touches(run.bounds()))
        {
            let (first, second) = (ends(run), ends(other));
            let is_inside = |point: Point, [a, b]: [Point; 2]| {
                point != a && point != b && turn(a, b, point) == 0 && distance(point, [a, b]) == 0
            };
            let touches = first.iter().any(|&end| is_inside(end, second))
                || second.iter().any(|&end| is_inside(end, first));
            let crosses = crosses(first, second);
            assert!(first != second && !touches && !crosses, "{run:?} meets {other:?}");
        }
        let next: Vec<_> = plan.runs.iter().filter(|next| ends(next).contains(&run.to)).collect();
        if let [first, second] = next[..] {
            let is_in_line = ends(first).iter().all(|&end| turn(second.from, second.to, end) == 0);
            assert!(!is_in_line, "{first:?} and {second:?} are one run");
        }
    }
    // Each room's runs enclose exactly its floors.
    for room in plan.runs.iter().flat_map(|run| run.sides).filter(|side| side.has_floor()) {
        let enclosed = plan.runs.iter().map(|run| {
            let [left, right] = run.sides.map(|side| i64::from(side.room == room.room));
            (left - right) * turn(Point::ZERO, run.from, run.to)
        });
        let floors = plan.areas.iter().filter(|area| area.space.room == room.room);
        assert_eq!(enclosed.sum::<i64>() as f64 / 2.0, floors.map(size).sum::<f64>());
    }
    for area in &plan.areas {
        assert!(signed_area(&area.polygon[0]) > 0.0);
        assert!(area.polygon[1..].iter().all(|hole| signed_area(hole) < 0.0));
        assert!(size(area) < 1e5 || encloses(&area.polygon, area.anchor));
    }
}

fn size(area: &Area) -> f64 {
    area.polygon.iter().map(|ring| signed_area(ring)).sum()
}

fn square_metres(plan: &Whole) -> Vec<f64> {
    plan.areas.iter().map(|area| size(area) / 1e6).collect()
}

/// The ends of the runs with floor on both sides, in centimetres.
fn inner_walls(plan: &Whole) -> Vec<[[i32; 2]; 2]> {
    let inner = plan.runs.iter().filter(|run| run.sides.iter().all(|side| side.has_floor()));
    inner.map(|run| [run.from, run.to].map(|end| (end / 10).to_array())).collect()
}

#[test]
fn a_lone_room_keeps_its_corners() {
    let plan = planned(&[room(&[[0, 0], [400, 0], [700, 300], [0, 500]])]);
    let corners = [[0, 0], [4000, 0], [7000, 3000], [0, 5000]].map(Point::from);
    assert_eq!((plan.runs.len(), &plan.areas[0].polygon), (4, &vec![corners.to_vec()]));
}

#[test]
fn rooms_within_the_weld_distance_share_the_wall_of_the_higher_id() {
    for gap in [-50, -1, 0, 1, 12, 30] {
        let plan =
            planned(&[rectangle([0, 0], [600, 400]), rectangle([600 + gap, 0], [1200, 400])]);
        assert_eq!(inner_walls(&plan), [[[600 + gap, 0], [600 + gap, 400]]]);
        assert_eq!(plan.runs.len(), 7);
    }
    let apart = planned(&[rectangle([0, 0], [600, 400]), rectangle([631, 0], [1200, 400])]);
    assert_eq!(square_metres(&apart), [24.0, 22.76]);
}

#[test]
fn a_small_room_reaches_for_a_long_wall_from_either_side() {
    for (near, far) in [(620, 900), (580, 300)] {
        let plan = planned(&[rectangle([0, 0], [600, 2000]), rectangle([near, 800], [far, 1200])]);
        assert_eq!(plan.runs.len(), 9);
        assert!(plan.runs.iter().all(|run| run.from.x != near * 10 && run.to.x != near * 10));
    }
}

#[test]
fn gaps_that_cross_leave_no_hole() {
    let corners = [[0, 0], [420, 0], [0, 420], [420, 420]];
    let plan = planned(&corners.map(|[x, y]| rectangle([x, y], [x + 400, y + 400])));
    assert!((square_metres(&plan).iter().sum::<f64>() - 8.2 * 8.2).abs() < 1e-9);
    assert_eq!(plan.runs.len(), 12);
}

#[test]
fn a_spike_goes_and_a_neck_stays() {
    let spiked =
        room(&[[0, 0], [400, 0], [400, 190], [900, 200], [400, 210], [400, 400], [0, 400]]);
    assert_eq!(planned(&[spiked]), planned(&[rectangle([0, 0], [400, 400])]));
    for width in [5, 12, 29] {
        let low = [[0, 0], [400, 0], [400, 200], [500, 200], [500, 0], [900, 0]];
        let high = low.map(|[x, y]| [900 - x, 400 + width - y]);
        let plan = planned(&[room(&[low, high].concat())]);
        assert_eq!((plan.areas.len(), plan.runs.len()), (1, 12));
    }
}

#[test]
fn a_thin_cutout_becomes_one_wall() {
    let slit = (CurveRole::Cutout, rectangle([300, 100], [320, 500]).1);
    let plan = planned(&[rectangle([0, 0], [600, 600]), slit]);
    assert_eq!((square_metres(&plan), plan.runs.len()), (vec![36.0], 5));
}

#[test]
fn partitions_that_fall_short_or_overshoot_end_on_the_wall() {
    for miss in [-25, -2, 0, 2, 25] {
        let plan =
            planned(&[rectangle([0, 0], [600, 400]), wall(&[[300, miss], [300, 400 + miss]])]);
        assert_eq!(inner_walls(&plan), [[[300, 0], [300, 400]]]);
        assert_eq!((square_metres(&plan), plan.runs.len()), (vec![24.0], 7));
    }
}

#[test]
fn loose_ends_meet_in_corners_tees_and_crosses() {
    let arms =
        [[[10, 0], [400, 0]], [[0, 12], [0, 400]], [[-8, 0], [-400, 0]], [[0, -9], [0, -400]]];
    for count in 2..=4 {
        let plan = planned(&arms.map(|arm| wall(&arm))[..count]);
        assert_eq!(plan.runs.len(), count);
        assert!(plan.runs.iter().all(|run| run.from == Point::ZERO || run.to == Point::ZERO));
    }
}

#[test]
fn a_wall_along_a_rooms_edge_merges_with_it() {
    for offset in [-20, 0, 20] {
        let plan = planned(&[rectangle([0, 0], [600, 400]), wall(&[[100, offset], [500, offset]])]);
        assert_eq!(plan, planned(&[rectangle([0, 0], [600, 400])]));
    }
}

#[test]
fn a_room_that_vanishes_gets_a_warning() {
    for thin in [rectangle([0, 0], [600, 20]), room(&[[0, 0], [20, 0], [10, 18]])] {
        let plan = planned(&[thin]);
        assert_eq!((plan.runs.len(), plan.areas.len()), (0, 0));
        let [warning] = &plan.warnings[..] else { panic!("{:?}", plan.warnings) };
        assert_eq!((warning.code, warning.subject), ("room_too_small", Some(Subject::Curve(1))));
        assert!(warning.position.is_some());
    }
}

#[test]
fn moving_one_point_of_a_dense_curve_changes_only_the_runs_nearby() {
    let at =
        |step: i32| DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 900.0) * 3000.0;
    let mut points: Vec<_> = (0..900).map(|step| at(step).as_ivec2().to_array()).collect();
    let before = planned(&[room(&points)]);
    points[0][0] += 100;
    let after = planned(&[room(&points)]);
    assert!(before.runs.len() < 150, "{} runs", before.runs.len());
    let mut changed = after.runs.iter().filter(|run| !before.runs.contains(run));
    assert!(changed.all(|run| is_within([run.from, Point::new(30_000, 0)], 8000)));
}

#[test]
fn scribbles_give_a_sound_plan_whichever_way_they_are_drawn() {
    for seed in 0..600 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (steps, pitch) = [(8, 3), (60, 1), (12, 20), (6, 200), (1500, 1)][seed as usize % 5];
        let roles = [CurveRole::Room, CurveRole::Room, CurveRole::Wall, CurveRole::Cutout];
        let mut sketches: Vec<Sketch> = Vec::new();
        for _ in 0..random.random_range(1..6) {
            let (role, count) = (roles[random.random_range(0..4)], random.random_range(3..9));
            let point = |_| [0; 2].map(|_| random.random_range(-steps..steps) * pitch);
            sketches.push((role, (0..count).map(point).collect()));
        }
        let plan = planned(&sketches);
        for (role, points) in &mut sketches {
            points.reverse();
            points.rotate_left(usize::from(*role != CurveRole::Wall));
        }
        assert_eq!(plan, planned(&sketches), "seed {seed}");
    }
}
