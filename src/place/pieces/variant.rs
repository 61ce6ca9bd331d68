//! One of a kit's pieces at the level's scale.

use std::sync::Arc;

use glam::{DQuat, DVec3};
use smallvec::SmallVec;

use crate::{
    kit::{Digest, Piece, PieceKind, Scaling},
    mesh::Bounds,
    model::{PieceKey, Role},
    plan::Theme,
    settings::Settings,
};

/// A weight above 0 must stay so in single precision, or a kit could lose its only wall.
const LEAST_WEIGHT: f64 = 1e-20;

const MOST_TIERS: f64 = 8.0;

/// A piece at the level's scale. Lengths are scaled, and in the standard frame of its kind.
pub(crate) struct Variant {
    pub piece: Arc<Piece>,
    pub key: PieceKey,
    /// That of its piece, so that a search of the palette fetches no piece.
    pub(super) kind: PieceKind,
    /// Its position in the palette.
    pub index: u32,
    pub turn: DQuat,
    pub scale: DVec3,
    /// How far above the floor its place is.
    pub lift: f64,
    pub bounds: Bounds,
    pub span: f64,
    pub width: f64,
    /// The bottom and the top of its opening, which are 0 if it has none that is known.
    pub hole: [f64; 2],
    /// How high it stands.
    pub height: f64,
    /// How many of it stack to make one wall.
    pub tiers: u16,
    /// Whether the kit lacks it, and the cook has made it up.
    pub is_substitute: bool,
    pub(super) weight: f32,
    pub(super) themes: SmallVec<[Theme; 2]>,
}

impl Variant {
    /// `scale` is the level's against the kit's: in plan, then in height.
    pub fn new(
        piece: Arc<Piece>,
        &Digest { key, turn, bounds, lintel, ref themes }: &Digest,
        index: u32,
        [plan, height]: [f64; 2],
        settings: &Settings,
    ) -> Self {
        let tiers = match piece.kind.role() {
            Role::Wall | Role::Corner | Role::Pillar
                if piece.height > 0.0 && piece.kind.row().scaling == Scaling::Height =>
            {
                (settings.ceiling_height / height / piece.height).round().clamp(1.0, MOST_TIERS)
            }
            _ => 1.0,
        };
        let upright = match piece.kind.row().scaling {
            Scaling::PlanOnly => plan.clamp(1.0, settings.kit_scale.max(1.0)),
            Scaling::Evenly => plan.min(height),
            Scaling::Shape => dressing_scale([plan, height]),
            Scaling::Rise => settings.storey_height / piece.rise,
            Scaling::Height if piece.height > 0.0 => settings.ceiling_height / tiers / piece.height,
            Scaling::Height => height,
        };
        let plan = if piece.kind.row().scaling == Scaling::Shape { upright } else { plan };
        let scale = DVec3::new(plan, plan, upright);
        Self {
            key,
            kind: piece.kind,
            index,
            turn,
            scale,
            lift: lift(piece.kind, &bounds, settings),
            bounds: Bounds { min: bounds.min * scale, max: bounds.max * scale },
            span: piece.span * plan,
            width: piece.width * plan,
            height: match piece.kind.row().scaling {
                Scaling::Height => settings.ceiling_height / tiers,
                _ if piece.height > 0.0 => piece.height * upright,
                _ => (bounds.max.z * upright).max(1.0),
            },
            hole: [piece.sill * upright, lintel * upright],
            tiers: tiers as u16,
            is_substitute: false,
            weight: if piece.weight > 0.0 { piece.weight.max(LEAST_WEIGHT) as f32 } else { 0.0 },
            themes: themes.iter().copied().map(Theme).collect(),
            piece,
        }
    }

    /// How far it stands out from the line of its wall, on its deeper side.
    pub fn reach(&self) -> f64 {
        self.bounds.max.y.max(-self.bounds.min.y)
    }

    pub fn has_theme(&self, theme: Theme) -> bool {
        self.themes.contains(&theme)
    }
}

/// Dressing is made for people, so a low ceiling does not shrink it.
pub(crate) fn dressing_scale([plan, height]: [f64; 2]) -> f64 {
    plan.min(height.max(1.0))
}

/// Where a storey is no taller than its walls, its ceiling hangs below the next floor, and that
/// floor lies just clear of the walls' tops.
fn lift(kind: PieceKind, bounds: &Bounds, settings: &Settings) -> f64 {
    const CLEARANCE: f64 = 0.2;
    let is_flush = settings.storey_height - settings.ceiling_height < CLEARANCE;
    match kind.role() {
        Role::Ceiling if is_flush => settings.ceiling_height - bounds.max.z.max(0.0) - CLEARANCE,
        Role::Ceiling => settings.ceiling_height,
        Role::Floor if is_flush => CLEARANCE,
        _ => 0.0,
    }
}
