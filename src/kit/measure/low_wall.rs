//! Half walls and railings.

use glam::DVec3;

use super::{
    Reading,
    front_view::FrontView,
    panel,
    shape::Body,
    survey::Survey,
    vocabulary::{DOORWAY, FENCE, RAILING, SPECIAL, STAIRS, TRIM, WALL, WINDOW},
};
use crate::kit::{Piece, PieceKind};

/// Anything lower is a kerb, and anything higher hides a person.
const HEIGHTS: std::ops::RangeInclusive<f64> = 60.0..=230.0;

pub(super) fn read(shape: &Body, survey: &Survey) -> Reading {
    let (wall, name) = (panel::front_forward(shape.lengthwise()), &shape.name);
    let (size, profile, view) = (wall.size(), panel::profile(&wall), FrontView::new(&wall));
    let is_open_work = name.says(FENCE) || name.says(RAILING);
    let is_like_wall = panel::is_as_thick(size.y, survey.thickness) && view.cover() > 0.85;
    let is_named = name.says(WALL) || is_open_work;
    let is_shaped = HEIGHTS.contains(&wall.height())
        && wall.height() <= 0.7 * survey.wall_height
        && size.y <= if is_like_wall { 0.65 } else { 0.4 } * size.x
        && (survey.is_on_lattice(size.x) || name.says(RAILING))
        && view.has_level_top();
    let is_other = name.furniture().is_some()
        || name.says(DOORWAY)
        || name.mentions(WINDOW)
        || name.says(&["corner", "top"])
        || name.says(STAIRS)
        || name.is_structure() && !is_named && !name.says(TRIM);
    if shape.fixed_kind.is_none()
        && !(is_shaped && (is_named || is_like_wall && size.y >= 10.0) && !is_other)
    {
        return None;
    }
    let is_railing = view.cover() < 0.8 || name.says(RAILING);
    let kind = if is_railing { PieceKind::Railing } else { PieceKind::HalfWall };
    let (span, one_sided) = (survey.pitch(size.x).max(1.0), wall.shows_only(DVec3::Y));
    let place =
        DVec3::new(panel::middle(&wall, span), panel::line(profile, one_sided), wall.base());
    let drafted = super::Drafted::from(Piece { span, one_sided, ..wall.piece(kind, place) });
    Some(Ok(if name.says(SPECIAL) {
        drafted.noting(super::weights::SPECIAL_NOTE)
    } else {
        drafted
    }))
}
