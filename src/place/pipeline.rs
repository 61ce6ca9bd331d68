//! The stages of placement, in order. Each reads only what those before it have left.

use std::sync::Arc;

use super::{
    Placement,
    dressing::{self, Obstacles, Proposals},
    edits::Curves,
    exterior, floors,
    heights::Elevations,
    openings::{self, Openings},
    output::Builder,
    pieces::sides,
    site::Site,
    stairs, walls,
};
use crate::{
    base::{Job, Result, limits},
    geometry::Rect,
    memo::{Change, Reads, Stage, Tile},
    model::{Curve, InstanceId, Override},
    plan::{Area, Plan, PlanChanges},
};

const STAGES: &[fn(&mut Placement, &mut Update) -> Result<()>] = &[
    |all, update| all.setup.crowding.check(update.plan),
    file_curves,
    settle_flights,
    propose_openings,
    renew_ways,
    settle_openings,
    cast_slabs,
    place_pieces,
    furnish,
    apply_edits,
];

/// The rules that put pieces in a tile. The exterior goes round the openings of the walls, and
/// only the last sees all that the others have placed.
const RULES: &[fn(&Site, &mut Builder)] = &[
    floors::tiles::place,
    floors::slabs::include,
    floors::paving::place,
    walls::place,
    walls::windows::report,
    exterior::place,
    dressing::piece_curves::place,
    dressing::corner_props::place,
    stairs::place,
    stairs::report,
    openings::report,
    sides::place,
];

/// Past this many tiles of floor to fill, a level is far over the limit on instances.
const MOST_FILLED_TILES: usize = limits::INSTANCES / 64;

/// What is new since the last update. Each stage adds what it has changed.
struct Update<'a> {
    plan: &'a Plan,
    curves: &'a [(i64, Option<&'a Arc<Curve>>)],
    all_curves: &'a Curves,
    overrides: &'a [(InstanceId, Option<&'a Arc<Override>>)],
    changes: PlanChanges,
    /// Changes to proposed openings, which only their settling reads.
    proposed: Vec<Change>,
    /// Changes to all that dressing reads.
    under_dressing: Vec<Change>,
    /// Changes to overrides.
    edits: Vec<Change>,
    job: &'a Job,
}

impl Placement {
    /// `curves` and `overrides` list what is new since the last update, with `None` for what is gone.
    pub fn update(
        &mut self,
        plan: &Plan,
        changes: PlanChanges,
        curves: &[(i64, Option<&Arc<Curve>>)],
        all_curves: &Curves,
        overrides: &[(InstanceId, Option<&Arc<Override>>)],
        job: &Job,
    ) -> Result<()> {
        let mut update = Update {
            plan,
            curves,
            all_curves,
            overrides,
            changes,
            proposed: Vec::new(),
            under_dressing: Vec::new(),
            edits: Vec::new(),
            job,
        };
        for (done, stage) in STAGES.iter().enumerate() {
            job.set_progress(0.4 + 0.6 * done as f32 / STAGES.len() as f32);
            stage(self, &mut update)?;
        }
        Ok(())
    }
}

fn file_curves(all: &mut Placement, update: &mut Update) -> Result<()> {
    let PlanChanges { tiles, floors, .. } = &mut update.changes;
    tiles.extend(all.drawn.update(update.curves, all.setup.tiling));
    if all.setup.reads_floors() {
        tiles.extend_from_slice(floors);
    }
    Ok(())
}

fn settle_flights(all: &mut Placement, update: &mut Update) -> Result<()> {
    if all.drawn.curves.is_empty() && all.flights.is_empty() {
        return Ok(());
    }
    let Update { plan, changes: PlanChanges { tiles, areas, floors, .. }, job, .. } = update;
    let (tiling, mut stage) = (all.setup.tiling, all.flights.clone());
    let settle =
        |tile, reads: &Reads| stairs::settle(&all.site(plan.view(tile, reads), &all.settled));
    let changes = stage.update(&[&tiles[..], floors].concat(), job, &settle, &unseen)?;

    let (mut gone, mut new) = (Vec::new(), Vec::new());
    for change in &changes {
        for flight in all.flights.get(change.tile).iter().flat_map(|old| &old.flights) {
            gone.push((flight.curve, Vec::new()));
        }
        for flight in stage.get(change.tile).iter().flat_map(|new| &new.flights) {
            new.push((
                flight.curve,
                flight.tiles(tiling).map(|tile| (tile, flight.clone())).collect(),
            ));
        }
    }
    gone.append(&mut new);
    let filed = all.filed_flights.replace(gone, tiling);
    all.flights = stage;
    areas.extend(&filed);
    tiles.extend(filed.iter().chain(&changes));
    Ok(())
}

fn propose_openings(all: &mut Placement, update: &mut Update) -> Result<()> {
    let (mut stage, none) = (std::mem::take(&mut all.proposed), Stage::default());
    let propose = |tile, reads: &Reads| {
        let site = all.site(update.plan.view(tile, reads), &none);
        if site.is_blank() { None } else { openings::propose(&site) }
    };
    update.proposed =
        stage.update(&update.changes.tiles, update.job, &propose, &Openings::changed_part)?;
    all.proposed = stage;
    Ok(())
}

fn renew_ways(all: &mut Placement, update: &mut Update) -> Result<()> {
    let PlanChanges { tiles, floors, shapes, .. } = &update.changes;
    all.ways.renew(update.job);
    [tiles, floors, shapes, &update.proposed]
        .into_iter()
        .for_each(|changes| all.ways.note(changes));
    Ok(())
}

