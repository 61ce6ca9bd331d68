//! Gates across narrow passages.
//!
//! Every line of the lattice that crosses a passage is a candidate, and wins unless a better one
//! is near. Every few lines one ranks above the rest, so that a long passage has an even rhythm.

use glam::{DVec2, dvec2};

use super::{
    Marker,
    doorways::Doorway,
    sizes::{gate_for, opening},
};
use crate::{
    base::hash,
    geometry::{Rect, Zone, snap, to_cm, to_mm},
    kit::PieceKind,
    model::DoorKind,
    place::{
        EXACT, Setup,
        heights::{Air, is_walled},
        site::Site,
    },
    plan::{Barrier, Line, MARGIN, Run, Space},
};

/// The sine of 4°: walls that are more nearly parallel than this make a passage.
pub(super) const PARALLEL: f64 = 0.07;
/// A passage is looked for from only one of its two walls: the one that faces this way. The slope
/// is an odd one, so that no wall at a round angle is exactly edge-on to it.
const BEARING: DVec2 = dvec2(1.0, 0.618);

/// The priority of a gate that has the beat of its passage. That of a marker's gate is higher still.
pub(super) const ON_BEAT: u64 = 1 << 62;
pub(super) const MARKED: u64 = 1 << 63;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gate {
    /// In a line of its own, from wall to wall.
    pub doorway: Doorway,
    pub(super) priority: u64,
}

impl Gate {
    pub fn bounds(&self) -> Rect {
        self.doorway.line.run.bounds()
    }
}

/// How many units lie between one gate and the next.
pub(super) fn rhythm(setup: &Setup) -> i64 {
    (((setup.settings.gate_spacing + EXACT) / setup.unit) as i64).max(1)
}

/// The candidates that start from a wall in the site's tile.
pub(crate) fn candidates(site: &Site) -> Vec<Gate> {
    let (setup, mut gates) = (site.setup, Vec::new());
    let widest = setup.settings.door_span + 1.0;
    let margin = setup.layout.gate_margin(&setup.clearances);
    let shortest = to_mm(2.0 * margin);
    let is_long = |run: &&Run| {
        (run.to - run.from).abs().element_sum() > shortest
            && run.sides.iter().any(|side| side.has_floor())
    };
    if setup.settings.door_span == 0.0 {
        return gates;
    }
    let reach = site.plan.rect.grown(to_mm(widest));
    for line in site.plan.own_runs().iter().filter(is_long).map(Line::of) {
        let side = usize::from(line.axis.perp().dot(BEARING) < 0.0);
        let (space, across) = (line.run.sides[side], line.facing(side).perp());
        if !space.has_floor() {
            continue;
        }
        let ends = [margin, line.length - margin].map(|along| line.at(along));
        let ahead = Rect::around(
            ends.into_iter().flat_map(|end| [end + across, end + across * widest]).map(snap),
        );
        let mut walls = site.plan.runs_near(ahead.intersection(reach));
        walls.retain(|run| is_long(&&**run));
        walls.sort_unstable_by_key(|run| run.key());
        walls.dedup();
        for facing in walls.into_iter().map(Line::of) {
            if line.axis.perp_dot(facing.axis).abs() > PARALLEL {
                continue;
            }
            for (station, foot) in stations(site, &line, &facing, margin) {
                let width = -facing.locate(foot).y / facing.axis.perp_dot(across);
                if (1.0..=widest).contains(&width) && is_open_passage(site, foot, across, width) {
                    gates.extend(gate(setup, [foot, foot + across * width], space, station));
                }
            }
        }
    }
    gates
}

/// The gate that `marker` stands for, if it lies in the middle third of a passage along `wall`.
pub(super) fn at_marker(site: &Site, marker: &Marker, wall: &Line) -> Option<Gate> {
    let (setup, place) = (site.setup, wall.locate(marker.at()));
    let (side, widest) = (usize::from(place.y < 0.0), setup.settings.door_span + 1.0);
    let (space, across) = (wall.run.sides[side], wall.facing(side).perp());
    let from_origin = wall.start_from_origin();
    let along =
        setup.layout.in_cells(place.x + from_origin, |cells| (cells + 0.5).floor()) - from_origin;
    let (foot, margin) = (wall.at(along), setup.layout.gate_margin(&setup.clearances));
    let is_along = |line: &Line| (margin..=line.length - margin).contains(&line.locate(foot).x);
    if !space.has_floor() || wall.run.is_shared() || place.y.abs() > widest / 2.0 || !is_along(wall)
    {
        return None;
    }
    let walls = site.plan.runs_near(Rect::around([foot, foot + across * widest].map(snap)));
    let facing = walls
        .into_iter()
        .map(Line::of)
        .filter(|line| wall.axis.perp_dot(line.axis).abs() <= PARALLEL && is_along(line));
    let widths = facing
        .map(|line| (-line.locate(foot).y / line.axis.perp_dot(across), line.run.is_shared()));
    let (width, is_shared) = widths
        .filter(|(width, _)| (1.0..=widest).contains(width))
        .min_by(|a, b| a.0.total_cmp(&b.0))?;
    if is_shared || place.y.abs() < width / 3.0 || !is_open_passage(site, foot, across, width) {
        return None;
    }
    let Gate { doorway, priority } = gate(setup, [foot, foot + across * width], space, 0)?;
    let doorway =
        Doorway { has_leaf: marker.kind == DoorKind::Door, is_automatic: false, ..doorway };
    Some(Gate { doorway, priority: priority | MARKED })
}

