//! Covers a rectangle beside a line with panels that stretch: cladding, railings and the like.

use glam::{DVec2, dvec3};

use super::builder::{Builder, Slot};
use crate::{
    geometry::floor,
    kit::PieceKind,
    model::Role,
    place::{
        EXACT,
        pieces::{Palette, Reshape, VariantSet, strain},
    },
    plan::Space,
};

#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub kind: PieceKind,
    /// That of its lowest ids.
    pub slot: u16,
    pub origin: DVec2,
    pub axis: DVec2,
    /// Along the line.
    pub range: [f64; 2],
    /// How much further its first and its last panel go, to close a corner.
    pub overrun: [f64; 2],
    /// At the middle of the range.
    pub heights: [f64; 2],
    /// How much it climbs over the range.
    pub rise: f64,
    /// The side of the line that it faces, as a run counts them.
    pub side: usize,
    /// How far it stands off the line, towards that side.
    pub offset: f64,
    /// Without one, a panel keeps its own.
    pub thickness: Option<f64>,
    /// The space whose theme and origin it takes.
    pub look: Space,
    /// Whether this tile places all of it, and not only the panels that lie in it.
    pub is_whole: bool,
}

impl Strip {
    pub fn new(
        kind: PieceKind,
        slot: u16,
        (origin, axis): (DVec2, DVec2),
        range: [f64; 2],
        heights: [f64; 2],
    ) -> Self {
        let (overrun, look) = ([0.0; 2], Space::OUTSIDE);
        Self {
            kind,
            slot,
            origin,
            axis,
            range,
            overrun,
            heights,
            rise: 0.0,
            side: 0,
            offset: 0.0,
            thickness: None,
            look,
            is_whole: false,
        }
    }

    pub fn lay(&self, out: &mut Builder) {
        let (palette, [from, to]) = (&out.setup.palette, self.range);
        let sets = palette.sizes(self.kind);
        let Some(longest) = sets.last().filter(|_| to - from > EXACT) else { return };
        let count = at_least_one((to - from) / longest.span);
        let pitch = (to - from) / count;
        let set = palette.nearest_size(self.kind, pitch).map_or(longest, |(_, set)| set);
        let (tiers, model_height) = self.tiers(palette, set);
        let height = (self.heights[1] - self.heights[0]) / tiers;
        let axis = if self.side == 0 { self.axis } else { -self.axis };
        let slope = self.rise / (to - from);

        let visible = if self.is_whole { self.range } else { out.visible(self.origin, self.axis) };
        let [first, last] = visible.map(|along| ((along - from) / pitch) as u32);
        for index in first..(count as u32).min(last.saturating_add(1)) {
            let middle = from + (f64::from(index) + 0.5) * pitch;
            let place = self.origin + self.axis * middle;
            if !self.is_whole && !out.holds_place(place) {
                continue;
            }
            let before = if index == 0 { self.overrun[0] } else { 0.0 };
            let after = if index + 1 == count as u32 { self.overrun[1] } else { 0.0 };
            let at = place + self.axis * (after - before) / 2.0 + axis.perp() * self.offset;
            let length = (pitch + before + after).max(EXACT);
            for tier in 0..tiers as u16 {
                let id = out.slotted(self.kind.role(), self.slot + tier, place, self.side == 1);
                let is_like = |index: u32| {
                    (palette.variants[index as usize].height - model_height).abs() < 1.0
                };
                let picked =
                    set.pick_among(self.look.theme, out.lot(self.look.key(id, place)), is_like);
                let Some(variant) = picked.map(|index| &palette.variants[index as usize]) else {
                    continue;
                };
                let across = self
                    .thickness
                    .map_or(1.0, |thickness| thickness / variant.bounds.size().y.max(1.0));
                let stretch = dvec3(length / variant.span, across, height / variant.height);
                let lift = self.heights[0]
                    + f64::from(tier) * height
                    + slope * (middle - (from + to) / 2.0);
                let slot = Slot { stretch, lift, ..Slot::new(id, at, axis) };
                // The shear is given before the stretch.
                let shear = slope * axis.dot(self.axis) * stretch.x / stretch.z;
                let sheared =
                    || Reshape { shear: (shear * 1e4).round() / 1e4, ..Reshape::default() };
                if slope == 0.0 || !out.put_reshaped(slot, variant, &sheared()) {
                    // A mesh that cannot be sheared steps instead, and leaves no gap below.
                    let drop = slope.abs() * length / 2.0;
                    let stretch = stretch.with_z((height + drop) / variant.height);
                    out.put(Slot { stretch, lift: lift - drop, ..slot }, variant);
                }
            }
        }
    }

    /// How many panels stand on each other, and the height of the kind of panel that suits best.
    fn tiers(&self, palette: &Palette, set: &VariantSet) -> (f64, f64) {
        const COST_OF_A_JOINT: f64 = 0.15;
        let height = self.heights[1] - self.heights[0];
        let stacks = self.kind.role() == Role::Cladding && self.kind != PieceKind::Band;
        let choices = palette.plain(set).map(|variant| {
            let tiers = if stacks { at_least_one(height / variant.height).min(32.0) } else { 1.0 };
            (
                strain(height / tiers, variant.height) + COST_OF_A_JOINT * tiers,
                tiers,
                variant.height,
            )
        });
        choices
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or((0.0, 0.0), |(_, tiers, height)| (tiers, height))
    }
}

/// `count` to the nearest whole number, with no call into the C library.
fn at_least_one(count: f64) -> f64 {
    floor(count + 0.5).max(1) as f64
}
