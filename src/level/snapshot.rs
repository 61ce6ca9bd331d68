//! The immutable result of a cook.

use std::sync::Arc;

use once_cell::sync::OnceCell;
use rustc_hash::FxHashMap;

use super::{cook::Cooked, warnings};
use crate::{
    base::{Order, Warning},
    kit::{Kit, Piece},
    model::{Curve, Instance, InstanceId, PieceKey},
    place::Setup,
    plan::Plan,
};

/// A cooked level. It never changes, and a clone is cheap. The default one is empty.
#[derive(Clone, Default)]
pub struct Snapshot(Option<Arc<Shared>>);

/// Whatever takes a pass over the whole level waits until it is asked for, which a drag never does.
struct Shared {
    cooked: Cooked,
    pieces_in_use: OnceCell<Vec<(PieceKey, usize)>>,
    generated: OnceCell<FxHashMap<PieceKey, Arc<Piece>>>,
    warnings: OnceCell<Vec<Warning>>,
}

impl Snapshot {
    pub(super) fn new(cooked: Cooked) -> Self {
        let (pieces_in_use, generated, warnings) = Default::default();
        Self(Some(Arc::new(Shared { cooked, pieces_in_use, generated, warnings })))
    }

    pub(super) fn cooked(&self) -> Option<&Cooked> {
        self.0.as_ref().map(|shared| &shared.cooked)
    }

    fn setup(&self) -> Option<&Setup> {
        self.cooked().map(|cooked| &*cooked.placement.setup)
    }

    /// How many instances there are.
    pub fn instance_count(&self) -> usize {
        self.cooked().map_or(0, |cooked| cooked.instance_count)
    }

    /// Every instance, in an order that depends on the level alone. `for_each` is the fast way.
    pub fn instances(&self) -> impl Iterator<Item = Instance> + '_ {
        let placements = self.cooked().into_iter().map(|cooked| &cooked.placement);
        placements.flat_map(|placement| {
            placement.chunks().flat_map(|chunk| chunk.instances(&placement.setup))
        })
    }

    /// The instance with this id.
    pub fn instance(&self, id: InstanceId) -> Option<Instance> {
        let placement = &self.cooked()?.placement;
        placement.chunk(placement.setup.tiling.home(id))?.find(id, &placement.setup)
    }

    /// Each piece in use with the number of its instances, in the order of keys.
    pub fn pieces_in_use(&self) -> &[(PieceKey, usize)] {
        let Some(shared) = &self.0 else { return &[] };
        shared.pieces_in_use.get_or_init(|| {
            let placement = &shared.cooked.placement;
            let variants = &placement.setup.palette.variants;
            let (mut stamped, mut counts) =
                (vec![0; variants.len()], FxHashMap::<PieceKey, usize>::default());
            for chunk in placement.chunks() {
                chunk
                    .tally(|index| stamped[index] += 1, |key| *counts.entry(key).or_default() += 1);
            }
            for (variant, count) in variants.iter().zip(stamped).filter(|(_, count)| *count > 0) {
                *counts.entry(variant.key).or_default() += count;
            }
            let mut counts: Vec<_> = counts.into_iter().collect();
            counts.sort_unstable();
            counts
        })
    }

    /// Gives `put` each instance, with its index in a list that is grouped as
    /// [`Self::pieces_in_use`] is. Each index comes once, but not in order.
    pub fn group_by_piece(&self, mut put: impl FnMut(usize, Instance)) {
        let Some(Cooked { placement, .. }) = self.cooked() else { return };
        let (setup, groups) = (&*placement.setup, self.pieces_in_use());
        let mut next: Vec<usize> = groups
            .iter()
            .scan(0, |end, (_, count)| Some(std::mem::replace(end, *end + count)))
            .collect();
        let of_key: FxHashMap<PieceKey, usize> =
            groups.iter().map(|(key, _)| *key).zip(0..).collect();
        let of_variant: Vec<usize> = setup
            .palette
            .variants
            .iter()
            .map(|variant| of_key.get(&variant.key).map_or(0, |group| *group))
            .collect();
        for chunk in placement.chunks() {
            chunk.visit(setup, |variant, instance| {
                let group =
                    variant.map_or_else(|| of_key[&instance.piece], |index| of_variant[index]);
                put(next[group], instance);
                next[group] += 1;
            });
        }
    }

    /// A piece of the kit, or one that the cook generated.
    pub fn piece(&self, key: PieceKey) -> Option<&Arc<Piece>> {
        let shared = self.0.as_ref()?;
        let placement = &shared.cooked.placement;
        let generated = || {
            let pieces = placement.chunks().flat_map(|chunk| &chunk.generated);
            pieces.map(|generated| (generated.key, generated.piece.clone())).collect()
        };
        let of_kit = placement.setup.palette.find(key).map(|variant| &variant.piece);
        of_kit.or_else(|| shared.generated.get_or_init(generated).get(&key))
    }

    /// What the artist should know, in an order that depends on the level alone.
    pub fn warnings(&self) -> &[Warning] {
        self.0
            .as_ref()
            .map_or(&[], |shared| shared.warnings.get_or_init(|| warnings::gather(&shared.cooked)))
    }

    /// The curves that it was cooked from, in the order of their ids.
    pub fn curves(&self) -> Vec<&Curve> {
        let curves = self.cooked().into_iter().flat_map(|cooked| cooked.document.curves.values());
        let mut curves: Vec<&Curve> = curves.map(Arc::as_ref).collect();
        curves.order_by_key(|curve| curve.id);
        curves
    }

    /// The height of the floor of `storey`.
    pub fn floor_height(&self, storey: i32) -> f64 {
        self.setup().map_or(0.0, |setup| setup.settings.floor_height(storey))
    }

    /// The height of a room that sets none of its own.
    pub(crate) fn ceiling_height(&self) -> f64 {
        self.setup().map_or(0.0, |setup| setup.settings.ceiling_height)
    }

    pub(crate) fn has_ceilings(&self) -> bool {
        self.setup().is_some_and(|setup| setup.settings.ceiling)
    }

    pub(crate) fn plan(&self) -> Option<&Plan> {
        self.cooked().map(|cooked| &cooked.plan)
    }

    /// The pitch of the lattice; 0 in the default snapshot.
    pub fn unit(&self) -> f64 {
        self.setup().map_or(0.0, |setup| setup.unit)
    }

    /// The kit that it was cooked with; the default snapshot has none.
    pub fn kit(&self) -> Option<&Arc<Kit>> {
        self.setup().map(|setup| &setup.kit)
    }
}
