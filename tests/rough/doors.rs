//! A door goes where a player can pass.

use levelsmith::{Agent, Curve, CurveRole, DoorKind, Job, Role, glam::dvec2};

use super::{doorways, turned, walked};
use crate::support::scene::*;

#[test]
fn each_branch_of_a_fork_gets_a_door() {
    let branch = |id, y| corridor(id, 300.0, &[[0, 0], [1500, y]]);
    let snapshot = walked(
        &[room(1, [-500, -500, 500, 500]), branch(2, -420), branch(3, 420)],
        "layout=free door_span=0",
    );
    assert!(
        matches!(doorways(&snapshot)[..], [[500.0, first], [500.0, second]] if first * second < 0.0)
    );
}

#[test]
fn no_door_opens_into_a_sliver() {
    let curves = [room(1, [0, 0, 800, 800]), corridor(2, 300.0, &[[400, 90], [2000, 90]])];
    assert!(matches!(doorways(&walked(&curves, "layout=free door_span=0"))[..], [[800.0, _]]));
}

#[test]
fn no_door_opens_into_a_wedge() {
    let room =
        line(1, CurveRole::Room, &[[-3407, -2952], [-3823, -2295], [-4683, -2839], [-4267, -3497]]);
    let mut bend = corridor(2, 300.0, &[[-3072, -147], [-4045, -2896]]);
    (bend.points[0].leave, bend.points[1].arrive) =
        (Some(dvec2(1305.0, -2608.0)), Some(dvec2(-754.0, -2817.0)));
    walked(&[room, bend], "layout=free");
}

fn hall_with_stairs(foot: [i32; 2], head: [i32; 2], more: Curve) -> [Curve; 4] {
    [
        room(1, [0, 0, 1200, 1200]),
        on_storey(1, room(2, [0, 0, 1200, 1200])),
        stairs(3, foot, head),
        more,
    ]
}

#[test]
fn a_door_keeps_off_the_side_of_a_flight_and_its_well() {
    for storey in [0, 1] {
        let curves = hall_with_stairs(
            [100, 300],
            [100, 900],
            on_storey(storey, room(4, [-600, 0, 0, 1200])),
        );
        let snapshot = walked(&curves, "layout=grid");
        assert_eq!(of_role(&snapshot, Role::Stairs)[0].position.x, 100.0);
    }
}

#[test]
fn a_flight_makes_way_for_the_only_door() {
    let curves =
        hall_with_stairs([300, 1050], [900, 1050], corridor(4, 300.0, &[[600, 600], [600, 2200]]));
    for layout in LAYOUTS {
        walked(&curves, &format!("layout={layout}"));
    }
}

#[test]
fn a_flight_that_the_lattice_puts_against_a_wall_moves_off_it() {
    let outline = [[-1168, -3209], [-561, -3743], [581, -2488], [-30, -1946]];
    let beside =
        line(4, CurveRole::Room, &[[-700, -3914], [527, -5017], [1134, -4350], [-112, -3245]]);
    let hall = |id| line(id, CurveRole::Room, &outline);
    walked(
        &[
            hall(1),
            on_storey(1, hall(2)),
            stairs(3, [46, -2676], [-417, -3194]),
            on_storey(1, beside),
        ],
        "layout=grid",
    );
}

#[test]
fn a_marker_opens_both_walls_between_its_rooms() {
    for (layout, gap, degrees) in [("free", 40, 0.0), ("free", 100, 31.0), ("grid", 40, 0.0)] {
        let curves = [
            room(1, [0, 0, 680, 600]),
            room(2, [680 + gap, 0, 1400, 600]),
            marker(3, DoorKind::Door, [690, 300]),
        ];
        assert_eq!(
            doorways(&walked(&turned(&curves, degrees), &format!("layout={layout}"))).len(),
            1
        );
    }
}

#[test]
fn an_opening_is_as_wide_as_its_marker_asks() {
    let mut wide = marker(3, DoorKind::Open, [1200, 800]);
    wide.width = Some(1000.0);
    let rooms =
        |depth| [room(1, [0, 0, 1200, depth]), room(2, [1200, 0, 2400, depth]), wide.clone()];
    for layout in LAYOUTS {
        let snapshot =
            walked(&rooms(1600), &format!("layout={layout} prop_density=0 pillars=false"));
        let passes = |radius| {
            snapshot
                .check(Agent::new(radius, 180.0, 35.0).unwrap(), &Job::new())
                .unwrap()
                .unreachable
                .is_empty()
        };
        assert!(passes(490.0), "{layout}");
        let [doorway] = of_role(&snapshot, Role::Doorway)[..] else { panic!("{layout}") };
        assert_eq!(snapshot.piece(doorway.piece).unwrap().width, 1000.0);
        assert_eq!(codes(&cook(&rooms(1000), &format!("layout={layout}"))), ["door_narrowed"]);
    }
}

