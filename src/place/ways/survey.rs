//! Where in one tile a player can stand, as islands between which it cannot walk within the tile.

use glam::dvec2;

use super::{
    Misfits,
    contacts::{self, Contact},
    gaps,
    rows::{Rows, Span},
    straits::{self, Strait},
};
use crate::{
    base::Sets,
    geometry::{MM_PER_CM, Point, Rect, Zone, snap, to_mm},
    place::{EXACT, PLAYER_RADIUS, openings::Doorway, site::Site, walls::Joint},
    plan::{Arm, Line, Run, Stance},
};

/// How many times as many rows a tile gets for a second look.
const FINER: i32 = 5;
/// An arch that leaves a player fewer centimetres than this to spare is worth that look.
const TIGHT: f64 = 40.0;
/// A post that stands out from its walls by no more than this hardly narrows a way.
const SLIGHT: f64 = 5.0;

#[derive(Default, PartialEq)]
pub(super) struct Survey {
    pub islands: u32,
    /// Every curve with floor here has one, if only of no size.
    pub shares: Vec<Share>,
    /// Where islands reach the tile's edge: towards -X, -Y, +X and +Y. Each list is in order.
    pub shores: [Vec<Shore>; 4],
    pub landings: Vec<Landing>,
    pub contacts: Vec<Contact>,
    pub straits: Vec<Strait>,
}

/// The part of an island that is on the floor of one curve.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Share {
    pub curve: i64,
    /// None stands for a floor that has no place to stand here.
    pub island: Option<u32>,
    /// In square centimetres.
    pub size: i64,
    pub spot: Point,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shore {
    /// In millimetres, up to but not including `end`.
    pub start: i32,
    pub end: i32,
    pub island: u32,
    /// A curve whose floor it is.
    pub curve: i64,
}

/// The floor just past one end of a flight.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Landing {
    pub flight: i64,
    pub is_head: bool,
    pub island: Option<u32>,
    pub at: Point,
}

impl Survey {
    pub fn of(site: &Site) -> Option<Self> {
        if site.plan.own.is_none() && site.flights.in_tile(site.plan.tile).next().is_none() {
            return None;
        }
        let survey = Self::on_rows(site, 1);
        Some(if survey.may_miss_a_way(site) { Self::on_rows(site, FINER) } else { survey })
    }

    /// Whether a way may be so narrow that it has slipped between two rows.
    fn may_miss_a_way(&self, site: &Site) -> bool {
        // Islands on the two sides of a wall are at least this far apart.
        let wall = 2.0 * (site.setup.clearances.obstruction + PLAYER_RADIUS);
        let is_pinch = |strait: &Strait| {
            strait.gap.is_some_and(|gap| gap < i64::from(to_mm(wall - 5.0)).pow(2))
        };
        let is_tight = |doorway: &Doorway| doorway.is_arch() && doorway.span < wall + TIGHT;
        self.islands > 1
            && site.setup.layout.has_narrow_places()
            && (self.straits.iter().any(is_pinch)
                || site.doorways_near(site.plan.rect).any(is_tight))
    }

    /// With `density` times the usual number of rows.
    fn on_rows(site: &Site, density: i32) -> Self {
        let pitch = site.setup.layout.survey_pitch() / f64::from(density);
        let rows = Rows::new(site.plan.rect, pitch);
        let (floors, spans) = floors(site, &rows);
        let standing = rows.difference(spans.clone(), obstacles(site, &rows));
        let (islands, count) = islands(&standing);

        let mut survey = Self { islands: count, ..Self::default() };
        // For each floor, its shares so far.
        let mut shares: Vec<Vec<Share>> = vec![Vec::new(); floors.len()];
        for (span, &island) in standing.iter().zip(&islands) {
            let size =
                (f64::from(span.end - span.start) * rows.pitch / (MM_PER_CM * MM_PER_CM)) as i64;
            let (own, curve) = (&mut shares[span.owner as usize], floors[span.owner as usize][0]);
            match own.iter_mut().rfind(|share| share.island == Some(island)) {
                Some(share) => share.size += size,
                None => {
                    own.push(Share { curve, island: Some(island), size, spot: rows.middle(span) })
                }
            }
            survey.add_shores(span, island, curve, &rows);
        }
        for span in &spans {
            let (own, curve) = (&mut shares[span.owner as usize], floors[span.owner as usize][0]);
            own.extend(own.is_empty().then(|| Share {
                curve,
                island: None,
                size: 0,
                spot: rows.middle(span),
            }));
        }
        for floor in (0..floors.len()).filter(|&floor| shares[floor].len() > 1) {
            let all = standing.iter().copied().zip(islands.iter().copied());
            // Their cost grows with the square of the number of rows.
            let is_own = |span: &Span| span.owner as usize == floor && span.row % density == 0;
            let own: Vec<_> = all.filter(|(span, _)| is_own(span)).collect();
            straits::add(&own, floors[floor][0], &rows, &mut survey.straits);
        }
        if count > 1 && site.setup.layout.has_narrow_places() {
            straits::add_mouths(site, (&standing, &islands), &floors, &rows, &mut survey.straits);
        }
        let are_joined = |first: usize, second: usize| {
            let mut ours = shares[first].iter().filter(|share| share.island.is_some());
            ours.any(|ours| shares[second].iter().any(|theirs| theirs.island == ours.island))
        };
        survey.contacts = contacts::find(site, &floors, &are_joined);
        for (curves, shares) in floors.iter().zip(&shares) {
            let of_curve = |&curve: &i64| shares.iter().map(move |&share| Share { curve, ..share });
            survey.shares.extend(curves.iter().flat_map(of_curve));
        }
        survey.add_landings(site, &rows, &standing, &islands);
        survey
    }

