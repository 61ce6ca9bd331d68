//! Straight pieces of wall: walls, fillers, windows, doorways, gates and end caps.

use glam::DVec3;

use super::{
    Drafted, Reading,
    front_view::FrontView,
    shape::{Body, extent},
    survey::Survey,
    vocabulary::{DOORWAY, FENCE, PILLAR, SPECIAL, STAIRS, WALL, WINDOW},
    window,
};
use crate::{
    kit::{Piece, PieceKind},
    mesh::Bounds,
};

const NARROWEST_DOOR: f64 = 50.0;
/// An origin this near to where a rule puts it is taken to be meant, in centimetres.
const NEAR: f64 = 2.5;

pub(super) fn read(shape: &Body, survey: &Survey) -> Reading {
    let fixed = shape.fixed_kind;
    let wall = front_forward(along_its_wall(shape, survey));
    let (size, [back, front]) = (wall.size(), profile(&wall));
    let like_a_wall = [front - back, size.y].iter().any(|&own| is_as_thick(own, survey.thickness));
    let opening = opening(&wall).filter(|_| !wall.name.mentions(WINDOW) || fixed.is_some());
    if fixed == Some(PieceKind::EndCap) || (like_a_wall && is_end_cap(&wall, survey)) {
        return Some(Ok(end_cap(&wall, survey).into()));
    }
    if fixed.is_none() && !is_panel(&wall, like_a_wall, opening.is_some(), survey) {
        return None;
    }

    // The frame of a doorway may lap well over the walls beside it.
    let lapped = (size.x / survey.unit).floor() * survey.unit;
    let is_lapped = opening.is_some() && !like_a_wall && size.x <= 1.12 * lapped;
    let span = if is_lapped { lapped } else { survey.pitch(size.x).max(1.0) };
    let one_sided = wall.shows_only(DVec3::Y);
    let place = DVec3::new(middle(&wall, span), line([back, front], one_sided), wall.base());
    let height = match survey.course_of(&wall) {
        _ if survey.is_full_height(&wall) || survey.is_fenced && survey.course.is_none() => 0.0,
        course => course.unwrap_or(wall.height()),
    };
    let piece = |kind| Piece { span, one_sided, height, ..wall.piece(kind, place) };
    if (opening.is_none() || fixed == Some(PieceKind::Window))
        && let Some(window) = window::read(&wall, &piece(PieceKind::Wall), place.x, survey)
    {
        return Some(Ok(window));
    }
    Some(Ok(match (fixed, opening) {
        (Some(PieceKind::Straight), _) => {
            Piece { span: span / 2.0, ..piece(PieceKind::Straight) }.into()
        }
        (None | Some(PieceKind::Doorway | PieceKind::Gate), Some([left, right])) => {
            let lintel = FrontView::new(&wall).lintel(left.midpoint(right)).unwrap_or(0.0);
            let doorway = Piece { width: right - left, lintel, ..piece(PieceKind::Doorway) };
            let off_centre = (left.midpoint(right) - place.x).abs();
            let drafted = Drafted::from(as_gate(doorway, &wall, survey));
            match off_centre > 0.05 * span {
                true => {
                    drafted.noting(format!("its opening is {off_centre:.0} cm off its middle."))
                }
                false => drafted,
            }
        }
        (Some(kind @ (PieceKind::Doorway | PieceKind::Gate)), None) => {
            let shut = Piece { width: span / 2.0, ..piece(kind) };
            Drafted::from(shut).noting("it has no opening, so check its width.")
        }
        _ => {
            let is_filler = wall.name.says(&["filler"]) || span < survey.unit / 2.0;
            // Half of an arch is neither a doorway nor a wall.
            if fixed.is_none()
                && wall.name.says(DOORWAY)
                && (is_filler || FrontView::new(&wall).cover() < 0.9)
            {
                return None;
            }
            let piece = piece(if is_filler { PieceKind::Filler } else { PieceKind::Wall });
            Drafted { piece, note: flaw(&wall, span, survey).map(Into::into) }
        }
    }))
}

/// Whether `thickness` would pass unseen in a wall of the `usual` one.
pub(super) fn is_as_thick(thickness: f64, usual: f64) -> bool {
    (thickness - usual).abs() <= 0.25 * usual + 2.0
}