#[test]
fn a_marker_on_a_gate_moves_it() {
    for (layout, x) in [("grid", 2600.0), ("free", 2650.0)] {
        let curves =
            [corridor(1, 400.0, &[[200, 0], [4600, 0]]), marker(2, DoorKind::Open, [2650, 20])];
        let snapshot = cook(&curves, &format!("layout={layout}"));
        assert_eq!(doorways(&snapshot), [[1200.0, 0.0], [x, 0.0], [3600.0, 0.0]]);
        assert_eq!((of_role(&snapshot, Role::Door).len(), codes(&snapshot)), (2, vec![]));
    }
}

#[test]
fn a_marker_takes_the_place_of_one_gate_wherever_it_stands() {
    let paths: [&[[i32; 2]]; 3] = [
        &[[200, 0], [4600, 0]],
        &[[200, 0], [3000, 0], [3000, 3000]],
        &[[1400, 0], [2600, 0], [2600, 1000], [5000, 1000]],
    ];
    for (path, layout) in paths.into_iter().flat_map(|path| LAYOUTS.map(|it| (path, it))) {
        let (way, settings) = (corridor(1, 400.0, path), format!("layout={layout}"));
        let before = doorways(&cook(std::slice::from_ref(&way), &settings));
        for leg in way.points.windows(2) {
            let (start, end) = (leg[0].at, leg[1].at);
            for along in (400..start.distance(end) as i32 - 399).step_by(200) {
                let at = start.move_towards(end, along.into());
                let curves = [way.clone(), marker(2, DoorKind::Open, at.to_array())];
                let after = doorways(&cook(&curves, &settings));
                let (kept, gone): (Vec<_>, Vec<_>) =
                    before.iter().partition(|&gate| after.contains(gate) && *gate != at.to_array());
                let is_nearest = |gate: &&[f64; 2]| {
                    let distance = |gate: &[f64; 2]| at.distance((*gate).into());
                    before.iter().all(|other| distance(gate) <= distance(other))
                };
                assert!(
                    after.contains(&at.to_array())
                        && after.len() == kept.len() + 1
                        && gone.len() <= 1
                        && gone.iter().all(is_nearest),
                    "{layout}, at {at}: {before:?} became {after:?}"
                );
            }
        }
    }
}

#[test]
fn rooms_that_touch_in_hundreds_of_places_get_one_door() {
    let teeth = (0..300).flat_map(|tooth| {
        [[0, 400], [0, 800], [200, 800], [200, 400]].map(|[x, y]| [tooth * 400 + x, y])
    });
    let comb: Vec<[i32; 2]> = teeth.chain([[119_800, 0], [0, 0]]).collect();
    let curves = [line(1, CurveRole::Room, &comb), room(2, [0, 800, 119_800, 1400])];
    assert_eq!(doorways(&cook(&curves, "door_span=0 ceiling=false")).len(), 1);
}

#[test]
fn a_flight_is_not_moved_against_a_wall_because_a_marker_opens_the_next() {
    let hall = [[-2837, -2984], [-1810, -2296], [-2213, -1713], [-3235, -2398]];
    let next = [[-1829, -2274], [-1175, -1830], [-1571, -1252], [-2215, -1689]];
    let side = [[-3153, -2329], [-2486, -1888], [-2829, -1391], [-3490, -1841]];
    let turned = |id, corners: [[i32; 2]; 4]| line(id, CurveRole::Room, &corners);
    let curves = [
        turned(1, hall),
        turned(2, next),
        turned(3, side),
        on_storey(1, turned(4, hall)),
        on_storey(1, turned(5, next)),
        stairs(6, [-2935, -2405], [-2482, -2089]),
        marker(7, DoorKind::Door, [-2718, -2050]),
    ];
    let snapshot = cook(&curves, "layout=grid");
    let found = check(&snapshot);
    assert!(found.reachable.contains(&3), "the flight shuts the marker's door");
    assert!(
        !codes(&snapshot).contains(&"stairs_blocked")
            && !codes_of(&found.faults).contains(&"stairs_blocked")
    );
}
