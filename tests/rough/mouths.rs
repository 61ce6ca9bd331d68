//! In the free layout, a corridor gets into a room even where no doorway fits as it is drawn.

use levelsmith::{
    Curve, CurveRole, DoorKind, PieceKind, Role, Snapshot,
    glam::{Vec3Swizzles, dvec2},
};

use super::{doorways, drawings::drawing, turned, walked};
use crate::support::scene::*;

const FREE: &str = "layout=free door_span=0";

fn openings(snapshot: &Snapshot) -> Vec<f64> {
    let doorways = of_role(snapshot, Role::Doorway);
    doorways.iter().map(|it| snapshot.piece(it.piece).unwrap().width.round()).collect()
}

#[test]
fn a_corridor_that_ends_on_the_wall_between_two_rooms_widens_for_its_door() {
    let curves = [
        room(1, [0, 0, 800, 800]),
        room(2, [0, 800, 800, 1600]),
        corridor(3, 200.0, &[[800, 800], [2000, 800]]),
    ];
    for degrees in [0.0, 17.0, 130.0] {
        assert_eq!(doorways(&walked(&turned(&curves, degrees), FREE)).len(), 2, "{degrees}");
    }
}

#[test]
fn a_corridor_shorter_than_two_walls_becomes_a_recess_with_one_door() {
    let rooms = |gap: i32| {
        let way = corridor(3, 300.0, &[[400, 400], [1200, 400]]);
        [room(1, [0, 0, 800, 800]), room(2, [800 + gap, 0, 1700, 800]), way]
    };
    for (gap, doors) in [(40, 1), (70, 1), (100, 2), (200, 2)] {
        for degrees in [0.0, 41.0] {
            let snapshot = walked(&turned(&rooms(gap), degrees), FREE);
            assert_eq!(doorways(&snapshot).len(), doors, "{gap} {degrees}");
        }
    }
}

#[test]
fn a_mouth_too_short_for_any_doorway_gets_an_arch_that_a_marker_can_remove() {
    let mut curves =
        vec![room(1, [0, 0, 800, 800]), corridor(2, 140.0, &[[400, 400], [2000, 700]])];
    let snapshot = walked(&curves, FREE);
    assert_eq!((doorways(&snapshot), openings(&snapshot)), (vec![[800.0, 475.0]], vec![122.0]));
    curves.push(marker(3, DoorKind::None, [800, 475]));
    assert_eq!(doorways(&cook(&curves, FREE)).len(), 0);
}

#[test]
fn what_is_done_for_one_door_changes_nothing_far_away() {
    // Its bounds make one plan of both drawings.
    let fence =
        line(1000, CurveRole::Wall, &[[-20_000, -20_000], [-20_000, 20_000], [60_000, 20_000]]);
    let walls = |curves: &[Curve]| {
        let snapshot = cook(curves, "layout=free ceiling=false prop_density=0");
        let mut near = by_id(&snapshot);
        near.retain(|it| it.role != Role::Floor && it.position.truncate().length() < 15_000.0);
        near.iter().map(|it| (it.id, it.position, it.scale)).collect::<Vec<_>>()
    };
    for seed in [137, 163, 203, 210] {
        let alone = [&drawing(seed)[..], std::slice::from_ref(&fence)].concat();
        let mut far = drawing(seed + 1);
        for curve in &mut far {
            curve.id += 100;
            curve.points.iter_mut().for_each(|point| point.at.x += 40_000.0);
        }
        assert!(walls(&alone) == walls(&[&alone[..], &far].concat()), "seed {seed}");
    }
}

#[test]
fn the_panel_over_an_arch_has_no_crack_and_no_overlap() {
    let curves = [room(1, [0, 0, 800, 800]), corridor(2, 140.0, &[[400, 400], [2000, 700]])];
    let snapshot = cook(&curves, "layout=free kit=scifi");
    let triangles = placed_triangles(&snapshot, &of_kind(&snapshot, PieceKind::Doorway)[0]);
    for (y, z) in (420..530).flat_map(|y| (270..300).step_by(3).map(move |z| (y, z))) {
        let spot = dvec2(f64::from(y) + 0.13, f64::from(z) + 0.29);
        let hits = triangles.iter().filter_map(|&[a, b, c]| {
            let sides = [[a, b], [b, c], [c, a]]
                .map(|[from, to]| (to - from).yz().perp_dot(spot - from.yz()).signum());
            let facing = (b - a).cross(c - a);
            let depth = a.x + (a.yz() - spot).dot(facing.yz()) / facing.x;
            (sides == [sides[0]; 3] && facing.x != 0.0).then_some((depth, facing.x))
        });
        let mut hits: Vec<(f64, f64)> = hits.collect();
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert!(hits[0].1 < 0.0 && hits[1].0 - hits[0].0 > 0.01, "{spot}");
    }
}
