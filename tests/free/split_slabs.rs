//! The slabs of a floor with a long outline come in parts, which act as one.

use levelsmith::{
    Curve, Instance, InstanceId, Override, Role, Snapshot,
    glam::{DQuat, DVec2, DVec3},
};

use super::{sketches::*, support::*};

/// With floor tiles a slab is never split, and the rim round them has the id of the whole.
fn whole_id(room: &Curve, role: Role) -> InstanceId {
    let snapshot = cook(std::slice::from_ref(room), "layout=free floor_tiles=true");
    let is_slab = |it: &Instance| {
        snapshot.kit().unwrap().pieces().iter().all(|piece| piece.key() != it.piece)
    };
    let slabs: Vec<Instance> = of_role(&snapshot, role).into_iter().filter(is_slab).collect();
    assert_eq!(slabs.len(), 1);
    slabs[0].id
}

fn size(rings: &[Vec<DVec2>]) -> f64 {
    let sides = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    sides.map(|(a, b)| a.perp_dot(*b) / 2.0).sum()
}

fn corners(snapshot: &Snapshot, role: Role) -> Vec<DVec3> {
    let slabs = of_role(snapshot, role);
    slabs.iter().flat_map(|slab| placed_triangles(snapshot, slab)).flatten().collect()
}

#[test]
fn the_parts_cover_the_floor_once_and_one_has_its_id() {
    let room = cave(&mut random(1));
    let snapshot = cook(std::slice::from_ref(&room), FREE);
    let parts = of_role(&snapshot, Role::Floor);
    assert!(parts.len() > 3 && parts.iter().any(|part| part.id == whole_id(&room, Role::Floor)));
    let whole: f64 = snapshot.footprint(0).iter().map(|rings| size(rings)).sum();
    assert!((floor_area(&snapshot) / whole - 1.0).abs() < 1e-5);
    assert!(check(&snapshot).sealed);
}

#[test]
fn a_texture_runs_on_across_the_cuts() {
    let snapshot = cook(&[cave(&mut random(1))], FREE);
    let mut phases = Vec::new();
    for part in of_role(&snapshot, Role::Floor) {
        let top = &snapshot.piece(part.piece).unwrap().mesh.as_ref().unwrap().sections[0];
        let [a, b] =
            [0, 1].map(|at| (top.positions[at].truncate().as_dvec2(), top.uvs[at].as_dvec2()));
        let per_cm = (b.1 - a.1).length() / (b.0 - a.0).length();
        phases.push(a.1 + (a.0 + part.position.truncate()) * per_cm);
    }
    let slips = phases.iter().map(|phase| phase - phases[0]);
    assert!(slips.map(|slip| (slip - slip.round()).length()).all(|slip| slip < 0.01), "{phases:?}");
}

#[test]
fn a_drag_makes_only_the_parts_near_it_again() {
    let mut room = cave(&mut random(2));
    let mut level = level(std::slice::from_ref(&room), FREE);
    let before = recook(&level);
    room.points[100].at *= 1.02;
    level.set_curve(room).unwrap();
    let difference = recook(&level).difference_from(&before);
    let remade = [difference.added, difference.changed].concat();
    assert_eq!(remade.iter().filter(|instance| instance.role == Role::Floor).count(), 1);
}

#[test]
fn an_override_on_the_id_of_the_whole_hides_every_part_through_a_drag() {
    let mut room = cave(&mut random(3));
    let mut level = level(std::slice::from_ref(&room), "layout=free lights=true");
    let floors = of_role(&recook(&level), Role::Floor).len();
    let mut edit = Override::new(whole_id(&room, Role::Ceiling));
    edit.hide = true;
    level.set_overrides(vec![edit]).unwrap();
    for _ in 0..2 {
        let snapshot = recook(&level);
        assert_eq!(of_role(&snapshot, Role::Ceiling), []);
        assert_eq!((of_role(&snapshot, Role::Floor).len(), codes(&snapshot)), (floors, vec![]));
        room.points[100].at *= 1.02;
        level.set_curve(room.clone()).unwrap();
    }
    level.set_overrides(Vec::new()).unwrap();
    assert_eq!(of_role(&recook(&level), Role::Ceiling).len(), floors);
}

#[test]
fn a_nudge_of_any_part_moves_and_turns_them_all_as_one() {
    let mut level = level(&[cave(&mut random(4))], FREE);
    let before = recook(&level);
    for part in of_role(&before, Role::Floor).into_iter().step_by(2) {
        let mut edit = Override::new(part.id);
        (edit.yaw, edit.offset) = (30.0, DVec3::new(50.0, 0.0, -20.0));
        level.set_overrides(vec![edit.clone()]).unwrap();
        let turn = DQuat::from_rotation_z(edit.yaw.to_radians());
        let moved = |at: DVec3| part.position + turn * (at - part.position) + edit.offset;
        let [old, new] = [&before, &recook(&level)].map(|it| corners(it, Role::Floor));
        assert_eq!(old.len(), new.len());
        assert!(old.into_iter().zip(new).all(|(old, new)| moved(old).distance(new) < 0.05));
    }
}

#[test]
fn a_storey_with_the_same_outline_above_leaves_no_slivers_of_roof() {
    let lower = cave(&mut random(5));
    let mut upper = lower.clone();
    (upper.id, upper.storey, upper.holes) = (2, 1, lower.holes[..5].to_vec());
    let snapshot = cook(&[lower, upper], "layout=free exterior=true");
    let roofs = of_role(&snapshot, Role::Roof);
    assert!(roofs.iter().any(|roof| roof.id.storey() == 1));
    assert!(roofs.iter().all(|roof| roof.id.storey() == 1), "{roofs:?}");
}
