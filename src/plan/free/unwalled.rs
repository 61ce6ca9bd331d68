//! The rooms and corridors that no wall belongs to. Each lies inside others of its room, or is lost.
//!
//! That takes a look at the whole plan, so it waits until someone asks.

use rustc_hash::FxHashSet;

use super::FreePlan;
use crate::{
    base::{Subject, Warning},
    geometry::{
        MM_PER_CM, Rect, boolean,
        segment::{is_near, order},
        to_cm,
    },
    memo::Shelved,
    plan::{
        Area,
        area::{Border, anchor},
        shape::Shape,
    },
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

    /// A corridor that leads from one room straight into another, through a wall that they share, has done its job.
    fn joins_rooms(&self, shape: &Shape, weld: i32) -> bool {
        let &[first, last] = &shape.caps[..] else { return false };
        let [first, last] = [first, last].map(|[a, b]| {
            let end = a + (b - a) / 2;
            let is_beside = |area: &Area| area.borders.iter().any(|it| is_near(end, it.ends, weld));
            let near = self.areas.near(shape.storey, Rect::at(end).grown(weld)).into_iter();
            let met = near.filter(|area| area.encloses(end) || is_beside(area));
            met.min_by_key(|area| area.name())
        });
        first.zip(last).is_some_and(|(first, last)| {
            let place = |border: &Border| border.ends.map(order);
            let is_shared =
                |it: &Border| last.borders.binary_search_by_key(&place(it), place).is_ok();
            first.space.room != last.space.room && first.borders.iter().any(is_shared)
        })
    }
}
