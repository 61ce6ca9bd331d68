//! The rooms and corridors that no wall belongs to. Each lies inside others of its room, or is lost.
//!
//! That takes a look at the whole plan, so it waits until someone asks.

use rustc_hash::FxHashSet;

use super::FreePlan;
use crate::{
    base::{Subject, Warning},
    geometry::{
        MM_PER_CM, Point, Rect, boolean,
        segment::{Segment, is_near},
        to_cm,
    },
    memo::Shelved,
    plan::{Area, area::anchor, shape::Shape},
    settings::PlanSettings,
};

impl FreePlan {
    /// Each with the floors that it is a part of.
    pub fn unwalled(&self) -> Vec<(&Shape, Vec<&Area>)> {
        let walled: FxHashSet<i64> =
            self.areas.iter().flat_map(|(_, area)| &area.curves).copied().collect();
        let shapes = self.shapes.iter().map(|(_, shape)| &**shape);
        let unwalled = shapes.filter(|shape| shape.has_floor() && !walled.contains(&shape.id));
        unwalled.map(|shape| (shape, self.floors_round(shape))).collect()
    }

    fn floors_round(&self, shape: &Shape) -> Vec<&Area> {
        let mut floors: Vec<&Area> = Vec::new();
        let parts = shape.polygons.iter().flat_map(|rings| boolean::clean(rings));
        for point in parts.map(|part| anchor(&part)) {
            for area in self.areas.near(shape.storey, Rect::at(point)) {
                let is_new = floors.iter().all(|known| known.anchor != area.anchor);
                if is_new && area.space.room == shape.space.room && area.encloses(point) {
                    floors.push(area);
                }
            }
        }
        floors
    }

    /// A warning, with its storey, for each room or corridor that is left with no floor.
    pub fn lost_rooms(&self, settings: &PlanSettings) -> Vec<(i32, Warning)> {
        let weld = f64::from(settings.weld_distance_mm) / MM_PER_CM;
        let warning = |shape: &Shape| {
            let message = format!(
                "curve {} has no floor: all of it that other rooms and cutouts leave is narrower than \
                 weld_distance ({weld} cm). Widen it, move it, or give it a higher id than the rooms over it.",
                shape.id
            );
            let warning = Warning::new("room_too_small", message).about(Subject::Curve(shape.id));
            (shape.storey, warning.at(to_cm(shape.bounds.centre()).extend(0.0)))
        };
        let bare = self.unwalled().into_iter().filter(|(_, floors)| floors.is_empty());
        let lost = bare.filter(|(shape, _)| !self.joins_rooms(shape, settings.weld_distance_mm));
        lost.map(|(shape, _)| warning(shape)).collect()
    }

    /// A corridor that leads from one room into another, with floor all the way, has done its job.
    fn joins_rooms(&self, shape: &Shape, weld: i32) -> bool {
        let room_at = |point: Point| {
            let is_beside =
                |area: &Area| area.borders.iter().any(|it| is_near(point, it.ends, weld));
            let near = self.areas.near(shape.storey, Rect::at(point).grown(weld)).into_iter();
            let met = near.filter(|area| area.encloses(point) || is_beside(area));
            met.min_by_key(|area| area.name()).map(|area| area.space.room)
        };
        let middle = |[a, b]: Segment| a + (b - a) / 2;
        let &[first, last] = &shape.caps[..] else { return false };
        // Welding may have dissolved a narrow one, and left open ground.
        room_at(middle(first)) != room_at(middle(last))
            && shape.sides().all(|side| room_at(middle(side)).is_some())
    }
}
