//! Estimates the size of a level from its shapes, to refuse one that is too large before any work.

use std::sync::Arc;

use super::shape::Shape;
use crate::{
    base::{Error, Result, Subject, limits},
    geometry::{Polygon, Rect, Ring, boolean, sides, signed_area},
    settings::{Layout, PlanSettings, Settings},
};

/// Past this many cells in its bounds, an outline may cross itself so as to hide a vast area.
const CELLS_WORTH_CLEANING: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    points: u64,
    cells: u64,
    /// The length of all walls, in units.
    length: u64,
    /// The length of all walls, in units, times the bands that each is stacked of.
    walls: u64,
}

/// How many instances a level puts on each cell, and on two units of wall.
#[derive(Clone, Copy)]
pub(crate) struct Layers {
    on_cells: u64,
    on_walls: u64,
}

impl Layers {
    pub fn of(settings: &Settings) -> Self {
        let exterior = u64::from(settings.exterior);
        let has_tiles = u64::from(settings.plan.layout == Layout::Grid);
        let skin = 4 + (settings.foundation / settings.ceiling_height) as u64;
        Self {
            on_cells: has_tiles * (1 + u64::from(settings.ceiling) + exterior),
            on_walls: 3 + 2 * skin * exterior,
        }
    }
}

impl Budget {
    fn of(shape: &Shape, settings: &PlanSettings) -> Self {
        let unit = f64::from(settings.unit_mm);
        let edges = shape.rings().flat_map(|ring| sides(ring));
        let edges = edges.chain(shape.line.windows(2).map(|ends| (ends[0], ends[1])));
        let length: u64 = edges.map(|(a, b)| (b - a).abs().as_u64vec2().element_sum()).sum();
        let (foot, height) = match shape.barrier {
            Some(barrier) => (0, barrier.height_mm),
            None => (shape.space.floor_mm.abs(), shape.space.height_mm),
        };
        let courses =
            ((foot + i32::from(height) - 1) / settings.ceiling_height_mm).clamp(0, 32) as u64;
        let length = length / settings.unit_mm as u64;
        let walls = length * (1 + 2 * courses);

        let area = |rings: &Polygon| {
            let area = |ring: &Ring| signed_area(ring).abs();
            area(&rings[0]) - rings[1..].iter().map(area).sum::<f64>()
        };
        let area: f64 = match shape.polygons.iter() {
            _ if !shape.has_floor() || walls > limits::INSTANCES as u64 => 0.0,
            polygons if is_vast(shape.bounds, settings) => {
                polygons.flat_map(|rings| boolean::clean(rings)).map(|rings| area(&rings)).sum()
            }
            polygons => polygons.map(area).sum(),
        };
        let (points, cells) = (shape.point_count() as u64, (area / (unit * unit)) as u64);
        Self { points, cells, length, walls }
    }

    /// The area of all floors in cells, and the length of all walls in units.
    pub fn extent(self) -> [u64; 2] {
        [self.cells, self.length]
    }

    fn instances(self, Layers { on_cells, on_walls }: Layers) -> u64 {
        self.cells * on_cells + self.walls * on_walls / 2
    }

    pub(super) fn replace(
        &mut self,
        old: Option<&Shape>,
        new: Option<&Shape>,
        settings: &PlanSettings,
    ) -> Result<()> {
        let [less, more] = [old, new]
            .map(|shape| shape.map_or_else(Self::default, |shape| Self::of(shape, settings)));
        self.points = self.points + more.points - less.points;
        self.cells = self.cells + more.cells - less.cells;
        self.length = self.length + more.length - less.length;
        self.walls = self.walls + more.walls - less.walls;
        // Shapes are replaced one by one, so the old ones may still hold as many points again.
        match new {
            Some(shape) if self.points > 2 * limits::POINTS as u64 => {
                Err(too_many_points(shape.id))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check<'a>(
        self,
        shapes: impl Iterator<Item = &'a Arc<Shape>>,
        layers: Layers,
        settings: &PlanSettings,
    ) -> Result<()> {
        let count = self.instances(layers);
        if self.points > limits::POINTS as u64 {
            return Err(too_many_points(
                shapes.max_by_key(|shape| shape.point_count()).map_or(0, |shape| shape.id),
            ));
        }
        if count <= limits::INSTANCES as u64 {
            return Ok(());
        }
        let largest = shapes.max_by_key(|shape| Self::of(shape, settings).instances(layers));
        let id = largest.map_or(0, |shape| shape.id);
        let message = format!(
            "the level would have about {count} instances, over the limit of {}; curve {id} is its largest. Check its \
             units, shrink it, or raise unit.",
            limits::INSTANCES
        );
        Err(Error::limit(message).about(Subject::Curve(id)))
    }
}

pub(super) fn is_vast(bounds: Rect, settings: &PlanSettings) -> bool {
    let cells = (bounds.max.as_dvec2() - bounds.min.as_dvec2()) / f64::from(settings.unit_mm);
    cells.element_product() > CELLS_WORTH_CLEANING
}

fn too_many_points(id: i64) -> Error {
    let message = format!(
        "curve {id} takes the level over the limit of {} points, once bends are divided. Split the level.",
        limits::POINTS
    );
    Error::limit(message).about(Subject::Curve(id))
}
