//! The dimensions of a kit, as its leading wall and floor and their company give them.

use super::{
    front_view::FrontView,
    median, most_voted, panel,
    shape::Body,
    tidy,
    tile::{Outline, Tile},
    vocabulary::{DOORWAY, FENCE, FLOOR, PAVING, PILLAR, WALL},
};
use crate::{
    base::{Result, limits},
    kit::{
        PieceKind,
        validate::{SCALES, UNITS, WALL_HEIGHTS},
    },
};

/// What a kit with no wall or no floor yet is taken to have.
pub(super) const USUAL_UNIT: f64 = 200.0;
const USUAL_HEIGHT: f64 = 400.0;
/// A wall below this is not as high as a room, and one that is scaled or stacked must reach the next.
const LOWEST_WALL: f64 = 215.0;
const LOWEST_ROOM: f64 = 240.0;
/// A pack whose doorways, or whose walls and tiles, are smaller than this is a miniature.
const PERSON: f64 = 180.0;

/// How much longer than its pitch a piece may be, so as to overlap its neighbours.
const OVERLAP: f64 = 1.08;

/// What the artist has settled.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given {
    pub unit: Option<f64>,
    pub wall_height: Option<f64>,
    pub scale: Option<f64>,
    /// The candidates that lead the draft.
    pub wall: Option<usize>,
    pub floor: Option<usize>,
}

impl Given {
    pub fn check(&self) -> Result<()> {
        let values = [
            ("unit", self.unit, UNITS),
            ("wall_height", self.wall_height, WALL_HEIGHTS),
            ("scale", self.scale, SCALES),
        ];
        values.into_iter().try_for_each(|(name, value, range)| {
            value.map_or(Ok(()), |value| limits::in_range(name, value, range))
        })
    }
}

/// Its lengths are those of the level, which the kit's scale has been applied to.
pub(super) struct Survey {
    pub unit: f64,
    pub wall_height: f64,
    /// The height of one wall piece, if that is not the height of the walls.
    pub course: Option<f64>,
    /// Of a usual wall, where it meets the next.
    pub thickness: f64,
    pub on_vertices: bool,
    /// Whether the walls are fences, which gates and posts may tower over.
    pub is_fenced: bool,
    /// Whether the leading floor is named as one, so that other floors would be too.
    pub names_floors: bool,
    /// Likewise for the wall.
    pub names_walls: bool,
    pub floor_thickness: f64,
}

/// The whole number that brings a miniature pack to the size of people; 1 for any other.
pub(super) fn scale(shapes: &[&Body], wall: Option<&Body>, floor: Option<&Body>) -> f64 {
    let Some(wall) = wall.filter(|wall| wall.height() < LOWEST_WALL) else { return 1.0 };
    let lintels = shapes.iter().filter(|shape| is_as_high(shape, wall)).filter_map(|shape| {
        let panel = panel::front_forward(shape.lengthwise());
        let [left, right] = panel::opening(&panel)?;
        FrontView::new(&panel).lintel(left.midpoint(right))
    });
    let side = floor.map_or(0.0, |floor| floor.size().x);
    let size = match lintels.max_by(f64::total_cmp) {
        Some(lintel) if lintel < PERSON => wall.height().max(side.min(100.0)),
        None if taller_company(shapes, wall).is_none_or(|height| height < LOWEST_WALL) => {
            Some(wall.height().max(side)).filter(|&size| size < PERSON).unwrap_or(LOWEST_ROOM)
        }
        _ => return 1.0,
    };
    (LOWEST_ROOM / size).ceil().clamp(1.0, *SCALES.end())
}

fn is_as_high(shape: &Body, wall: &Body) -> bool {
    !shape.is_furniture() && (0.97..=1.2).contains(&(shape.height() / wall.height()))
}

/// The height that most doorways and pillars have, among those that stand well above `wall`.
fn taller_company(shapes: &[&Body], wall: &Body) -> Option<f64> {
    let is_frame = |shape: &Body| {
        let is_named = shape.name.says(DOORWAY) || shape.name.says(PILLAR);
        !shape.is_furniture() && (is_named || panel::opening(&shape.lengthwise()).is_some())
    };
    let taller =
        shapes.iter().filter(|shape| (1.4..4.2).contains(&(shape.height() / wall.height())));
    let heights = taller.filter(|shape| is_frame(shape)).map(|shape| shape.height());
    most_voted(heights.map(|height| (height, 1.0 - 1e-6 * height)), 0.05 * wall.height())
}

/// How many of `wall` stand on each other in a room.
fn courses(shapes: &[&Body], wall: &Body) -> f64 {
    let has_doorway = || {
        let is_doorway = |shape: &Body| panel::opening(&shape.lengthwise()).is_some();
        shapes.iter().any(|shape| is_as_high(shape, wall) && is_doorway(shape))
    };
    if wall.height() >= LOWEST_WALL || is_fence(wall) || has_doorway() {
        return 1.0;
    }
    let fewest = (LOWEST_ROOM / wall.height()).ceil();
    taller_company(shapes, wall)
        .map_or(fewest, |height| (height / wall.height()).round().max(fewest))
}

