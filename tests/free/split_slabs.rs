//! The slabs of a floor with a long outline come in parts, which act as one.

use levelsmith::{
    Curve, CurveRole, Instance, InstanceId, Override, Role, Snapshot,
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
    let origin = whole_id(&cave(&mut random(4)), Role::Floor).place().extend(0.0);
    for part in of_role(&before, Role::Floor).into_iter().step_by(2) {
        let mut edit = Override::new(part.id);
        (edit.yaw, edit.offset) = (30.0, DVec3::new(50.0, 0.0, -20.0));
        level.set_overrides(vec![edit.clone()]).unwrap();
        let turn = DQuat::from_rotation_z(edit.yaw.to_radians());
        let moved = |at: DVec3| origin + turn * (at - origin) + edit.offset;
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

#[test]
fn nudges_of_several_parts_do_not_add_up() {
    let mut level = level(&[cave(&mut random(4))], FREE);
    let parts = of_role(&recook(&level), Role::Floor);
    let lowered = |part: &Instance| {
        let mut edit = Override::new(part.id);
        edit.offset.z = -20.0;
        edit
    };
    let mut edits: Vec<Override> = parts.iter().map(lowered).collect();
    for warnings in [&[][..], &["override_skipped"]] {
        level.set_overrides(edits.clone()).unwrap();
        let snapshot = recook(&level);
        assert!(of_role(&snapshot, Role::Floor).iter().all(|part| part.position.z == -20.0));
        assert_eq!(codes(&snapshot), warnings);
        edits[1].offset.z = -50.0;
    }
}

#[test]
fn an_edit_of_any_part_stays_off_the_rooms_inside_as_the_level_moves() {
    let mut curves = vec![cave(&mut random(6))];
    curves[0].holes.clear();
    for number in 0..36 {
        let corner = DVec2::new((number % 6 - 3).into(), (number / 6 - 3).into()) * 1500.0;
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|by| corner + by * 900.0);
        curves.push(Curve::new((number + 2).into(), CurveRole::Room, corners));
    }
    let mut level = level(&curves, FREE);
    let snapshot = recook(&level);
    let is_inner = |it: &Instance| placed_triangles(&snapshot, it).len() == 12;
    let mut parts = of_role(&snapshot, Role::Ceiling);
    parts.retain(|part| !is_inner(part));
    let (mut edit, _) = snapshot.edit_of(parts[0].id).unwrap();
    edit.hide = true;
    level.set_overrides(vec![edit.clone()]).unwrap();
    let hidden = recook(&level);
    assert!(parts.len() > 3 && edit.anchor.is_some());
    assert!(parts.iter().all(|part| hidden.edit_of(part.id).unwrap().1 == Some(edit.id)));
    for step in 0..8 {
        let points = curves.iter_mut().flat_map(|curve| &mut curve.points);
        points.for_each(|point| point.at += DVec2::new(370.0, 290.0));
        curves[0].points[100 * step].at.x += 230.0;
        level.set_curves(curves.clone()).unwrap();
        let moved = recook(&level);
        let ceilings = of_role(&moved, Role::Ceiling);
        assert_eq!(ceilings.len(), 36);
        assert!(ceilings.iter().all(|ceiling| placed_triangles(&moved, ceiling).len() == 12));
    }
}
