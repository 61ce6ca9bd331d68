//! How often each variant turns up.

use super::{
    Drafted, colour,
    front_view::FrontView,
    panel,
    shape::Body,
    survey::Survey,
    vocabulary::{DOORWAY, SPECIAL, TRIM},
};
use crate::{
    base::Order,
    kit::{Module, PieceKind},
    model::Role,
};

pub(super) const SPECIAL_NOTE: &str = "its name says that it is for a chosen place.";

/// The weight of a variant with ornaments, where the plainest has 1.
const ACCENT: f64 = 0.25;
/// There are many more tiles in view than walls, so their accents must be rarer.
const TILE_ACCENT: f64 = 0.125;

type Variant<'a, 'b> = (&'a mut Drafted, &'b Body);

/// The pieces that take one kind of place are weighed against each other, and against the `leads`:
/// the wall, then the floor.
pub(super) fn weigh(
    used: &mut [Variant],
    leads: [Option<&Body>; 2],
    survey: &Survey,
    module: &Module,
) {
    for (drafted, shape) in used.iter_mut() {
        drafted.note = drafted.note.take().or_else(|| misfit(drafted, shape, survey, module));
    }
    used.order_by_key(|(drafted, _)| {
        let piece = &drafted.piece;
        (piece.kind, if piece.kind == PieceKind::Wall { piece.span.round() as i64 } else { 0 })
    });
    for variants in used.chunk_by_mut(|a, b| a.0.piece.kind == b.0.piece.kind) {
        note_other_families(variants, leads, survey);
        // A flawed piece is better than none, unless the cook's own would serve better.
        let kind = variants[0].0.piece.kind;
        let can_spare = variants.iter().any(is_sound)
            || matches!(kind.role(), Role::Stairs | Role::Corner | Role::Wall)
            || kind.role() == Role::Floor && kind != PieceKind::Floor && !survey.on_vertices;
        let is_same_size = |a: &Variant, b: &Variant| {
            kind != PieceKind::Wall || (a.0.piece.span - b.0.piece.span).abs() < 1.0
        };
        for variants in variants.chunk_by_mut(is_same_size) {
            let sound = variants.iter().filter(|variant| is_sound(variant));
            let plainest = sound.map(|(_, shape)| shape.facets.len()).min();
            for variant in variants {
                let shape = variant.1;
                let is_ornate = plainest.is_some_and(|least| 10 * shape.facets.len() > 12 * least);
                let is_bulky = shape.size().truncate().max_element() > module.unit;
                variant.0.piece.weight = match kind.role() {
                    _ if can_spare && !is_sound(variant) => 0.0,
                    Role::Floor | Role::Ceiling if is_ornate => TILE_ACCENT,
                    Role::Wall if is_ornate => ACCENT,
                    Role::Prop if is_bulky => ACCENT,
                    _ => 1.0,
                };
            }
        }
    }
}

fn is_sound((drafted, shape): &Variant) -> bool {
    drafted.note.is_none() || shape.fixed_kind.is_some()
}

fn misfit(drafted: &Drafted, shape: &Body, survey: &Survey, module: &Module) -> Option<String> {
    let (piece, depth) = (&drafted.piece, shape.size().truncate().min_element());
    let modelled = |length: f64| length / shape.scale;
    match piece.kind.role() {
        Role::Stairs if piece.rise < 0.6 * module.storey_height => Some(format!(
            "it climbs {:.0} cm, and a storey is {:.0} cm.",
            modelled(piece.rise),
            modelled(module.storey_height)
        )),
        // It would stand far out into the room.
        Role::Wall | Role::Window if depth > 1.5 * survey.thickness + 20.0 => Some(format!(
            "it is {:.0} cm deep, and the walls are {:.0} cm.",
            modelled(depth),
            modelled(survey.thickness)
        )),
        Role::Doorway
            if depth > if piece.one_sided { 3.0 } else { 2.0 } * survey.thickness + 40.0 =>
        {
            Some(format!("it is {:.0} cm deep, so it is more than a doorway.", modelled(depth)))
        }
        Role::Ceiling if shape.name.says(TRIM) => Some(SPECIAL_NOTE.into()),
        Role::Wall | Role::Corner | Role::Doorway | Role::Window | Role::Pillar
            if shape.name.says(SPECIAL) =>
        {
            Some(SPECIAL_NOTE.into())
        }
        _ => None,
    }
}

