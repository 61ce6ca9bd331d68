//! Kits with walls a metre thick, bulky pillars and tall steps can still be walked.

use std::sync::Arc;

use levelsmith::{Curve, Kit, Role, Snapshot};

use super::workshop::*;
use crate::support::scene::*;

fn thick_kit() -> Arc<Kit> {
    let style = Style { thickness: 100.0, ..PLAIN };
    let tread = |index: i32| {
        let [from, to] = [index, index + 1].map(|at| 50.0 * f64::from(at));
        block([1.5 * from, -100.0, 0.0], [1.5 * to, 100.0, to])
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