fn settle_openings(all: &mut Placement, update: &mut Update) -> Result<()> {
    let Update { plan, changes: PlanChanges { tiles, .. }, proposed, job, .. } = update;
    let mut stage = std::mem::take(&mut all.settled);
    let settle = |tile, reads: &Reads| {
        let site = all.site(plan.view(tile, reads), &all.proposed);
        if site.is_blank() { None } else { openings::settle(&site) }
    };
    proposed.extend_from_slice(tiles);
    for change in stage.update(proposed, job, &settle, &Openings::changed_part)? {
        let crossed = stage
            .get(change.tile)
            .map(|new| openings::crossed_by_gates(new, change.tile, &all.setup));
        let blank = crossed.into_iter().flatten().filter(|&tile| plan.tile(tile).is_none());
        tiles.extend(blank.map(Change::unseen).chain([change]));
    }
    all.settled = stage;
    Ok(())
}

fn cast_slabs(all: &mut Placement, update: &mut Update) -> Result<()> {
    let Update { plan, changes: PlanChanges { tiles, areas, floors, .. }, job, .. } = update;
    let mut stage = all.slabs.clone();
    if all.setup.settings.stacking.reach > 0 {
        areas.extend_from_slice(floors);
    }
    let cast = |tile, reads: &Reads| {
        let mut out = Builder::new(&all.setup, tile).after(all.slabs.get(tile));
        floors::slabs::place(&all.site(plan.view(tile, reads), &all.settled), &mut out);
        out.finish()
    };
    let cast = stage.update(areas, job, &cast, &unseen)?;
    if all.setup.settings.floor_tiles {
        tiles.extend(floors::paving::file(&mut all.tile_rows, &stage, &cast, all.setup.tiling));
    }
    tiles.extend(cast);
    all.slabs = stage;
    Ok(())
}

fn place_pieces(all: &mut Placement, update: &mut Update) -> Result<()> {
    let Update { plan, changes: PlanChanges { tiles, floors, .. }, job, .. } = update;
    update.edits =
        all.overrides.update(update.overrides, update.curves, update.all_curves, &all.setup);
    tiles.extend(&update.edits);
    if all.setup.fills_floors {
        tiles.extend(plan.tiles_inside_floors(floors, MOST_FILLED_TILES)?);
    }
    let (mut stage, earlier) = (all.unfurnished().clone(), std::mem::take(all.unfurnished()));
    let place = |tile, reads: &Reads| {
        let elevations = Elevations::default();
        let site = all.site(plan.view(tile, reads), &all.settled).keeping(&elevations);
        let mut out = Builder::new(&all.setup, tile).after(earlier.get(tile));
        RULES.iter().for_each(|rule| rule(&site, &mut out));
        let chunk = out.finish();
        if chunk.is_none() && site.is_blank() && !site.has_floor() {
            reads.forget();
        }
        chunk
    };
    let placed = stage.update(tiles, job, &place, &|tile, _, _| all.setup.tiling.rect(tile))?;
    update.under_dressing = std::mem::replace(tiles, placed);
    *all.unfurnished() = stage;
    Ok(())
}

fn furnish(all: &mut Placement, update: &mut Update) -> Result<()> {
    if !all.setup.furnishes {
        return Ok(());
    }
    let Update { plan, changes: PlanChanges { tiles, .. }, under_dressing, job, .. } = update;
    let mut own: Vec<Change> = tiles.iter().map(|change| Change::unseen(change.tile)).collect();
    let bare = |tile| all.bare.get(tile);

    let mut obstacles = all.obstacles.clone();
    let list = |tile, reads: &Reads| {
        Obstacles::of(bare(tile).map(Arc::as_ref), &all.site(plan.view(tile, reads), &all.settled))
    };
    let touched = under_dressing.iter().map(|change| Change::unseen(change.tile));
    let touched: Vec<Change> = touched.chain(own.iter().copied()).collect();
    under_dressing.extend(obstacles.update(&touched, job, &list, &Obstacles::changed_part)?);

    let mut proposals = all.proposals.clone();
    let propose = |tile, reads: &Reads| {
        let site = all.site(plan.view(tile, reads), &all.settled);
        if site.is_blank() && !site.has_floor() {
            reads.forget();
            return None;
        }
        Proposals::of(site, &obstacles)
    };
    own.extend(proposals.update(under_dressing, job, &propose, &Proposals::changed_part)?);

    let settle =
        |tile, reads: &Reads| Proposals::settle(&proposals, tile, bare(tile), &all.setup, reads);
    *tiles = all.placed.update(&own, job, &settle, &|tile, _, _| all.setup.tiling.rect(tile))?;
    (all.obstacles, all.proposals) = (obstacles, proposals);
    Ok(())
}

fn apply_edits(all: &mut Placement, update: &mut Update) -> Result<()> {
    if !(update.edits.is_empty() && all.overrides.is_empty()) {
        if !update.overrides.is_empty() {
            // While there were no edits, the parts of a split slab did not look for each other's.
            update.edits.extend(update.plan.slab_tiles(Area::is_split));
        }
        update.edits.extend(&update.changes.tiles);
        let edit = |tile, reads: &Reads| {
            all.overrides.apply(&update.plan.view(tile, reads), &all.placed, &all.setup)
        };
        all.edited.update(&update.edits, update.job, &edit, &unseen)?;
    }
    Ok(())
}

/// For a stage whose values no other tile reads.
fn unseen<V>(_: Tile, _: Option<&V>, _: Option<&V>) -> Rect {
    Rect::EMPTY
}
