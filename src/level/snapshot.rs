//! The immutable result of a cook.

use std::sync::Arc;

use glam::DVec2;

use crate::{Curve, Instance, InstanceId, Kit, Piece, PieceKey, Warning};

/// A cooked level. It never changes, and a clone is cheap.
#[derive(Clone, Default)]
pub struct Snapshot;

/// What turns one snapshot into another. Each list is in the order of ids.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Instances whose ids are new.
    pub added: Vec<Instance>,
    /// The new state of instances whose piece or transform differs.
    pub changed: Vec<Instance>,
    /// The old state of instances whose ids are gone.
    pub removed: Vec<Instance>,
}

/// The floor that a room or a corridor has in the plan, up to the middle of its walls.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// The id of the curve.
    pub curve: i64,
    /// Its storey.
    pub storey: i32,
    /// Each is an outer ring, then its holes. There are none if the curve got no floor.
    pub polygons: Vec<Vec<Vec<DVec2>>>,
}

impl Snapshot {
    /// How many instances there are.
    pub fn instance_count(&self) -> usize {
        0
    }
    /// Every instance, in an order that depends on the level alone. `for_each` is the fast way.
    pub fn instances(&self) -> impl Iterator<Item = Instance> + '_ {
        std::iter::empty()
    }
    /// The instance with this id.
    pub fn instance(&self, _id: InstanceId) -> Option<Instance> {
        None
    }
    /// Each piece in use with the number of its instances, in the order of keys.
    pub fn pieces_in_use(&self) -> &[(PieceKey, usize)] {
        &[]
    }
    /// A piece of the kit, or one that the cook generated.
    pub fn piece(&self, _key: PieceKey) -> Option<&Arc<Piece>> {
        None
    }
    /// What the artist should know, in an order that depends on the level alone.
    pub fn warnings(&self) -> &[Warning] {
        &[]
    }
    /// What has changed since `older`, which may be of any level. The default snapshot is empty.
    pub fn difference_from(&self, _older: &Self) -> Difference {
        Difference::default()
    }
    /// The floor of each room and corridor, in the order of their ids.
    pub fn floors(&self) -> Vec<Floor> {
        Vec::new()
    }
    /// All floor of `storey`: polygons that are each an outer ring, then its holes.
    pub fn footprint(&self, _storey: i32) -> Vec<Vec<Vec<DVec2>>> {
        Vec::new()
    }
    /// The curves that it was cooked from, in the order of their ids.
    pub fn curves(&self) -> Vec<&Curve> {
        Vec::new()
    }
    /// The height of the floor of `storey`.
    pub fn floor_height(&self, _storey: i32) -> f64 {
        0.0
    }
    /// The height of the ceiling above each floor, if the level has one.
    pub(crate) fn ceiling_height(&self) -> Option<f64> {
        None
    }
    /// The pitch of the lattice.
    pub fn unit(&self) -> f64 {
        200.0
    }
    /// The kit that it was cooked with; the default snapshot has none.
    pub fn kit(&self) -> Option<&Arc<Kit>> {
        None
    }
}
