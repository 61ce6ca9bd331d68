//! Keeps a plan up to date with its curves.

use std::sync::Arc;

use super::{
    Area, MARGIN, PlanTile, PlanView, Run, Space,
    area_changes::AreaChanges,
    budget::{Budget, Layers},
    edit::{Edit, SourceWarnings},
    free::FreePlan,
    grid::{GridPlan, Lattice},
    intent, reshaped,
    shape::Shape,
};
use crate::{
    base::{Error, Job, Result, Subject, Warning},
    geometry::{Polygon, Rect, to_cm},
    memo::{Change, Reads, SharedMap, Stage, Tile, Tiling},
    model::{Curve, CurveRole},
    settings::{Layout, PlanSettings},
};

/// The plan of every storey. Only the half for its layout is ever filled.
#[derive(Clone)]
pub(crate) struct Plan {
    pub settings: PlanSettings,
    shapes: SharedMap<i64, Arc<Shape>>,
    pub budget: Budget,
    /// How many shapes are cutouts, corridors or named rooms, which others must look for.
    affecting: usize,
    /// How many shapes may adjust themselves or others.
    adjusting: usize,
    grid: GridPlan,
    free: FreePlan,
    tiles: Stage<PlanTile>,
    warnings: SourceWarnings,
}

/// Where an update has changed a plan.
#[derive(Default)]
pub(crate) struct PlanChanges {
    pub tiles: Vec<Change>,
    pub areas: Vec<Change>,
    /// For each storey, where a place may now be in another space.
    pub floors: Vec<Change>,
    /// Where shapes have changed, whether or not the plan has.
    pub shapes: Vec<Change>,
}

impl PlanChanges {
    fn new(tiles: Vec<Change>, AreaChanges { slabs: areas, rearranged }: AreaChanges) -> Self {
        // Runs that have changed go all round such a place, but may be many tiles away from it.
        let mut floors: Vec<Change> = Vec::new();
        for change in tiles.iter().chain(&rearranged) {
            match floors.iter_mut().rfind(|floor| floor.tile.storey == change.tile.storey) {
                Some(floor) => floor.rect = floor.rect.union(change.rect),
                None => floors.push(*change),
            }
        }
        Self { tiles, areas, floors, shapes: Vec::new() }
    }
}

impl Plan {
    pub fn new(settings: PlanSettings) -> Self {
        Self {
            settings,
            shapes: SharedMap::default(),
            budget: Budget::default(),
            affecting: 0,
            adjusting: 0,
            grid: GridPlan::default(),
            free: FreePlan::default(),
            tiles: Stage::default(),
            warnings: SourceWarnings::default(),
        }
    }

    pub fn tiling(&self) -> Tiling {
        Tiling::new(self.settings.unit_mm)
    }

