//! Words the warning for each way in which a floor can be cut off, with what to change.

use super::{
    contacts::{Contact, Gap},
    cut_off::Part,
    straits::Strait,
};
use crate::{
    base::{Subject, Warning},
    geometry::{MM_PER_CM, Point, to_cm},
    kit::PieceKind,
    model::CurveRole,
    place::{PLAYER_RADIUS, Setup},
    plan::Plan,
};

pub(super) struct Advice<'a> {
    pub setup: &'a Setup,
    pub plan: &'a Plan,
}

impl Advice<'_> {
    pub fn not_joined(&self, contact: &Contact, side: usize, more: usize) -> Warning {
        let [lost, other] = [side, 1 - side].map(|side| contact.curves[side]);
        let narrowest = self.setup.palette.any(PieceKind::Doorway).map_or(0.0, |size| size.span);
        let needed = self.setup.layout.in_cells(narrowest + self.setup.unit / 5.0, f64::ceil);
        let length = contact.length as f64 / MM_PER_CM;
        let (code, cause) = if let Some(Gap { width, corridor }) = contact.gap {
            let width = f64::from(width) / MM_PER_CM;
            let cause = match corridor {
                Some(id) => {
                    format!("corridor {id} stops {width:.0} cm short. Draw it on to the wall")
                }
                None => {
                    // Floors that would merge have no wall for a marker to open.
                    let [ours, theirs] =
                        contact.curves.map(|id| self.plan.shape(id).map(|it| it.space.room));
                    let link = if ours == theirs { "draw a corridor" } else { "put a door marker" };
                    format!(
                        "they stand {width:.0} cm apart. Move them together, or {link} between them"
                    )
                }
            };
            ("way_blocked", cause)
        } else if length < needed {
            let cause = format!(
                "they meet along only {length:.0} cm, and a door needs {needed:.0}. Make them share more wall, or move them apart"
            );
            ("door_does_not_fit", cause)
        } else {
            let cause = "no door between them has a clear way to both sides. Widen the floor there, or move the stairs or the wall that is in the way";
            ("way_blocked", cause.into())
        };
        let message = format!(
            "{} cannot be reached from {}: {cause}.",
            self.names(lost, more),
            self.names(other, 0)
        );
        self.warning(code, message, lost, contact.at, self.storey(lost))
    }

    pub fn behind_a_mouth(&self, lost: Part, mouth: &Strait, more: usize) -> Warning {
        let message = format!(
            "{} cannot be reached: a corridor has no room for a door where it meets a room here. \
             Widen it, or move it to where it has more of the wall to itself.",
            self.names(lost.curve, more)
        );
        self.warning("way_blocked", message, lost.curve, mouth.at, self.storey(mouth.curve))
    }

    pub fn behind_a_split(&self, lost: Part, split: Option<Part>, more: usize) -> Warning {
        let (names, at) = (self.names(lost.curve, more), split.unwrap_or(lost));
        let message = format!(
            "{names} cannot be reached: stairs, a wall or a narrow place cut {} in two. Leave a way of {:.0} cm past them.",
            self.names(at.curve, 0),
            self.least_way()
        );
        self.warning("way_blocked", message, lost.curve, at.spot, self.storey(at.curve))
    }

    /// A part of a named room may well be no more than a step or a sill.
    pub fn too_narrow(&self, floor: Part) -> Option<Warning> {
        let shape = self.plan.shape(floor.curve)?;
        (shape.role == CurveRole::Corridor || !shape.affects_neighbours()).then(|| {
            let message = format!(
                "{} has no place with room to stand. Leave it a floor that is {:.0} cm wide.",
                self.names(floor.curve, 0),
                self.least_way()
            );
            self.warning("way_blocked", message, floor.curve, floor.spot, shape.storey)
        })
    }

    /// Between the lines of two walls, in centimetres.
    fn least_way(&self) -> f64 {
        self.setup
            .layout
            .in_cells(2.0 * (self.setup.clearances.obstruction + PLAYER_RADIUS) + 10.0, f64::ceil)
    }

    pub fn storey(&self, curve: i64) -> i32 {
        self.plan.shape(curve).map_or(0, |shape| shape.storey)
    }

    fn names(&self, curve: i64, more: usize) -> String {
        let is_corridor =
            self.plan.shape(curve).is_some_and(|shape| shape.role == CurveRole::Corridor);
        let noun = if is_corridor { "corridor" } else { "room" };
        if more == 0 {
            format!("{noun} {curve}")
        } else {
            format!("{noun} {curve} and {more} more")
        }
    }

    pub fn warning(
        &self,
        code: &'static str,
        message: String,
        curve: i64,
        at: Point,
        storey: i32,
    ) -> Warning {
        let at = to_cm(at).extend(self.setup.settings.floor_height(storey));
        Warning::new(code, message).about(Subject::Curve(curve)).at(at)
    }
}