    fn add_shores(&mut self, span: &Span, island: u32, curve: i64, rows: &Rows) {
        let (across, along) =
            ([span.row, span.row + 1].map(|row| rows.y(row) as i32), [span.start, span.end]);
        let edges = [
            (span.start == rows.rect.min.x, across),
            (span.row == 0, along),
            (span.end == rows.end(), across),
            (span.row == rows.count - 1, along),
        ];
        for (shores, (is_reached, [start, end])) in self.shores.iter_mut().zip(edges) {
            match shores.last_mut() {
                _ if !is_reached => {}
                Some(last) if last.end == start && last.island == island => last.end = end,
                _ => shores.push(Shore { start, end, island, curve }),
            }
        }
    }

    fn add_landings(&mut self, site: &Site, rows: &Rows, standing: &[Span], islands: &[u32]) {
        let pitch = rows.pitch / MM_PER_CM;
        for flight in site.flights.in_tile(site.plan.tile) {
            for is_head in [false, true] {
                let (storey, end, outward) = flight.end(is_head);
                if storey != site.storey() || !flight.joins_storeys() {
                    continue;
                }
                let aside = (flight.width / 2.0 - PLAYER_RADIUS).max(pitch / 2.0);
                // The open edge of a mezzanine counts as a wall, so the landing starts beyond it.
                let edge = if site.setup.settings.stacking.is_flat {
                    0.0
                } else {
                    site.setup.clearances.obstruction
                };
                let far = dvec2(PLAYER_RADIUS + pitch.max(edge + 15.0), aside);
                let mut spans = Vec::new();
                if !flight.is_walled_off(site, is_head, far.x / 2.0, &|run| {
                    !site.doorways_in(run).is_empty()
                }) {
                    rows.add_zone(
                        &Zone::spanning(end, outward, dvec2(0.0, -aside), far),
                        0.0,
                        &mut spans,
                    );
                }
                let landing =
                    Landing { flight: flight.curve, is_head, island: None, at: snap(end) };
                let first = self.landings.len();
                self.landings.push(landing);
                for span in spans {
                    let row = standing
                        .iter()
                        .zip(islands)
                        .skip(standing.partition_point(|other| other.row < span.row));
                    for (_, &island) in row
                        .take_while(|(other, _)| other.row == span.row)
                        .filter(|(other, _)| other.overlaps(&span))
                    {
                        let landing = Landing { island: Some(island), ..landing };
                        self.landings.extend(
                            (!self.landings[first..].contains(&landing)).then_some(landing),
                        );
                    }
                }
            }
        }
    }
}

/// The curves of each floor in or beside the tile, and the spans that they cover.
fn floors<'a>(site: &Site<'a>, rows: &Rows) -> (Vec<&'a [i64]>, Vec<Span>) {
    let (mut floors, mut spans) = (Vec::new(), Vec::new());
    let plan = site.setup.settings.plan;
    for claim in
        site.plan.own.iter().flat_map(|tile| &tile.lattice).flat_map(|lattice| &lattice.claims)
    {
        claim
            .strips(rows.rect.min, plan.unit_mm)
            .for_each(|strip| rows.add_rect(strip, floors.len() as u32, &mut spans));
        floors.push(std::slice::from_ref(&claim.curve));
    }
    // So far there are floors only if the tile has a lattice.
    if !floors.is_empty() {
        for curve in gaps::beyond_the_lattice(site).into_iter().map(std::slice::from_ref) {
            floors.extend((!floors.contains(&curve)).then_some(curve));
        }
    }
    for area in site.plan.floors(rows.rect.grown(plan.weld_distance_mm.max(gaps::WIDEST / 2))).areas
    {
        rows.add_polygon(&area.polygon, floors.len() as u32, &mut spans);
        floors.push(&area.curves[..]);
    }
    (floors, spans)
}

