//! The floors of the free layout.

use std::sync::Arc;

use glam::DVec2;

use super::{SlabPart, Space};
use crate::{
    geometry::{
        Point, Polygon, Rect, Ring, encloses, heading,
        segment::{Segment, distance, order},
        sides, to_cm,
    },
    memo::{Shelved, Tile, Tiling},
    model::{InstanceId, Role},
    settings::PlanSettings,
};

/// One connected floor. Its rings lie on runs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Area {
    /// The curves whose walls it has, by rising id: one, unless several merged.
    pub curves: Vec<i64>,
    pub space: Space,
    pub polygon: Polygon,
    pub bounds: Rect,
    /// A point well inside, which depends on `polygon` alone. The floor's id is made from it.
    pub anchor: Point,
    /// The origin and the X axis of a lattice that suits it.
    pub grain: (DVec2, DVec2),
    /// One for each of its slabs.
    pub parts: Vec<Arc<SlabPart>>,
    /// In the order of their ends.
    pub(super) borders: Vec<Border>,
}

/// A run at the edge of a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Border {
    pub ends: Segment,
    /// The side of the run that the floor is on.
    pub side: usize,
    pub curve: i64,
}

impl Area {
    /// It shares those of the `known` parts that it has too.
    pub(super) fn new(
        polygon: Polygon,
        borders: Vec<Border>,
        space: Space,
        known: &[&Arc<SlabPart>],
        settings: &PlanSettings,
    ) -> Self {
        let mut curves: Vec<i64> = borders.iter().map(|border| border.curve).collect();
        curves.dedup();
        curves.sort_unstable();
        curves.dedup();
        let (bounds, anchor) = (Rect::around(polygon[0].iter().copied()), anchor(&polygon));
        let split = settings.splits_slabs.then(|| SlabPart::split(&polygon, known)).flatten();
        let parts =
            split.unwrap_or_else(|| vec![Arc::new(SlabPart::whole(&polygon, bounds, anchor))]);
        Self { curves, space, bounds, anchor, grain: grain(&polygon[0]), parts, borders, polygon }
    }

    pub fn is_split(&self) -> bool {
        self.parts.len() > 1
    }

    pub fn encloses(&self, point: Point) -> bool {
        let part = self.parts.iter().find(|part| part.cell.contains(point));
        part.is_some_and(|part| {
            part.bounds.contains(point) && part.polygons.iter().any(|it| encloses(it, point))
        })
    }

    /// Whether `part` has the ids that the slabs of the whole floor would have.
    pub fn is_main(&self, part: &SlabPart) -> bool {
        part.cell.contains(self.anchor)
    }

    /// The id of its floor slab, or of the main part of that.
    pub fn id(&self, storey: i32) -> InstanceId {
        floor_id(self.anchor, storey)
    }

    /// The id of the floor slab of `part`. Its other slabs stand at the same place.
    pub fn id_of(&self, part: &SlabPart, storey: i32) -> InstanceId {
        if self.is_main(part) { self.id(storey) } else { floor_id(part.anchor, storey) }
    }

    /// The tile of the slabs of each part.
    pub fn homes(&self, storey: i32, tiling: Tiling) -> impl Iterator<Item = Tile> {
        self.parts.iter().map(move |part| tiling.home(self.id_of(part, storey)))
    }
}

impl Shelved for Arc<Area> {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn name(&self) -> [i64; 3] {
        [order(self.polygon[0][0]), order(self.polygon[0][1]), 0]
    }
}

fn floor_id(anchor: Point, storey: i32) -> InstanceId {
    InstanceId::new(Role::Floor, storey, to_cm(anchor), false)
}

/// The lattice of the longest side, turned by quarters to be nearest to the level's own X.
fn grain(outline: &Ring) -> (DVec2, DVec2) {
    // Sides within a centimetre of each other are as long, so that rounding picks neither.
    let rank = |&(a, b): &(Point, Point)| ((to_cm(b - a).length() + 0.5) as i64, -a.x - b.x);
    let Some((a, b)) = sides(outline).max_by_key(rank) else { return (DVec2::ZERO, DVec2::X) };
    let along = heading(b - a).0;
    let axis = if along.x.abs() >= along.y.abs() { along } else { along.perp() };
    (to_cm(if (a.x, a.y) < (b.x, b.y) { a } else { b }), axis * axis.x.signum())
}

/// Of the middles of the widest spans at three heights, the one furthest from any wall.
pub(super) fn anchor(polygon: &[Ring]) -> Point {
    let walls = || polygon.iter().flat_map(|ring| sides(ring));
    let bounds = Rect::around(polygon[0].iter().copied());
    let middle = |y: i32| {
        let crossing = walls().filter(|(a, b)| (a.y <= y) != (b.y <= y)).map(|(a, b)| {
            a.x + (i64::from(b.x - a.x) * i64::from(y - a.y) / i64::from(b.y - a.y)) as i32
        });
        let mut xs: Vec<i32> = crossing.collect();
        xs.sort_unstable();
        let span = xs.chunks_exact(2).max_by_key(|span| span[1] - span[0])?;
        Some(Point::new(span[0] + (span[1] - span[0]) / 2, y))
    };
    let clearance = |&point: &Point| {
        walls().fold(i32::MAX, |nearest, (a, b)| {
            let may_be_nearer = Rect::spanning(a, b).grown(nearest).contains(point);
            if may_be_nearer { nearest.min(distance(point, [a, b]) as i32) } else { nearest }
        })
    };
    let height = bounds.max.y - bounds.min.y;
    let middles =
        [1, 3, 2].into_iter().filter_map(|quarters| middle(bounds.min.y + height * quarters / 4));
    middles.max_by_key(clearance).unwrap_or(polygon[0][0])
}
