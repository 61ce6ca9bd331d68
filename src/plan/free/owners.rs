//! The shapes of a group, numbered by which of them keeps an overlap.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::network::Edge;
use crate::{
    base::hash,
    model::{CurveRole, WallStyle},
    plan::{Barrier, Space, shape::Shape},
};

/// A shape. Of two that overlap, the greater keeps the overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Owner(u32);

impl Owner {
    pub const NONE: Self = Self(0);

    pub fn is_some(self) -> bool {
        self != Self::NONE
    }
}

pub(super) struct Owners<'a> {
    shapes: Vec<&'a Shape>,
    /// For no owner and then for each shape: see [`Self::part`].
    parts: Vec<Owner>,
    /// Likewise, a hash of all that its walls take from it.
    hashes: Vec<u64>,
    is_stacked: bool,
    /// Whether no shape has a barrier or a style of its own.
    is_uniform: bool,
}

impl<'a> Owners<'a> {
    pub fn new(shapes: &[&'a Shape], is_stacked: bool) -> Self {
        let mut shapes = shapes.to_vec();
        shapes.sort_by_key(|shape| (shape.role == CurveRole::Cutout, shape.rank()));
        let mut firsts = FxHashMap::default();
        let parts = shapes.iter().zip(1..).map(|(shape, number)| {
            let first = *firsts.entry(shape.space.part()).or_insert(Owner(number));
            if shape.has_floor() { first } else { Owner::NONE }
        });
        let parts = [Owner::NONE].into_iter().chain(parts).collect();
        let is_uniform = shapes
            .iter()
            .all(|shape| shape.barrier.is_none() && shape.space.style == WallStyle::Wall);
        let hash = |shape: &&Shape| FxBuildHasher.hash_one((shape.id, shape.space, shape.barrier));
        let hashes = [0].into_iter().chain(shapes.iter().map(hash)).collect();
        Self { shapes, parts, hashes, is_stacked, is_uniform }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Owner, &'a Shape)> {
        (1..).map(Owner).zip(self.shapes.iter().copied())
    }

    pub fn shape(&self, owner: Owner) -> Option<&'a Shape> {
        Some(self.shapes[owner.0.checked_sub(1)? as usize])
    }

    pub fn space(&self, owner: Owner) -> Space {
        self.shape(owner).map_or(Space::OUTSIDE, |shape| shape.space)
    }

    /// The one shape that stands for all those that merge with `owner`; none if it has no floor.
    pub fn part(&self, owner: Owner) -> Owner {
        self.parts[owner.0 as usize]
    }

    pub fn same_part(&self, first: Owner, second: Owner) -> bool {
        self.part(first) == self.part(second)
    }

    pub fn barrier(&self, edge: &Edge) -> Barrier {
        // A slit in a floor is a wall that the room's own curve has drawn.
        let drawn = self.shape(edge.wall).map(|shape| shape.barrier.unwrap_or(Barrier::PARTITION));
        let sides = edge.sides.map(|side| self.space(side.owner));
        Barrier::between(sides, edge.sides.map(|side| side.is_drawn), drawn, self.is_stacked)
    }

    /// For each side of `edge`, a hash of all that it has besides its ends. `stage` keeps apart
    /// edges that are alike but of different stages.
    pub fn hashes(&self, edge: &Edge, stage: u64) -> [u32; 2] {
        let of = |owner: Owner| self.hashes[owner.0 as usize];
        let wall = of(edge.wall).rotate_left(1) ^ stage << 1;
        edge.sides
            .map(|side| hash::scramble(of(side.owner) ^ wall ^ u64::from(side.is_drawn)) as u32)
    }

    /// Whether two edges that meet alone may become one.
    pub fn are_alike(&self, first: &Edge, second: &Edge) -> bool {
        self.is_uniform && first.wall == second.wall || self.barrier(first) == self.barrier(second)
    }
}
