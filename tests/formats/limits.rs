use std::fs::File;

use levelsmith::{ErrorKind, formats::scene::Scene};

use crate::{assert_says, refusal};

#[test]
fn a_file_over_the_size_limit_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.json");
    File::create(&path).unwrap().set_len(129 << 20).unwrap();
    let error = Scene::read(&path, None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_says(&error.to_string(), "128 MiB");
}

#[test]
fn reading_stops_at_the_limit_on_points() {
    let points = "[0,0],".repeat(2_000_000) + "[0,0]";
    let curve = format!(r#"{{"id": 1, "role": "wall", "points": [{points}]}}"#);
    let error = Scene::parse(format!(r#"{{"curves": [{curve}, {curve}]}}"#).as_bytes(), None);
    let error = error.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_says(&error.to_string(), "limit of 4000000 points");
}

#[test]
fn copies_on_many_storeys_count_towards_the_limit() {
    let points = "[0,0],[1,1],".repeat(10_000) + "[2,0]";
    let message = refusal(format!(
        r#"{{"type": "Feature", "metadata": {{"units": "m"}}, "properties": {{"level": "0-250"}},
            "geometry": {{"type": "LineString", "coordinates": [{points}]}}}}"#
    ));
    assert_says(&message, "limit of 4000000 points");
}

#[test]
fn deep_nesting_is_an_error_and_no_overflow() {
    let nest = "[".repeat(100_000) + &"]".repeat(100_000);
    let message = refusal(format!(r#"{{"type": "Polygon", "coordinates": {nest}}}"#));
    assert_says(&message, "recursion limit");
}
