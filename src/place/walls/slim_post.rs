//! A post made to measure, for where the kit's own is so bulky that it would shut a way.

use crate::{
    geometry::{Rect, heading, to_cm, to_mm},
    kit::{Piece, PieceKind},
    mesh::{Face, Model, circle},
    place::{Setup, WALKWAY, site::Site},
    plan::{Arm, Line},
};

/// How far a slim post passes its walls, so that they share no plane.
const EXCESS: f64 = 1.0;
const SIDES: usize = 16;
/// The cosine of 30°. A wall that lies this nearly ahead of an arm only carries it on.
const AHEAD: f64 = 0.866;

/// Its flat sides clear the ends of the walls.
pub(crate) fn radius(setup: &Setup) -> f64 {
    1.02 * setup.clearances.beside_bulk.unwrap_or(0.0) + EXCESS
}

/// Whether two bulky posts would leave no walkway, in a door between them or across a passage.
#[inline]
pub(crate) fn is_needed(site: &Site, arms: &[Arm]) -> bool {
    if site.setup.clearances.beside_bulk.is_none() {
        return false;
    }
    let (root, gap) = (arms[0].root(), 2.0 * site.setup.clearances.post_radius + WALKWAY);
    let is_across = |line: Line| {
        let way = line.at(line.locate(to_cm(root)).x.clamp(0.0, line.length)) - to_cm(root);
        let is_ahead = |arm: &Arm| heading(arm.step()).0.dot(way) >= AHEAD * way.length();
        way.length() < gap && !arms.iter().any(is_ahead)
    };
    let near = site.plan.runs_near(Rect::at(root).grown(to_mm(gap)));
    arms.iter().any(|arm| arm.run.is_shared() && arm.reach().length() < gap)
        || near.into_iter().any(|run| !run.ends().contains(&root) && is_across(Line::of(run)))
}

pub(crate) fn piece(setup: &Setup) -> Piece {
    let (radius, height) = (radius(setup), setup.settings.ceiling_height);
    let mut model = Model::default();
    model.prism(Face::level(circle(radius, SIDES), -EXCESS), height + 2.0 * EXCESS);
    setup.materials.piece(PieceKind::Post, "slim_post", [radius, height], model)
}
