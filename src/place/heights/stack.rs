//! The rule that gives a stretch its bands, from its barrier and the spaces round it.

use super::{
    air::{Air, DECK},
    band::{Band, Fabric, walling},
    stretch::Stretch,
};
use crate::{
    base::Order,
    geometry::{MM_PER_CM, Spans, to_mm},
    kit::PieceKind,
    model::WallStyle,
    place::{EXACT, Setup},
    plan::{Barrier, Stance},
    settings::Settings,
};

/// How far a course above the first may be stretched, and squeezed, to reach a ceiling.
const COURSE_STRETCH: [f64; 2] = [0.6, 1.25];
/// A wall has no more courses than this, however low the kit's walls are.
const MOST_COURSES: f64 = 18.0;
const THICKEST_FRIEZE: f64 = 60.0;
/// How far a riser or a header passes the edge that shows, so that the two share no plane.
const PROUD: f64 = 0.3;
/// How far it passes the floor or the ceiling that it ends in, whose tiles may have relief.
const BURIED: f64 = 15.0;
/// The thickness of the cap on a wall whose top shows.
const CAP: f64 = 6.0;
/// A drop of more than this is guarded.
const SAFE_DROP: f64 = 60.0;
/// An opening that is lower than this has no room for a railing.
const LOWEST_GUARDED: f64 = 130.0;

pub(super) fn bands(stretch: &Stretch, barrier: Barrier, setup: &Setup) -> Vec<Band> {
    let mut stack = Stack::new(stretch, barrier, setup);
    match stack.style {
        WallStyle::Wall => stack.wall(Fabric::Wall),
        WallStyle::Glass => stack.wall(Fabric::Glass),
        WallStyle::Half => stack.guard(Fabric::HalfWall, PieceKind::HalfWall),
        WallStyle::Railing => stack.guard(Fabric::Railing, PieceKind::Railing),
        WallStyle::None if stack.needs_guard() => stack.guard(Fabric::Railing, PieceKind::Railing),
        WallStyle::None => {}
    }
    stack.close_steps();
    stack.bands
}

struct Stack<'a> {
    stretch: &'a Stretch,
    barrier: Barrier,
    setup: &'a Setup,
    style: WallStyle,
    /// The lower and the higher of the run's own spaces, which are the same if it has one.
    rooms: Option<[Air; 2]>,
    /// The taller space of another storey that the edge of a lone room looks into.
    beyond: Option<Air>,
    /// Whether the underside of a floor here shows.
    is_hosted: bool,
    bands: Vec<Band>,
}

impl<'a> Stack<'a> {
    fn new(stretch: &'a Stretch, barrier: Barrier, setup: &'a Setup) -> Self {
        let settings = &setup.settings;
        let rooms = match stretch.own {
            [Some(first), Some(second)] if second.floor < first.floor => Some([second, first]),
            [first, second] => first.or(second).zip(second.or(first)).map(Into::into),
        };
        let (mut style, mut beyond, mut is_hosted) = (barrier.style, None, false);
        if let Some([room, _]) = rooms {
            let hosts = |side: usize| {
                stretch.others[side].iter().filter(move |air| air.hosts(&room, settings))
            };
            is_hosted = hosts(0).chain(hosts(1)).next().is_some();
            if let Some(far) = stretch.own.iter().position(Option::is_none) {
                beyond = hosts(far).max_by_key(|air| to_mm(air.floor)).copied();
                // Where a mezzanine lies against a wall of its hall, it carries that wall on.
                let carried = hosts(1 - far).find_map(|host| {
                    let lining = host.lining.filter(|lining| lining.is_full())?;
                    (top_of(lining, host.floor, host.ceiling, settings) > room.floor)
                        .then_some(lining.style)
                });
                let is_one_room = |host: Air| {
                    host.space.room == room.space.room && host.ceiling > room.floor + EXACT
                };
                style = match (barrier.stance, style, carried) {
                    (Stance::DrawnEdge, ..) | (_, WallStyle::Glass, _) => style,
                    (.., Some(carried)) => carried,
                    (_, WallStyle::Wall, _) if beyond.is_some_and(is_one_room) => WallStyle::None,
                    _ => style,
                };
            }
        }
        Self { stretch, barrier, setup, style, rooms, beyond, is_hosted, bands: Vec::new() }
    }

    fn is_edge(&self) -> bool {
        matches!(self.barrier.stance, Stance::Edge | Stance::DrawnEdge)
    }

    fn is_lone(&self) -> bool {
        self.stretch.own.iter().any(Option::is_none)
    }

