//! Where each stairs or ramp curve puts its flight, and the well that it opens above.

use glam::{DVec2, dvec2};

use super::{
    flight::{Flight, LANDING, Make},
    leeway::{self, LEEWAY},
};
use crate::{
    base::{Subject, Warning},
    geometry::{Rect, Zone, snap, to_cm, to_mm},
    kit::PieceKind,
    model::{Curve, CurveRole},
    place::{
        EXACT, Setup,
        heights::{Air, DECK},
        site::Site,
    },
    plan::{Floors, Theme},
};

/// Over each tread, in centimetres.
const HEADROOM: f64 = 220.0;
/// A tread stands up to a step above its flight's slope, and a kit's flight may have few steps.
const FEWEST_STEPS: f64 = 7.0;
/// The run of stairs over their rise: from 50° to a gentle ramp.
const RUNS: [f64; 2] = [0.839, 12.0];
/// The same for the steepest ramp that can be walked, at 44°.
const STEEPEST_RAMP: f64 = 1.036;
/// The kit's stairs serve for rises within these shares of a storey.
const STAIRS_RISES: std::ops::RangeInclusive<f64> = 0.8..=1.15;
/// In centimetres.
const WIDEST: f64 = 4000.0;
/// In how many steps a flight is narrowed from the kit's width to one unit.
const NARROWINGS: f64 = 3.0;
/// How far past each end there must be floor: room to stand, clear of a wall.
const FOOTHOLD: f64 = 60.0;
/// By how much a flight may be made longer, to reach a floor.
const OVERRUNS: [f64; 3] = [50.0, 100.0, 150.0];

/// What comes of the curves that start in one tile.
#[derive(Default, PartialEq)]
pub(crate) struct Flights {
    pub flights: Vec<Flight>,
    pub warnings: Vec<Warning>,
}

pub(crate) fn settle(site: &Site) -> Option<Flights> {
    let mut settled = Flights::default();
    for curve in site.drawn.curves.in_tile(site.plan.tile).filter(|curve| curve.is_flight()) {
        let mut warn = |code, cause: String, at: DVec2, storey| {
            let warning = Warning::new(code, format!("the flight of curve {} {cause}", curve.id));
            let at = at.extend(site.setup.settings.floor_height(storey));
            settled.warnings.push(warning.about(Subject::Curve(curve.id)).at(at));
        };
        settled.flights.extend(settle_one(site, curve, &mut warn));
    }
    (settled != Flights::default()).then_some(settled)
}

