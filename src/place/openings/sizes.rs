//! Which of the kit's doorways and gates may serve for an opening, the best first.

use crate::{
    geometry::modulo,
    kit::PieceKind,
    place::{EXACT, Setup, pieces::VariantSet},
};

/// An opening is made to measure once it is to be this much wider than the kit's widest.
const WIDER: f64 = 1.25;

/// A doorway that may be tried.
#[derive(Clone, Copy)]
pub(super) struct Size<'a> {
    pub index: usize,
    pub set: &'a VariantSet,
    pub span: f64,
    pub width: f64,
}

pub(super) fn needs_widening(width: f64, setup: &Setup) -> bool {
    let widest =
        setup.palette.sizes(PieceKind::Doorway).iter().map(|size| size.width).fold(0.0, f64::max);
    widest > 0.0 && width > WIDER * widest
}

/// The kit's sizes for `width`, after one that is made to measure within `room` if they are all too narrow.
pub(super) fn sizes_for(
    width: Option<f64>,
    room: f64,
    setup: &Setup,
) -> impl Iterator<Item = Size<'_>> {
    let size = |(index, set): (usize, _)| -> Size<'_> {
        let set: &VariantSet = set;
        Size { index, set, span: set.span, width: set.width }
    };
    let wide = width.filter(|&width| needs_widening(width, setup)).and_then(|width| {
        let widest = size(kit_sizes(Some(width), setup).next()?);
        let jambs = widest.span - widest.width;
        let most = setup.layout.in_cells(room, |cells| (cells + 1e-6).floor());
        let span = setup.layout.in_cells(width + jambs, f64::ceil).min(most);
        (span > widest.span + EXACT).then_some(Size {
            span,
            width: width.min(span - jambs),
            ..widest
        })
    });
    wide.into_iter().chain(kit_sizes(width, setup).map(size))
}

/// The size whose opening is nearest to `width`, or else the first that is a unit long, and then
/// each narrower one. The grid layout keeps to those that leave whole units of wall. Substitutes come
/// last, being narrower than the kit's own.
fn kit_sizes(width: Option<f64>, setup: &Setup) -> impl Iterator<Item = (usize, &VariantSet)> {
    let all = setup.palette.sizes(PieceKind::Doorway);
    let is_modular = |size: &VariantSet| modulo(size.span + EXACT, setup.unit) < 2.0 * EXACT;
    let only_modular = setup.layout.expects_exact_lengths()
        && all.iter().any(|size| !size.is_substitute && is_modular(size));
    let sizes = all.iter().enumerate().filter(move |(_, size)| !only_modular || is_modular(size));
    let mut own = sizes.clone().filter(|(_, size)| !size.is_substitute);
    let wanted = match width {
        Some(width) => {
            own.min_by(|a, b| (a.1.width - width).abs().total_cmp(&(b.1.width - width).abs()))
        }
        None => own.find(|(_, size)| size.span > setup.unit - EXACT),
    };
    sizes.rev().filter(move |(index, _)| wanted.is_none_or(|(wanted, _)| *index <= wanted))
}

/// The size of gate that spans `length`: its ends may lie anywhere inside the walls that it meets.
pub(super) fn gate_for(length: f64, setup: &Setup) -> Option<(usize, &VariantSet)> {
    let mut sizes = setup.palette.sizes(PieceKind::Gate).iter().enumerate();
    sizes.rfind(|(_, size)| (size.span - length).abs() < setup.clearances.wall_reach + EXACT)
}

/// A kit need not say how wide an opening is.
pub(super) fn opening(width: f64, span: f64) -> f64 {
    if width > 0.0 { width } else { 0.6 * span }
}
