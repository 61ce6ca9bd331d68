use levelsmith::{
    Curve, CurveRole, DoorKind,
    formats::scene::{Scene, Units},
    glam::DVec2,
};
use serde_json::{Value, json};

use super::{assert_says, parse, refusal};

fn square(x: f64, y: f64, side: f64) -> Value {
    json!([[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]])
}

fn feature(kind: &str, coordinates: Value, properties: Value) -> Value {
    let geometry = json!({"coordinates": coordinates, "type": kind});
    json!({"type": "Feature", "properties": properties, "geometry": geometry})
}

fn polygon(ring: Value) -> Value {
    feature("Polygon", json!([ring]), json!(null))
}

fn collection(features: &[Value]) -> Value {
    json!({"type": "FeatureCollection", "features": features})
}

fn read(file: &Value, units: Units) -> Scene {
    Scene::parse(file.to_string().as_bytes(), Some(units)).unwrap()
}

fn in_metres(features: &[Value]) -> Scene {
    read(&collection(features), Units::Metres)
}

fn points(curve: &Curve) -> Vec<[f64; 2]> {
    curve.points.iter().map(|point| point.at.into()).collect()
}

fn codes(scene: &Scene) -> Vec<&str> {
    scene.warnings.iter().map(|warning| warning.code).collect()
}

#[test]
fn the_frozen_sample_gives_the_same_curves_and_ids() {
    use CurveRole::*;
    let scene = parse(include_str!("../compat/v1/plan.geojson"));
    let found: Vec<_> = scene.curves.iter().map(|it| (it.id, it.role, it.storey)).collect();
    assert_eq!(found, [(1, Room, 0), (2, Room, 1), (3, Corridor, 0), (4, Door, 0), (5, Wall, 0)]);
    let (room, corridor) = (&scene.curves[0], &scene.curves[2]);
    assert_eq!(points(room), [[0.0, 0.0], [2000.0, 0.0], [2000.0, -1600.0], [0.0, -1600.0]]);
    assert_eq!(room.holes[0][0], DVec2::new(1200.0, -800.0));
    assert!(corridor.closed && corridor.width.is_none());
}

#[test]
fn every_way_to_write_a_polygon_gives_the_same_room() {
    let ring = square(2.0, 4.0, 8.0);
    let geometry = json!({"type": "Polygon", "coordinates": [ring]});
    let forms = [
        geometry.clone(),
        polygon(ring.clone()),
        json!({"type": "MultiPolygon", "coordinates": [[ring], []]}),
        json!({"type": "GeometryCollection", "geometries": [{"type": "GeometryCollection", "geometries": [geometry]}]}),
        polygon(json!([[2, 4], [10, 4], [10, 4], [10, 12], [2, 12]])),
        polygon(json!([[2, 4, 9], [10, 4, 9], [10, 12, 9, null], [2, 12, 9], [2, 4, 9]])),
        feature("Polygon", json!([ring]), json!({"kind": "", "level": null, "tags": {"a": [1]}})),
        feature("Polygon", json!([ring]), json!([])),
        json!({
            "type": "FeatureCollection", "name": "plan", "version": 0.6, "bbox": [2, 4, 10, 12],
            "metadata": "made by hand", "crs": {"type": "name", "properties": {"name": "EPSG:2154"}},
            "features": [{"type": "Feature", "id": 1, "geometry": null}, polygon(ring.clone())],
        }),
    ];
    let expected = in_metres(&[polygon(ring)]);
    assert_eq!(expected.curves.len(), 1);
    for form in forms {
        assert_eq!(read(&form, Units::Metres), expected, "{form}");
    }
    assert_eq!(read(&polygon(square(200.0, 400.0, 800.0)), Units::Centimetres), expected);
}

#[test]
fn ids_follow_size_and_place_but_never_the_order_of_features() {
    let bow_tie = json!([[0, 0], [40, 40], [40, 0], [0, 40], [0, 0]]);
    let rings = [square(9.0, 0.0, 4.0), square(0.0, 0.0, 10.0), bow_tie, square(6.0, 0.0, 4.0)];
    let mut features = rings.map(polygon);
    let scene = in_metres(&features);
    let second_points: Vec<_> = scene.curves.iter().map(|curve| points(curve)[1][0]).collect();
    assert_eq!(second_points, [4000.0, 1000.0, 1000.0, 1300.0]);
    for _ in 0..4 {
        features.rotate_left(1);
        features.swap(0, 1);
        assert_eq!(in_metres(&features), scene);
    }
}

