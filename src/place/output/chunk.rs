//! The instances of one tile.

use std::sync::Arc;

use glam::I16Vec2;
use rustc_hash::FxHashMap;

use crate::{
    base::Warning,
    kit::Piece,
    model::{Instance, InstanceId, PieceKey},
    place::{Setup, floors::paving::TileRow, pieces::Variant},
};

/// An instance in one of the palette's ready poses. Nearly all of a grid level's are, and this
/// takes a fifth of the memory.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp {
    pub id: InstanceId,
    pub pose: u32,
    /// From the id's place to the piece's, in centimetres.
    pub shift: I16Vec2,
}

/// A piece that a cook has made. Its key stands for its shape.
#[derive(Clone)]
pub(crate) struct Generated {
    pub key: PieceKey,
    pub piece: Arc<Piece>,
    /// If the next cook may use it again: a hash of all that it was made from, and its variant.
    pub recipe: Option<(u64, Arc<Variant>)>,
}

impl PartialEq for Generated {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// How the light of a lamp is suited to its room.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lamp {
    /// It multiplies that of the piece.
    pub strength: f32,
    pub range: f32,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Chunk {
    pub(crate) floor_height: f64,
    /// In a furnished chunk: the one that it furnishes. Its own `others` are then the furniture.
    pub(super) bare: Option<Arc<Chunk>>,
    pub(crate) stamps: Vec<Stamp>,
    pub(crate) others: Vec<Instance>,
    pub generated: Vec<Generated>,
    pub lamps: Vec<(InstanceId, Lamp)>,
    /// In a chunk of slabs: the rows of tiles for which they leave room.
    pub(crate) tile_rows: Vec<TileRow>,
    pub warnings: Vec<Warning>,
}

impl Chunk {
    /// `bare` with `furniture`, which has no stamps. It shares the instances of `bare`.
    pub(crate) fn furnished(bare: Option<&Arc<Self>>, furniture: Option<Self>) -> Option<Self> {
        let Some(bare) = bare else { return furniture };
        Some(Self {
            floor_height: bare.floor_height,
            bare: Some(bare.clone()),
            generated: bare.generated.clone(),
            warnings: bare.warnings.clone(),
            ..furniture.unwrap_or_default()
        })
    }

    /// All of its stamps, and all of its other instances in two lists.
    #[inline]
    pub(crate) fn lists(&self) -> (&[Stamp], [&[Instance]; 2]) {
        match &self.bare {
            Some(bare) => (&bare.stamps, [&bare.others, &self.others]),
            None => (&self.stamps, [&self.others, &[]]),
        }
    }

    pub fn len(&self) -> usize {
        self.bare.as_ref().map_or(0, |bare| bare.len()) + self.stamps.len() + self.others.len()
    }

    #[inline]
    pub(crate) fn unpack(&self, stamp: &Stamp, setup: &Setup) -> Instance {
        let place = stamp.id.whole_place() + stamp.shift.as_ivec2();
        setup.palette.poses[stamp.pose as usize]
            .at(stamp.id, place.as_dvec2().extend(self.floor_height))
    }

    #[inline]
    pub fn instances<'a>(&'a self, setup: &'a Setup) -> impl Iterator<Item = Instance> + 'a {
        let (stamps, [built, furniture]) = self.lists();
        let others = built.iter().chain(furniture).copied();
        stamps.iter().map(|stamp| self.unpack(stamp, setup)).chain(others)
    }

    /// Calls `each` with every instance and, if it is in a ready pose, its index in the palette.
    #[inline]
    pub fn visit(&self, setup: &Setup, mut each: impl FnMut(Option<usize>, Instance)) {
        let (stamps, others) = self.lists();
        stamps
            .iter()
            .for_each(|stamp| each(Some(stamp.pose as usize / 4), self.unpack(stamp, setup)));
        others.into_iter().flatten().for_each(|other| each(None, *other));
    }

    pub fn find(&self, id: InstanceId, setup: &Setup) -> Option<Instance> {
        let (stamps, others) = self.lists();
        let stamp =
            stamps.iter().find(|stamp| stamp.id == id).map(|stamp| self.unpack(stamp, setup));
        stamp.or_else(|| others.into_iter().flatten().find(|other| other.id == id).copied())
    }

    /// Calls `stamped` with the palette's index of each instance in a ready pose, and `other` with
    /// the piece of each of the rest.
    pub fn tally(&self, mut stamped: impl FnMut(usize), other: impl FnMut(PieceKey)) {
        let (stamps, others) = self.lists();
        stamps.iter().for_each(|stamp| stamped(stamp.pose as usize / 4));
        others.into_iter().flatten().map(|instance| instance.piece).for_each(other);
    }

    /// Adds to `unlike` the instances of this chunk and of `other`, less most that both have.
    pub fn sift(&self, other: &Self, setup: &Setup, unlike: &mut [Vec<Instance>; 2]) {
        let (old, new) = (self.lists(), other.lists());
        let stamps = unmatched([old.0, new.0], |stamp| stamp.id);
        let others = [0, 1].map(|list| unmatched([old.1[list], new.1[list]], |other| other.id));
        for (side, chunk) in [self, other].into_iter().enumerate() {
            unlike[side].extend(stamps[side].iter().map(|stamp| chunk.unpack(stamp, setup)));
            unlike[side].extend(others.iter().flat_map(|lists| &lists[side]).copied());
        }
    }

    pub(crate) fn remove(&mut self, is_gone: impl Fn(InstanceId) -> bool) {
        if let Some(bare) = self.bare.take() {
            self.stamps.clone_from(&bare.stamps);
            self.others = [&bare.others[..], &self.others].concat();
        }
        self.stamps.retain(|stamp| !is_gone(stamp.id));
        self.others.retain(|other| !is_gone(other.id));
    }
}

/// What each of two lists has that the other lacks.
fn unmatched<T: PartialEq>([old, new]: [&[T]; 2], id: impl Fn(&T) -> InstanceId) -> [Vec<&T>; 2] {
    let same_head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let [old, new] = [old, new].map(|list| &list[same_head..]);
    let same_tail =
        old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let [old, new] = [old, new].map(|list| &list[..list.len() - same_tail]);
    let mut gone: FxHashMap<InstanceId, &T> = old.iter().map(|item| (id(item), item)).collect();
    let fresh = new
        .iter()
        .filter(|&item| !(gone.get(&id(item)) == Some(&item) && gone.remove(&id(item)).is_some()))
        .collect();
    [gone.into_values().collect(), fresh]
}
