//! Where a level cannot be walked, the cook itself says so.

use levelsmith::{Curve, CurveRole, DoorKind, Subject, Warning};

use super::{drawings::drawing, turned};
use crate::support::scene::*;

#[test]
fn a_short_contact_warns_only_if_there_is_no_other_way() {
    let pair = [room(1, [0, 0, 800, 810]), room(2, [800, 800, 1600, 1500])];
    let snapshot = cook(&turned(&pair, 20.0), "layout=free");
    assert_eq!(codes(&snapshot), ["door_does_not_fit"]);
    assert!(snapshot.warnings()[0].message.starts_with("room 2 cannot be reached from room 1"));
    let joined = [&pair[..], &[room(3, [800, 0, 1600, 800])]].concat();
    assert_eq!(cook(&turned(&joined, 20.0), "layout=free").warnings(), []);
}

#[test]
fn rooms_that_are_meant_to_be_apart_give_no_warning() {
    let pair = [room(1, [0, 0, 800, 800]), room(2, [800, 0, 1600, 800])];
    assert_eq!(cook(&pair, "auto_doors=false").warnings(), []);
    assert_eq!(
        cook(&[&pair[..], &[marker(3, DoorKind::None, [800, 400])]].concat(), "").warnings(),
        []
    );
    assert_eq!(
        cook(&[room(1, [0, 0, 800, 800]), room(2, [1200, 0, 2000, 800])], "").warnings(),
        []
    );
    // Two sheds that stand close, far from the main building.
    let sheds = [room(2, [3000, 0, 3400, 400]), room(3, [3450, 0, 3900, 400])];
    assert_eq!(
        cook(&[&sheds[..], &[room(1, [0, 0, 800, 800])]].concat(), "layout=free").warnings(),
        []
    );
    // An alley, and two corners that come near each other.
    for other in [[950, 0, 2000, 800], [850, 850, 2000, 1600]] {
        assert_eq!(
            cook(&[room(1, [0, 0, 800, 800]), room(2, other)], "layout=free").warnings(),
            []
        );
    }
}

#[test]
fn a_tight_arch_warns_only_if_a_player_cannot_pass() {
    for (shared, degrees) in
        (134..138).chain(140..150).flat_map(|it| [0.0, 20.0, 45.0].map(|by| (it, by)))
    {
        let pair = [room(1, [0, 0, 800, 800]), room(2, [800, 800 - shared, 1600, 1500])];
        let snapshot = cook(&turned(&pair, degrees), "layout=free kit=scifi");
        let passes = check(&snapshot).faults.is_empty();
        let expected = [shared >= 140; 2];
        assert_eq!([passes, snapshot.warnings().is_empty()], expected, "{shared} cm at {degrees}");
    }
}

/// The warnings about `curves`, at places all across the edge of a tile, wherever they fall apart.
fn warnings_where_apart(curves: &[Curve]) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for (layout, degrees) in [("grid", 0.0), ("free", 0.0), ("free", 33.0)] {
        for shift in (2050..2600).step_by(35) {
            let mut curves = turned(curves, degrees);
            let points = curves.iter_mut().flat_map(|curve| &mut curve.points);
            points.for_each(|point| point.at.x += f64::from(shift));
            let snapshot = cook(&curves, &format!("layout={layout}"));
            let is_apart = !check(&snapshot).faults.is_empty();
            assert_eq!(codes(&snapshot), ["way_blocked"][..is_apart.into()], "{layout} {shift}");
            warnings.extend_from_slice(snapshot.warnings());
        }
    }
    assert!(warnings.len() >= 32);
    warnings
}

#[test]
fn a_room_that_stands_just_apart_is_named_with_its_gap() {
    for gap in [35, 100] {
        let pair = [room(1, [-400, 0, 800, 800]), room(2, [800 + gap, 100, 1600, 700])];
        let cause = format!("room 2 cannot be reached from room 1: they stand {gap} cm apart.");
        for warning in warnings_where_apart(&pair) {
            assert!(warning.message.starts_with(&cause), "{warning}");
        }
        let middle = cook(&pair, "layout=free").warnings()[0].position.unwrap();
        assert_eq!([middle.x, middle.y], [800.0 + f64::from(gap) / 2.0, 400.0]);
        // The way out that the warning gives, and another way round.
        let joins = [marker(3, DoorKind::Door, [810, 400]), room(3, [400, -500, 1400, 200])];
        for join in joins {
            super::walked(&[&pair[..], &[join]].concat(), "layout=free");
        }
        assert_eq!(cook(&pair, "layout=free auto_doors=false").warnings(), []);
    }
}

#[test]
fn a_gap_is_named_on_each_storey_with_a_way_out_that_works() {
    let pair = |id| [room(id, [0, 0, 1200, 1000]), room(id + 1, [1270, 100, 2070, 900])];
    let curves = [pair(1), pair(3).map(|room| on_storey(1, room))].concat();
    assert_eq!(codes(&cook(&curves, "layout=free")), ["way_blocked"; 2]);

    let mut curves = vec![
        room(1, [0, 0, 1600, 1600]),
        corridor(2, 250.0, &[[1600, 725], [3500, 725]]),
        corridor(3, 250.0, &[[2200, 1070], [3500, 1070]]),
    ];
    let advice = cook(&curves, "layout=free").warnings()[0].message.clone();
    assert!(advice.ends_with("or draw a corridor between them."), "{advice}");
    curves.push(corridor(4, 250.0, &[[2900, 725], [2900, 1070]]));
    super::walked(&curves, "layout=free");
}

