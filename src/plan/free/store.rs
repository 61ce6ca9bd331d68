//! The free plan of every storey, as it is kept from one cook to the next.

use std::{collections::BTreeMap, sync::Arc};

use super::{Planned, Wall, areas, groups, replan::replan, traces::Trace};
use crate::{
    base::{Result, limits},
    geometry::Rect,
    memo::{Change, Shelved, Shelves, Tile, Tiling},
    plan::{
        Area, MARGIN, PlanTile, Run, area_changes::AreaChanges, edit::Edit,
        reshaped::changed_parts, shape::Shape,
    },
};

#[derive(Clone, Default)]
pub(in crate::plan) struct FreePlan {
    pub(super) shapes: Shelves<Arc<Shape>>,
    pub(super) walls: Shelves<Wall>,
    pub(super) traces: Shelves<Trace>,
    pub areas: Shelves<Arc<Area>>,
    /// About how many of the traces are places where a wall was cut.
    cuts: usize,
}

impl Shelved for Arc<Shape> {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn name(&self) -> [i64; 3] {
        [self.id, 0, 0]
    }
}

/// The shapes that an edit has taken from one storey and put on it, and where they differ.
#[derive(Default)]
struct StoreyEdit {
    shapes: [Vec<Arc<Shape>>; 2],
    rects: Vec<Rect>,
}

impl FreePlan {
    /// Returns the tiles whose runs have changed, and the changes to floors.
    pub fn update(&mut self, edit: &Edit) -> Result<(Vec<Change>, AreaChanges)> {
        let tiling = Tiling::new(edit.settings.unit_mm);
        let (mut tiles, mut floors) = (Vec::new(), AreaChanges::default());
        for (storey, StoreyEdit { shapes: [old, new], mut rects }) in by_storey(edit) {
            self.shapes.replace(storey, &old, new.clone());
            if self.cuts > limits::CROSSINGS {
                // Only a plan of all can tell whether the level is still within that limit.
                rects = vec![Rect::EVERYWHERE];
            }
            let [gone, added] = if edit.old_shapes.len() == 0 {
                let shapes: Vec<&Shape> = new.iter().map(Arc::as_ref).collect();
                [Planned::default(), groups::plan(&shapes, edit)?]
            } else {
                replan(self, storey, &rects, edit)?
            };

            for Wall { run, .. } in gone.walls.iter().chain(&added.walls) {
                tiles.extend(tiling.tiles_along(storey, run.from, run.to, MARGIN));
            }
            let walls = [&gone.walls[..], &added.walls];
            let [old_areas, new_areas] = areas::relinked(&self.areas, storey, walls, edit)?;
            floors.add(storey, [&old_areas, &new_areas], tiling);
            self.areas.replace(storey, &old_areas, new_areas);

            let cuts = |plan: &Planned| plan.traces.iter().filter(|it| it.is_point()).count();
            self.cuts = (self.cuts + cuts(&added)).saturating_sub(cuts(&gone));
            self.walls.replace(storey, &gone.walls, added.walls);
            self.traces.replace(storey, &gone.traces, added.traces);
        }
        tiles.dedup();
        tiles.sort_unstable();
        tiles.dedup();
        Ok((tiles.into_iter().map(|tile| Change::whole(tile, tiling)).collect(), floors))
    }

    pub fn tile(&self, tile: Tile, tiling: Tiling) -> Option<PlanTile> {
        let rect = tiling.rect(tile).grown(MARGIN);
        let mut runs: Vec<&Run> =
            self.walls.near(tile.storey, rect).into_iter().map(|wall| &wall.run).collect();
        runs.retain(|run| rect.meets_segment(run.from, run.to));
        // The order of the edits that made them must not show in the result.
        runs.sort_unstable_by_key(|run| run.key());
        (!runs.is_empty()).then(|| PlanTile::new(runs.into_iter().copied().collect(), rect, None))
    }
}

fn by_storey(edit: &Edit) -> BTreeMap<i32, StoreyEdit> {
    let mut storeys: BTreeMap<i32, StoreyEdit> = BTreeMap::new();
    for &id in edit.changed {
        let states = [edit.old_shapes, edit.shapes]
            .map(|shapes| shapes.get(id).filter(|shape| !shape.bounds.is_empty()));
        let rects = changed_parts(states[0].map(Arc::as_ref), states[1].map(Arc::as_ref));
        for (state, shape) in states.into_iter().enumerate() {
            let Some(shape) = shape else { continue };
            let storey = storeys.entry(shape.storey).or_default();
            storey.shapes[state].push(shape.clone());
            if !storey.rects.ends_with(&rects) {
                storey.rects.extend(&rects);
            }
        }
    }
    storeys
}