    /// `curves` lists what is new since the last update, with `None` for what is gone.
    pub fn update(
        &mut self,
        curves: &[(i64, Option<&Arc<Curve>>)],
        layers: Layers,
        job: &Job,
    ) -> Result<PlanChanges> {
        let (settings, old_shapes) = (self.settings, self.shapes.clone());
        let (mut reshaped, had_adjusting) = (Vec::new(), self.adjusting > 0);
        for &(id, curve) in curves {
            job.check()?;
            let is_shaped = |curve: &&Arc<Curve>| Shape::exists_for(curve);
            let shape = curve.filter(is_shaped).map(|curve| Shape::new(curve, &settings));
            let shape = shape.transpose()?;
            if self.shapes.get(id).map(|old| old.as_drawn()) != shape.as_ref() {
                self.replace_shape(id, shape.map(Arc::new))?;
                reshaped.push(id);
            }
        }
        self.budget.check(self.shapes.values(), layers, &settings)?;

        if had_adjusting || self.adjusting > 0 {
            let (old_shapes, shapes) = (&old_shapes, &self.shapes);
            let edit = Edit {
                settings: &settings,
                old_shapes,
                shapes,
                changed: &reshaped,
                has_dependants: true,
                job,
            };
            for shape in intent::adjusted(&edit)? {
                reshaped.push(shape.id);
                self.replace_shape(shape.id, Some(shape))?;
            }
            reshaped.sort_unstable();
            reshaped.dedup();
        }

        let edit = Edit {
            settings: &settings,
            old_shapes: &old_shapes,
            shapes: &self.shapes,
            changed: &reshaped,
            has_dependants: self.affecting > 0,
            job,
        };
        let tiling = self.tiling();
        let (inputs, areas) = match settings.layout {
            Layout::Grid => (self.grid.update(&edit, &mut self.warnings)?, AreaChanges::default()),
            Layout::Free => self.free.update(&edit)?,
        };
        let compute = |tile, reads: &Reads| match settings.layout {
            Layout::Grid => self.grid.tile(tile, settings.unit_mm, reads),
            Layout::Free => self.free.tile(tile, tiling),
        };
        let locate = |tile, old: Option<&PlanTile>, new: Option<&PlanTile>| {
            let whole = tiling.rect(tile).grown(MARGIN);
            let is_crowded = |tile: &PlanTile| tile.runs.len() + tile.open_edges.len() > 256;
            if old.is_none_or(is_crowded) {
                whole
            } else {
                let [before, after] =
                    [old, new].map(|tile| tile.and_then(|tile| tile.lattice.as_deref()));
                let cells =
                    Lattice::changed_cells(before, after, tiling.rect(tile).min, settings.unit_mm);
                PlanTile::changed_runs(old, new).union(cells).intersection(whole)
            }
        };
        let mut tiles = self.tiles.update(&inputs, job, &compute, &locate)?;
        let mut shapes = Vec::new();
        for &id in reshaped.iter().filter(|_| old_shapes.len() > 0) {
            let [old, new] =
                [&old_shapes, &self.shapes].map(|shapes| shapes.get(id).map(Arc::as_ref));
            let rect = reshaped::around(reshaped::changed_parts(old, new));
            for shape in [old, new].into_iter().flatten() {
                shapes.push(Change { tile: tiling.tile_at(shape.storey, rect.centre()), rect });
                // A marker looks to its shape for the rooms that it joins.
                let marker = shape.joins.map(|_| tiling.tile_at(shape.storey, shape.line[0]));
                tiles.extend(marker.map(|tile| Change::whole(tile, tiling)));
            }
        }
        Ok(PlanChanges { shapes, ..PlanChanges::new(tiles, areas) })
    }

    /// See [`Budget::extent`].
    pub fn extent(&self) -> [u64; 2] {
        self.budget.extent()
    }

    pub fn shape(&self, id: i64) -> Option<&Shape> {
        self.shapes.get(id).map(Arc::as_ref)
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Tile, &Arc<PlanTile>)> {
        self.tiles.iter()
    }

    fn replace_shape(&mut self, id: i64, shape: Option<Arc<Shape>>) -> Result<()> {
        let (old, new) = (self.shapes.get(id).map(Arc::as_ref), shape.as_deref());
        self.budget.replace(old, new, &self.settings)?;
        let recount = |count: usize, test: &dyn Fn(&Shape) -> bool| {
            count + usize::from(new.is_some_and(test)) - usize::from(old.is_some_and(test))
        };
        self.affecting = recount(self.affecting, &Shape::affects_neighbours);
        self.adjusting = recount(self.adjusting, &intent::may_adjust);
        self.shapes.set(id, shape);
        Ok(())
    }

    /// The whole plan, as changes for a placement that starts afresh.
    pub fn everything(&self) -> PlanChanges {
        let tiling = self.tiling();
        let tiles = self.tiles.everything(tiling).collect();
        let slabs = self.slab_tiles(|_| true);
        PlanChanges::new(tiles, AreaChanges { slabs, rearranged: Vec::new() })
    }

    pub fn view<'a>(&'a self, tile: Tile, reads: &'a Reads) -> PlanView<'a> {
        PlanView::new(self, tile, reads)
    }

