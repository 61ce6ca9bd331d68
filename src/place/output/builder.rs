//! Fills a [`Chunk`]: picks the variant for each place, and stores it as compactly as it can.

use std::sync::Arc;

use glam::{DVec2, DVec3, I16Vec2, IVec2};
use rustc_hash::FxHashMap;

use super::{
    chunk::{Chunk, Generated, Stamp},
    pose::Pose,
};
use crate::{
    base::hash,
    geometry::{MM_PER_CM, Point, Rect, to_cm},
    kit::{Digest, Piece},
    memo::Tile,
    model::{Instance, InstanceId, Role},
    place::{
        Setup,
        pieces::{Reshape, Variant, VariantSet},
        walls::Fitted,
    },
    plan::{MARGIN, Space, Theme},
};

/// Where a piece goes.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub id: InstanceId,
    pub at: DVec2,
    /// Where the X of its standard frame points.
    pub axis: DVec2,
    /// In that frame.
    pub stretch: DVec3,
    /// How far it is above its place in a room of the usual floor and height.
    pub lift: f64,
}

impl Slot {
    #[inline]
    pub fn new(id: InstanceId, at: DVec2, axis: DVec2) -> Self {
        Self { id, at, axis, stretch: DVec3::ONE, lift: 0.0 }
    }
}

/// Where a floor or ceiling tile goes.
#[derive(Clone, Copy)]
pub(crate) struct Tiled {
    /// Twice its place in the plan, so that the middle of a cell is whole.
    pub doubled: Point,
    /// From its place to that of its id, in centimetres.
    pub lead: IVec2,
    pub quarters: u32,
    /// As that of a [`Slot`].
    pub lift: f64,
}

/// A doorway or a window, after the key of its run and the heights of its course.
pub(crate) type RunOpening = ([i32; 4], [f64; 2], Fitted);

pub(crate) const DOUBLED_PER_CM: i32 = 2 * MM_PER_CM as i32;

#[inline]
fn lot(id: InstanceId, seed: u64) -> u64 {
    hash::scramble(id.0 ^ seed)
}

/// Collects the instances of one tile.
pub(crate) struct Builder<'a> {
    pub setup: &'a Setup,
    pub storey: i32,
    pub(super) rect: Rect,
    /// The least and the greatest place in it that an id with a slot can have.
    pub(super) slotted_places: [DVec2; 2],
    pub(super) may_repeat_ids: bool,
    /// What has been made of the variant with each index, since many places want the same.
    reshaped: Vec<(u32, Reshape, Variant)>,
    /// The pieces of the tile's last cook and of this one, by their recipes.
    made: FxHashMap<u64, Arc<Variant>>,
    /// Those of the walls that have been built, if the level has an exterior.
    pub openings: Vec<RunOpening>,
    pub chunk: Chunk,
}

impl<'a> Builder<'a> {
    pub fn new(setup: &'a Setup, tile: Tile) -> Self {
        let chunk =
            Chunk { floor_height: setup.settings.floor_height(tile.storey), ..Chunk::default() };
        let (rect, step) = (setup.tiling.rect(tile), f64::from(InstanceId::SLOTTED_STEP));
        let [min, max] = [rect.min, rect.max - 5].map(|corner| to_cm(corner) / step);
        Self {
            setup,
            storey: tile.storey,
            rect,
            slotted_places: [min.ceil() * step, max.floor() * step],
            may_repeat_ids: setup.layout.can_repeat_ids(),
            reshaped: Vec::new(),
            made: FxHashMap::default(),
            openings: Vec::new(),
            chunk,
        }
    }

    /// Lets it use the pieces that were made for the tile's `earlier` chunk.
    pub fn after(mut self, earlier: Option<&Arc<Chunk>>) -> Self {
        let generated = earlier.map_or(&[][..], |chunk| &chunk.generated);
        self.made.reserve(generated.len());
        self.chunk.generated.reserve(generated.len());
        self.made.extend(generated.iter().filter_map(|it| it.recipe.clone()));
        self
    }

    pub fn reserve(&mut self, count: usize) {
        self.chunk.stamps.reserve(count);
    }