#[test]
fn shapes_with_nothing_to_build_are_skipped_with_a_warning() {
    let scene = in_metres(&[
        polygon(json!([[0, 0], [5, 5], [9, 9], [0, 0]])),
        polygon(json!([[3, 3]])),
        feature("Polygon", json!([square(0.0, 0.0, 8.0), [[1, 1], [2, 2]], []]), json!({})),
        feature("LineString", json!([[1, 1], [1, 1]]), json!({})),
        feature("MultiPoint", json!([[1, 1], [2, 2]]), json!({"shop": "bakery"})),
    ]);
    assert_eq!((scene.curves.len(), scene.curves[0].holes.len()), (1, 0));
    assert_eq!(codes(&scene), ["ring_skipped", "line_skipped", "point_skipped"]);
    assert_says(&scene.warnings[0].message, ": 3.");
}

#[test]
fn a_door_line_gets_a_wall_only_where_it_bridges_a_gap() {
    let line =
        |kind, from, to| feature("LineString", json!([[from, 0], [to, 0]]), json!({"kind": kind}));
    let walls_with = |door| {
        let scene = in_metres(&[line("wall", 0, 4), line("wall", 6, 12), door]);
        let (doors, walls): (Vec<_>, Vec<_>) =
            scene.curves.into_iter().partition(|curve| curve.role == CurveRole::Door);
        (points(&doors[0])[0][0], doors[0].width, walls.len())
    };
    assert_eq!(walls_with(line("door", 4, 6)), (500.0, Some(200.0), 3));
    assert_eq!(walls_with(line("Door", 7, 10)), (850.0, Some(300.0), 2));
    assert_eq!(walls_with(line("door", 20, 22)), (2100.0, Some(200.0), 2));
}

#[test]
fn a_corridor_line_takes_its_width_from_its_properties() {
    let corridor = |width| {
        let properties = json!({"kind": "corridor", "width": width});
        let scene = in_metres(&[feature("LineString", json!([[0, 0], [20, 0]]), properties)]);
        (scene.curves[0].width.unwrap(), scene.warnings.len())
    };
    let widths = [json!(3), json!("2.5 m"), json!("wide"), json!(null)].map(corridor);
    assert_eq!(widths, [(300.0, 0), (250.0, 0), (400.0, 1), (400.0, 1)]);
}

#[test]
fn level_names_the_storeys() {
    let cases = [
        (json!(2), vec![2], 0),
        (json!("-1"), vec![-1], 0),
        (json!("-1; 0"), vec![-1, 0], 0),
        (json!("-3--1"), vec![-3, -2, -1], 0),
        (json!("0.5"), vec![0], 0),
        (json!(""), vec![0], 0),
        (json!("Ground floor"), vec![0], 0),
        (json!("B2"), vec![-2], 0),
        (json!("B-1"), vec![-1], 0),
        (json!("B1-L1"), vec![-1, 0, 1], 0),
        (json!("Level -2"), vec![-2], 0),
        (json!("3F"), vec![3], 0),
        (json!("2nd"), vec![2], 0),
        (json!("\u{2212}1"), vec![-1], 0),
        (json!("1 to 3"), vec![1, 2, 3], 0),
        (json!("G, 2"), vec![0, 2], 0),
        (json!([1, "2"]), vec![1, 2], 0),
        (json!("1,5"), vec![0], 1),
        (json!("mezzanine"), vec![0], 1),
        (json!(true), vec![0], 1),
        (json!({"ordinal": 2}), vec![0], 1),
        (json!([[1]]), vec![0], 1),
        (json!("0-9999999"), vec![0], 1),
    ];
    for (level, storeys, warnings) in cases {
        let ring = square(0.0, 0.0, 8.0);
        let scene = in_metres(&[feature("Polygon", json!([ring]), json!({"level": level}))]);
        let found: Vec<_> = scene.curves.iter().map(|curve| curve.storey).collect();
        assert_eq!((found, scene.warnings.len()), (storeys, warnings), "{level}");
    }
}

#[test]
fn longitude_and_latitude_keep_true_lengths_about_their_centre() {
    // At 45° on WGS 84, a degree is 78,846.8 m eastward and 111,131.8 m northward.
    for west in [7.0, 179.9995] {
        let east = (west + 0.001 + 180.0) % 360.0 - 180.0;
        let ring = json!([[west, 44.9995], [east, 44.9995], [east, 45.0005], [west, 45.0005]]);
        let north_east = parse(polygon(ring)).curves[0].points[2].at;
        assert!(north_east.abs_diff_eq(DVec2::new(3942.34, -5556.59), 0.1), "{north_east}");
    }
}