#[test]
fn the_warning_of_a_gap_follows_a_drag_across_the_edge_of_a_tile() {
    for (layout, edge) in LAYOUTS.into_iter().flat_map(|it| [3080, 3280].map(|edge| (it, edge))) {
        let (first, settings) = (room(1, [1000, 0, edge, 800]), format!("layout={layout}"));
        let mut level = level(std::slice::from_ref(&first), &settings);
        for (gap, warns) in [(60, true), (90, true), (140, false), (45, true), (0, false)] {
            let second = room(2, [edge + gap, 0, 4000, 800]);
            level.set_curve(second.clone()).unwrap();
            let (edited, fresh) = (recook(&level), cook(&[first.clone(), second], &settings));
            assert_eq!(edited.warnings(), fresh.warnings(), "{layout}, {gap} cm");
            assert_eq!(edited.warnings().len(), usize::from(warns), "{layout}, {gap} cm");
        }
    }
}

#[test]
fn a_corridor_that_stops_short_is_named_with_its_gap() {
    for gap in [110, 190] {
        let curves = [
            room(1, [-2400, 0, -800, 800]),
            room(2, [800 + gap, 0, 1800, 800]),
            corridor(3, 400.0, &[[-1200, 400], [800, 400]]),
        ];
        let cause = format!("room 2 cannot be reached from corridor 3: corridor 3 stops {gap} cm");
        for warning in warnings_where_apart(&curves) {
            assert!(warning.message.starts_with(&cause), "{warning}");
        }
    }
}

#[test]
fn a_corridor_too_narrow_to_walk_is_named() {
    let curves = [
        room(1, [0, 0, 900, 900]),
        room(2, [2000, 0, 2800, 800]),
        corridor(3, 90.0, &[[400, 400], [2400, 400]]),
    ];
    let snapshot = cook(&curves, "layout=free");
    assert!(
        snapshot
            .warnings()
            .iter()
            .any(|it| it.code == "way_blocked" && it.subject == Some(Subject::Curve(3)))
    );
}

#[test]
fn a_wall_that_parts_the_way_between_two_rooms_is_found_across_tiles() {
    for layout in LAYOUTS {
        let rooms = [
            room(1, [-600, 0, 0, 800]),
            room(2, [0, -8000, 16_000, 8000]),
            room(3, [16_000, 0, 16_600, 800]),
        ];
        let settings = format!("layout={layout} ceiling=false");
        assert_eq!(cook(&rooms, &settings).warnings(), []);
        let wall = line(4, CurveRole::Wall, &[[15_000, -8000], [15_000, 8000]]);
        assert_eq!(
            codes(&cook(&[&rooms[..], &[wall]].concat(), &settings)),
            ["way_blocked"],
            "{layout}"
        );
    }
}

#[test]
fn a_setting_that_spoils_the_level_warns() {
    let curves = [
        room(1, [0, 0, 1200, 800]),
        room(2, [1200, 0, 2000, 800]),
        on_storey(1, room(3, [0, 0, 1200, 800])),
        stairs(4, [200, 100], [1000, 100]),
    ];
    let cases = [
        ("unit=100", "doorway_too_small"),
        ("ceiling_height=250", "doorway_too_small"),
        ("ceiling_height=170", "ceiling_too_low"),
        ("storey_height=900", "stairs_blocked"),
        ("wall_offset=60", "walls_left_open"),
        ("wall_slide=30", "walls_left_open"),
        ("corner_90_yaw=90", "walls_left_open"),
    ];
    for (setting, code) in cases {
        let snapshot = cook(&curves, setting);
        assert!(
            codes(&snapshot).contains(&code) && !check(&snapshot).faults.is_empty(),
            "{setting}: {:?}",
            snapshot.warnings()
        );
    }
    for setting in ["ceiling_height=300", "wall_offset=15"] {
        super::walked(&curves, setting);
    }
}

#[test]
fn an_edited_drawing_equals_a_fresh_one_with_its_warnings() {
    for (seed, layout) in (0..4).zip(LAYOUTS.into_iter().cycle()) {
        let (mut curves, settings) = (drawing(seed), format!("layout={layout}"));
        let mut level = level(&curves, &settings);
        for step in 0..curves.len() {
            curves[step].points[0].at += [25.0, -140.0, 60.0][step % 3];
            level.set_curve(curves[step].clone()).unwrap();
            let edited = recook(&level);
            // A cook whose warnings nobody reads must not be forgotten by the next.
            if step % 3 != 1 {
                let fresh = cook(&curves, &settings);
                assert_eq!(
                    edited.difference_from(&fresh),
                    Default::default(),
                    "seed {seed}, step {step}"
                );
                assert_eq!(edited.warnings(), fresh.warnings(), "seed {seed}, step {step}");
            }
        }
    }
}

#[test]
fn a_name_is_suggested_only_when_one_is_near() {
    let refusal = |name| level(&[], "").params_mut().set(name, 1.0).unwrap_err().to_string();
    assert!(
        refusal("sead").contains("Did you mean") && !refusal("wobble").contains("Did you mean")
    );
}