/// Where the player's middle cannot be. Props, pillars and gates leave a way by their own rules.
fn obstacles(site: &Site, rows: &Rows) -> Vec<Span> {
    let (clearances, mut spans) = (&site.setup.clearances, Vec::new());
    let mut add =
        |zone: Zone, margin: f64| rows.add_zone(&zone, margin + PLAYER_RADIUS, &mut spans);
    let window = rows
        .rect
        .grown(to_mm(clearances.obstruction.max(clearances.post_radius) * 1.5 + PLAYER_RADIUS));
    let mut runs = site.plan.runs_near(window);
    // A wall at a height of its own may be far above or below the floor.
    runs.retain(|run| !matches!(run.barrier.stance, Stance::Level | Stance::Sloped));
    runs.sort_unstable_by_key(|run| run.key());
    runs.dedup_by_key(|run| run.key());
    for &run in &runs {
        let (line, depth) = (Line::of(run), clearances.obstruction);
        let mut solid = |start: f64, end: f64| {
            if end > start {
                add(
                    Zone::spanning(line.origin, line.axis, dvec2(start, -depth), dvec2(end, depth)),
                    0.0,
                );
            }
        };
        let mut start = 0.0;
        for doorway in site.doorways_in(run) {
            // A row must pass through the opening.
            let half =
                (doorway.width / 2.0).max(PLAYER_RADIUS + rows.pitch / MM_PER_CM / 2.0 + 0.2);
            solid(start, doorway.along - half);
            start = doorway.along + half;
        }
        solid(start, line.length);
    }
    if site.setup.layout.has_narrow_places() {
        add_joints(site, &runs, window, &mut add);
    }
    for flight in site.flights_near(window) {
        flight.obstacle(site.storey()).into_iter().for_each(|zone| add(zone, 0.0));
    }
    spans
}

fn add_joints(site: &Site, runs: &[&Run], window: Rect, add: &mut dyn FnMut(Zone, f64)) {
    for (run, at) in runs
        .iter()
        .flat_map(|&run| run.ends().map(|at| (run, at)))
        .filter(|&(_, at)| window.contains(at))
    {
        let arms = site.plan.arms(at);
        if arms.first().is_some_and(|arm| arm.run == run) {
            let joint = Joint::of(site, &arms).without(site, &arms);
            if !arms.iter().any(|&arm| just_clears(site, joint, arm)) {
                joint.footprint(&arms, site.setup, add);
            }
        }
    }
}

/// Whether `joint` is a post hardly thicker than its walls, and `arm` an arch between it and another
/// that a player only just passes. No rows would find that way, so the walls stand for the post.
fn just_clears(site: &Site, joint: Joint, arm: Arm) -> bool {
    let radius = |joint: Joint| {
        let is_slight = |radius: &f64| *radius <= site.setup.clearances.obstruction + SLIGHT;
        let waist = matches!(joint, Joint::Post).then(|| Misfits::of(site.setup).post_waist);
        waist.or(joint.radius(site.setup)).filter(is_slight)
    };
    let Some(near) = radius(joint) else { return false };
    let arch = site.doorways_in(arm.run).first().filter(|doorway| doorway.is_arch());
    arch.is_some_and(|arch| {
        let arms = site.plan.arms(arm.tip());
        let far = radius(Joint::of(site, &arms).without(site, &arms));
        let spare = far.map(|far| arch.span - near - far - 2.0 * PLAYER_RADIUS);
        spare.is_some_and(|spare| (-EXACT..2.0 * SLIGHT).contains(&spare))
    })
}

/// The number of the island that each of the ordered `spans` is in, and how many there are.
fn islands(spans: &[Span]) -> (Vec<u32>, u32) {
    let (mut sets, mut below) = (Sets::new(spans.len()), 0);
    for (number, span) in spans.iter().enumerate() {
        if number > 0 && (spans[number - 1].row, spans[number - 1].end) == (span.row, span.start) {
            sets.join(number - 1, number);
        }
        while (spans[below].row, spans[below].end) <= (span.row - 1, span.start) {
            below += 1;
        }
        let touching = (below..number)
            .take_while(|&other| spans[other].row < span.row && spans[other].start < span.end);
        touching.for_each(|other| sets.join(other, number));
    }
    let (mut islands, mut count) = (Vec::with_capacity(spans.len()), 0);
    for number in 0..spans.len() {
        let first = sets.find(number);
        islands.push(if first == number { count } else { islands[first] });
        count += u32::from(first == number);
    }
    (islands, count)
}