#[test]
fn planar_coordinates_without_units_are_refused_with_the_flag_to_give() {
    for ring in [square(0.0, 0.0, 2.0), square(0.0, 0.0, 80.0), square(385_000.0, 6_672_000.0, 9.0)]
    {
        assert_says(&refusal(polygon(ring)), "--units m");
    }
    let mut file = collection(&[polygon(square(385_000.0, 0.0, 9.0))]);
    file["metadata"] = json!({"units": "m"});
    assert_says(&refusal(&file), "never re-centred");
    file["metadata"] = json!({"units": "ft"});
    assert_says(&refusal(&file), "unknown units \"ft\"");
}

#[test]
fn a_malformed_feature_is_named() {
    let flat = feature("Polygon", square(0.0, 0.0, 8.0), json!({}));
    let message = refusal(collection(&[polygon(square(0.0, 0.0, 8.0)), flat]));
    assert_says(&message, "feature 1: the coordinates of a Polygon");
    assert_says(&refusal(json!({"type": "polygon"})), "Did you mean \"Polygon\"?");
    assert_says(&refusal(json!({"type": "Point"})), "no \"coordinates\"");
}

fn room_with(properties: Value) -> Scene {
    in_metres(&[feature("Polygon", json!([square(0.0, 0.0, 8.0)]), properties)])
}

#[test]
fn a_key_about_storeys_is_read_or_warned_of() {
    let cases = [
        (json!({"LEVEL": 1}), vec![1], false),
        (json!({"Floor_Number": "2"}), vec![2], false),
        (json!({"storey": -1, "building:levels": 6}), vec![-1], false),
        (json!({"levels": [1, 2]}), vec![1, 2], false),
        (json!({"level": "0", "repeat_on": "1-3"}), vec![0, 1, 2, 3], false),
        (json!({"tags": {"level": "4"}}), vec![4], false),
        (json!({"other_tags": "\"indoor\"=>\"room\",\"level\"=>\"3\""}), vec![3], false),
        (json!({"level": 1, "level:ref": "2A", "floor": null}), vec![1], false),
        (json!({"building:levels": 6, "num_floors": 6}), vec![0], false),
        (json!({"level:ref": "2A"}), vec![0], true),
        (json!({"level_id": "7f3a"}), vec![0], true),
        (json!({"floors": 3}), vec![0], true),
        (json!({"floor": 2, "level": 1}), vec![1], true),
        (json!({"floor": 2, "ceiling": 6}), vec![0], true),
        (json!({"level": 1, "repeat_on": "all"}), vec![1], true),
    ];
    for (properties, storeys, warns) in cases {
        let scene = room_with(properties.clone());
        let found: Vec<_> = scene.curves.iter().map(|curve| curve.storey).collect();
        assert_eq!((found, codes(&scene) == ["level_unknown"]), (storeys, warns), "{properties}");
    }
    assert_says(
        &room_with(json!({"level_id": "7f3a"})).warnings[0].message,
        "\"level_id\": \"7f3a\"",
    );
}