    /// Where the barrier stands.
    fn base(&self) -> f64 {
        match self.stretch.foot {
            Some([first, last, _]) => (first + last) / 2.0,
            None if self.barrier.stance == Stance::Level => {
                f64::from(self.barrier.foot_mm) / MM_PER_CM
            }
            None => self.rooms.map_or(0.0, |[_, high]| high.floor),
        }
    }

    /// How far down the floors beside the run show, with the edge of their deck.
    fn lowest(&self) -> f64 {
        self.rooms.map_or(0.0, |[low, high]| {
            let shows_deck = self.is_hosted && (self.is_lone() || low.floor < high.floor);
            low.floor - if shows_deck { DECK } else { 0.0 }
        })
    }

    fn wall(&mut self, fabric: Fabric) {
        let (settings, base) = (&self.setup.settings, self.base());
        let roofed = self.rooms.filter(|rooms| self.is_edge() || !rooms.iter().any(Air::is_sky));
        let ceiling = roofed.map_or(f64::MAX, |[low, high]| low.ceiling.max(high.ceiling));
        let top = top_of(self.barrier, base, ceiling, settings);
        let bottom = match self.stretch.foot {
            Some([.., lowest]) if lowest < base - EXACT => lowest - BURIED,
            None if self.barrier.stance != Stance::Level => self.lowest(),
            _ => base,
        };
        let mut heights = Spans::of([bottom, top + self.cap(top < ceiling - EXACT)]);
        for room in self.rooms.iter().flatten() {
            for guest in self.stretch.guests(room, settings) {
                heights.remove([guest.floor - DECK, guest.ceiling]);
            }
        }
        let gap = settings.storey_gap().min(THICKEST_FRIEZE);
        for [from, to] in heights.iter() {
            let walled_to = to.min(top);
            if from > base + EXACT {
                // The kit's walls need have no underside, so a frieze starts them off.
                let tier = ((from - base) / settings.storey_height).clamp(0.0, MOST_COURSES) as u16;
                let start = (from + gap.max(CAP)).min(walled_to);
                self.push(Fabric::Frieze, tier, [from, start]);
                self.courses(fabric, tier + 1, [start, walled_to]);
            } else {
                let end = walled_to.min(base);
                let sill =
                    if end - from > settings.ceiling_height { end - gap.max(CAP) } else { from };
                self.courses(Fabric::Wall, Band::FIRST_BELOW + 1, [from, sill]);
                self.push(Fabric::Frieze, Band::FIRST_BELOW, [sill, end]);
                self.courses(fabric, 0, [base, walled_to]);
            }
            self.push(Fabric::Frieze, Band::FIRST_BELOW - 1, [from.max(top), to]);
        }
    }

    /// The thickness of what finishes the top of a wall, where that shows.
    fn cap(&self, stops_short: bool) -> f64 {
        let settings = &self.setup.settings;
        match (self.rooms, self.beyond) {
            _ if !self.is_edge() => {
                let is_plain = self.barrier == Barrier::PARTITION && self.rooms.is_none();
                if stops_short && !is_plain { CAP } else { 0.0 }
            }
            (Some([room, _]), Some(host))
                if host.ceiling > room.ceiling + EXACT && !room.is_sky() =>
            {
                room.top(settings).min(host.ceiling) - room.ceiling
            }
            (Some(rooms), _)
                if rooms.iter().all(Air::is_sky) && !(settings.exterior && self.is_lone()) =>
            {
                CAP
            }
            _ => 0.0,
        }
    }

    /// Stacks courses a storey apart, so that those of a tall room line up with the storeys beside it.
    fn courses(&mut self, fabric: Fabric, mut tier: u16, [mut from, to]: [f64; 2]) {
        let settings = &self.setup.settings;
        let gap = settings.storey_gap().min(THICKEST_FRIEZE);
        let upper = settings.ceiling_height.max((to - from) / MOST_COURSES);
        let [least, most] = COURSE_STRETCH.map(|stretch| stretch * upper);
        while to - from > EXACT {
            let height = match to - from {
                rest if tier == 0 => rest.min(settings.ceiling_height),
                rest if rest < least => 0.0,
                rest if rest <= most => rest,
                _ => upper,
            };
            self.push(fabric, tier, [from, from + height]);
            from += height;
            let frieze = if to - from < gap + least { to - from } else { gap };
            self.push(Fabric::Frieze, tier, [from, from + frieze]);
            (from, tier) = (from + frieze, tier + 1);
        }
    }

    fn needs_guard(&self) -> bool {
        let settings = &self.setup.settings;
        // A wall that is drawn with the style `none` leaves a gap in the railing.
        let Some([low, high]) =
            self.rooms.filter(|_| settings.railings && self.barrier.stance == Stance::Edge)
        else {
            return false;
        };
        let below = self.beyond.unwrap_or(low);
        let ground = if self.is_lone() && self.beyond.is_none() {
            -settings.floor_height(low.storey)
        } else {
            below.floor
        };
        let roofed = [below, high].into_iter().filter(|air| !air.is_sky());
        high.floor - ground > SAFE_DROP + EXACT
            && roofed.into_iter().all(|air| air.ceiling - high.floor >= LOWEST_GUARDED)
    }

