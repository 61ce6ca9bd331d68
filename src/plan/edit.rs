//! The shapes that have changed since the last cook, as each layout receives them.

use std::sync::Arc;

use super::shape::Shape;
use crate::{
    base::{Job, Result, Sharing, Warning},
    geometry::{Index, Rect},
    memo::SharedMap,
    settings::PlanSettings,
};

/// An edit with more points than this starts threads at once, since one shape may have most of them.
const POINTS_WORTH_THREADS: usize = 2000;

/// By the curve that gave them, with its storey.
pub(super) type SourceWarnings = SharedMap<i64, (i32, Arc<[Warning]>)>;

pub(super) struct Edit<'a> {
    pub settings: &'a PlanSettings,
    pub old_shapes: &'a SharedMap<i64, Arc<Shape>>,
    pub shapes: &'a SharedMap<i64, Arc<Shape>>,
    pub changed: &'a [i64],
    /// Whether any shape [affects its neighbours](Shape::affects_neighbours).
    pub has_dependants: bool,
    pub job: &'a Job,
}

impl Edit<'_> {
    /// The old and the new state of each changed shape.
    pub fn touched(&self) -> impl Iterator<Item = &Shape> {
        let states =
            self.changed.iter().flat_map(|&id| [self.old_shapes.get(id), self.shapes.get(id)]);
        states.flatten().map(Arc::as_ref)
    }

    /// The shapes within `margin` of a changed one, then those within `margin` of these. Each list
    /// has some more. `extent` gives the part of a shape that the margin counts from.
    pub fn shapes_around(&self, margin: i32, extent: fn(&Shape) -> Rect) -> [Vec<&Arc<Shape>>; 2] {
        let around = |shapes: &mut dyn Iterator<Item = &Shape>| -> Vec<&Arc<Shape>> {
            let rect = shapes.map(extent).fold(Rect::EMPTY, Rect::union).grown(margin);
            self.shapes.values().filter(|shape| shape.bounds.touches(rect)).collect()
        };
        let near = around(&mut self.touched());
        let further = around(&mut near.iter().map(|shape| shape.as_ref()));
        [near, further]
    }

    /// Maps `items`, on several threads if the edit is large.
    pub fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        each: impl Fn(T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let is_large = items.len() > 1
            && self.touched().map(Shape::point_count).sum::<usize>() > POINTS_WORTH_THREADS;
        let sharing = if is_large { Sharing::AtOnce } else { Sharing::IfSlow };
        let checked = |item| self.job.check().and_then(|()| each(item));
        self.job.map(items, sharing, checked).into_iter().collect()
    }
}

/// Finds the shapes whose bounds come within a margin of another's.
pub(super) struct ShapeIndex<'a> {
    shapes: Vec<&'a Shape>,
    index: Index,
    margin: i32,
}

impl<'a> ShapeIndex<'a> {
    pub fn new(mut shapes: Vec<&'a Shape>, margin: i32) -> Self {
        shapes.retain(|shape| !shape.bounds.is_empty());
        Self { index: Index::new(shapes.iter().map(|shape| shape.bounds)), shapes, margin }
    }

    /// The positions in the index of the shapes near `shape` on its storey, rising.
    pub fn positions_near(&self, shape: &Shape) -> Vec<usize> {
        self.positions(shape.storey, shape.bounds.grown(self.margin))
    }

    /// The shapes of `storey` whose bounds touch `rect`.
    pub fn within(&self, storey: i32, rect: Rect) -> impl Iterator<Item = &'a Shape> {
        self.positions(storey, rect).into_iter().map(|position| self.shapes[position])
    }

    fn positions(&self, storey: i32, rect: Rect) -> Vec<usize> {
        let mut found = Vec::new();
        self.index.visit(rect, |position| found.push(position));
        found.retain(|&position| self.shapes[position].storey == storey);
        found.sort_unstable();
        found
    }

    pub fn near(&self, shape: &Shape) -> impl Iterator<Item = &'a Shape> {
        self.positions_near(shape).into_iter().map(|position| self.shapes[position])
    }
}
