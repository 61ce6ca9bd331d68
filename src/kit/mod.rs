//! Kits: the pieces that a level is built from, as data.

mod built_in;
mod check;
mod digest;
mod kind;
mod light;
pub(crate) mod measure;
mod piece;
mod readback;
mod validate;

use std::sync::Arc;

pub use check::KitReport;
pub(crate) use digest::Digest;
pub use kind::PieceKind;
pub(crate) use kind::Scaling;
pub use light::Light;
pub use piece::{Engine, Piece};
pub(crate) use validate::check_piece_count;

use crate::{
    base::{Result, Warning},
    mesh::Material,
    model::DressingRule,
};

/// The theme of the ceilings that replace the plain ones where a level has lamps.
pub(crate) const BETWEEN_LAMPS: &str = "between_lamps";

/// The depth of a ceiling and the floor above it, where neither user nor kit gives a storey height.
pub(crate) const SLAB_DEPTH: f64 = 40.0;

/// Where a kit's floor tiles are centred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FloorScheme {
    /// On the cells of the lattice, as in most kits.
    #[default]
    Cells,
    /// On its vertices, with half and quarter tiles along the walls.
    Vertices,
}

/// The dimensions that a kit was modelled to. At these, its pieces cook at their own size.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Module {
    /// The side of a floor tile.
    pub unit: f64,
    /// From the floor to the ceiling.
    pub wall_height: f64,
    /// From the floor to the floor above.
    pub storey_height: f64,
    /// How many times larger than it was modelled the kit stands in a level that sets no sizes of
    /// its own. It is above 1 for a miniature.
    pub scale: f64,
    /// Where floor tiles are centred.
    pub floors: FloorScheme,
    /// For generated floors; if `None`, the main material of the first floor piece.
    pub floor_material: Option<Arc<Material>>,
    /// For generated ceilings, likewise.
    pub ceiling_material: Option<Arc<Material>>,
    /// For generated fillers, posts and mitres, likewise.
    pub wall_material: Option<Arc<Material>>,
}

impl Module {
    /// Floors on cells, and storeys 40 cm taller than the walls.
    pub fn new(unit: f64, wall_height: f64) -> Self {
        Self {
            unit,
            wall_height,
            storey_height: wall_height + SLAB_DEPTH,
            scale: 1.0,
            floors: FloorScheme::Cells,
            floor_material: None,
            ceiling_material: None,
            wall_material: None,
        }
    }

    /// The fewest whole units that have room for an opening and its jambs.
    pub(crate) fn doorway_span(&self) -> f64 {
        (140.0 / (self.unit * self.scale)).ceil() * self.unit
    }
}

/// A checked set of pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct Kit {
    module: Module,
    pieces: Vec<Arc<Piece>>,
    rules: Vec<DressingRule>,
    /// One for each piece.
    pub(crate) digests: Vec<Digest>,
    /// For each kind, whether a cook may choose a piece of it.
    has_kind: [bool; PieceKind::ALL.len()],
    pub(crate) warnings: Vec<Warning>,
}

impl Kit {
    /// Checks that `pieces` can build a level: a kit needs at least a wall and a floor.
    pub fn new(module: Module, pieces: Vec<Piece>) -> Result<Self> {
        validate::check_parts(&module, &pieces)?;
        validate::check_essentials(&pieces)?;
        let digests = pieces.iter().map(Digest::of).collect();
        let mut has_kind = [false; _];
        pieces.iter().for_each(|piece| has_kind[piece.kind as usize] |= piece.weight > 0.0);
        let pieces = pieces.into_iter().map(Arc::new).collect();
        Ok(Self { module, pieces, rules: Vec::new(), digests, has_kind, warnings: Vec::new() })
    }

    /// Replaces its dressing rules, which the level's parameter `dressing` turns on.
    pub fn with_rules(self, rules: Vec<DressingRule>) -> Result<Self> {
        DressingRule::check_all(&rules)?;
        self.check_names_in(&rules)?;
        Ok(Self { rules, ..self })
    }

    /// A kit of all that this one has, and of more pieces and dressing rules.
    pub fn extended(&self, pieces: Vec<Piece>, rules: Vec<DressingRule>) -> Result<Self> {
        let pieces = self.pieces.iter().map(|piece| Piece::clone(piece)).chain(pieces);
        let kit = Self::new(self.module.clone(), pieces.collect())?;
        // Checked alone first, so that an error counts the rules as the caller does.
        let mut kit = kit.with_rules(rules)?;
        let added = std::mem::take(&mut kit.rules);
        kit.with_rules([self.rules.clone(), added].concat())
    }

    /// With rules for those of its dressing pieces that no rule names, as `lsm kit init` drafts them.
    pub fn furnished(self) -> Result<Self> {
        let pieces: Vec<&Piece> = self.pieces.iter().map(Arc::as_ref).collect();
        let mut drafted = measure::draft_rules(&self.module, &pieces);
        drafted.retain(|new| self.rules.iter().all(|rule| rule.piece != new.piece));
        let rules = [self.rules.clone(), drafted].concat();
        self.with_rules(rules)
    }

    /// Checks that it has every piece that `rules` name.
    pub(crate) fn check_names_in(&self, rules: &[DressingRule]) -> Result<()> {
        let names: Vec<&str> = self.pieces.iter().map(|piece| piece.name.as_str()).collect();
        DressingRule::check_names(rules, &names)
    }

    /// Looks for missing roles, and for pieces that do not meet their neighbours.
    pub fn check(&self) -> KitReport {
        check::check(&self.module, &self.pieces.iter().map(Arc::as_ref).collect::<Vec<_>>())
    }

    /// As [`Self::check`], for pieces that may not make a kit yet.
    pub(crate) fn check_pieces(module: &Module, pieces: &[Piece]) -> Result<KitReport> {
        validate::check_parts(module, pieces)?;
        Ok(check::check(module, &pieces.iter().collect::<Vec<_>>()))
    }

    /// Whether a cook may choose a piece of `kind` from it.
    pub(crate) fn has(&self, kind: PieceKind) -> bool {
        self.has_kind[kind as usize]
    }

    /// The dimensions that the kit was modelled to.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// What changes the look of its meshes, and was left out when they were read.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Every piece, in the order given.
    pub fn pieces(&self) -> &[Arc<Piece>] {
        &self.pieces
    }

    /// Its dressing rules, in the order given.
    pub fn rules(&self) -> &[DressingRule] {
        &self.rules
    }
}