/// Takes a warning's code, what it says of the flight, and its place and storey.
type Warn<'a> = &'a mut dyn FnMut(&'static str, String, DVec2, i32);

fn settle_one(site: &Site, curve: &Curve, warn: Warn) -> Option<Flight> {
    let (ends, storey) = ([0, 1].map(|end| to_cm(snap(curve.points[end].at))), curve.storey);
    if ends[0] == ends[1] {
        let cause = "has its head at its foot. Move that the way that it climbs.";
        warn("stairs_length", cause.into(), ends[0], storey);
        return None;
    }
    let drawn = as_drawn(site, curve, ends);
    if drawn.rise < 1.0 {
        let cause = "leads to a floor that is no higher than its foot. Swap its ends, or change an elevation.";
        warn("stairs_length", cause.into(), ends[0], storey);
        return None;
    }
    let widest = choices(site.setup, curve, &drawn, WIDEST);
    let Flight { run, width, .. } = *widest.first()?;
    let reach = widest.iter().map(|flight| flight.bounds).fold(Rect::EMPTY, Rect::union);
    let reach = reach.grown(to_mm(LEEWAY * site.setup.unit) + 1);
    let floors = [storey, drawn.head_storey].map(|storey| site.plan.on(storey).floors(reach));
    let (mut faults, mut flight) = best_of(site, widest, ends, &floors)?;
    // The kit's width is only a default, so it gives way where the room is too small for it.
    let suits = |faults: &Faults, flight: &Flight| {
        faults.count() == 0 && !leeway::is_in_the_way(site, flight)
    };
    if curve.width.is_none() && width > site.setup.unit + EXACT && !suits(&faults, &flight) {
        let spare = width - site.setup.unit;
        let step = site.setup.layout.in_cells(spare / NARROWINGS, f64::ceil);
        let widths = (1..=(spare / step).round() as u32).map(|it| width - f64::from(it) * step);
        let narrower = widths
            .filter_map(|most| {
                best_of(site, choices(site.setup, curve, &drawn, most), ends, &floors)
            })
            .find(|(faults, flight)| suits(faults, flight));
        (faults, flight) = narrower.unwrap_or((faults, flight));
    }

    let (rise, length) = (drawn.rise, drawn.run);
    if (run - length).abs() > EXACT {
        let cause = format!(
            "cannot climb {rise} cm in {length:.0} cm, and was made {run:.0} cm long. Draw it so."
        );
        warn("stairs_length", cause, ends[0], storey);
    }
    if curve.role == CurveRole::Ramp && flight.run < STEEPEST_RAMP * rise {
        let least = (STEEPEST_RAMP * rise).ceil();
        let cause = format!(
            "climbs {rise} cm in {:.0} cm, which is too steep to walk. Make it {least} cm long or more, or draw stairs.",
            flight.run
        );
        warn("ramp_too_steep", cause, ends[0], storey);
    }
    let head = to_cm(flight.at(flight.run));
    for (up, end, at, storey) in
        [(0, "foot", flight.foot, storey), (1, "head", head, flight.head_storey)]
    {
        if faults.has_no_landing[up] {
            let cause = format!(
                "has no floor at its {end}, on storey {storey}. Move it, or draw a room there."
            );
            warn("stairs_outside", cause, at, storey);
        } else if faults.is_blocked[up] {
            let cause = format!("passes through a wall on storey {storey}. Move one or the other.");
            warn("stairs_blocked", cause, at, storey);
        }
    }
    if faults.is_uncovered && !faults.has_no_landing[1] {
        let storey = flight.head_storey;
        let cause = format!(
            "opens a well that no room of storey {storey} covers. Extend the room over it."
        );
        warn("stairs_uncovered", cause, head, storey);
    }
    let arrives =
        !faults.has_no_landing[1] || floors[1].space_at(flight.at(flight.run - 1.0)).has_floor();
    Some(Flight { well: flight.well.filter(|_| arrives), ..flight })
}

/// The one of `choices` with the fewest faults, moved if it must be. `ends` are those of its curve.
fn best_of(
    site: &Site,
    choices: Vec<Flight>,
    ends: [DVec2; 2],
    floors: &[Floors; 2],
) -> Option<(Faults, Flight)> {
    let judged = |flight: Flight| (Faults::of(&flight, site, floors), flight);
    let fitted = choices.into_iter().map(|flight| judged(with_well(site, flight, floors)));
    let best = fitted.min_by_key(|(faults, _)| faults.count())?;
    let is_sound = |flight: &Flight| Faults::of(flight, site, floors).count() == 0;
    Some(leeway::moved(site, &best.1, ends, &is_sound).map_or(best, judged))
}

/// The flight along the curve, from the floor at its foot to that past its head. It has no width yet.
fn as_drawn(site: &Site, curve: &Curve, ends: [DVec2; 2]) -> Flight {
    let (axis, foot, run) = site.setup.layout.flight(ends);
    let air = |storey: i32, along: f64| {
        let at = snap(foot + axis * along);
        Air::on(storey, site.plan.on(storey).floors(Rect::at(at)).space_at(at), site)
    };
    let floor = |storey: i32, along: f64| air(storey, along).map(|air| air.floor);
    let (storey, settings) = (curve.storey, &site.setup.settings);
    let base = floor(storey, -1.0).or_else(|| floor(storey, 1.0)).unwrap_or(0.0);
    let ceiling =
        air(storey, run / 2.0).map_or(0.0, |air| if air.is_sky() { f64::MAX } else { air.ceiling });
    let lowest_above = |run: f64| {
        let highest = storey + settings.stacking.reach.max(1);
        let floors = (storey..=highest).filter_map(|up| Some((up, floor(up, run + FOOTHOLD)?)));
        let mut above = floors.filter(|&(up, top)| up > storey || top > base + EXACT);
        // It passes a storey only in a room that is tall enough.
        above.next().filter(|&(up, top)| up <= storey + 1 || top < ceiling).map(|head| (run, head))
    };
    // Where there are heights, a head that is drawn a little short of its floor goes on to it.
    let overruns = OVERRUNS.iter().take_while(|_| !settings.stacking.is_flat);
    let longer = overruns.map(|&more| run + site.setup.layout.in_cells(more, f64::ceil));
    let (run, (head_storey, top)) =
        [run].into_iter().chain(longer).find_map(lowest_above).unwrap_or_else(|| {
            match floor(storey, run + FOOTHOLD) {
                Some(lower) if lower < base - EXACT => (run, (storey, lower)),
                _ => (run, (storey + 1, settings.storey_height)),
            }
        });
    Flight {
        curve: curve.id,
        storey,
        head_storey,
        foot,
        axis,
        run,
        width: 0.0,
        base,
        rise: top - base,
        make: Make::Steps,
        theme: curve.theme.as_deref().map_or(Theme::NONE, Theme::named),
        well: None,
        well_bottom: 0.0,
        bounds: Rect::EMPTY,
    }
}

/// The flights that are equally true to the curve, the likeliest first. None is over `widest`.
fn choices(setup: &Setup, curve: &Curve, drawn: &Flight, widest: f64) -> Vec<Flight> {
    let in_cells = |length, round: fn(f64) -> f64| setup.layout.in_cells(length, round);
    let [shortest, longest] = RUNS.map(|ratio| in_cells(ratio * drawn.rise, f64::ceil));
    let (kind, run) = match curve.role {
        CurveRole::Ramp => (PieceKind::Ramp, drawn.run.max(in_cells(1.0, f64::ceil))),
        _ => (PieceKind::Stairs, drawn.run.clamp(shortest, longest)),
    };
    let Some((size, found)) = setup.palette.nearest_size(kind, run) else {
        return Vec::new();
    };
    let suits = kind == PieceKind::Ramp
        || STAIRS_RISES.contains(&(drawn.rise / setup.settings.storey_height));
    let make = if suits { Make::Piece(kind, size) } else { Make::Steps };
    let width =
        in_cells(curve.width.unwrap_or(found.width).min(widest), |cells| cells.round().max(1.0));

    // A flight drawn on a line of the lattice can take the cells on either side of it.
    let across = drawn.axis.perp().abs();
    let edge = drawn.foot.dot(across) - width / 2.0;
    let roundings: [fn(f64) -> f64; 2] =
        [|cells| (cells + 0.5).floor(), |cells| (cells - 0.5).ceil()];
    let mut shifts = roundings.map(|round| across * (in_cells(edge, round) - edge)).to_vec();
    shifts.dedup();
    let mut starts = vec![drawn.foot, drawn.foot + drawn.axis * (drawn.run - run)];
    starts.dedup();
    if drawn.head_storey == drawn.storey {
        // Its head was drawn at the edge that it climbs to.
        starts.reverse();
    }
    let feet = starts.iter().flat_map(|&start| shifts.iter().map(move |&shift| start + shift));
    let flights = feet.map(|foot| {
        let flight = Flight { foot, run, width, make, ..drawn.clone() };
        Flight { bounds: flight.strip(-LANDING, run + FOOTHOLD + LANDING).bounds(), ..flight }
    });
    flights.collect()
}

/// `flight` with the well that it needs. One that climbs in the open to an edge needs none, and is
/// made to end just there.
fn with_well(site: &Site, mut flight: Flight, floors: &[Floors; 2]) -> Flight {
    let (settings, top) = (&site.setup.settings, flight.top());
    let below = Air::of(floors[0].space_at(flight.at(flight.run / 2.0)), site);
    let is_open = flight.head_storey == flight.storey
        || below.is_some_and(|air| air.is_sky() || air.ceiling > top + EXACT);
    let ceiling = below.map_or(settings.ceiling_height, |air| air.ceiling);
    flight.well_bottom = match is_open {
        true if flight.head_storey == flight.storey => flight.base,
        true => top - DECK,
        false => ceiling,
    };
    let spare = flight.well_bottom - flight.base - HEADROOM - flight.rise / FEWEST_STEPS;
    let mut start =
        site.setup.layout.in_cells(spare.max(0.0) / flight.rise * flight.run, f64::floor);
    if is_open {
        let edges = [-0.45, 0.0, 0.45].map(|aside| edge_of_top(site, &flight, &floors[1], aside));
        let (first, last) =
            (edges.into_iter().fold(f64::MAX, f64::min), edges.into_iter().fold(0.0, f64::max));
        if first > (flight.run - 2.0 * FOOTHOLD).max(flight.run / 2.0) {
            let run = if last < flight.run + FOOTHOLD { last } else { flight.run };
            return Flight { run, ..flight };
        }
        start = start.max(first);
    }
    Flight { well: Some(flight.strip(start, flight.run)), ..flight }
}

/// How far from the foot the floor at the head begins, on a line that is `aside` by a share of the width.
fn edge_of_top(site: &Site, flight: &Flight, floors: &Floors, aside: f64) -> f64 {
    const STRIDE: f64 = 20.0;
    let is_on_top = |along: f64| {
        let at = snap(flight.foot + flight.axis.rotate(dvec2(along, aside * flight.width)));
        Air::on(flight.head_storey, floors.space_at(at), site)
            .is_some_and(|air| air.floor > flight.top() - EXACT)
    };
    let mut on_top = flight.run + FOOTHOLD;
    let stride = STRIDE.max(flight.run / 200.0);
    while on_top > 0.0 && is_on_top(on_top - stride) {
        on_top -= stride;
    }
    for halving in 1..=8 {
        let step = stride / f64::from(1 << halving);
        on_top -= if is_on_top(on_top - step) { step } else { 0.0 };
    }
    on_top.max(0.0).round()
}

/// Pairs are for the foot, then the head.
struct Faults {
    has_no_landing: [bool; 2],
    is_blocked: [bool; 2],
    is_uncovered: bool,
}

impl Faults {
    fn of(flight: &Flight, site: &Site, floors: &[Floors; 2]) -> Self {
        let has_floor = floors.each_ref().map(|floors| |at| floors.space_at(at).has_floor());
        let is_blocked =
            |storey: i32, zone: Zone| site.on(storey).has_wall_in(&zone.grown(-1.0), |_| false);
        // Steps may lead up to a raised room from the ground outside it.
        let is_outdoors = flight.head_storey == 0 && flight.storey == 0;
        let feet = [-FOOTHOLD, 1.0].map(|along| flight.at(along));
        let is_covered =
            |well: Zone| well.grown(-1.0).corners().map(snap).into_iter().all(&has_floor[1]);
        Self {
            has_no_landing: [
                !is_outdoors && !feet.into_iter().all(&has_floor[0]),
                !has_floor[1](flight.at(flight.run + FOOTHOLD)),
            ],
            is_blocked: [
                is_blocked(flight.storey, flight.strip(0.0, flight.run)),
                flight.well.is_some_and(|well| {
                    flight.head_storey != flight.storey && is_blocked(flight.head_storey, well)
                }),
            ],
            is_uncovered: !flight.well.is_none_or(is_covered),
        }
    }

    fn count(&self) -> usize {
        let all = self.has_no_landing.into_iter().chain(self.is_blocked).chain([self.is_uncovered]);
        all.map(usize::from).sum()
    }
}