#[test]
fn a_blank_storey_warns_only_where_other_features_have_one() {
    let cases = [
        (json!({"level": null}), json!({"level": 1}), true),
        (json!({"LEVEL": " "}), json!({"LEVEL": "0"}), true),
        (json!({"levels": []}), json!({"levels": [1, 2]}), true),
        (json!({"tags": {"floor": ""}}), json!({"tags": {"floor": "2"}}), true),
        (json!({"indoor": "room"}), json!({"indoor": "room", "level": "1"}), true),
        (json!({"other_tags": r#""level"=>"""#}), json!({"level": 1}), true),
        (json!({"level": null}), json!({"level": ""}), false),
        (json!({"indoor": "room"}), json!({"indoor": "room"}), false),
        (json!({"level": null, "floor": 0}), json!({"level": 1, "floor": null}), false),
        (json!({"floor_finish": null, "repeat_on": null}), json!({"level": 1}), false),
        (json!({"building": "yes"}), json!({"level": 1}), false),
    ];
    for (blank, other, warns) in cases {
        let room = |x, tags: &Value| feature("Polygon", json!([square(x, 0.0, 8.0)]), tags.clone());
        let scene = in_metres(&[room(20.0, &blank), room(0.0, &other)]);
        assert_eq!(codes(&scene), ["level_unknown"][..usize::from(warns)], "{blank}, {other}");
        for warning in &scene.warnings {
            assert_says(&warning.message, "though others have one: 1.");
            assert_eq!(warning.position.unwrap().x, 2000.0);
        }
    }
}

#[test]
fn keys_are_read_in_any_case_and_an_unknown_kind_warns() {
    let line =
        |properties| in_metres(&[feature("LineString", json!([[0, 0], [20, 0]]), properties)]);
    let lower = line(json!({"kind": "corridor", "width": 8, "level": 1}));
    assert_eq!(line(json!({"KIND": "Corridor", "WIDTH": "800 cm", "LEVEL": 1})), lower);
    assert_eq!(line(json!({"KIND": "wall", "kind": "corridor", "width": 8, "level": 1})), lower);
    let misspelt = line(json!({"kind": "coridor"}));
    assert_eq!(codes(&misspelt), ["kind_unknown"]);
    assert_says(&misspelt.warnings[0].message, "coridor");
}

#[test]
fn an_indoor_map_gives_its_doors_and_open_floor_but_no_paths() {
    use CurveRole::*;
    let area =
        |x, indoor| feature("Polygon", json!([square(x, 0.0, 8.0)]), json!({"indoor": indoor}));
    let scene = in_metres(&[
        feature("LineString", square(0.0, 0.0, 8.0), json!({"indoor": "room"})),
        area(8.0, "corridor"),
        area(16.0, "area"),
        feature("Point", json!([4, 0]), json!({"door": "hinged", "width": "0.9"})),
        feature("Point", json!([8, 4]), json!({"door": "no"})),
        feature("Point", json!([24, 4]), json!({"entrance": "main"})),
        feature("LineString", json!([[0, 4], [24, 4]]), json!({"highway": "footway"})),
        feature("LineString", json!([[0, 5], [24, 5]]), json!({"highway": "steps"})),
    ]);
    let found: Vec<_> = scene.curves.iter().map(|it| (it.role, it.room.is_some())).collect();
    assert_eq!(found[..3], [(Room, false), (Room, true), (Room, true)]);
    assert_eq!(scene.curves[1].room, scene.curves[2].room);
    let doors: Vec<_> = scene.curves[3..].iter().map(|it| (it.role, it.door, it.width)).collect();
    let (leaf, open) = (DoorKind::Door, DoorKind::Open);
    assert_eq!(doors, [(Door, leaf, Some(90.0)), (Door, open, None), (Door, leaf, None)]);
    assert_eq!(codes(&scene), ["path_skipped"]);
}

#[test]
fn what_is_skipped_does_not_move_the_building() {
    let building = polygon(square(10.0, 50.0, 0.0002));
    let stray = feature("Point", json!([0, 0]), json!({"name": "unplaced"}));
    let road = feature("LineString", json!([[10, 50], [10.1, 50]]), json!({"highway": "primary"}));
    let scene = parse(collection(&[building.clone(), stray, road]));
    assert_eq!(scene.curves, parse(building).curves);
    assert_eq!(codes(&scene), ["point_skipped", "path_skipped"]);
}

#[test]
fn a_projected_file_is_refused_with_the_name_of_its_system() {
    let mut file = collection(&[polygon(square(500_000.0, 5_500_000.0, 20.0))]);
    file["crs"] = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32632"}});
    for units in [None, Some(Units::Metres)] {
        let message = Scene::parse(file.to_string().as_bytes(), units).unwrap_err().to_string();
        assert_says(&message, "EPSG::32632, which is not read. Save it as longitude and latitude");
        assert!(!message.contains("--units"), "{message}");
    }
}

#[test]
fn another_tools_units_only_warn() {
    let mut file = collection(&[polygon(square(10.0, 50.0, 0.0002))]);
    let clean = parse(&file);
    file["metadata"] = json!({"units": "metric"});
    let scene = parse(&file);
    assert_eq!((&scene.curves, codes(&scene)), (&clean.curves, vec!["units_unknown"]));
}

#[test]
fn a_polygon_that_was_cut_at_the_date_line_is_one_room() {
    let ring =
        |west, east| json!([[west, -16.8], [east, -16.8], [east, -16.7999], [west, -16.7999]]);
    let parts = json!([[ring(179.9999, 180.0)], [ring(-180.0, -179.9999)]]);
    let corners = |file: Value| {
        let scene = parse(file);
        assert_eq!(scene.curves.len(), 1);
        let mut corners = Vec::from_iter(
            points(&scene.curves[0]).iter().map(|at| at.map(|it| (it * 10.0).round() as i32)),
        );
        corners.sort();
        corners
    };
    let whole = corners(polygon(ring(179.9999, -179.9999)));
    assert_eq!(corners(feature("MultiPolygon", parts, json!({}))), whole);
}