    #[inline]
    pub fn tile(&self, tile: Tile) -> Option<&PlanTile> {
        self.tiles.get(tile).map(Arc::as_ref)
    }

    /// The tiles that have slabs of the floors which pass `test`.
    pub fn slab_tiles(&self, test: fn(&Area) -> bool) -> Vec<Change> {
        let (tiling, areas) = (self.tiling(), self.free.areas.iter().filter(|(_, it)| test(it)));
        let tiles = areas.flat_map(|(storey, area)| area.homes(storey, tiling));
        tiles.map(|tile| Change::whole(tile, tiling)).collect()
    }

    /// The floors of the free layout whose bounds touch `rect`, in an order that depends on their
    /// places alone.
    pub fn areas_near(&self, storey: i32, rect: Rect) -> Vec<&Area> {
        let mut near: Vec<&Area> =
            self.free.areas.near(storey, rect).into_iter().map(Arc::as_ref).collect();
        near.sort_unstable_by_key(|area| area.anchor.to_array());
        near
    }

    /// The tiles of the free layout that may have floor where `changes` are, walls or no walls.
    pub fn tiles_inside_floors(&self, changes: &[Change], most: usize) -> Result<Vec<Change>> {
        let mut tiles = Vec::new();
        for &Change { tile: Tile { storey, .. }, rect } in changes {
            for area in self.areas_near(storey, rect) {
                let under = self.tiling().tiles_under(storey, area.bounds.intersection(rect));
                tiles.extend(under.take(most + 1 - tiles.len()).map(Change::unseen));
                if tiles.len() > most {
                    let message = format!(
                        "curve {} has too much floor to furnish, light or tile. Check its units, shrink it, or raise unit.",
                        area.curves[0]
                    );
                    return Err(Error::limit(message).about(Subject::Curve(area.curves[0])));
                }
            }
        }
        Ok(tiles)
    }

    /// Calls `each` with the storey, the curve, the space and the outline of every patch of floor.
    pub fn visit_floors(&self, mut each: impl FnMut(i32, i64, Space, Polygon)) {
        for (storey, area) in self.free.areas.iter() {
            area.curves.iter().for_each(|&id| each(storey, id, area.space, area.polygon.clone()));
        }
        for (shape, areas) in self.free.unwalled() {
            areas.iter().for_each(|it| each(shape.storey, shape.id, it.space, it.polygon.clone()));
        }
        for (tile, plan) in self.tiles.iter() {
            for claim in plan.lattice.iter().flat_map(|lattice| &lattice.claims) {
                for strip in claim.strips(self.tiling().rect(tile).min, self.settings.unit_mm) {
                    each(tile.storey, claim.curve, claim.space, vec![strip.corners().to_vec()]);
                }
            }
        }
    }

    /// Every run with its storey, once for each tile that it passes through.
    pub fn runs(&self) -> impl Iterator<Item = (i32, &Run)> {
        self.tiles.iter().flat_map(|(tile, plan)| {
            plan.runs.iter().chain(&plan.open_edges).map(move |run| (tile.storey, run))
        })
    }

    /// Each with its storey, to which it has yet to be lifted.
    pub fn warnings(&self) -> impl Iterator<Item = (i32, Warning)> {
        let found = self
            .warnings
            .values()
            .flat_map(|(storey, list)| list.iter().map(|warning| (*storey, warning.clone())));
        // Parts of one room may well cover each other.
        let covered = self.grid.covered().into_iter().filter_map(|id| self.shapes.get(id));
        let lost = covered.filter(|shape| shape.role == CurveRole::Room && !shape.affects_neighbours()).map(|shape| {
            let message = format!(
                "curve {} has no floor: rooms with higher ids cover all of it. Give it a higher id than theirs.",
                shape.id
            );
            let warning = Warning::new("room_covered", message).about(Subject::Curve(shape.id));
            (shape.storey, warning.at(to_cm(shape.bounds.centre()).extend(0.0)))
        });
        found.chain(lost).chain(self.free.lost_rooms(&self.settings))
    }
}
