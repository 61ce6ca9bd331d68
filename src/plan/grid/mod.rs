//! The grid layout: curves snap to the cells and lines of a lattice.

mod crossings;
mod imprint;
mod joins;
mod lattice;
mod mask;
mod necks;
mod runs;
mod scan;
mod welds;

use std::sync::Arc;

use imprint::Imprint;
pub(crate) use lattice::Lattice;
pub(crate) use mask::{CellMask, set_bits};
use rustc_hash::FxHashSet;

use super::{
    PlanTile,
    edit::{Edit, ShapeIndex, SourceWarnings},
    shape::Shape,
};
use crate::{
    base::Result,
    memo::{Change, Reads, Scatter, Stage, Tile, Tiling},
};

#[derive(Clone, Default)]
pub(super) struct GridPlan {
    imprints: Scatter<i64, Imprint>,
    lattices: Stage<Lattice>,
}

impl GridPlan {
    pub fn update(&mut self, edit: &Edit, warnings: &mut SourceWarnings) -> Result<Vec<Change>> {
        let (unit, tiling) = (edit.settings.unit_mm, Tiling::new(edit.settings.unit_mm));
        // Plain rooms meet only cell by cell, so most levels need no index of their shapes.
        let needs_index = !edit.changed.is_empty()
            && (edit.has_dependants || edit.touched().any(Shape::affects_neighbours));
        let around = needs_index.then(|| edit.shapes_around(unit, |shape| shape.bounds));
        let [_, seen] = around.unwrap_or_default();
        let index = ShapeIndex::new(seen.into_iter().map(Arc::as_ref).collect(), unit);

        let mut stale = edit.changed.to_vec();
        for shape in edit.touched() {
            stale.extend(
                index
                    .near(shape)
                    .filter(|near| imprint::depends_on(near, shape))
                    .map(|near| near.id),
            );
        }
        stale.sort_unstable();
        stale.dedup();

        let snapped = edit.map(stale, |id| {
            let Some(shape) = edit.shapes.get(id) else { return Ok((id, Default::default())) };
            let near: Vec<&Shape> =
                index.near(shape).filter(|near| imprint::depends_on(shape, near)).collect();
            Ok((id, imprint::imprints(shape, &near, edit.settings)))
        })?;
        let imprints = snapped.into_iter().map(|(id, (imprints, warning))| {
            warnings.set(
                id,
                warning
                    .zip(edit.shapes.get(id))
                    .map(|(warning, shape)| (shape.storey, [warning].into())),
            );
            (id, imprints)
        });
        let changes = self.imprints.replace(imprints.collect(), tiling);
        let compose = |tile, _: &Reads| Lattice::new(self.imprints.in_tile(tile), edit.settings);
        self.lattices.update(&changes, edit.job, &compose, &|tile, _, _| tiling.rect(tile))
    }

    /// The curves that claim cells and have lost them all to others.
    pub fn covered(&self) -> FxHashSet<i64> {
        let mut covered: FxHashSet<i64> = self.imprints.sources().collect();
        for claim in self.lattices.iter().flat_map(|(_, lattice)| &lattice.claims) {
            covered.remove(&claim.curve);
        }
        covered
    }

    pub fn tile(&self, tile: Tile, unit: i32, reads: &Reads) -> Option<PlanTile> {
        let lattice = self.lattices.get(tile)?;
        let runs = runs::runs(tile, lattice, unit, |other| {
            reads.note(Tiling::new(unit).rect(other));
            self.lattices.get(other).map(Arc::as_ref)
        });
        Some(PlanTile::new(runs, Tiling::new(unit).rect(tile), Some(lattice.clone())))
    }
}
