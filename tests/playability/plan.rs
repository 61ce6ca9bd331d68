use levelsmith::{Agent, Job, Level, Role, formats::svg};

use super::support::*;

fn plan(level: &Level) -> String {
    let (snapshot, mut bytes) = (recook(level), Vec::new());
    let found = snapshot.check(Agent::default(), &Job::new()).unwrap();
    svg::write(&snapshot, &[], Some(&found), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn each_storey_has_a_panel_with_its_rooms_and_pieces() {
    let level = level(&tower(), "kit=scifi");
    let plan = plan(&level);
    let panels: Vec<_> = plan.split("<g data-storey=").skip(1).collect();
    assert_eq!(panels.len(), 4);
    for (panel, (storey, name)) in
        panels.iter().zip([(-1, "reactor"), (0, "lobby"), (1, "mess"), (2, "lookout")])
    {
        assert!(panel.starts_with(&format!("\"{storey}\"")) && panel.contains(name));
        for instance in recook(&level).instances().filter(|each| each.id.storey() == storey) {
            let is_drawn = !matches!(instance.role, Role::Floor | Role::Ceiling);
            assert_eq!(panel.contains(&instance.id.to_string()), is_drawn, "{instance:?}");
        }
    }
    assert_eq!([plan.matches("<title>up").count(), plan.matches("<title>down").count()], [3, 3]);
    assert!(!plan.contains("data-code"));
}

#[test]
fn only_what_hangs_from_the_ceiling_is_drawn_as_overhead() {
    let level = level(&[room(1, [0, 0, 2400, 1600])], "kit=scifi dressing=1");
    let plan = plan(&level);
    let (_, rest) = plan.split_once(r#"<g class="overhead">"#).unwrap();
    let (overhead, _) = rest.split_once("</g>").unwrap();
    let (hung, others): (Vec<_>, Vec<_>) = of_role(&recook(&level), Role::Dressing)
        .into_iter()
        .partition(|piece| overhead.contains(&piece.id.to_string()));
    assert!(!hung.is_empty() && hung.iter().all(|piece| piece.position.z > 250.0));
    assert!(!others.is_empty() && others.iter().all(|piece| plan.contains(&piece.id.to_string())));
}

#[test]
fn a_fault_is_marked_on_its_own_storey() {
    let mut curves = tower();
    curves.push(on_storey(2, room(50, [-1000, 0, -400, 600])));
    let whole = level(&curves, "kit=scifi");
    let wall = nearest(&whole, Role::Wall, 1, [700, 0]);
    let plan = plan(&edited(&whole, wall, |edit| edit.hide = true));
    let panels_with = |text: &str| -> Vec<bool> {
        plan.split("<g data-storey=").skip(1).map(|panel| panel.contains(text)).collect()
    };
    assert_eq!(panels_with(r#"data-code="wall_gap""#), [false, false, true, false]);
    assert_eq!(panels_with(r#"data-code="room_unreachable""#), [false, false, false, true]);
    assert!(plan.contains(r#"data-curve="50" data-reachable="false""#));
    assert!(!plan.contains(&wall.id.to_string()));
}

#[test]
fn a_name_cannot_break_the_markup() {
    let mut curves = [room(1, [0, 0, 2000, 2000]), room(2, [3000, 0, 5000, 2000])];
    curves[1].room = Some("R&D <b>\u{1}".into());
    curves[1].theme = Some("</svg>".into());
    let plan = plan(&level(&curves, "kit=scifi"));
    assert!(plan.contains("R&amp;D &lt;b&gt;") && !plan.contains("<b>") && !plan.contains('\u{1}'));
    assert_eq!(plan.matches("</svg>").count(), 1);
}

#[test]
fn an_empty_level_has_an_empty_plan() {
    let plan = plan(&level(&[], "kit=scifi"));
    assert!(plan.contains("the level has no floor") && plan.ends_with("</svg>\n"));
    assert!(!plan.contains("NaN") && !plan.contains("inf"));
}
