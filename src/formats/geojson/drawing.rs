//! From shapes and their properties to curves.

use glam::DVec2;

use super::{
    doors,
    meaning::Meaning,
    notes::{Note, Notes, westernmost},
    numbering,
    shapes::{Figure, Form},
    storeys,
};
use crate::{
    base::{Error, Result, limits},
    formats::scene::Scene,
    model::{Curve, CurveRole, DoorKind},
};

/// Of a corridor that is drawn as a line with no `width`, in centimetres.
const CORRIDOR_WIDTH: f64 = 400.0;

/// The name that merges a map's corridors and open areas. As curves of role `corridor` they would
/// give way to the outline of their building.
const OPEN_FLOOR: &str = "open floor";

/// The curves so far, which have no ids yet.
#[derive(Default)]
pub(super) struct Drawing {
    width_scale: f64,
    /// Whether any feature names its storey. A column that is blank throughout says nothing.
    has_storeys: bool,
    curves: Vec<Curve>,
    /// A wall under each door that is a line, in case it is needed.
    door_lines: Vec<Curve>,
    point_count: usize,
    pub notes: Notes,
}

impl Drawing {
    /// `width_scale` is the centimetres in one unit of a `width` property.
    pub fn new(width_scale: f64, has_storeys: bool) -> Self {
        Self { width_scale, has_storeys, ..Self::default() }
    }

    pub fn finish(self) -> Scene {
        let mut curves = self.curves;
        curves.extend(doors::bridges(self.door_lines, &curves));
        numbering::number(&mut curves);
        Scene { curves, warnings: self.notes.warnings(), ..Scene::default() }
    }

    pub fn add(&mut self, mut shape: Figure, meaning: Meaning) -> Result<()> {
        shape.rings.iter_mut().for_each(Vec::dedup);
        let (tags, place) = (shape.tags, westernmost(&shape.rings[0]));
        let width = tags.get("door:width").or(tags.get("width")).and_then(|text| self.width(text));
        let mut door_line = None;
        let curves = match (shape.form, meaning) {
            (Form::Point, Meaning::Door(kind)) => vec![door(place, width, kind)],
            (Form::Point, _) => self.skip(Note::LonePoint, place),
            (Form::Line, Meaning::Door(kind)) => {
                let (middle, length) = doors::middle_and_length(&shape.rings[0]);
                door_line = line(CurveRole::Wall, &shape.rings[0]);
                vec![door(middle, Some(length).filter(|&length| is_width(length)).or(width), kind)]
            }
            (Form::Line, Meaning::Corridor) => self.corridor_line(&shape.rings[0], width),
            (Form::Line, Meaning::Wall) => line(CurveRole::Wall, &shape.rings[0])
                .map_or_else(|| self.skip(Note::ShortLine, place), |wall| vec![wall]),
            (Form::Line | Form::Polygon, _) => self.polygon(shape.rings, meaning, width),
        };
        if curves.is_empty() {
            return Ok(());
        }
        if let Some(kind) = Meaning::unknown_kind(tags) {
            self.notes.add_with_example(Note::UnknownKind, place, ("kind", kind));
        }
        let reading = storeys::read(tags);
        if let Some(tag) = reading.not_understood {
            self.notes.add_with_example(Note::UnknownLevel, place, tag);
        }
        if reading.is_missing && self.has_storeys {
            self.notes.add(Note::MissingLevel, place);
        }
        for storey in reading.storeys {
            let on_storey = |curve: &Curve| Curve { storey, ..curve.clone() };
            self.point_count +=
                curves.iter().chain(&door_line).map(Curve::point_count).sum::<usize>();
            if self.point_count > limits::POINTS {
                return Err(over_limit(limits::POINTS, "points"));
            }
            if self.curves.len() + curves.len() > limits::CURVES {
                return Err(over_limit(limits::CURVES, "curves"));
            }
            self.curves.extend(curves.iter().map(on_storey));
            self.door_lines.extend(door_line.iter().map(on_storey));
        }
        Ok(())
    }

    fn corridor_line(&mut self, points: &[DVec2], width: Option<f64>) -> Vec<Curve> {
        let Some(corridor) = line(CurveRole::Corridor, points) else {
            return self.skip(Note::ShortLine, points[0]);
        };
        if width.is_none() {
            self.notes.add(Note::UnknownWidth, westernmost(points));
        }
        vec![Curve { width: width.or(Some(CORRIDOR_WIDTH)), ..corridor }]
    }

    fn polygon(
        &mut self,
        mut rings: Vec<Vec<DVec2>>,
        meaning: Meaning,
        width: Option<f64>,
    ) -> Vec<Curve> {
        if numbering::is_flat(&rings[0]) {
            return self.skip(Note::FlatRing, westernmost(&rings[0]));
        }
        rings.retain_mut(|ring| {
            let is_flat = numbering::is_flat(ring);
            if !is_flat && ring.first() == ring.last() {
                ring.pop();
            } else if is_flat && !ring.is_empty() {
                self.notes.add(Note::FlatRing, westernmost(ring));
            }
            !is_flat
        });
        let closed = |role, ring| Curve { closed: true, ..Curve::new(0, role, ring) };
        let (role, room) = match meaning {
            Meaning::Wall => {
                return rings.into_iter().map(|ring| closed(CurveRole::Wall, ring)).collect();
            }
            Meaning::Door(kind) => {
                let middle = rings[0].iter().sum::<DVec2>() / rings[0].len() as f64;
                return vec![door(middle, width, kind)];
            }
            Meaning::Corridor => (CurveRole::Corridor, None),
            Meaning::Column => (CurveRole::Cutout, None),
            Meaning::OpenFloor => (CurveRole::Room, Some(OPEN_FLOOR.into())),
            Meaning::Room => (CurveRole::Room, None),
        };
        let outline = closed(role, rings.remove(0));
        vec![Curve { holes: rings, room, ..outline }]
    }

    /// Takes "1.5 m", "90 cm" and "3 ft" too, as OpenStreetMap allows.
    fn width(&self, text: &str) -> Option<f64> {
        let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
        let scale = match &*unit.to_lowercase() {
            "" => self.width_scale,
            "m" => 100.0,
            "cm" => 1.0,
            "mm" => 0.1,
            "ft" => 30.48,
            _ => return None,
        };
        Some(number.trim().parse::<f64>().ok()? * scale).filter(|&width| is_width(width))
    }

    fn skip(&mut self, note: Note, at: DVec2) -> Vec<Curve> {
        self.notes.add(note, at);
        Vec::new()
    }
}

fn is_width(width: f64) -> bool {
    width > 0.0 && width <= limits::WIDTH
}

fn door(at: DVec2, width: Option<f64>, door: DoorKind) -> Curve {
    Curve { width, door, ..Curve::new(0, CurveRole::Door, [at]) }
}

/// `None` if it has no length. A line that returns to its start is closed.
fn line(role: CurveRole, points: &[DVec2]) -> Option<Curve> {
    let closed = points.len() > 3 && points.first() == points.last();
    let points = &points[usize::from(closed)..];
    (points.len() > 1).then(|| Curve { closed, ..Curve::new(0, role, points.iter().copied()) })
}

fn over_limit(most: usize, noun: &str) -> Error {
    Error::limit(format!("the file is over the limit of {most} {noun}."))
}
