//! All that placement works out once from a kit and the level's parameters.

use std::{borrow::Cow, sync::Arc};

use glam::DVec2;
use once_cell::sync::OnceCell;

use super::{
    dressing::{Crowding, Schemes},
    layout::LayoutPolicy,
    output::{Materials, direction},
    pieces::{
        self, Clearances, Lengths, Palette, Skins, Variant, dressing_scale, offered, sides::Joined,
    },
    stairs::Risers,
    ways::Misfits,
};
use crate::{
    base::hash,
    geometry::MM_PER_CM,
    kit::{Digest, Kit, PieceKind},
    memo::Tiling,
    model::{DressingRule, PieceKey},
    plan::{Arm, Run},
    settings::Settings,
};

/// Lengths are centimetres, at the level's scale.
pub(crate) struct Setup {
    pub settings: Settings,
    pub kit: Arc<Kit>,
    pub palette: Palette,
    pub tiling: Tiling,
    pub unit: f64,
    pub(super) layout: LayoutPolicy,
    /// The level's seed, scrambled.
    pub(super) seed: u64,
    pub(super) lengths: Lengths,
    pub(super) materials: Materials,
    pub(super) skins: Skins,
    pub(super) clearances: Clearances,
    pub schemes: Schemes,
    pub(super) crowding: Crowding,
    pub(super) joined: Joined,
    /// Whether it has any dressing rule or any lamp to place.
    pub(super) furnishes: bool,
    pub(super) misfits: OnceCell<Misfits>,
    pub(super) risers: OnceCell<Vec<Risers>>,
    pub(super) has_floor_themes: bool,
    /// Whether some rule places pieces in the middle of a floor, in tiles that have no wall.
    pub(super) fills_floors: bool,
    /// The yaw corrections of the 90° corner, the 270° corner, the T, the X and the end cap.
    pub(super) corrections: [DVec2; 5],
}

impl Setup {
    pub fn new(settings: Settings, kit: Arc<Kit>, rules: Arc<Vec<DressingRule>>) -> Self {
        use PieceKind::*;
        let (module, unit) = (kit.module(), f64::from(settings.plan.unit_mm) / MM_PER_CM);
        // A unit is kept to the millimetre, which must not scale a kit whose own is finer.
        let in_plan =
            if (unit - module.unit).abs() <= 0.5 / MM_PER_CM { 1.0 } else { unit / module.unit };
        let scale = [in_plan, settings.ceiling_height / module.wall_height];
        let (materials, skins) = (Materials::of(&kit), Skins::of(&kit));
        let substitutes = pieces::substitutes::missing_from(&kit, skins, &materials).into_iter();
        let own = kit.pieces().iter().cloned().zip(kit.digests.iter().map(Cow::Borrowed));
        let all = own.chain(
            substitutes.map(Arc::new).map(|piece| (piece.clone(), Cow::Owned(Digest::of(&piece)))),
        );
        let mut variants: Vec<Variant> = (all.zip(0..))
            .map(|((piece, digest), index)| Variant::new(piece, &digest, index, scale, &settings))
            .collect();
        if settings.lights {
            for lamp in pieces::substitutes::lamps(&kit) {
                let (digest, index) = (Digest::of(&lamp), variants.len() as u32);
                variants.push(Variant::new(lamp.into(), &digest, index, [1.0; 2], &settings));
            }
        }
        variants[kit.pieces().len()..].iter_mut().for_each(|variant| variant.is_substitute = true);
        let (palette, skins) = (Palette::new(variants, &settings), skins.scaled(in_plan));

        let of = |kind| offered(&palette.variants, kind);
        let is_themed = |kind| of(kind).any(|variant| !variant.piece.themes.is_empty());
        let has_floor_themes =
            [Floor, FloorSide, FloorCorner90, FloorCorner270, Ceiling].into_iter().any(is_themed);
        let yaws = [
            settings.corner_90_yaw,
            settings.corner_270_yaw,
            settings.tee_yaw,
            settings.cross_yaw,
            settings.end_cap_yaw,
        ];
        let schemes = Schemes::new(rules, &kit, &palette, dressing_scale(scale), &settings);
        let furnishes = !schemes.is_empty();
        Self {
            tiling: Tiling::new(settings.plan.unit_mm),
            unit,
            layout: LayoutPolicy::new(settings.plan.layout, unit),
            seed: hash::combine(settings.seed, 0),
            lengths: Lengths::new(&palette, &settings),
            materials: if settings.floor_tiles { materials.with_themes(&kit) } else { materials },
            crowding: Crowding::of(&schemes, &palette, unit),
            schemes,
            joined: Joined::default(),
            furnishes,
            skins,
            clearances: Clearances::new(&palette, skins, &settings),
            misfits: OnceCell::new(),
            risers: OnceCell::new(),
            has_floor_themes,
            fills_floors: furnishes,
            corrections: yaws.map(direction),
            settings,
            kit,
            palette,
        }
    }

    /// The variant with `key`, or the one whose place a piece with two themes has taken.
    pub(super) fn variant_of(&self, key: PieceKey) -> Option<&Variant> {
        let original = || Some(&self.palette.variants[self.joined.original(key)? as usize]);
        self.palette.find(key).or_else(original)
    }

    /// Whether any rule besides the settling of flights asks what floor is where.
    pub(super) fn reads_floors(&self) -> bool {
        self.fills_floors
            || self.settings.wall_sides
            || !self.settings.stacking.is_flat
            || self.settings.exterior
            || self.settings.railings
    }

    /// From the line of `run` to the furthest thing on its wall.
    pub(super) fn reach_on(&self, run: &Run) -> f64 {
        self.reach_of(&[Arm { run, is_reversed: false }])
    }

    /// From the line of a wall to the furthest thing on it, for the deepest wall of `arms`.
    pub(super) fn reach_of(&self, arms: &[Arm]) -> f64 {
        let is_doubled = arms.iter().any(|arm| self.skins.are_doubled_on(arm.run));
        self.clearances.wall_reach.max(if is_doubled { self.skins.reach } else { 0.0 })
    }
}