/// Whether it is a stretch of this kit's wall, with or without an opening.
fn is_panel(wall: &Body, like_a_wall: bool, is_open: bool, survey: &Survey) -> bool {
    let (name, size, [back, front]) = (&wall.name, wall.size(), profile(wall));
    let is_wall = name.says(WALL) || name.says(FENCE) || name.says(&["filler"]);
    let is_frame = is_open && name.says(DOORWAY);
    let is_named = is_wall || is_frame || name.mentions(WINDOW);
    // A round or chamfered pillar is thin near its ends too.
    let is_long = size.x >= (1.9 * (front - back)).max(1.2 * size.y) || like_a_wall && is_named;
    let thickest = if is_frame { 3.0 } else { 2.0 } * survey.thickness + 30.0;
    let is_slim = front - back <= thickest && size.y <= (0.8 * size.z).max(1.25 * survey.thickness);
    let tallest_frame = if survey.is_fenced { 2.2 } else { 1.35 };
    let is_high = survey.is_full_height(wall)
        || is_frame && (0.7..tallest_frame).contains(&(wall.height() / survey.wall_height))
        || !is_open && is_wall && like_a_wall && survey.course_of(wall).is_some();
    let is_other = match is_wall {
        _ if name.says(PILLAR) && size.x < survey.unit.max(0.65 * size.z) => {
            !name.says(WALL) || size.x < survey.unit
        }
        false if name.says(PILLAR) => !is_frame,
        // A gap in a ruin is no doorway, and a thing that hangs on a wall is no wall.
        true if is_open => name.says(SPECIAL) && !is_frame,
        true => name.furniture().is_some() && !survey.is_on_lattice(size.x),
        false if is_named => name.furniture().is_some(),
        false => name.is_structure() || !like_a_wall && !survey.is_on_lattice(size.x),
    };
    is_long && is_slim && is_high && !is_other && !name.says(STAIRS)
}

/// A stub may be shorter than it is thick, and then its thickness tells its axis.
fn along_its_wall(shape: &Body, survey: &Survey) -> Body {
    let long = shape.lengthwise();
    let misfit = |length: f64| (length - survey.thickness).abs();
    let is_stub = misfit(long.size().x) < 1.0 && misfit(long.size().y) > 1.0;
    if is_stub { long.turned(1) } else { long }
}

/// Turns the only side, or the more detailed one, to +Y.
pub(super) fn front_forward(wall: Body) -> Body {
    let is_plainer = 1.3 * wall.detail_facing(DVec3::Y) < wall.detail_facing(DVec3::NEG_Y);
    let is_backward = wall.shows_only(DVec3::NEG_Y) || (is_plainer && !wall.shows_only(DVec3::Y));
    if is_backward { wall.turned(2) } else { wall }
}

/// The back and the front of a wall along X, near its ends, where ornaments and porches are not.
pub(super) fn profile(wall: &Body) -> [f64; 2] {
    let (min, max) = (wall.bounds.min, wall.bounds.max);
    let inset = 0.06 * wall.size().x;
    let ends = [min.x + inset, max.x - inset].into_iter().filter_map(|x| wall.depth_at(x));
    ends.min_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0]))).unwrap_or([min.y, max.y])
}

/// The Y at which a profile that faces +Y stands on the line of the plan.
pub(super) fn line([back, front]: [f64; 2], one_sided: bool) -> f64 {
    let centre = back.midpoint(front);
    // A skin has no middle to speak of, so its modeller's line holds unless floors would fall short.
    let keeps_origin =
        if one_sided { back <= 30.0 && centre >= -5.0 } else { centre.abs() <= NEAR };
    if keeps_origin { 0.0 } else { centre }
}

/// The middle of the `span`, which an overlap at one end takes off the middle of the bounds.
pub(super) fn middle(wall: &Body, span: f64) -> f64 {
    let (centre, slack) = (wall.bounds.centre().x, (wall.size().x - span) / 2.0 + 0.05);
    let usual = [0.0, span / 2.0, -span / 2.0];
    usual.into_iter().find(|middle| (middle - centre).abs() <= slack).unwrap_or(centre)
}

/// The stretch of X through which someone could walk.
pub(super) fn opening(wall: &Body) -> Option<[f64; 2]> {
    let head = 150f64.min(0.55 * wall.height());
    let levels = [0.21, 0.61, 1.0].map(|share| wall.base() + share * head);
    // A miniature has narrower doors, but they are wider than the gaps of its fences.
    let narrowest = NARROWEST_DOOR.min((head / 3.0).max(0.15 * wall.size().x));
    wall.widest_gap(&levels).filter(|[left, right]| right - left >= narrowest)
}

