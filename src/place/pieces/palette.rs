//! A kit's pieces at the level's scale, sorted by the places that they can take.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{lottery::Contender, variant::Variant};
use crate::{
    base::{Order, hash},
    kit::{BETWEEN_LAMPS, PieceKind},
    model::PieceKey,
    place::{
        EXACT,
        output::{Pose, Quarters},
    },
    plan::Theme,
    settings::Settings,
};

type Contenders = SmallVec<[Contender; 4]>;

/// The pieces of one kind and span.
pub(crate) struct VariantSet {
    pub span: f64,
    /// The narrowest that any of them has.
    pub width: f64,
    pub is_one_sided: bool,
    pub is_substitute: bool,
    plain: Contenders,
    themed: Vec<(Theme, Contenders)>,
}

impl VariantSet {
    fn new(variants: &[&Variant]) -> Self {
        let contenders = |test: &dyn Fn(&Variant) -> bool| {
            let mut all = Contenders::new();
            for variant in variants.iter().filter(|variant| test(variant)) {
                all.push(Contender::new(variant.index, variant.key, variant.weight));
            }
            all
        };
        let mut themes: SmallVec<[Theme; 16]> =
            variants.iter().flat_map(|variant| variant.themes.iter().copied()).collect();
        themes.sort_unstable();
        themes.dedup();
        let has_plain = variants.iter().any(|variant| variant.themes.is_empty());
        Self {
            span: variants[0].span,
            width: variants.iter().map(|variant| variant.width).fold(f64::MAX, f64::min),
            is_one_sided: variants.iter().any(|variant| variant.piece.one_sided),
            is_substitute: variants[0].is_substitute,
            plain: contenders(&|variant| variant.themes.is_empty() || !has_plain),
            themed: themes
                .into_iter()
                .map(|theme| (theme, contenders(&|variant| variant.has_theme(theme))))
                .collect(),
        }
    }

    /// The index of the variant for a slot, whose hash is `slot`.
    #[inline(always)]
    pub fn pick(&self, theme: Theme, slot: u64) -> u32 {
        let themed = if theme == Theme::NONE { &[] } else { &self.themed[..] };
        let themed = themed.iter().find(|(own, _)| *own == theme);
        let contenders = themed.map_or(&self.plain, |(_, contenders)| contenders);
        if let [only] = contenders[..] {
            return only.index;
        }
        let mut least = u64::MAX;
        for contender in contenders.as_slice() {
            least = least.min(contender.lot(slot));
        }
        least as u32
    }

    /// As [`Self::pick`], among the variants whose index passes `test`.
    pub fn pick_among(&self, theme: Theme, slot: u64, test: impl Fn(u32) -> bool) -> Option<u32> {
        let themed = self.themed.iter().filter(|(own, _)| *own == theme).map(|(_, all)| all);
        themed.chain([&self.plain]).find_map(|contenders| {
            let passing = contenders.iter().filter(|contender| test(contender.index));
            Some(passing.map(|contender| contender.lot(slot)).min()? as u32)
        })
    }
}

pub(crate) struct Palette {
    pub variants: Vec<Variant>,
    /// For each variant, unstretched at each quarter turn.
    pub poses: Vec<Pose>,
    /// By kind, each by rising span.
    sizes: Vec<Vec<VariantSet>>,
    by_key: FxHashMap<PieceKey, u32>,
    frames: Vec<u32>,
}

impl Palette {
    pub fn new(mut variants: Vec<Variant>, settings: &Settings) -> Self {
        mix(&mut variants, settings);
        if settings.lights {
            make_way_for_lamps(&mut variants);
        }
        let mut by_kind: Vec<SmallVec<[&Variant; 8]>> = vec![SmallVec::new(); PieceKind::ALL.len()];
        for variant in variants.iter().filter(|variant| variant.weight > 0.0) {
            by_kind[variant.kind as usize].push(variant);
        }
        let sizes_of = |of_kind: &mut SmallVec<[&Variant; 8]>| {
            of_kind.sort_by(|a, b| a.span.total_cmp(&b.span));
            let of_span =
                of_kind.chunk_by(|a, b| !a.kind.row().has_spans || b.span - a.span < EXACT);
            of_span.map(VariantSet::new).collect()
        };
        let sizes = by_kind.iter_mut().map(sizes_of).collect();
        drop(by_kind);
        let mut poses = Vec::with_capacity(4 * variants.len());
        let quarters = Quarters::new();
        variants.iter().for_each(|variant| poses.extend_from_slice(&quarters.poses(variant)));
        let by_key = variants.iter().map(|variant| (variant.key, variant.index)).collect();
        let is_frame = |it: &&Variant| it.kind == PieceKind::Facade && it.piece.width > 0.0;
        let frames = variants.iter().filter(is_frame).map(|frame| frame.index).collect();
        Self { sizes, poses, by_key, frames, variants }
    }

