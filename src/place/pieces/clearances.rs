//! How much room a level's pieces take, which is how far others keep from them.

use glam::DVec2;

use super::{
    palette::{Palette, offered},
    skins::Skins,
    variant::Variant,
};
use crate::{kit::PieceKind, settings::Settings};

/// A post that stands out from a plain wall by more than this many centimetres is bulky.
const BULKY: f64 = 20.0;

/// Lengths are centimetres, at the level's scale.
pub(crate) struct Clearances {
    /// From a wall's line to the furthest thing on a plain wall.
    pub wall_reach: f64,
    /// Likewise, for anything that stands on a wall's line, with all offsets.
    pub standoff: f64,
    /// Likewise, for what a player must pass. A pillar that stands out further leaves a way itself.
    pub obstruction: f64,
    /// From a wall's line to its face: for a single wall, then for one of a pair.
    pub wall_faces: [f64; 2],
    pub post_radius: f64,
    /// If the kit's posts are bulky, how far its commonest wall stands out from its line.
    pub beside_bulk: Option<f64>,
    /// How far a pillar moves off the line of a pair of one-sided walls, which would bury it.
    pub pillar_push: f64,
    /// Half of the widest pillar's size, along its wall and across it.
    pub pillar_half: DVec2,
    /// Across the largest prop, in plan.
    pub prop_diagonal: f64,
}

impl Clearances {
    pub fn new(palette: &Palette, skins: Skins, settings: &Settings) -> Self {
        use PieceKind::*;
        let of = |kind| offered(&palette.variants, kind);
        let most =
            |kind, measure: &dyn Fn(&Variant) -> f64| of(kind).map(measure).fold(0.0, f64::max);
        let half_length = |variant: &Variant| variant.bounds.max.x.max(-variant.bounds.min.x);
        let doubled_reach = |variant: &Variant| {
            if variant.piece.one_sided {
                skins.push + variant.bounds.max.y
            } else {
                variant.reach()
            }
        };
        let front = |it: &Variant| if it.piece.one_sided { it.bounds.max.y } else { it.reach() };
        let has_pillars = settings.pillars && palette.any(Pillar).is_some();
        let pillar_half = DVec2::new(most(Pillar, &half_length), most(Pillar, &Variant::reach));
        let pillar_push = if skins.push >= pillar_half.y { skins.push } else { 0.0 };
        let walls = [Wall, Filler, Doorway]
            .map(|kind| most(kind, &doubled_reach))
            .into_iter()
            .fold(0.0, f64::max);
        let corner_reach = |variant: &Variant| -variant.bounds.min.y;
        let standoffs = [
            walls + settings.wall_offset.abs(),
            [Corner90, Corner270, Tee]
                .map(|kind| most(kind, &corner_reach))
                .into_iter()
                .fold(0.0, f64::max),
            if has_pillars {
                pillar_half.y + pillar_push + settings.pillar_offset.abs()
            } else {
                0.0
            },
        ];
        let standoff = standoffs.into_iter().fold(0.0, f64::max);
        let post_radius = most(Post, &half_length).max(most(Post, &Variant::reach));
        let commonest = of(Wall).max_by(|a, b| a.piece.weight.total_cmp(&b.piece.weight));
        let beside_bulk = commonest.map(doubled_reach).filter(|plain| post_radius > plain + BULKY);
        let obstruction = match beside_bulk {
            // Two walls that face each other are seldom both the deepest, and with thick art that counts.
            Some(plain) => plain.midpoint(walls) + settings.wall_offset.abs(),
            None => standoff.min(walls + settings.wall_offset.abs() + 6.0),
        };
        Self {
            wall_reach: most(Wall, &Variant::reach),
            standoff,
            obstruction,
            wall_faces: [most(Wall, &front), most(Wall, &doubled_reach)]
                .map(|face| face + settings.wall_offset.abs()),
            post_radius,
            beside_bulk,
            pillar_push,
            pillar_half,
            prop_diagonal: most(Prop, &|prop| prop.bounds.size().truncate().length()),
        }
    }
}