/// A gate may stop short of its pitch, since it ends inside the walls on either side.
fn as_gate(doorway: Piece, wall: &Body, survey: &Survey) -> Piece {
    let pitch = ((doorway.span - 0.5) / survey.unit).ceil().max(1.0) * survey.unit;
    let shortfall = pitch - doorway.span;
    let is_named = wall.name.says(&["gate"]) && !wall.name.says(&["wall", "door", "doorway"]);
    if !wall.fixed_kind.map_or(is_named, |kind| kind == PieceKind::Gate) {
        return doorway;
    }
    let span = if shortfall <= survey.thickness + 0.5 { pitch } else { doorway.span };
    Piece { kind: PieceKind::Gate, span, ..doorway }
}

/// In a kit with no other opening, a gate that fills its span is the doorway, whatever its name.
pub(super) fn settle(used: &mut [(&mut Drafted, &Body)]) {
    if used.iter().any(|(drafted, _)| drafted.piece.kind == PieceKind::Doorway) {
        return;
    }
    for (Drafted { piece, .. }, shape) in used {
        let fills_span = shape.size().truncate().max_element() > piece.span - 0.5;
        if piece.kind == PieceKind::Gate && shape.fixed_kind.is_none() && fills_span {
            piece.kind = PieceKind::Doorway;
        }
    }
}

/// Why a wall should not turn up at random.
fn flaw(wall: &Body, span: f64, survey: &Survey) -> Option<&'static str> {
    let is_open = |step: u32| {
        let blocked =
            wall.blocked(&[wall.base() + wall.height() * (f64::from(step) + 0.513) / 12.0]);
        blocked.iter().map(|[from, to]| to - from).sum::<f64>() < 0.97 * span
    };
    if !survey.is_fenced && (0..12).any(is_open) {
        Some("it has a hole that one can see through.")
    } else if wall.name.says(&["door", "doorway", "gate"]) {
        Some("it is named as a door, but has no opening. Export its leaf as a node of its own.")
    } else {
        None
    }
}

/// An arm of half a unit, and a little more that finishes it.
fn is_end_cap(wall: &Body, survey: &Survey) -> bool {
    let beyond = wall.size().x - survey.unit / 2.0;
    let is_named = wall.name.says(&["end", "endcap", "cap"]) && wall.size().x <= 1.5 * survey.unit;
    let is_shaped = (1.0..=survey.thickness * 0.6).contains(&beyond)
        && !wall.name.says(PILLAR)
        && !wall.name.says(&["filler"])
        && (wall.size().x - wall.size().y).abs() > 1.0;
    let is_solid = || survey.is_full_height(wall) && opening(wall).is_none();
    wall.fixed_kind.is_none()
        && wall.name.furniture().is_none()
        && (is_named || is_shaped)
        && is_solid()
}

fn end_cap(wall: &Body, survey: &Survey) -> Piece {
    let end_face = |x: f64| {
        let on_end = || wall.vertices().filter(move |at| (at.x - x).abs() < 0.5);
        let sides = [extent(on_end().map(|at| at.y)), extent(on_end().map(|at| at.z))];
        sides.into_iter().flatten().map(|[low, high]| high - low).sum::<f64>()
    };
    let (min, max) = (wall.bounds.min.x, wall.bounds.max.x);
    // The end that joins a wall is cut square. Failing that, the origin is on it or far from it.
    let joins_at_min = match end_face(min) - end_face(max) {
        difference if difference.abs() > 2.0 => difference > 0.0,
        _ => min.abs() < 0.5 || (max.abs() >= 0.5 && min.abs() > max.abs()),
    };
    let cap = wall.turned(if joins_at_min { 2 } else { 0 });
    let (length, step) = (cap.size().x, survey.unit / 2.0);
    let whole = ((length + 0.5) / step).floor() * step;
    let span = if whole > 0.0 { whole } else { (length - survey.thickness / 2.0).max(0.0) };
    let Bounds { min, max } = cap.bounds;
    let joint = cap.depth_at(max.x - 0.06 * length).unwrap_or([min.y, max.y]);
    let place = DVec3::new(max.x - span, line(joint, false), cap.base());
    Piece { span, ..cap.piece(PieceKind::EndCap, place) }
}
