//! Kits with walls a metre thick, bulky pillars and tall steps can still be walked.

use std::sync::Arc;

use levelsmith::{Curve, Kit, Role, Snapshot};

use super::workshop::*;
use crate::support::scene::*;

fn thick_kit() -> Arc<Kit> {
    with_stairs_of(200.0)
}

fn with_stairs_of(width: f64) -> Arc<Kit> {
    let style = Style { thickness: 100.0, ..PLAIN };
    let tread = |index: i32| {
        let [from, to] = [index, index + 1].map(|at| 50.0 * f64::from(at));
        block([1.5 * from, -width / 2.0, 0.0], [1.5 * to, width / 2.0, to])
    };
    Arc::new(kit_of(&[
        ("wall", style.wall(400.0)),
        ("wall_half", style.wall(200.0)),
        ("doorway", style.doorway(400.0)),
        ("floor", style.floor()),
        ("pillar", block([-75.0, -75.0, 0.0], [75.0, 75.0, 400.0])),
        ("crate", block([-40.0, -40.0, 0.0], [40.0, 40.0, 90.0])),
        ("stairs", (0..8).flat_map(tread).collect()),
    ]))
}

fn walked(curves: &[Curve], layout: &str, kit: &Arc<Kit>) -> Snapshot {
    let mut level = level(curves, &format!("layout={layout} prop_density=1"));
    level.set_kit(kit.clone());
    let snapshot = recook(&level);
    assert_eq!(check(&snapshot).faults, [], "{layout}");
    let warnings = snapshot.warnings();
    assert!(warnings.iter().all(|it| it.code == "missing_length"), "{layout}: {warnings:?}");
    snapshot
}

#[test]
fn a_corridor_one_unit_wide_leads_into_its_rooms_at_any_slant() {
    let kit = thick_kit();
    for (layout, aside) in [("grid", 0), ("free", 0), ("free", 150), ("free", 700)] {
        let curves = [
            room(1, [0, 0, 1000, 1000]),
            room(2, [2000, aside, 3000, 1000 + aside]),
            corridor(3, 200.0, &[[500, 500], [2500, 500 + aside]]),
        ];
        assert_eq!(of_role(&walked(&curves, layout, &kit), Role::Doorway).len(), 2);
    }
}

#[test]
fn no_prop_plugs_the_way_beside_a_flight() {
    let (kit, hall) = (thick_kit(), |id| room(id, [0, 0, 1400, 1200]));
    let has_prop = |y: i32| {
        let curves = [hall(1), on_storey(1, hall(2)), stairs(3, [200, y], [800, y])];
        let props = of_role(&walked(&curves, "grid", &kit), Role::Prop);
        props.iter().any(|prop| prop.position.length() < 300.0)
    };
    assert_eq!([300, 500].map(has_prop), [false, true]);
}

#[test]
fn steps_that_are_modelled_too_tall_get_half_steps() {
    let (kit, hall) = (thick_kit(), |id| room(id, [0, 0, 1400, 1000]));
    let curves = [hall(1), on_storey(1, hall(2)), stairs(3, [400, 500], [1000, 500])];
    for layout in LAYOUTS {
        let snapshot = walked(&curves, layout, &kit);
        let name = |it: &levelsmith::Instance| &snapshot.piece(it.piece).unwrap().name;
        let stairs = of_role(&snapshot, Role::Stairs);
        assert_eq!(stairs.iter().filter(|it| name(it).starts_with("half_steps")).count(), 1);
    }
}

#[test]
fn a_wide_flight_is_narrowed_only_where_it_would_part_a_room() {
    let kit = with_stairs_of(400.0);
    let width = |layout, depth: i32, has_room_behind: bool| {
        let hall = |id| room(id, [0, 0, 1400, depth]);
        let mut curves = vec![hall(1), on_storey(1, hall(2)), stairs(3, [400, 200], [1000, 200])];
        curves.extend(has_room_behind.then(|| room(4, [1400, 0, 2200, depth])));
        of_role(&walked(&curves, layout, &kit), Role::Stairs)[0].scale.y * 400.0
    };
    assert_eq!([width("grid", 400, false), width("grid", 400, true)], [400.0, 200.0]);
    assert_eq!([width("grid", 600, true), width("free", 600, true)], [400.0; 2]);
    assert!((200.0..400.0).contains(&width("free", 480, true)));
}

