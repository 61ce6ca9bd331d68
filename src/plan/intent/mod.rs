//! Makes each shape what its neighbours show that it was meant to be, before either layout sees it.
//!
//! Every rule reads its neighbours as they were drawn, so no change spreads beyond them.

mod corners;
mod corridor_ends;
mod forks;
mod outline;
mod passages;
mod porches;
mod wall_gaps;

use std::sync::Arc;

use super::{
    edit::{Edit, ShapeIndex},
    shape::Shape,
};
use crate::{base::Result, geometry::Rect, model::CurveRole, settings::PlanSettings};

/// Whether `shape` can make itself or a neighbour other than it was drawn.
pub(super) fn may_adjust(shape: &Shape) -> bool {
    matches!(shape.role, CurveRole::Door | CurveRole::Wall) || !shape.caps.is_empty()
}

/// The new state of each shape that `edit` adjusts, or lets be as it was drawn again.
pub(super) fn adjusted(edit: &Edit) -> Result<Vec<Arc<Shape>>> {
    let (settings, margin) = (edit.settings, 2 * edit.settings.unit_mm.max(passages::THICKEST));
    let margin = margin + settings.weld_distance_mm;
    let [stale, seen] = edit.shapes_around(margin, |shape| shape.as_drawn().bounds);
    let mut seen: Vec<&Shape> = seen.into_iter().map(|shape| shape.as_drawn()).collect();
    seen.sort_unstable_by_key(|shape| shape.id);
    let index = ShapeIndex::new(seen, margin);

    let mut adjusted = Vec::new();
    for old in stale {
        edit.job.check()?;
        let drawn = old.drawn.as_ref().unwrap_or(old);
        let new = match adjust(drawn, &index, settings) {
            Some(new) => Arc::new(Shape { drawn: Some(drawn.clone()), ..new }),
            None => drawn.clone(),
        };
        if !Arc::ptr_eq(&new, old) && new != *old {
            adjusted.push(new);
        }
    }
    Ok(adjusted)
}

fn adjust(shape: &Shape, index: &ShapeIndex, settings: &PlanSettings) -> Option<Shape> {
    match shape.role {
        CurveRole::Wall => {
            let line = wall_gaps::shortened(shape, index, settings)?;
            Some(Shape { line, ..shape.clone() })
        }
        CurveRole::Door => {
            let passage = passages::of_marker(shape, index, settings)?;
            Some(Shape { joins: Some(passage.rooms), ..shape.clone() })
        }
        CurveRole::Room | CurveRole::Corridor => {
            let ends =
                shape.caps.iter().map(|&cap| corridor_ends::extension(shape, cap, index, settings));
            let markers = index.near(shape).filter(|near| near.role == CurveRole::Door);
            let passages =
                markers.filter_map(|marker| passages::of_marker(marker, index, settings));
            let own =
                passages.filter(|passage| passage.owner == shape.id).map(|passage| passage.ring);
            let porches = porches::of(shape, index, settings);
            let rings: Vec<_> = ends.flatten().chain(own).chain(porches).collect();
            (!rings.is_empty()).then(|| {
                let mut shape = shape.clone();
                shape.bounds = shape.bounds.union(Rect::around(rings.iter().flatten().copied()));
                shape.polygons.extend(rings.into_iter().map(|ring| vec![ring]));
                shape
            })
        }
        _ => None,
    }
}
