//! The rules of a kit and of a level, sorted by the spaces and the sockets that they serve.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::{
    base::hash,
    kit::{Kit, PieceKind},
    model::{DressingRule, PieceKey, Scope, Socket},
    place::{
        output::direction,
        pieces::{Contender, Palette, Variant, offered},
    },
    plan::{RoomKey, Space, Theme},
    settings::Settings,
};

/// A dressing rule with its pieces found, at the level's scale.
pub(super) struct Rule {
    /// An index into the palette, as are `on` and those of `with`.
    pub variant: u32,
    pub contender: Contender,
    pub clearance: Option<f64>,
    pub height: Option<f64>,
    pub row: u32,
    pub on: Option<u32>,
    pub with: Vec<Follower>,
}

/// A companion, with its piece found.
pub(super) struct Follower {
    pub variant: u32,
    pub offset: DVec3,
    pub axis: DVec2,
    pub jitter: f64,
    pub chance: f64,
    pub on_top: bool,
}

/// The rules that have one kind of socket and one spacing, and so share their places by weight.
pub(super) struct RuleSet {
    pub socket: Socket,
    pub spacing: Option<f64>,
    /// Whether they are the level's own, which fill every place that they can.
    pub is_own: bool,
    /// Tells its lots from those of other sets at the same place.
    pub salt: u64,
    pub rules: Vec<Arc<Rule>>,
    /// The greatest length of its pieces.
    pub longest: f64,
}

/// All that goes into one kind of space.
#[derive(Default)]
pub(super) struct Scheme {
    pub sets: Vec<RuleSet>,
    /// The variants that any rule stands a piece on.
    pub hosts: Vec<u32>,
    /// The lamps for ceilings, and those for walls.
    pub lamps: [Vec<Contender>; 2],
}

impl Scheme {
    pub fn has_lamps(&self) -> bool {
        self.lamps.iter().any(|lamps| !lamps.is_empty())
    }
}

pub(crate) struct Schemes {
    /// The level's own rules, as given.
    pub given: Arc<Vec<DressingRule>>,
    /// For the rooms and for the corridors of each theme. The first serves all other themes.
    by_theme: Vec<(Theme, [Scheme; 2])>,
    /// The scale of the kit's dressing.
    pub(super) scale: f64,
    /// How far the kit's ceilings hang below their height.
    pub(super) ceiling_sag: f64,
}

impl Schemes {
    pub fn new(
        given: Arc<Vec<DressingRule>>,
        kit: &Kit,
        palette: &Palette,
        scale: f64,
        settings: &Settings,
    ) -> Self {
        let of_kit = if settings.dressing > 0.0 { kit.rules() } else { &[] };
        let lists = [List::new(&given, palette, 1.0), List::new(of_kit, palette, scale)];
        let lamps = offered(&palette.variants, PieceKind::Light).filter(|_| settings.lights);
        let lamps: Vec<&Variant> = lamps.filter(|lamp| lamp.piece.light.is_some()).collect();
        let of_lamps = lamps.iter().flat_map(|lamp| &lamp.piece.themes).map(|it| Theme::named(it));
        let mut themes: Vec<Theme> = lists.iter().flat_map(|list| list.themes.clone()).collect();
        themes.extend(of_lamps.chain([Theme::NONE]));
        themes.sort_unstable();
        themes.dedup();
        let scheme = |theme, scope| {
            let mut scheme = Scheme { lamps: lamps_for(theme, &lamps), ..Scheme::default() };
            for (list, is_own) in lists.iter().zip([true, false]) {
                list.add_to(&mut scheme, theme, scope, is_own, palette);
            }
            scheme
        };
        let both = |theme| (theme, [Scope::Rooms, Scope::Corridors].map(|it| scheme(theme, it)));
        let by_theme = themes.into_iter().map(both).collect();
        let sag = |tile: &Variant| settings.ceiling_height - tile.lift - tile.bounds.min.z;
        let ceiling_sag =
            offered(&palette.variants, PieceKind::Ceiling).map(sag).fold(0.0, f64::max);
        Self { given, by_theme, scale, ceiling_sag }
    }

    /// Whether nothing is ever furnished or lit.
    pub fn is_empty(&self) -> bool {
        self.all().all(|scheme| scheme.sets.is_empty() && !scheme.has_lamps())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Scheme> {
        self.by_theme.iter().flat_map(|(_, schemes)| schemes)
    }

    pub(super) fn of(&self, space: Space) -> &Scheme {
        let found = self.by_theme.binary_search_by_key(&space.theme, |(theme, _)| *theme);
        &self.by_theme[found.unwrap_or(0)].1[usize::from(space.room == RoomKey::CORRIDOR)]
    }
}

/// The rules of the kit, or those of the level.
struct List<'a> {
    rules: Vec<(&'a DressingRule, Option<Theme>, Arc<Rule>)>,
    /// Those that any of them names.
    themes: Vec<Theme>,
    scale: f64,
}

impl<'a> List<'a> {
    fn new(given: &'a [DressingRule], palette: &Palette, scale: f64) -> Self {
        let mut rules: Vec<(&DressingRule, _, _)> = Vec::new();
        for rule in given.iter().filter(|rule| rule.weight > 0.0) {
            // Counting only its twins, so that a new rule leaves the lots of the others alone.
            let twins = rules.iter().filter(|(other, ..)| other.piece == rule.piece).count();
            let key = PieceKey(hash::combine(hash::of_text(&rule.piece), twins as u64));
            let theme = rule.theme.as_deref().map(Theme::named);
            rules.extend(Rule::new(rule, key, palette, scale).map(|it| (rule, theme, it.into())));
        }
        Self { themes: rules.iter().filter_map(|rule| rule.1).collect(), rules, scale }
    }

