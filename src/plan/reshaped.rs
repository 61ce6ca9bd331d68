//! Where two states of a shape differ.

use super::shape::Shape;
use crate::{
    geometry::{Point, Rect},
    model::CurveRole,
};

/// Past this many sides that have moved, one rectangle serves for them all.
const FEW_SIDES: usize = 8;

/// Rectangles that hold every side which only one state has, and every place that is inside only one.
pub(super) fn changed_parts(old: Option<&Shape>, new: Option<&Shape>) -> Vec<Rect> {
    let kind = |shape: &Shape| {
        let rings: Vec<usize> = shape.polygons.iter().map(Vec::len).collect();
        (shape.role, shape.storey, shape.space, shape.barrier, rings)
    };
    let mut parts = Vec::new();
    match (old, new) {
        (Some(old), Some(new)) if kind(old) == kind(new) && old.role != CurveRole::Door => {
            old.rings().zip(new.rings()).for_each(|(old, new)| add([old, new], true, &mut parts));
            add([&old.line, &new.line], false, &mut parts);
        }
        _ => parts.push(around([old, new].into_iter().flatten().map(|shape| shape.bounds))),
    }
    if parts.len() > FEW_SIDES {
        parts = vec![around(parts)];
    }
    parts.retain(|part| !part.is_empty());
    parts
}

pub(super) fn around(parts: impl IntoIterator<Item = Rect>) -> Rect {
    parts.into_iter().fold(Rect::EMPTY, Rect::union)
}

fn add([old, new]: [&[Point]; 2], is_closed: bool, parts: &mut Vec<Rect>) {
    if old == new {
        return;
    }
    if old.len() != new.len() {
        return parts.push(unlike_stretch([old, new], is_closed));
    }
    // A side sweeps over no more than the bounds of its old ends and its new ones.
    let mut before = if is_closed { old.len() - 1 } else { 0 };
    for at in 0..old.len() {
        if old[at] != new[at] || old[before] != new[before] {
            parts.push(Rect::around([old[before], old[at], new[before], new[at]]));
        }
        before = at;
    }
}

/// The bounds of what lies between the points that two paths share at their starts and their ends.
fn unlike_stretch([old, new]: [&[Point]; 2], is_closed: bool) -> Rect {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(|(old, new)| old == new).count();
    around([old, new].map(|path| {
        let stretch = &path[head.saturating_sub(1)..path.len() - tail.saturating_sub(1)];
        let closing = [path.first(), path.last()].into_iter().flatten();
        let closing = closing.filter(|_| is_closed && head.min(tail) == 0);
        Rect::around(stretch.iter().chain(closing).copied())
    }))
}
