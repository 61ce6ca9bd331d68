//! Each room's name and area, written where it has most space.

use std::io::{self, Write};

use glam::{DVec2, dvec2};
use rustc_hash::FxHashSet;

use super::{
    markup::{Short, escaped, place, text_width},
    sheet::Sheet,
};
use crate::{
    geometry::{
        Indexed, Point, Polygon, Rect, Ring, boolean, encloses, sides, signed_area, snap, to_cm,
    },
    level::Floor,
    model::{Curve, CurveRole},
};

/// In pixels. A label that must be smaller than `NAME_FITS` is only the curve's id.
const LARGEST: f64 = 14.0;
const NAME_FITS: f64 = 7.5;

/// How many places are tried along each axis, in each round of the search.
const TRIES: i32 = 9;

/// Labels keep off the `obstacles`, which are outlines in the level's frame.
pub(super) fn draw_all(
    floors: &[(&Curve, Floor)],
    obstacles: impl Iterator<Item = [DVec2; 4]>,
    panel: usize,
    sheet: &Sheet,
    out: &mut dyn Write,
) -> io::Result<()> {
    let obstacles = obstacles.map(|corners| corners.map(snap)).collect();
    let obstacles = Indexed::new(obstacles, |&corners| Rect::around(corners));
    let mut taken = FxHashSet::default();
    for (curve, floor) in floors {
        let snapped = |ring: &Vec<DVec2>| ring.iter().copied().map(snap).collect();
        let rings: Vec<Ring> = floor.polygons.iter().flatten().map(snapped).collect();
        let size = rings.iter().map(|ring| signed_area(ring)).sum::<f64>().abs() / 1e6;
        let near = obstacles.touching(Rect::around(rings.iter().flatten().copied()));
        let near: Vec<Polygon> = near.map(|(_, corners)| vec![corners.to_vec()]).collect();
        let free = boolean::difference(&[rings], &near);
        let spots = free.iter().filter_map(|polygon| roomiest(polygon));
        // Curves that have merged share one floor, which has room for one label.
        if let Some((spot, clearance)) = spots.max_by(|a, b| a.1.total_cmp(&b.1))
            && taken.insert(spot)
        {
            draw(
                curve,
                size,
                sheet.locate(panel, to_cm(spot)),
                1.8 * clearance * sheet.scale,
                out,
            )?;
        }
    }
    Ok(())
}

/// What is unusual about the floor and the ceiling of `curve`, in metres.
fn heights_of(curve: &Curve) -> String {
    let floor =
        curve.elevation.filter(|&cm| cm != 0.0).map(|cm| format!("at {:+}", cm.round() / 100.0));
    let height = curve.height.map(|cm| format!("{} high", cm.round() / 100.0));
    let notes: Vec<String> =
        [floor, height, curve.sky.then(|| "sky".into())].into_iter().flatten().collect();
    notes.join(", ")
}

/// Fits the label in a circle that is `space` pixels across.
fn draw(curve: &Curve, size: f64, at: DVec2, space: f64, out: &mut dyn Write) -> io::Result<()> {
    let kind = if curve.role == CurveRole::Corridor { "corridor" } else { "room" };
    let name = format!("{} {}", curve.room.as_deref().unwrap_or(kind), curve.id);
    let fit = |text: &str| (space / text_width(text).max(2.4)).min(LARGEST);
    let (is_named, id) = (fit(&name) >= NAME_FITS, curve.id.to_string());
    let (text, font) = if is_named { (&name, fit(&name)) } else { (&id, fit(&id).min(10.0)) };
    let first = place(at + DVec2::Y * font * if is_named { -0.15 } else { 0.35 });
    writeln!(
        out,
        r#"<text class="label" font-size="{}" {first}>{}</text>"#,
        Short(font),
        escaped(text)
    )?;
    if is_named {
        let (second, font) = (place(at + DVec2::Y * font), Short(0.8 * font));
        writeln!(
            out,
            r#"<text class="label faint" font-size="{font}" {second}>{size:.0} m²</text>"#
        )?;
    }
    let heights = heights_of(curve);
    if is_named && !heights.is_empty() {
        let (third, font) = (place(at + DVec2::Y * 2.0 * font), Short(0.8 * font));
        writeln!(out, r#"<text class="label faint" font-size="{font}" {third}>{heights}</text>"#)?;
    }
    Ok(())
}

/// A point of `polygon` that is far from its sides, and how far, in centimetres.
fn roomiest(polygon: &[Ring]) -> Option<(Point, f64)> {
    let whole = Rect::around(polygon.first()?.iter().copied());
    let clearance = |point: Point| {
        let distance = |(a, b): (Point, Point)| {
            let (side, offset) = (to_cm(b - a), to_cm(point - a));
            offset.distance(side * (offset.dot(side) / side.length_squared()).clamp(0.0, 1.0))
        };
        let least =
            polygon.iter().flat_map(|ring| sides(ring)).map(distance).fold(f64::MAX, f64::min);
        if encloses(polygon, point) { least } else { -least }
    };
    let (mut best, mut pitch) =
        ((whole.centre(), clearance(whole.centre())), to_cm(whole.max - whole.min));
    for _ in 0..3 {
        pitch /= f64::from(TRIES);
        let centre = best.0;
        for index in 0..TRIES * TRIES {
            let steps =
                dvec2((index % TRIES).into(), (index / TRIES).into()) - f64::from(TRIES / 2);
            let point = centre + snap(steps * pitch);
            let found = clearance(point);
            // A tie keeps the label in the middle of its room.
            if found > best.1 + 1.0 {
                best = (point, found);
            }
        }
        pitch *= 2.0;
    }
    Some(best).filter(|&(_, clearance)| clearance > 0.0)
}
