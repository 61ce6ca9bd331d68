//! The limits on heights, windows, the exterior, dressing and lights.

use levelsmith::{
    Companion, Curve, CurveRole, DressingRule, Error, ErrorKind, Job, Level, Role, Socket,
};

use super::support::*;

fn assert_past_limit(error: Error, words: &str) {
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn a_height_cooks_at_its_limit_and_is_refused_past_it() {
    type Setter = fn(&mut Curve, f64);
    let hall = room(1, [0, 0, 1000, 600]);
    let cases: [(Curve, f64, Setter); 5] = [
        (hall.clone(), 5000.0, |curve, cm| curve.height = Some(cm)),
        (hall.clone(), 1e6, |curve, cm| curve.elevation = Some(cm)),
        (hall.clone(), 1e6, |curve, cm| curve.elevation = Some(-cm)),
        (line(2, CurveRole::Window, &[[500, 0]]), 5000.0, |curve, cm| curve.sill = Some(cm)),
        (line(2, CurveRole::Wall, &[[0, 900], [800, 900]]), 1e6, |curve, cm| {
            curve.foot_heights = vec![cm; 2];
        }),
    ];
    for layout in LAYOUTS {
        for (mut curve, most, set) in cases.clone() {
            let settings = format!("layout={layout} railings=1 exterior=1 dressing=1 lights=1");
            let mut level = level(std::slice::from_ref(&hall), &settings);
            set(&mut curve, most);
            level.set_curve(curve.clone()).unwrap();
            assert!(recook(&level).instance_count() > 0);
            set(&mut curve, most + 1.0);
            assert_past_limit(level.set_curve(curve).unwrap_err(), &format!("to {most}"));
        }
    }
}

#[test]
fn courses_and_the_exterior_count_towards_the_instances() {
    let zigzag: Vec<_> = (0..20).map(|at| [at % 2 * 16_000_000, at * 900]).collect();
    let mut tall = line(1, CurveRole::Wall, &zigzag);
    tall.height = Some(5000.0);
    let cases = [(tall, ""), (room(1, [0, 0, 600_000, 600_000]), "exterior=1")];
    for (curve, settings) in cases {
        let error = level(&[curve], settings).cook(&Job::new()).err().unwrap();
        assert_past_limit(error, "instances, over the limit of 20000000");
    }
}

#[test]
fn too_much_floor_to_furnish_or_to_light_is_refused() {
    let refusal = |level: &Level| level.cook(&Job::new()).err().unwrap();
    let words = "pieces of dressing and lamps, over the limit of 10000000";
    for feature in ["dressing", "lights"] {
        let settings = format!("layout=free {feature}=1");
        assert_past_limit(
            refusal(&level(&[room(1, [0, 0, 1_300_000, 1_300_000])], &settings)),
            words,
        );
    }
    let mut rule = DressingRule::new("bin", Socket::Ceiling);
    (rule.spacing, rule.row) = (Some(50.0), 16);
    for layout in LAYOUTS {
        let mut level = level(&[room(1, [0, 0, 60_000, 60_000])], &format!("layout={layout}"));
        level.set_rules(vec![rule.clone()]).unwrap();
        assert_past_limit(refusal(&level), words);
        level.set_curve(room(1, [0, 0, 1000, 1000])).unwrap();
        assert!(recook(&level).instance_count() > 0);
    }
}

#[test]
fn too_many_rules_and_too_large_a_group_are_refused() {
    let rule = DressingRule::new("bin", Socket::Wall);
    let changed = |change: &dyn Fn(&mut DressingRule)| {
        let mut rule = rule.clone();
        change(&mut rule);
        rule
    };
    let spaced = |cm: usize| changed(&|rule| rule.spacing = Some(100.0 + cm as f64));
    let companion = Companion::new("bin", Default::default());
    type List<'a> = &'a dyn Fn(usize) -> Vec<DressingRule>;
    let lists: [(usize, List); 4] = [
        (1000, &|count| vec![rule.clone(); count]),
        (64, &|count| (0..count).map(spaced).collect()),
        (16, &|count| vec![changed(&|rule| rule.row = count as u32)]),
        (16, &|count| vec![changed(&|rule| rule.with = vec![companion.clone(); count - 1])]),
    ];
    for (most, list) in lists {
        let mut level = Level::new();
        level.set_rules(list(most)).unwrap();
        assert_past_limit(
            level.set_rules(list(most + 1)).unwrap_err(),
            &format!("limit of {most}"),
        );
    }
}

#[test]
fn a_heap_of_pieces_and_markers_on_one_spot_cooks_with_ids_of_their_own() {
    let mut curves = vec![room(1, [0, 0, 2000, 2000])];
    for id in 2..5002 {
        let mut table = line(id, CurveRole::Piece, &[[500, 500]]);
        table.piece = Some("table".into());
        curves.extend([table, line(-id, CurveRole::Window, &[[1000, 0]])]);
    }
    let snapshot = cook(&curves, "");
    let mut ids: Vec<_> = of_role(&snapshot, Role::Dressing).iter().map(|it| it.id).collect();
    ids.sort_unstable();
    ids.dedup();
    assert_eq!(ids.len(), 5000);
    assert!(codes(&snapshot).contains(&"window_does_not_fit"));
}
