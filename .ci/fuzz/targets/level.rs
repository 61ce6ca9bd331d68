//! Scenes and GeoJSON.
#![no_main]

use levelsmith::{
    Curve, Level, Result,
    formats::scene::{KitSource, Scene},
};

/// A level that reaches further than this, in centimetres, is read but too slow to cook.
const COOKED_EXTENT: f64 = 10_000.0;

fn run(input: &[u8]) -> Result<()> {
    let mut scene = Scene::parse(input, None)?;
    scene.kit = KitSource::new("blockout");
    let is_quick = scene.curves.len() <= 30 && scene.curves.iter().all(is_small);
    let level = scene.into_level()?;
    if is_quick { edit_by_hand(level, input.len()) } else { Ok(()) }
}

/// Cooks `level`, anchors an edit on the instance that `choice` picks, and cooks it again.
fn edit_by_hand(mut level: Level, choice: usize) -> Result<()> {
    let snapshot = levelsmith_fuzz::cook(&level)?;
    let Some(instance) = snapshot.instances().nth(choice % snapshot.instance_count().max(1)) else {
        return Ok(());
    };
    let (mut edit, _) = snapshot.edit_of(instance.id)?;
    edit.yaw = 10.0;
    level.set_overrides(vec![edit])?;
    level.cook(&levelsmith_fuzz::job()).map(drop)
}

fn is_small(curve: &Curve) -> bool {
    let points = curve.points.iter().flat_map(|point| [Some(point.at), point.arrive, point.leave]);
    let all = points.flatten().chain(curve.holes.iter().flatten().copied());
    all.flat_map(|at| at.to_array()).chain(curve.width).all(|it| it.abs() <= COOKED_EXTENT)
}

levelsmith_fuzz::target!(run);