    fn add_to(&self, to: &mut Scheme, theme: Theme, scope: Scope, is_own: bool, palette: &Palette) {
        let is_named = self.themes.contains(&theme);
        let theme = if is_named { theme } else { Theme::named(DressingRule::PLAIN) };
        for (given, own_theme, rule) in &self.rules {
            if own_theme.is_some_and(|own| own != theme)
                || ![Scope::Anywhere, scope].contains(&given.scope)
            {
                continue;
            }
            let (socket, spacing) = (given.place, given.spacing.map(|it| it * self.scale));
            let kind = 2 * socket as u64 + u64::from(is_own);
            let salt = hash::combine(kind, spacing.map_or(0, f64::to_bits));
            let index = to.sets.iter().position(|set| set.salt == salt).unwrap_or_else(|| {
                let rules = Vec::new();
                to.sets.push(RuleSet { socket, spacing, is_own, salt, rules, longest: 0.0 });
                to.sets.len() - 1
            });
            let set = &mut to.sets[index];
            set.longest = set.longest.max(palette.variants[rule.variant as usize].bounds.size().x);
            set.rules.push(rule.clone());
            to.hosts.extend(rule.on.filter(|host| !to.hosts.contains(host)));
        }
    }
}

impl Rule {
    fn new(given: &DressingRule, key: PieceKey, palette: &Palette, scale: f64) -> Option<Self> {
        let index = |name: &str| palette.named(name).map(|variant| variant.index);
        let main = palette.named(&given.piece)?;
        let with = given.with.iter().filter_map(|companion| {
            Some(Follower {
                variant: index(&companion.piece)?,
                offset: companion.offset * main.scale,
                axis: direction(companion.yaw),
                jitter: companion.jitter,
                chance: companion.chance,
                on_top: companion.on_top,
            })
        });
        Some(Self {
            variant: main.index,
            contender: Contender::new(0, key, given.weight.max(1e-20) as f32),
            clearance: given.clearance,
            height: given.height.map(|height| height * scale),
            row: given.row,
            on: given.on.as_deref().and_then(index),
            with: with.collect(),
        })
    }
}

/// The lamps of `theme`, or else those with none: for ceilings, then for walls.
fn lamps_for(theme: Theme, all: &[&Variant]) -> [Vec<Contender>; 2] {
    [false, true].map(|on_wall| {
        let mounted = all.iter().filter(|lamp| lamp.piece.is_wall_lamp() == on_wall);
        let tests: [&dyn Fn(&Variant) -> bool; 3] =
            [&|lamp| lamp.has_theme(theme), &|lamp| lamp.piece.themes.is_empty(), &|_| true];
        let passing = tests.into_iter().map(|test| {
            let lamps = mounted.clone().filter(|lamp| test(lamp));
            lamps.map(|it| Contender::new(it.index, it.key, it.piece.weight as f32)).collect()
        });
        passing.into_iter().find(|lamps: &Vec<_>| !lamps.is_empty()).unwrap_or_default()
    })
}

impl RuleSet {
    /// Its rules, from the one that wins `lot` to the one that loses it worst.
    pub fn drawn(&self, lot: u64) -> impl Iterator<Item = &Rule> {
        // Each is found as it is asked for, since the first mostly fits.
        let later = move |&last: &u64| self.lots(lot).filter(|&other| other > last).min();
        let mut last = None;
        std::iter::from_fn(move || {
            last = Some(last.as_ref().map_or_else(|| self.lots(lot).min(), later)?);
            last.map(|lot| &*self.rules[lot as u32 as usize])
        })
    }

    /// The first of [`Self::drawn`].
    pub fn winner(&self, lot: u64) -> &Rule {
        &self.rules[self.lots(lot).min().unwrap_or(0) as u32 as usize]
    }

    pub fn winner_among(&self, lot: u64, test: impl Fn(&Rule) -> bool) -> Option<&Rule> {
        let passing = self.lots(lot).zip(&self.rules).filter(|(_, rule)| test(rule));
        passing.min_by_key(|(lot, _)| *lot).map(|(_, rule)| &**rule)
    }

    /// Each has the index of its rule in its lower half.
    fn lots(&self, lot: u64) -> impl Iterator<Item = u64> {
        self.rules.iter().zip(0..).map(move |(rule, index)| rule.contender.lot(lot) | index)
    }
}
