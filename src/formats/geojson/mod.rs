//! GeoJSON: polygons are rooms, lines are walls, and their properties may say otherwise.

mod date_line;
mod document;
mod doors;
mod drawing;
mod header;
mod meaning;
mod notes;
mod numbering;
mod projection;
mod shapes;
mod storeys;
mod tags;

use document::Object;
use drawing::Drawing;
use meaning::Meaning;
use projection::Projection;
pub use projection::Units;
use shapes::Figure;
use tags::Tags;

use super::{json, scene::Scene};
use crate::base::{Error, Result, Warning};

pub(super) fn parse(text: &str, units: Option<Units>) -> Result<Scene> {
    let root: Object = json::parse(text)?;
    let mut shapes = Vec::new();
    shapes::collect(&root, Tags::NONE, &mut shapes)?;
    let crs = header::crs(text);
    let Some(declared) = header::units(text).filter(|_| units.is_none()) else {
        return draw(shapes, units, crs.as_deref());
    };
    if let Ok(units) = declared.parse() {
        return draw(shapes, Some(units), crs.as_deref());
    }
    let unknown = format!("\"metadata\" gives the unknown units \"{declared:.40}\"");
    let mut scene = draw(shapes, None, crs.as_deref())
        .map_err(|error| Error::new(error.kind(), format!("{unknown}, and {error}")))?;
    let message = format!(
        "{unknown}, so the coordinates were read as longitude and latitude. If they are planar, \
         give --units m or --units cm."
    );
    scene.warnings.push(Warning::new("units_unknown", message));
    Ok(scene)
}

fn draw(shapes: Vec<Figure>, units: Option<Units>, crs: Option<&str>) -> Result<Scene> {
    let mut tags = shapes.iter().flat_map(|shape| shape.tags.iter());
    let has_storeys = tags.any(|(key, _)| storeys::is_storey_key(key));
    // What is skipped has no say in where the level's centre is.
    let (mut built, mut skipped, mut positions) = (Vec::new(), Vec::new(), Vec::new());
    for shape in shapes {
        match Meaning::of(&shape) {
            Ok(meaning) => {
                shape.rings.iter().for_each(|ring| positions.extend(ring));
                built.push((shape, meaning));
            }
            Err(note) => skipped.push((note, notes::westernmost(&shape.rings[0]))),
        }
    }
    let projection = Projection::new(&positions, units, crs)?;
    let width_scale = if units == Some(Units::Centimetres) { 1.0 } else { 100.0 };
    let mut drawing = Drawing::new(width_scale, has_storeys);
    for (note, at) in skipped {
        drawing.notes.add(note, projection.apply(at).ok());
    }
    let (mut built, mut cut) = (built.into_iter().peekable(), Vec::new());
    while let Some((mut shape, meaning)) = built.next() {
        let is_cut = projection.centre.is_some() && date_line::touches(&shape);
        let is_last_part = built.peek().is_none_or(|next| next.0.geometry != shape.geometry);
        for at in shape.rings.iter_mut().flatten() {
            *at = projection.apply(*at)?;
        }
        if is_cut {
            cut.push(shape)
        } else {
            drawing.add(shape, meaning)?
        }
        if is_last_part {
            for whole in date_line::join(std::mem::take(&mut cut)) {
                drawing.add(whole, meaning)?;
            }
        }
    }
    Ok(drawing.finish())
}