fn is_fence(wall: &Body) -> bool {
    wall.name.says(FENCE) && !wall.name.says(WALL)
}

impl Survey {
    pub fn new(shapes: &[&Body], wall: Option<&Body>, floor: Option<&Body>, given: Given) -> Self {
        let length = wall.map(|wall| wall.size().truncate().max_element());
        let side = floor.map(|floor| floor.size().truncate().max_element().round());
        let unit = given.unit.or(side.map(|side| unit(side, length))).or(length.map(f64::round));
        let mut survey = Self {
            unit: unit.unwrap_or(USUAL_UNIT).clamp(*UNITS.start(), *UNITS.end()),
            wall_height: given.wall_height.unwrap_or(USUAL_HEIGHT),
            course: None,
            thickness: 20.0,
            on_vertices: false,
            is_fenced: wall.is_some_and(is_fence),
            names_floors: floor
                .is_some_and(|floor| floor.name.says(FLOOR) || floor.name.says(PAVING)),
            names_walls: wall.is_some_and(|wall| wall.name.says(WALL) || wall.name.says(FENCE)),
            floor_thickness: floor.map_or(0.0, |floor| floor.size().z),
        };
        if let Some(wall) = wall {
            survey.measure_walls(shapes, wall, given);
        }
        let tiles = shapes.iter().filter(|shape| !shape.is_furniture());
        let tiles: Vec<Tile> = tiles.filter_map(|shape| Tile::new(shape)).collect();
        let has = |outline, side| {
            tiles.iter().any(|tile| tile.outline == Some(outline) && fits(tile.side(), side))
        };
        survey.on_vertices = has(Outline::Half, survey.unit)
            && has(Outline::Square, survey.unit / 2.0)
            && has(Outline::ThreeQuarters, survey.unit);
        survey
    }

    fn measure_walls(&mut self, shapes: &[&Body], wall: &Body, given: Given) {
        let thickness = |shape: &Body| {
            let [back, front] = panel::profile(&shape.lengthwise());
            front - back
        };
        let own = thickness(wall);
        let family = shapes.iter().filter(|shape| {
            let plan = shape.size().truncate();
            shape.fixed_kind.map_or(plan.min_element() <= 0.51 * plan.max_element(), |kind| {
                kind == PieceKind::Wall
            }) && (shape.height() - wall.height()).abs() <= 2.0
        });
        let family = family.map(|shape| (shape.height(), thickness(shape)));
        let family: Vec<_> = family.filter(|&(_, other)| panel::is_as_thick(other, own)).collect();
        self.thickness = median(family.iter().map(|sizes| sizes.1)).unwrap_or(own);
        let height = tidy(median(family.iter().map(|sizes| sizes.0)).unwrap_or(wall.height()));
        let (course, courses) = (self.pitch(height), courses(shapes, wall));
        let stacked = if courses > 1.0 { courses * course } else { height };
        self.wall_height = given.wall_height.unwrap_or(stacked.min(*WALL_HEIGHTS.end()));
        self.course = (!self.is_full_height(wall)).then_some(course);
    }

    pub fn is_full_height(&self, shape: &Body) -> bool {
        (0.97..=1.2).contains(&(shape.height() / self.wall_height))
    }

    /// The height of a course, if the shape is one.
    pub fn course_of(&self, shape: &Body) -> Option<f64> {
        self.course.filter(|course| (0.97..=1.06).contains(&(shape.height() / course)))
    }

    /// The pitch that a piece of `length` was modelled to. Bounds include any overlap.
    pub fn pitch(&self, length: f64) -> f64 {
        let step = self.unit / 2.0;
        let whole = ((length + 0.5) / step).floor() * step;
        if fits(length, whole) { whole } else { length }
    }

    /// Whether a piece of `length` takes up a whole number of half units.
    pub fn is_on_lattice(&self, length: f64) -> bool {
        let halves = self.pitch(length) / (self.unit / 2.0);
        halves > 0.5 && (halves - halves.round()).abs() < 0.01
    }
}

/// Whether a piece of `length` is meant to be laid at `pitch`.
pub(super) fn fits(length: f64, pitch: f64) -> bool {
    (pitch - 0.5..=pitch * OVERLAP).contains(&length)
}

/// The pitch of a tile. Either it or the wall may be the one that overlaps.
fn unit(side: f64, wall: Option<f64>) -> f64 {
    let share = wall.map(|wall| wall / (wall / side).round().max(1.0));
    share.filter(|&share| fits(side, share)).map_or(side, |share| side.min(share.round()))
}