    #[inline]
    pub fn pick(&self, size: &VariantSet, theme: Theme, id: InstanceId) -> &'a Variant {
        &self.setup.palette.variants[size.pick(theme, self.lot(id)) as usize]
    }

    /// What the variant of an instance is drawn from.
    #[inline]
    pub fn lot(&self, id: InstanceId) -> u64 {
        lot(id, self.setup.seed)
    }

    /// Picks a variant of `size`, and puts it in `slot`.
    #[inline]
    pub fn fill(&mut self, slot: Slot, size: &VariantSet, theme: Theme) {
        self.put(slot, self.pick(size, theme, slot.id));
    }

    /// As [`Self::fill`], for a tile whose id lies `lead` centimetres from it.
    #[inline(always)]
    pub fn fill_tile(
        &mut self,
        role: Role,
        Tiled { doubled, lead, quarters, lift }: Tiled,
        size: &VariantSet,
        space: Space,
    ) {
        let pick = |lot| size.pick(space.theme, lot) * 4 + quarters;
        let whole = doubled / DOUBLED_PER_CM;
        if whole * DOUBLED_PER_CM == doubled && lift == 0.0 {
            let id = InstanceId::at_whole(role, self.storey, whole + lead, false);
            let pose = pick(self.lot(space.key(id, (whole + lead).as_dvec2())));
            self.chunk.stamps.push(Stamp { id, pose, shift: -lead.as_i16vec2() });
        } else {
            let at = to_cm(doubled) / 2.0;
            let id = InstanceId::new(role, self.storey, at + lead.as_dvec2(), false);
            let lot = self.lot(space.key(id, at + lead.as_dvec2()));
            let pose = &self.setup.palette.poses[pick(lot) as usize];
            self.chunk.others.push(pose.at(id, self.lifted(at, lift)));
        }
    }

    /// As [`Self::fill_tile`], for unturned tiles with no theme, origin or lift, whose places are
    /// whole centimetres. Those are most of a level.
    #[inline]
    pub fn fill_plain(
        &mut self,
        role: Role,
        places: impl Iterator<Item = IVec2>,
        size: &VariantSet,
    ) {
        let (storey, seed, stamps) = (self.storey, self.setup.seed, &mut self.chunk.stamps);
        for place in places {
            let id = InstanceId::at_whole(role, storey, place, false);
            let pose = size.pick(Theme::NONE, lot(id, seed)) * 4;
            stamps.push(Stamp { id, pose, shift: I16Vec2::ZERO });
        }
    }

    #[inline(always)]
    pub fn put(&mut self, slot: Slot, variant: &Variant) {
        let Slot { id, at, axis, stretch, lift } = slot;
        if variant.tiers > 1 {
            self.stack(slot, variant);
        }
        let quarters = u32::from(axis.x == 0.0) + 2 * u32::from(axis.x + axis.y < 0.0);
        if axis.x * axis.y != 0.0 || stretch != DVec3::ONE {
            self.chunk.others.push(Pose::new(variant, axis, stretch).at(id, self.lifted(at, lift)));
        } else if lift != 0.0 || !self.stamp(id, at, quarters, variant) {
            let pose = &self.setup.palette.poses[(variant.index * 4 + quarters) as usize];
            self.chunk.others.push(pose.at(id, self.lifted(at, lift)));
        }
    }

    /// Puts the upper tiers of a piece that is lower than a wall.
    #[cold]
    fn stack(&mut self, slot: Slot, variant: &Variant) {
        const FIRST_SLOT: u16 = 23;
        let (pose, role) = (Pose::new(variant, slot.axis, slot.stretch), variant.piece.kind.role());
        for tier in 1..variant.tiers {
            let id =
                self.slotted(role, FIRST_SLOT + tier, slot.id.place(), slot.id.is_second_side());
            let lift = slot.lift + f64::from(tier) * variant.height * slot.stretch.z;
            self.chunk.others.push(pose.at(id, self.lifted(slot.at, lift)));
        }
    }

    /// The part of the line from `origin` along `axis` that can have instances in the tile.
    #[inline]
    pub fn visible(&self, origin: DVec2, axis: DVec2) -> [f64; 2] {
        let rect = self.rect.grown(MARGIN);
        let (middle, half) = (to_cm(rect.min + rect.max) / 2.0, to_cm(rect.max - rect.min) / 2.0);
        [-1.0, 1.0].map(|sign| (middle - origin).dot(axis) + sign * half.dot(axis.abs()))
    }

    /// Puts `variant` with its shape changed, and says whether it could.
    pub fn put_reshaped(&mut self, slot: Slot, variant: &Variant, reshape: &Reshape) -> bool {
        let is_same =
            |made: &&(u32, Reshape, Variant)| made.0 == variant.index && made.1 == *reshape;
        if !self.reshaped.iter().any(|made| is_same(&made)) {
            let Some(piece) = reshape.of(variant) else { return false };
            let made = self.adopt(piece);
            self.reshaped.push((variant.index, reshape.clone(), made));
        }
        let place = self.lifted(slot.at, slot.lift);
        let poses = self
            .reshaped
            .iter()
            .find(is_same)
            .map(|made| Pose::new(&made.2, slot.axis, slot.stretch));
        self.chunk.others.extend(poses.map(|pose| pose.at(slot.id, place)));
        true
    }

    /// As [`Self::put`], with a `role` that may not be that of the piece's kind.
    pub fn put_as(&mut self, role: Role, slot: Slot, variant: &Variant) {
        let pose = Pose::new(variant, slot.axis, slot.stretch);
        let instance = pose.at(slot.id, self.lifted(slot.at, slot.lift));
        self.chunk.others.push(Instance { role, ..instance });
    }

    /// Stores the instance as a stamp, and says whether it could. A stamp can only be a whole
    /// number of centimetres from the place of its id.
    #[inline]
    fn stamp(&mut self, id: InstanceId, at: DVec2, quarters: u32, variant: &Variant) -> bool {
        let exact_shift = at - id.place();
        let shift = exact_shift.as_i16vec2();
        let is_whole = shift.as_dvec2() == exact_shift;
        if is_whole {
            self.chunk.stamps.push(Stamp { id, pose: variant.index * 4 + quarters, shift });
        }
        is_whole
    }

    /// Puts a piece that is made for this one place, at the level's scale.
    pub fn put_generated(&mut self, slot: Slot, piece: Piece) {
        let variant = self.adopt(piece);
        self.put_as(variant.piece.kind.role(), slot, &variant);
    }

    /// As [`Self::put_generated`], for a piece that is dear to `make`, and that depends only on
    /// the setup and on what `recipe` is a hash of.
    pub fn put_by_recipe(&mut self, slot: Slot, recipe: u64, make: &dyn Fn() -> Option<Piece>) {
        let Some(variant) = self.made.get(&recipe).cloned().or_else(|| {
            let variant = Arc::new(self.variant_of(make()?));
            self.made.insert(recipe, variant.clone());
            Some(variant)
        }) else {
            return;
        };
        self.put_as(variant.piece.kind.role(), slot, &variant);
        let (key, piece) = (variant.key, variant.piece.clone());
        self.chunk.generated.push(Generated { key, piece, recipe: Some((recipe, variant)) });
    }

    fn variant_of(&self, piece: Piece) -> Variant {
        let digest = Digest::of(&piece);
        Variant::new(Arc::new(piece), &digest, 0, [1.0; 2], &self.setup.settings)
    }

    fn adopt(&mut self, piece: Piece) -> Variant {
        let variant = self.variant_of(piece);
        let (key, piece) = (variant.key, variant.piece.clone());
        self.chunk.generated.push(Generated { key, piece, recipe: None });
        variant
    }

    /// Adds what another stage has placed in this tile.
    pub fn include(&mut self, other: &Chunk) {
        self.chunk.stamps.extend(&other.stamps);
        self.chunk.others.extend(&other.others);
        self.chunk.generated.extend_from_slice(&other.generated);
        self.chunk.warnings.extend_from_slice(&other.warnings);
    }

    /// The point `lift` above the storey's floor.
    pub fn lifted(&self, at: DVec2, lift: f64) -> DVec3 {
        at.extend(self.chunk.floor_height + lift)
    }

    pub fn finish(mut self) -> Option<Chunk> {
        if self.may_repeat_ids {
            self.part_equal_ids();
        }
        self.chunk.stamps.shrink_to_fit();
        self.chunk.others.shrink_to_fit();
        (self.chunk.len() + self.chunk.warnings.len() + self.chunk.tile_rows.len() > 0)
            .then_some(self.chunk)
    }
}
