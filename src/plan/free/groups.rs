//! Plans each group of shapes that is clear of the others alone, so that threads can share the work.

use super::{Planned, reach};
use crate::{
    base::{Result, Sets},
    geometry::Index,
    plan::{RoomKey, edit::Edit, shape::Shape},
};

/// Takes shapes of one storey.
pub(super) fn plan(shapes: &[&Shape], edit: &Edit) -> Result<Planned> {
    let around = |shape: &&Shape| {
        // The mouth of a corridor may be widened, and then needs room beside it.
        let is_corridor = shape.space.room == RoomKey::CORRIDOR;
        let flare = if is_corridor { 2 * edit.settings.doors.usual_wall } else { 0 };
        shape.bounds.grown(reach(edit.settings) / 2 + flare)
    };
    let (index, mut sets) = (Index::new(shapes.iter().map(around)), Sets::new(shapes.len()));
    for (number, shape) in shapes.iter().enumerate() {
        index.visit(around(shape), |near| sets.join(number, near));
    }
    let mut groups = vec![Vec::new(); shapes.len()];
    shapes.iter().enumerate().for_each(|(number, &shape)| groups[sets.find(number)].push(shape));
    groups.retain(|group| !group.is_empty());

    let mut plans = edit.map(groups, |group| super::plan(&group, edit.settings, edit.job))?;
    let mut all = plans.pop().unwrap_or_default();
    for mut plan in plans {
        all.walls.append(&mut plan.walls);
        all.traces.append(&mut plan.traces);
    }
    Ok(all)
}
