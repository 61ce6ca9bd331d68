//! Hides, swaps and nudges the instances of one tile.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::{Aimed, Overrides, nudge::nudge, slabs::SplitSlab, swap, target};
use crate::{
    base::{Order, Subject, Warning},
    memo::{Stage, Tile},
    model::{Instance, InstanceId, Role},
    place::{Setup, output::Chunk},
    plan::PlanView,
};

impl Overrides {
    /// The chunk that `placed` has for the tile of `view`, as edited. `None` if no edit is near.
    pub fn apply(&self, view: &PlanView, placed: &Stage<Chunk>, setup: &Setup) -> Option<Chunk> {
        let (tile, search) = (view.tile, self.search(view.plan, placed, view.reads, setup));
        let slabs = search.split_slabs(view);
        if slabs.is_empty() {
            self.filed.in_tile(tile).next()?;
        }
        let chunk = placed.get(tile).map_or_else(Chunk::default, |chunk| Chunk::clone(chunk));
        let own = chunk.instances(setup).map(|instance| (instance.id, instance)).collect();
        let mut editor = Editor { setup, tile, chunk, own, edited: FxHashMap::default() };
        let is_of_slab = |aimed: &Aimed| {
            slabs.iter().flat_map(|slab| &slab.edits).any(|other| other.edit.id == aimed.edit.id)
        };
        for aimed in self.filed.in_tile(tile).filter(|aimed| !is_of_slab(aimed)) {
            match search.target(aimed) {
                Some(target) => editor.edit(aimed, target),
                None if setup.tiling.home(aimed.id) == tile => editor.warn_of_orphan(aimed),
                None => {}
            }
        }
        slabs.iter().for_each(|slab| editor.edit_slab(slab));
        Some(editor.finish())
    }
}

struct Editor<'a> {
    setup: &'a Setup,
    tile: Tile,
    chunk: Chunk,
    /// The instances of `chunk`, unedited.
    own: FxHashMap<InstanceId, Instance>,
    /// What some have become. `None` is hidden.
    edited: FxHashMap<InstanceId, Option<Instance>>,
}

impl Editor<'_> {
    fn edit(&mut self, aimed: &Aimed, target: InstanceId) {
        let (edit, setup) = (&*aimed.edit, self.setup);
        let Some(&unedited) = self.own.get(&target) else { return };
        let state = self.edited.get(&target).map_or(Some(unedited), |state| *state);
        let state = state.filter(|_| !edit.hide).map(|mut instance| {
            let is_free = |id| {
                setup.tiling.home(id) == self.tile
                    && !self.own.contains_key(&id)
                    && !self.edited.contains_key(&id)
            };
            let divide = |at| swap::divide(&instance, edit, at, &is_free, setup);
            if let Some((part, rest)) = aimed.aim.as_ref().map(|aim| aim.at).and_then(divide) {
                instance = part;
                self.edited.extend(rest.into_iter().map(|other| (other.id, Some(other))));
            }
            let turn = target::turn(aimed, &unedited, setup);
            nudge(self.swapped(instance, aimed), edit, turn, DVec2::ZERO, setup)
        });
        self.edited.insert(target, state);
    }

    /// A host may give each part the same nudge, so only the first one counts.
    fn edit_slab(&mut self, SplitSlab { edits, main, origin, own }: &SplitSlab) {
        let movement = |aimed: &Aimed| (aimed.edit.offset, aimed.edit.yaw);
        let mut nudges = edits.iter().filter(|aimed| movement(aimed) != Default::default());
        let first = nudges.next();
        if let Some(&main) = self.own.get(main) {
            for aimed in edits.iter().filter(|aimed| !aimed.edit.hide) {
                self.swapped(main, aimed);
            }
            for (first, other) in nudges.filter_map(|other| Some((first?, other))) {
                if movement(first) != movement(other) {
                    let cause =
                        format!("moves nothing: override {} moves the same slab.", first.edit.id);
                    self.warn("override_skipped", other, &cause);
                }
            }
        }
        let is_shown = edits.iter().all(|aimed| !aimed.edit.hide);
        for &part in own {
            let nudged = first.map_or(part, |aimed| {
                let turn = target::turn(aimed, &part, self.setup);
                nudge(part, &aimed.edit, turn, origin - part.position.truncate(), self.setup)
            });
            self.edited.insert(part.id, is_shown.then_some(nudged));
        }
    }

    fn swapped(&mut self, instance: Instance, aimed: &Aimed) -> Instance {
        swap::swap(instance, &aimed.edit, self.setup).unwrap_or_else(|cause| {
            self.warn("override_skipped", aimed, &cause);
            instance
        })
    }

    fn warn_of_orphan(&mut self, aimed: &Aimed) {
        let role = aimed.edit.id.role().map_or("piece", Role::name);
        let cause =
            format!("has no {role} to edit. It is kept, and applies when that place returns.");
        self.warn("override_orphaned", aimed, &cause);
    }

    fn warn(&mut self, code: &'static str, aimed: &Aimed, cause: &str) {
        let at = aimed.id.place().extend(self.setup.settings.floor_height(self.tile.storey));
        let warning = Warning::new(code, format!("override {} {cause}", aimed.edit.id));
        self.chunk.warnings.push(warning.at(at).about(Subject::Instance(aimed.edit.id.0)));
    }

    fn finish(self) -> Chunk {
        let Self { setup, mut chunk, own, mut edited, .. } = self;
        let doorways = edited.values().flatten();
        let leaves: Vec<_> =
            doorways.filter_map(|doorway| swap::refit_leaf(doorway, &own, setup)).collect();
        for (id, leaf) in leaves {
            edited.entry(id).or_insert(leaf);
        }
        chunk.remove(|id| edited.contains_key(&id));
        let mut kept: Vec<Instance> = edited.into_values().flatten().collect();
        kept.order_by_key(|instance| instance.id);
        chunk.others.extend(kept);
        chunk
    }
}
