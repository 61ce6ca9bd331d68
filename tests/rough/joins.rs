//! What touches or nearly touches as drawn is joined as built.

use levelsmith::{CurveRole, DoorKind, Role, glam::dvec2};

use super::{doorways, turned, walked};
use crate::support::scene::*;

#[test]
fn rooms_a_few_centimetres_apart_share_one_wall_and_one_door_at_any_angle() {
    for (layout, step) in
        LAYOUTS.into_iter().flat_map(|layout| (0..40).map(move |step| (layout, step)))
    {
        let gap = f64::from(step * 7 % 26);
        let pair =
            [room(1, [0.0, 0.0, 690.0, 600.0]), room(2, [690.0 + gap, -200.0, 1400.0, 810.0])];
        let snapshot =
            cook(&turned(&pair, f64::from(step) * 9.0), &format!("layout={layout} door_span=0"));
        let found =
            (doorways(&snapshot).len(), snapshot.footprint(0).concat().len(), codes(&snapshot));
        assert_eq!(found, (1, 1, vec![]), "{layout} {step}");
    }
}

#[test]
fn a_corridor_that_stops_just_short_is_joined() {
    for layout in LAYOUTS {
        walked(
            &[room(1, [0, 0, 698, 600]), corridor(2, 200.0, &[[702, 300], [1600, 300]])],
            &format!("layout={layout}"),
        );
    }
}

#[test]
fn a_corridor_joins_a_room_at_its_corner() {
    for (end, far) in
        [([800, 800], [1500, 1500]), ([810, 812], [1700, 1300]), ([400, 500], [1600, 1500])]
    {
        walked(&[room(1, [0, 0, 800, 800]), corridor(2, 200.0, &[end, far])], "layout=free");
    }
}

#[test]
fn a_corridor_whose_end_just_covers_a_corner_is_joined() {
    for inside in [745, 755, 765] {
        let way = corridor(2, 200.0, &[[inside, inside], [1600, 1600]]);
        walked(&[room(1, [0, 0, 800, 800]), way], "layout=free kit=scifi");
    }
}

#[test]
fn a_gap_that_was_drawn_between_two_walls_stays_open() {
    let wall = |id, from: i32, to: i32| line(id, CurveRole::Wall, &[[600, from], [600, to]]);
    let hall = || room(1, [0, 0, 1200, 800]);
    for curves in [
        vec![hall(), wall(2, 0, 310), wall(3, 490, 800)],
        vec![room(1, [0, 0, 1200, 890]), wall(2, 0, 720)],
        // The outline of a corridor is no wall inside a room.
        vec![
            hall(),
            wall(2, 0, 310),
            wall(3, 490, 800),
            corridor(4, 200.0, &[[-800, 390], [900, 390]]),
        ],
    ] {
        assert_eq!(check(&walked(&curves, "door_span=0")).warnings, []);
    }
    let shut = cook(&[hall(), wall(2, 0, 390), wall(3, 410, 800)], "door_span=0");
    assert_eq!(codes_of(&check(&shut).warnings), ["room_partly_reachable"]);
}

#[test]
fn a_trembling_stroke_gives_the_corridor_that_was_meant() {
    let tremor = |step: i32, pace: i32| f64::from(step * step * pace % 41) / 10.0 - 2.0;
    let points: Vec<[f64; 2]> =
        (0..2000).map(|step| [f64::from(step) + tremor(step, 7), tremor(step, 11)]).collect();
    let snapshot = cook(&[corridor(1, 400.0, &points)], "layout=free");
    let outline = snapshot.footprint(0).concat().concat();
    assert!(
        outline.len() < 12 && outline.iter().all(|at| (at.y.abs() - 200.0).abs() < 10.0),
        "{outline:?}"
    );
    assert!(outline.iter().any(|at| at.distance(dvec2(2000.0, 200.0)) < 25.0));
    assert!(!of_role(&snapshot, Role::Wall).is_empty());
}

#[test]
fn a_corridor_that_ends_on_a_wall_at_a_slant_is_joined() {
    for (width, aside) in [(200.0, 350), (250.0, 270), (300.0, 600)] {
        walked(
            &[room(1, [0, 0, 800, 800]), corridor(2, width, &[[803, 400], [1800, 400 + aside]])],
            "layout=free",
        );
    }
}

#[test]
fn a_gap_of_a_metre_at_the_end_of_a_wall_can_be_walked_in_the_free_layout() {
    let wall = |id, from: i32, to: i32| line(id, CurveRole::Wall, &[[600, from], [600, to]]);
    let hall = || room(1, [0, 0, 1200, 900]);
    for (kit, gap) in [("blockout", 92), ("scifi", 92), ("scifi", 100), ("scifi", 110)] {
        let at_the_end = vec![hall(), wall(2, 0, 900 - gap)];
        for curves in [at_the_end, vec![hall(), wall(2, 0, 400), wall(3, 400 + gap, 900)]] {
            let snapshot = walked(&curves, &format!("layout=free kit={kit}"));
            assert_eq!(check(&snapshot).warnings, [], "{kit} {gap}");
        }
    }
}

#[test]
fn a_corridor_that_points_at_a_room_from_under_a_metre_is_joined() {
    for (layout, gap) in LAYOUTS.into_iter().flat_map(|it| [35, 60, 95].map(|gap| (it, gap))) {
        let way = corridor(2, 200.0, &[[800 + gap, 400], [2000, 400]]);
        walked(&[room(1, [0, 0, 800, 800]), way], &format!("layout={layout}"));
    }
}

#[test]
fn a_marker_between_rooms_too_far_apart_to_join_says_so() {
    for (layout, gap) in LAYOUTS.into_iter().flat_map(|it| [125, 160].map(|gap| (it, gap))) {
        let rooms = [room(1, [0, 0, 800, 800]), room(2, [800 + gap, 0, 1600, 800])];
        let between = marker(3, DoorKind::Door, [800 + gap / 2, 400]);
        let snapshot = cook(&[&rooms[..], &[between]].concat(), &format!("layout={layout}"));
        assert_eq!(codes(&snapshot), ["way_blocked"], "{layout} {gap}");
    }
    let (across, door) = (room(2, [1000, 0, 1600, 800]), marker(3, DoorKind::Door, [800, 400]));
    assert_eq!(cook(&[room(1, [0, 0, 800, 800]), across, door], "").warnings(), []);
}

#[test]
fn a_corridor_that_a_large_weld_distance_dissolves_gives_a_warning() {
    let way = corridor(2, 200.0, &[[795, 400], [2005, 400]]);
    let curves = [room(1, [0, 0, 800, 800]), way, room(3, [2000, -100, 2800, 900])];
    let snapshot = cook(&curves, "layout=free weld_distance=200");
    let is_joined = check(&snapshot).faults.is_empty() && snapshot.footprint(0).len() == 1;
    assert_eq!(codes(&snapshot), if is_joined { vec![] } else { vec!["room_too_small"] });
}
