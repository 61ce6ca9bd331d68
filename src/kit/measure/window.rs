//! Walls with a window in them.

use super::{
    Drafted,
    front_view::{FrontView, Gap},
    shape::Body,
    survey::Survey,
    vocabulary::{SPECIAL, WINDOW},
};
use crate::kit::{Piece, PieceKind};

/// `piece` as a window, if its `wall` has one. `middle` is the X of its place.
pub(super) fn read(wall: &Body, piece: &Piece, middle: f64, survey: &Survey) -> Option<Drafted> {
    let is_named =
        wall.fixed_kind.map_or(wall.name.mentions(WINDOW), |kind| kind == PieceKind::Window);
    if !is_named && (wall.fixed_kind.is_some() || wall.name.says(SPECIAL) || survey.is_fenced) {
        return None;
    }
    let (view, height) = (FrontView::new(wall), wall.height());
    let is_framed = |gap: &Gap| {
        let off_centre = (gap.sides[0].midpoint(gap.sides[1]) - middle).abs();
        gap.sill >= 0.15 * height && off_centre <= 0.05 * piece.span
    };
    let found = match is_named {
        true => view.window().or_else(|| view.recess(survey.thickness)),
        false => Some(view.window().filter(is_framed)?),
    };
    // A painted pane shows in no shape, and is usually about here.
    let usual = Gap { sides: [0.0, piece.span / 2.0], sill: 0.3 * height, lintel: 0.75 * height };
    let Gap { sides: [left, right], sill, lintel } = found.unwrap_or(usual);
    let (width, sill) = (right - left, sill.max(0.0));
    Some(Piece { kind: PieceKind::Window, width, sill, lintel, ..piece.clone() }.into())
}