    fn guard(&mut self, fabric: Fabric, kind: PieceKind) {
        let height = match self.barrier.height_mm {
            0 => self.setup.palette.usual_height(kind),
            mm => self.setup.settings.height(mm),
        };
        let base = self.base();
        match self.stretch.foot {
            Some([first, last, _]) if fabric == Fabric::Railing => {
                self.bands.push(Band {
                    rise: last - first,
                    ..Band::new(fabric, 0, [base, base + height])
                });
            }
            Some([.., lowest]) if lowest < base - EXACT => {
                self.push(fabric, 0, [lowest - BURIED, base + height])
            }
            _ => self.push(fabric, 0, [base, base + height]),
        }
    }

    /// Closes with a riser and a header whatever differences no wall hides.
    fn close_steps(&mut self) {
        let Some([low, high]) = self.rooms else { return };
        let settings = &self.setup.settings;
        let is_walled_below =
            self.beyond.and_then(|host| host.lining).is_some_and(Barrier::is_full);
        let mut riser = match self.lowest() {
            lowest if lowest < low.floor => Spans::of([lowest - PROUD, high.floor + PROUD]),
            _ if low.floor < high.floor => Spans::of([low.floor - BURIED, high.floor + PROUD]),
            _ if self.is_lone() && self.style != WallStyle::Wall => {
                Spans::of([low.floor - BURIED - CAP, low.floor + PROUD])
            }
            _ => Spans::default(),
        };
        let mut airs = [self.beyond.filter(|host| host.ceiling > low.floor).unwrap_or(low), high];
        airs.order_by(|a, b| a.ceiling.total_cmp(&b.ceiling));
        let [lower, taller] = airs;
        let is_in_taller = self.beyond == Some(taller);
        let has_header = lower.ceiling < taller.ceiling - EXACT
            && !(lower.is_sky() && taller.is_sky())
            && !(is_in_taller
                && (lower.is_sky() || is_walled_below || self.bands.iter().any(Band::is_course)));
        let top = taller.ceiling + if taller.is_sky() { 0.0 } else { BURIED };
        let mut header =
            if has_header { Spans::of([lower.ceiling - PROUD, top]) } else { Spans::default() };

        if riser.is_empty() && header.is_empty() {
            return;
        }
        let hidden = walling(&self.bands);
        let walls: Vec<_> =
            hidden.iter().map(|[from, to]| [from - BURIED - EXACT, to + BURIED + EXACT]).collect();
        let guests = [&low, &high].into_iter().flat_map(|room| self.stretch.guests(room, settings));
        let taken = guests.map(|guest| [guest.floor - DECK, f64::MAX]);
        for spans in [&mut riser, &mut header] {
            let wall_hides =
                |range: [f64; 2]| walls.iter().any(|wall| wall[0] < range[0] && range[1] < wall[1]);
            if spans.iter().all(wall_hides) {
                *spans = Spans::default();
            }
            hidden.iter().chain(taken.clone()).for_each(|range| spans.remove(range));
        }
        riser.iter().for_each(|range| header.remove(range));
        // The top of a wall below, or the foot of a half wall or of glass, needs all of its thickness closed.
        let is_thick = is_walled_below || matches!(self.style, WallStyle::Half | WallStyle::Glass);
        let (fabric, tier) =
            if is_thick { (Fabric::Frieze, Band::FIRST_BELOW) } else { (Fabric::Riser, 0) };
        riser.iter().for_each(|range| self.push(fabric, tier, range));
        header.iter().for_each(|range| self.push(Fabric::Header, 0, range));
    }

    fn push(&mut self, fabric: Fabric, tier: u16, [bottom, top]: [f64; 2]) {
        if top - bottom > EXACT {
            let is_seen_behind = fabric == Fabric::Wall && self.beyond.is_some();
            self.bands.push(Band { is_seen_behind, ..Band::new(fabric, tier, [bottom, top]) });
        }
    }
}

/// How high a full wall that stands at `base` goes. The edge of a room goes up to its `ceiling`.
fn top_of(barrier: Barrier, base: f64, ceiling: f64, settings: &Settings) -> f64 {
    match (barrier.stance, barrier.height_mm) {
        (Stance::Edge | Stance::DrawnEdge, _) => ceiling,
        (_, 0) => ceiling.min(base + settings.ceiling_height),
        (_, mm) => ceiling.min(base + settings.height(mm)),
    }
}
