//! Tying hand edits to curves, and finding where they have gone.

use glam::DVec2;

use super::Snapshot;
use crate::{
    base::{Error, Result, Subject},
    model::{Anchor, InstanceId, Override},
};

/// Where a hand edit is in one cook.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Followed {
    /// The instance that it acts on.
    pub instance: InstanceId,
    /// How far its wall has turned since it was anchored, in degrees.
    pub turn: f64,
}

impl Snapshot {
    /// Ties an instance, which an edit may be hiding, to the curve that made it.
    ///
    /// It is `None` for a piece that no one curve accounts for, which only its id can name.
    pub fn anchor(&self, id: InstanceId) -> Result<Option<Anchor>> {
        let found = self.cooked().and_then(|cooked| Some((cooked, cooked.placement.unedited(id)?)));
        match found {
            Some((cooked, instance)) => {
                Ok(cooked.placement.anchor(&instance, &cooked.document.curves, &cooked.plan))
            }
            None if self.instance(id).is_some() => Ok(None),
            None => {
                let message =
                    format!("the level has no instance {id}. The result of a cook lists the ids.");
                Err(Error::invalid(message).about(Subject::Instance(id.0)))
            }
        }
    }

    /// The instance that `edit` acts on, or would if the level had it. `None` if its wall is gone.
    pub fn follow(&self, edit: &Override) -> Option<Followed> {
        let cooked = self.cooked().filter(|_| edit.validate().is_ok())?;
        let own = cooked.document.overrides.get(edit.id).filter(|own| own.anchor == edit.anchor);
        let curves = &cooked.document.curves;
        let (instance, turn) = cooked.placement.follow(
            own.map_or(edit, |own| own),
            own.is_some(),
            curves,
            &cooked.plan,
        )?;
        Some(Followed { instance, turn: libm::atan2(turn.y, turn.x).to_degrees() })
    }

    /// The level's edit that acts on `id`, or else a blank one, and the id under which the level has it.
    ///
    /// The edit is anchored afresh, so its offset is in the level's frame as that is now. Its id is
    /// one that no other edit has. All parts of a split slab give the same edit.
    pub fn edit_of(&self, id: InstanceId) -> Result<(Override, Option<InstanceId>)> {
        let main = |id| self.cooked().map_or(id, |it| it.placement.main_part(id, &it.plan));
        let id = main(id);
        let anchor = self.anchor(id)?;
        let edits =
            || self.cooked().into_iter().flat_map(|cooked| cooked.document.overrides.values());
        let acting = edits().filter(|edit| edit.id.is_like_on_either_side(id)).filter_map(|edit| {
            Some((edit, self.follow(edit).filter(|followed| main(followed.instance) == id)?.turn))
        });
        let old = acting.min_by_key(|(edit, _)| edit.id);
        let mut edit = old.map_or(Override::new(id), |(edit, turn)| {
            let offset = DVec2::from_angle(turn.to_radians()).rotate(edit.offset.truncate());
            let offset = offset.map(|by| (by * 1e6).round() / 1e6 + 0.0).extend(edit.offset.z);
            Override { id, offset, carried: false, ..Override::clone(edit) }
        });
        let old = old.map(|(edit, _)| edit.id);
        // An edit that has moved on keeps the id of the place where it was made.
        while anchor.is_some() && Some(edit.id) != old && edits().any(|other| other.id == edit.id) {
            edit.id = edit.id.at(edit.id.place() + DVec2::X * id.step(), id.storey());
        }
        Ok((Override { anchor, ..edit }, old))
    }
}