/// Keeps the pieces that go best with the leading wall or floor, wherever the pack has any.
fn note_other_families(
    variants: &mut [Variant],
    [wall, floor]: [Option<&Body>; 2],
    survey: &Survey,
) {
    let kind = variants[0].0.piece.kind;
    if let Some(own) =
        floor.and_then(|floor| floor.name.material()).filter(|_| kind.role() == Role::Floor)
    {
        // A word that only one or two tiles have names a variant, and not a set.
        let materials: Vec<_> = variants.iter().map(|(_, shape)| shape.name.material()).collect();
        let is_set = |word| {
            kind != PieceKind::Floor
                || materials.iter().filter(|&&other| other == Some(word)).count() > 2
        };
        for (drafted, shape) in variants.iter_mut() {
            if let Some(word) = shape.name.material().filter(|&word| word != own && is_set(word)) {
                drafted.note.get_or_insert_with(|| {
                    format!("it is of the set \"{word}\". Give it a theme of its own.")
                });
            }
        }
    }
    let mut prefer = |test: &dyn Fn(&Body) -> bool, note: &str| {
        let passes: Vec<bool> = variants.iter().map(|(_, shape)| test(shape)).collect();
        if variants.iter().zip(&passes).any(|(variant, &passes)| passes && is_sound(variant)) {
            for (variant, _) in variants.iter_mut().zip(passes).filter(|(_, passes)| !passes) {
                variant.0.note.get_or_insert_with(|| note.into());
            }
        }
    };
    let is_of_colour = |lead: &Body| {
        let usual = colour::average(lead);
        move |shape: &Body| colour::has_much_of(shape, usual)
    };
    match (kind.role(), wall, floor) {
        // Wood scattered among stone looks like a mistake.
        (Role::Floor, _, Some(floor)) if kind == PieceKind::Floor => prefer(
            &is_of_colour(floor),
            "its colour is unlike the other floors'. Give it a theme of its own.",
        ),
        (Role::Wall | Role::Corner | Role::Doorway | Role::Window, Some(wall), _) => {
            let is_as_thick = |shape: &Body| {
                let [back, front] = panel::profile(&shape.lengthwise());
                panel::is_as_thick(front - back, survey.thickness)
                    || (front - back - survey.thickness).abs() < 10.0
            };
            if kind.role() == Role::Doorway {
                prefer(
                    &|shape| shape.name.says(DOORWAY),
                    "it is not named as the other doorways are.",
                );
                let is_filled = |shape: &Body| {
                    FrontView::new(&panel::front_forward(shape.lengthwise())).has_level_top()
                };
                prefer(&is_filled, "it does not fill the wall round its opening.");
            }
            // Skins of several depths pair up, and the arms of junctions were measured.
            if kind.role() != Role::Corner && !wall.lengthwise().is_a_skin() {
                prefer(&is_as_thick, "it is of a thicker or a thinner family than the wall.");
            }
            // The lining of a deep doorway outweighs its face.
            if kind.role() == Role::Doorway && wall.lengthwise().is_a_skin() {
                return;
            }
            prefer(
                &is_of_colour(wall),
                "its colour is unlike the wall's. Give it a theme of its own.",
            );
        }
        (Role::Pillar, ..) => {
            prefer(&|shape| survey.is_full_height(shape), "it is not as high as the walls.");
        }
        _ => {}
    }
}
