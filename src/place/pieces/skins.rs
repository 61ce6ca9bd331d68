//! One-sided walls, which stand back to back wherever both sides show.

use super::{Palette, Variant, VariantSet};
use crate::{
    kit::{Kit, Piece, PieceKind},
    model::Role,
    place::EXACT,
    plan::{Run, Theme},
};

/// Keeps two flat skins out of one plane, in centimetres.
const LEAST_PUSH: f64 = 1.0;

/// Where a kit's one-sided walls stand. All is 0 for a kit with none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Skins {
    /// How far each of a pair moves off the line. One distance serves all, so that their faces meet.
    pub push: f64,
    /// How far behind the line a single one reaches.
    back: f64,
    /// From the line to the furthest thing on either of a pair.
    pub reach: f64,
}

impl Skins {
    /// At the kit's own scale.
    pub fn of(kit: &Kit) -> Self {
        let skins = |kind| {
            let all = kit.pieces().iter().map(AsRef::as_ref);
            all.filter(move |piece: &&Piece| {
                piece.kind == kind && piece.one_sided && piece.weight > 0.0
            })
        };
        let depth = |piece: &Piece| (-piece.standard_bounds().min.y).max(0.0);
        let mut depths: Vec<f64> = skins(PieceKind::Wall).map(depth).collect();
        depths.sort_by(f64::total_cmp);
        if depths.is_empty() && skins(PieceKind::Doorway).next().is_none() {
            return Self::default();
        }
        let back = depths.get(depths.len() / 2).copied().unwrap_or(0.0);

        // A deep doorway lines the whole passage, and ends within a shallow one on the far side.
        // Without such a partner it meets a copy of itself on the line.
        let doorways: Vec<_> = skins(PieceKind::Doorway).map(|one| (one, depth(one))).collect();
        let needed = |&(doorway, deep): &(&Piece, f64)| {
            let partner = doorways.iter().find(|(other, shallow)| {
                *shallow <= deep / 2.0 && have_one_opening(doorway, other)
            });
            partner.map_or(deep, |(_, shallow)| (deep + shallow / 2.0) / 2.0)
        };
        let push = doorways.iter().map(needed).fold(back.max(LEAST_PUSH), f64::max);
        let front = skins(PieceKind::Wall).map(|wall| wall.standard_bounds().max.y);
        Self { push, back, reach: push + front.fold(0.0, f64::max) }
    }

    pub fn scaled(self, by: f64) -> Self {
        Self { push: self.push * by, back: self.back * by, reach: self.reach * by }
    }

    /// Whether the wall of `run` is a pair.
    #[inline]
    pub fn are_doubled_on(&self, run: &Run) -> bool {
        self.push > 0.0 && run.shows_both_sides()
    }

    /// How far a gate goes on past the line of a single wall. It passes well through, since a piece
    /// that lay mostly inside the wall would count as doubling it.
    pub fn overrun(&self) -> f64 {
        if self.back < 1.0 { 0.0 } else { 2.5 * self.back }
    }

    fn passes_the_line(&self, variant: &Variant) -> bool {
        -variant.bounds.min.y > self.push + EXACT
    }

    /// The doorway for the front of a wall: `picked`, or the deep one that is its partner.
    pub fn front_for<'a>(&self, picked: &'a Variant, choice: Choice<'a>) -> &'a Variant {
        let is_lining = |other: &Variant| {
            self.passes_the_line(other)
                && have_one_opening(&picked.piece, &other.piece)
                && other.has_theme(choice.theme) == picked.has_theme(choice.theme)
        };
        if is_lining(picked) { picked } else { choice.among(is_lining).unwrap_or(picked) }
    }

    /// The skin that stands behind `front`.
    pub fn back_for<'a>(&self, front: &'a Variant, choice: Choice<'a>) -> &'a Variant {
        let is_wall = front.piece.kind.role() == Role::Wall;
        let fits = |other: &Variant| {
            other.piece.one_sided
                && (is_wall
                    || have_one_opening(&front.piece, &other.piece) && !self.passes_the_line(other))
        };
        choice.among(fits).unwrap_or(front)
    }
}

/// The variants that one slot may take.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'a> {
    pub palette: &'a Palette,
    pub size: &'a VariantSet,
    pub theme: Theme,
    pub lot: u64,
}

impl<'a> Choice<'a> {
    fn among(self, test: impl Fn(&Variant) -> bool) -> Option<&'a Variant> {
        let variant = |index: u32| &self.palette.variants[index as usize];
        self.size.pick_among(self.theme, self.lot, |index| test(variant(index))).map(variant)
    }
}

fn have_one_opening(one: &Piece, other: &Piece) -> bool {
    (one.span - other.span).abs() < EXACT && (one.width - other.width).abs() <= 0.05 * one.width
}