#[test]
fn a_wide_flight_that_is_drawn_along_a_wall_keeps_out_of_it() {
    let (kit, hall) = (with_stairs_of(400.0), |id| room(id, [0, 0, 1400, 1000]));
    let curves = [hall(1), on_storey(1, hall(2)), stairs(3, [400, 150], [1000, 150])];
    let flight = of_role(&walked(&curves, "free", &kit), Role::Stairs)[0];
    assert!(flight.position.y == 150.0 && flight.scale.y * 400.0 <= 300.0, "{flight:?}");
}

/// Two corridors that leave room 1 from one place, and part `ahead` of its wall.
fn fork(ahead: i32) -> Vec<Curve> {
    let branch = |id, y: i32| corridor(id, 200.0, &[[ahead - 140, 0], [ahead + 860, y]]);
    let stem = [room(1, [-1000, -600, 0, 600]), branch(2, 1000), branch(3, -1000)];
    let ends = [room(4, [500, 700, 1600, 1500]), room(5, [500, -1500, 1600, -700])];
    [&stem[..], &ends].concat()
}

#[test]
fn both_branches_of_a_fork_just_outside_a_room_can_be_walked() {
    let kit = thick_kit();
    for ahead in [20, 60, 100, 140] {
        walked(&fork(ahead), "free", &kit);
    }
}

#[test]
fn a_corridor_that_lies_half_inside_a_room_leads_into_it() {
    let kit = thick_kit();
    for aside in [-30, 0, 30] {
        let curves = [
            room(1, [0, 0, 1000, 1000]),
            room(2, [2000, -500, 3000, 500]),
            corridor(3, 200.0, &[[850, aside], [2500, aside]]),
        ];
        walked(&curves, "free", &kit);
    }
}

#[test]
fn a_porch_joins_no_corridors_that_were_drawn_apart() {
    for aside in [-290, -320] {
        let curves = [
            room(1, [0, 0, 1000, 1000]),
            room(2, [-2500, -500, -1500, 500]),
            corridor(3, 200.0, &[[-1500, 20], [600, 20]]),
            corridor(4, 200.0, &[[-900, aside], [2000, aside]]),
            room(5, [2000, -900, 2800, -100]),
        ];
        let mut level = level(&curves, "layout=free");
        level.set_kit(thick_kit());
        let floors = recook(&level).floors();
        assert_ne!(floors[2].polygons, floors[3].polygons, "{aside}");
    }
}

#[test]
fn a_wedge_of_corridor_that_its_walls_fill_becomes_part_of_a_room() {
    let curves = [
        room(1, [0, 0, 800, 800]),
        room(2, [0, 800, 1400, 1600]),
        corridor(3, 200.0, &[[600, 600], [1000, 1000]]),
    ];
    let floors = |kit| check(&walked(&curves, "free", &kit)).reachable;
    assert_eq!(floors(thick_kit()), [1, 2]);
}

#[test]
fn porches_and_narrowed_flights_follow_an_edit() {
    let (kit, mut curves) = (with_stairs_of(400.0), fork(60));
    curves.extend([
        corridor(6, 200.0, &[[-850, 600], [-2500, 600]]),
        on_storey(1, room(7, [500, 700, 1600, 1500])),
        stairs(8, [750, 1330], [1350, 1330]),
    ]);
    let made = |curves: &[Curve]| {
        let mut level = level(curves, "layout=free");
        level.set_kit(kit.clone());
        level
    };
    let mut level = made(&curves);
    for step in 0..3 * curves.len() {
        let moved = step % curves.len();
        let shift = [45.0, -260.0, 215.0][step / curves.len()];
        curves[moved].points.iter_mut().for_each(|point| point.at += shift);
        level.set_curve(curves[moved].clone()).unwrap();
        let (edited, fresh) = (recook(&level), recook(&made(&curves)));
        assert_eq!(edited.difference_from(&fresh), Default::default(), "step {step}");
        assert_eq!(edited.warnings(), fresh.warnings(), "step {step}");
    }
}
