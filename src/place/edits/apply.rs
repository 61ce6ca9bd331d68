//! Hides, swaps and nudges the instances of one tile.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::{
    Aimed, Overrides,
    nudge::nudge,
    split_slabs::{self, SlabEdit},
    swap, target,
};
use crate::{
    base::{Order, Subject, Warning},
    memo::{Stage, Tile},
    model::{Instance, InstanceId, Role},
    place::{Setup, output::Chunk},
    plan::PlanView,
};

impl Overrides {
    /// The chunk that `placed` has for the tile of `plan`, as edited. `None` if no edit is near.
    pub fn apply(&self, plan: &PlanView, placed: &Stage<Chunk>, setup: &Setup) -> Option<Chunk> {
        let (tile, search) = (plan.tile, self.search(placed, plan.reads, setup));
        let mut of_slabs = split_slabs::edits(plan, &search);
        if of_slabs.is_empty() {
            self.filed.in_tile(tile).next()?;
        }
        let chunk = placed.get(tile).map_or_else(Chunk::default, |chunk| Chunk::clone(chunk));
        let own = chunk.instances(setup).map(|instance| (instance.id, instance)).collect();
        let mut editor = Editor { setup, tile, chunk, own, edited: FxHashMap::default() };
        let is_of_slab =
            |aimed: &Aimed| of_slabs.iter().any(|it| it.aimed.edit.id == aimed.edit.id);
        for aimed in self.filed.in_tile(tile).filter(|aimed| !is_of_slab(aimed)) {
            match search.target(aimed) {
                Some(target) => editor.edit(aimed, target),
                None if setup.tiling.home(aimed.id) == tile => editor.warn_of_orphan(aimed),
                None => {}
            }
        }
        of_slabs.order_by_key(|edit| edit.aimed.edit.id);
        of_slabs.iter().for_each(|edit| editor.edit_slab(edit));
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
    /// What earlier edits have made of an instance, unless they or this one hide it.
    fn shown(&self, unedited: Instance, aimed: &Aimed) -> Option<Instance> {
        self.edited
            .get(&unedited.id)
            .map_or(Some(unedited), |state| *state)
            .filter(|_| !aimed.edit.hide)
    }

    fn edit(&mut self, aimed: &Aimed, target: InstanceId) {
        let (edit, setup) = (&*aimed.edit, self.setup);
        let Some(&unedited) = self.own.get(&target) else { return };
        let state = self.shown(unedited, aimed).map(|mut instance| {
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

    fn edit_slab(&mut self, SlabEdit { aimed, named, pivot, own }: &SlabEdit) {
        for &unedited in own {
            let state = self.shown(unedited, aimed).map(|instance| {
                let is_named = instance.id == *named;
                let instance = if is_named { self.swapped(instance, aimed) } else { instance };
                let pivot = *pivot - unedited.position.truncate();
                nudge(
                    instance,
                    &aimed.edit,
                    target::turn(aimed, &unedited, self.setup),
                    pivot,
                    self.setup,
                )
            });
            self.edited.insert(unedited.id, state);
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