    /// The pieces of facade that go round an opening.
    pub fn frames(&self) -> impl Iterator<Item = &Variant> {
        self.frames.iter().map(|&index| &self.variants[index as usize])
    }

    #[inline]
    pub fn sizes(&self, kind: PieceKind) -> &[VariantSet] {
        &self.sizes[kind as usize]
    }

    /// The size of `kind` that is stretched least to make `length`, with its index.
    pub fn nearest_size(&self, kind: PieceKind, length: f64) -> Option<(usize, &VariantSet)> {
        let sizes = self.sizes(kind).iter().enumerate();
        sizes.min_by(|(_, a), (_, b)| strain(length, a.span).total_cmp(&strain(length, b.span)))
    }

    /// For a kind whose pieces have no span.
    #[inline]
    pub fn any(&self, kind: PieceKind) -> Option<&VariantSet> {
        self.sizes(kind).first()
    }

    /// The height of the kit's first piece of `kind`.
    pub fn usual_height(&self, kind: PieceKind) -> f64 {
        self.any(kind).map_or(0.0, |set| self.variants[set.plain[0].index as usize].height)
    }

    /// How far the deepest piece of `kind` stands out towards its front.
    pub fn depth(&self, kind: PieceKind) -> f64 {
        let all = self.sizes(kind).iter().flat_map(|set| self.plain(set));
        all.map(|variant| variant.bounds.max.y).fold(0.0, f64::max)
    }

    /// The plain variant of `set` with the widest opening. What suits that suits any of them.
    pub fn widest<'a>(&'a self, set: &'a VariantSet) -> Option<&'a Variant> {
        self.plain(set)
            .reduce(|widest, other| if other.width > widest.width { other } else { widest })
    }

    /// The variants of `set` that have no theme, or all if each has one.
    pub fn plain<'a>(&'a self, set: &'a VariantSet) -> impl Iterator<Item = &'a Variant> + Clone {
        set.plain.iter().map(|contender| &self.variants[contender.index as usize])
    }

    pub fn find(&self, key: PieceKey) -> Option<&Variant> {
        self.by_key.get(&key).map(|&index| &self.variants[index as usize])
    }

    pub fn named(&self, name: &str) -> Option<&Variant> {
        self.find(PieceKey(hash::of_text(name)))
    }
}

/// How far a piece that is `modelled` at one length is from another: 1 if they are equal.
#[inline]
pub(crate) fn strain(wanted: f64, modelled: f64) -> f64 {
    (wanted / modelled).max(modelled / wanted)
}

/// The variants that a cook may choose for `kind`.
pub(crate) fn offered(
    variants: &[Variant],
    kind: PieceKind,
) -> impl Iterator<Item = &Variant> + Clone {
    variants.iter().filter(move |variant| variant.kind == kind && variant.weight > 0.0)
}

/// Leaves out the plain ceilings, which may have lights of their own, if the kit has others for this.
fn make_way_for_lamps(variants: &mut [Variant]) {
    let theme = Theme::named(BETWEEN_LAMPS);
    if offered(variants, PieceKind::Ceiling).any(|ceiling| ceiling.has_theme(theme)) {
        for ceiling in variants.iter_mut().filter(|it| it.piece.kind == PieceKind::Ceiling) {
            if ceiling.themes.is_empty() {
                ceiling.weight = 0.0;
            } else if ceiling.has_theme(theme) {
                ceiling.themes.clear();
            }
        }
    }
}

/// Tilts the kit's weights by the level's mix parameters.
fn mix(variants: &mut [Variant], settings: &Settings) {
    // No weight reaches 0, so that a size with one variant keeps it.
    const LEAST_SHARE: f64 = 1e-9;
    let walls: Vec<(u32, f64)> =
        offered(variants, PieceKind::Wall).map(|wall| (wall.index, wall.span)).collect();
    let longest = walls.iter().map(|wall| wall.1).fold(0.0, f64::max);
    for &(index, span) in &walls {
        let mix =
            if longest - span < EXACT { settings.long_wall_mix } else { settings.short_wall_mix };
        let is_first = walls
            .iter()
            .find(|wall| (wall.1 - span).abs() < EXACT)
            .is_some_and(|wall| wall.0 == index);
        variants[index as usize].weight *=
            (if is_first { mix } else { 1.0 - mix }).max(LEAST_SHARE) as f32;
    }
    let volume = |prop: &Variant| (prop.index, prop.bounds.size().element_product());
    let mut props: Vec<(u32, f64)> = offered(variants, PieceKind::Prop).map(volume).collect();
    props.order_by(|a, b| a.1.total_cmp(&b.1));
    for (rank, (index, _)) in props.iter().enumerate() {
        let largeness = rank as f64 / props.len().max(2).saturating_sub(1) as f64 * 2.0 - 1.0;
        variants[*index as usize].weight *=
            (1.0 + settings.prop_mix * largeness).max(LEAST_SHARE) as f32;
    }
}
