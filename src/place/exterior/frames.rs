//! The skin round a doorway or a window.

use crate::{
    kit::PieceKind,
    model::Role,
    place::{
        EXACT,
        output::{Builder, Slot, Strip},
        pieces::Variant,
        walls::Fitted,
    },
};

/// Covers the part of `strip` that is over `opening`: with the kit's frame for it, or with plain pieces.
pub(super) fn place(strip: &Strip, opening: &Fitted, out: &mut Builder) {
    let palette = &out.setup.palette;
    let Some(own) = palette.widest(&palette.sizes(opening.kind)[opening.size]) else { return };
    let is_match = |other: &&Variant| {
        (other.piece.sill > 0.0) == (own.piece.sill > 0.0)
            && (other.span - own.span).abs().max((other.width - own.width).abs()) < 1.0
    };
    match palette.frames().find(is_match) {
        Some(frame) => stand_frame(strip, opening, frame, out),
        None => surround(strip, opening, own, out),
    }
}

fn stand_frame(strip: &Strip, opening: &Fitted, frame: &Variant, out: &mut Builder) {
    let (place, [bottom, top]) = (strip.origin + strip.axis * opening.along, strip.heights);
    if out.holds_place(place) {
        let axis = if strip.side == 0 { strip.axis } else { -strip.axis };
        let id = out.slotted(Role::Cladding, strip.slot, place, strip.side == 1);
        let slot = Slot::new(id, place + axis.perp() * strip.offset, axis);
        opening.put(Slot { lift: bottom, ..slot }, frame, out);
    }
    lay(strip, opening.range(), [bottom + opening.height, top], out);
}

/// `own` is the piece that the wall has there.
fn surround(strip: &Strip, opening: &Fitted, own: &Variant, out: &mut Builder) {
    let ([from, to], [bottom, top]) = (opening.range(), strip.heights);
    // Where the kit does not say how large the opening is, the skin stays off all of the piece.
    let [width, sill, lintel] = opening.hole(own);
    let half = if width > 0.0 { width / 2.0 } else { opening.span / 2.0 };
    let (left, right) = (opening.along - half, opening.along + half);
    let lintel = if lintel > 0.0 { lintel } else { 0.9 * opening.height };
    // Plain pieces reach in to the opening's own, so that the gap behind the skin does not show.
    let gap = (strip.offset - own.reach() + 1.0).max(0.0);
    let thickness = Some(out.setup.palette.depth(PieceKind::Facade) + gap);
    let strip = &Strip { offset: strip.offset - gap, thickness, ..*strip };
    lay(strip, [from, left], [bottom, top], out);
    lay(strip, [right, to], [bottom, top], out);
    lay(strip, [left, right], [bottom, bottom + sill], out);
    lay(strip, [left, right], [bottom + lintel, top], out);
}

fn lay(strip: &Strip, range: [f64; 2], heights: [f64; 2], out: &mut Builder) {
    if heights[1] - heights[0] > EXACT {
        Strip { range, heights, ..*strip }.lay(out);
    }
}