/// The gates of markers that start from a wall in the site's tile.
pub(super) fn marked(site: &Site) -> impl Iterator<Item = Gate> {
    let near = site
        .markers_near(site.plan.rect.grown(to_mm(site.setup.settings.door_span + site.setup.unit)));
    let gates = near
        .filter(|marker| marker.kind != DoorKind::None)
        .filter_map(|marker| at_marker(site, marker, &marker.nearest_wall(site)?));
    gates.filter(|gate| site.plan.rect.contains(gate.doorway.line.run.from))
}

/// The number and place of each lattice line that meets `line` in the tile, opposite `facing`.
fn stations(
    site: &Site,
    line: &Line,
    facing: &Line,
    margin: f64,
) -> impl Iterator<Item = (i64, DVec2)> {
    let extent = |points: &[DVec2]| {
        let alongs = points.iter().map(|&point| line.locate(point).x);
        alongs.fold([f64::MAX, f64::MIN], |[min, max], along| [min.min(along), max.max(along)])
    };
    let opposite = extent(&[facing.origin, facing.at(facing.length)]);
    let tile = extent(&site.plan.rect.grown(1).corners().map(to_cm));
    let first = (opposite[0].max(0.0) + margin).max(tile[0]);
    let last = (opposite[1].min(line.length) - margin).min(tile[1]);
    let unit = site.setup.unit;
    let numbers = ((first + line.start_from_origin()) / unit).ceil() as i64
        ..=((last + line.start_from_origin()) / unit).floor() as i64;
    let places = numbers
        .map(move |number| (number, line.at(number as f64 * unit - line.start_from_origin())));
    places.filter(|&(_, foot)| site.plan.rect.contains(snap(foot)))
}

/// Whether nothing stands between the two walls, and the way goes on for over a unit each side.
fn is_open_passage(site: &Site, foot: DVec2, across: DVec2, width: f64) -> bool {
    let setup = site.setup;
    let zone = |half| Zone { centre: foot + across * width / 2.0, axis: across, half };
    let [frame, way] =
        [dvec2(width * 0.45, setup.clearances.wall_reach), dvec2(width / 8.0, setup.unit + 1.0)]
            .map(zone);
    !site
        .plan
        .runs_near(frame.bounds().union(way.bounds()))
        .into_iter()
        .any(|run| frame.meets(run.ends()) || way.meets(run.ends()))
}

/// A gate piece if one spans the passage, and else the widest doorway that fits, between walls.
fn gate(setup: &Setup, ends: [DVec2; 2], space: Space, station: i64) -> Option<Gate> {
    let [from, to] = ends.map(snap);
    let (from, to) = if from.to_array() < to.to_array() { (from, to) } else { (to, from) };
    let line = Line::of(&Run { from, to, sides: [space; 2], barrier: Barrier::WALL });
    let mut doorways = setup.palette.sizes(PieceKind::Doorway).iter().enumerate();
    let (kind, (size, found)) = match gate_for(line.length, setup) {
        Some(found) => (PieceKind::Gate, found),
        None => (
            PieceKind::Doorway,
            doorways.rfind(|(_, size)| {
                !size.is_substitute && size.span < line.length + setup.clearances.wall_reach
            })?,
        ),
    };
    let along = line.length / 2.0;
    let doorway = Doorway {
        line,
        along,
        kind,
        size,
        span: found.span,
        width: opening(found.width, found.span),
        is_widened: false,
        is_clear: true,
        has_leaf: true,
        is_automatic: true,
        displaces_joints: true,
    };
    let counted = from - space.origin;
    let place = hash::combine(counted.x as u64, counted.y as u64);
    Some(Gate {
        doorway,
        priority: u64::from(station % rhythm(setup) == 0) * ON_BEAT + (place >> 2),
    })
}

/// Whether a gate on `line` has real walls at both ends, one level floor, and a ceiling to reach.
pub(super) fn is_walled_in(site: &Site, line: &Line, frame: &Zone) -> bool {
    const LOWEST: f64 = 200.0;
    if site.setup.settings.stacking.is_flat {
        return true;
    }
    let Some(air) = Air::of(line.run.sides[0], site) else { return false };
    let height = air.ceiling - air.floor;
    let has_wall_at = |end: DVec2| {
        let mut near =
            site.plan.runs_near(Rect::at(snap(end)).grown(MARGIN)).into_iter().map(Line::of);
        near.any(|wall| {
            wall.distance_to(end) < 1.0 && is_walled(site, &wall, wall.locate(end).x, 1.0)
        })
    };
    let middle = snap(frame.centre);
    let has_guest = site.other_storeys().any(|storey| {
        let other =
            Air::on(storey, site.plan.on(storey).floors(Rect::at(middle)).space_at(middle), site);
        other.is_some_and(|other| air.hosts(&other, &site.setup.settings))
    });
    !air.is_sky()
        && height >= LOWEST.min(site.setup.settings.ceiling_height)
        && !has_guest
        && !site.has_step_in(frame)
        && [line.origin, line.at(line.length)].into_iter().all(has_wall_at)
}
