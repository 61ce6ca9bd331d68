//! Flattens a curved wall where a door needs more straight wall than its chords have.

use super::{
    Context,
    door_requests::Request,
    network::{Edge, Half, Network},
    short_runs::SHORTEST,
    straighten::CLEARANCE,
};
use crate::{
    base::Result,
    geometry::{
        Index, Point, encloses,
        segment::{
            Segment, bounds, crosses, direction, distance, foot, is_aligned, length, part_way,
        },
    },
    settings::PlanSettings,
};

/// A bend sharper than this slope (about 40°) is a corner, which a flat cuts off only in the mouth of a corridor.
const SHARPEST_BEND: [i64; 2] = [5, 6];

/// A place on a chain of edges.
#[derive(Clone, Copy)]
struct Stop {
    /// The distance along the chain from the door.
    along: i64,
    point: Point,
    /// What it costs a flat to end here, as so much straying.
    penalty: i64,
}

struct Flattener<'a> {
    network: &'a Network,
    index: Index,
    /// How far a flat may stray from the wall that it replaces.
    furthest: i64,
    /// What a flat should leave of an edge that it cuts.
    roomy_rest: i64,
    /// The edges that another door needs as they are.
    is_reserved: Vec<bool>,
    is_replaced: Vec<bool>,
    added: Vec<Edge>,
}

pub(super) fn make(
    network: Network,
    requests: &[Request],
    settings: &PlanSettings,
    context: &Context,
) -> Result<Network> {
    if requests.iter().all(|request| request.lengths.is_empty() && !request.may_cut_corner) {
        return Ok(network);
    }
    let mut flattener = Flattener::new(&network, requests, settings);
    for request in requests {
        context.job.check()?;
        if let Some(&most) = request.lengths.first().or(Some(&2000).filter(|_| request.may_cut_corner)) {
            let ends = network.edges[request.edge].ends;
            let door = part_way(ends, request.along, length(ends).max(1)).as_ivec2();
            context.note(super::traces::Trace::region(crate::geometry::Rect::at(door).grown(most as i32 * 3 / 2)));
        }
        let flat = request.lengths.iter().find_map(|&wanted| flattener.flatten(request, wanted));
        if flat.is_none() && request.may_cut_corner {
            flattener.cut_corner(request, settings.doors.usual_wall.into());
        }
    }
    let Flattener { is_replaced, added, .. } = flattener;
    if added.is_empty() {
        return Ok(network);
    }
    let kept = network.edges.iter().zip(is_replaced).filter(|(_, is_replaced)| !is_replaced);
    let kept: Vec<Edge> = kept.map(|(&edge, _)| edge).collect();
    super::overlay::relaid_and_merged(&kept, &added, context)
}

impl<'a> Flattener<'a> {
    fn new(network: &'a Network, requests: &[Request], settings: &PlanSettings) -> Self {
        let is_replaced = vec![false; network.edges.len()];
        let mut is_reserved = is_replaced.clone();
        for &Request { edge, .. } in requests {
            is_reserved[edge] =
                length(network.edges[edge].ends) >= settings.doors.least_wall.into();
        }
        let (doorway, index) = (i64::from(settings.doors.usual_wall), network.index());
        let (furthest, roomy_rest, added) = (doorway / 8, doorway / 3, Vec::new());
        Self { network, index, furthest, roomy_rest, is_reserved, is_replaced, added }
    }

    /// Puts a flat of at least `wanted` where `request` asks, if one fits.
    fn flatten(&mut self, request: &Request, wanted: i64) -> Option<()> {
        if self.is_replaced[request.edge] {
            return None;
        }
        // An arc is longer than its chord.
        let arc = wanted + wanted / 16;
        let (halves, junctions) = self.smooth_wall(request, arc);
        let (first, last) = (junctions[0].along, junctions[halves.len()].along);
        let start = (-arc / 2).min(last - arc).max(first);
        let [starts, ends] = [start, (start + arc).min(last)].map(|at| self.stops(&junctions, at));

        let pairs = starts.iter().flat_map(|&start| ends.iter().map(move |&end| [start, end]));
        let mut flats: Vec<(i64, [Stop; 2])> =
            pairs.filter_map(|ends| Some((self.cost(&junctions, ends, wanted)?, ends))).collect();
        flats.sort_by_key(|&(cost, _)| cost);
        let (_, ends) =
            flats.into_iter().find(|flat| self.has_room(&junctions, flat.1, self.furthest))?;
        self.replace(&halves, &junctions, ends, request.edge);
        Some(())
    }

    /// Puts one flat across the mouth of a corridor, or across as much as a wide doorway takes.
    fn cut_corner(&mut self, request: &Request, doorway: i64) -> Option<()> {
        let network = self.network;
        let halves = network.chain(request.edge, |_, _, _| true);
        if halves.iter().any(|half| self.is_replaced[half.edge()]) {
            return None;
        }
        let junctions = self.junctions(request, &halves);
        let (first, last) = (junctions[0], junctions[halves.len()]);
        let chord = [first.point, last.point];
        let corner = junctions.iter().max_by_key(|stop| distance(stop.point, chord))?.along;
        let ends = [(first, -doorway * 2), (last, doorway * 2)].map(|(end, furthest)| {
            let is_near = (end.along - corner).abs() <= furthest.abs() + doorway / 2;
            if is_near {
                end
            } else {
                self.stops(&junctions, corner + furthest).pop().unwrap_or(end)
            }
        });
        let chord = ends.map(|end| end.point);
        let stray = between(&junctions, ends).map(|point| distance(point, chord)).max()?;
        let is_fit = stray <= doorway
            && length(chord) > doorway / 2
            && self.has_room(&junctions, ends, stray);
        is_fit.then(|| self.replace(&halves, &junctions, ends, request.edge))
    }

    /// The free edges within `reach` of a request with no corner between, and their junctions.
    fn smooth_wall(&self, request: &Request, reach: i64) -> (Vec<Half>, Vec<Stop>) {
        let network = self.network;
        let way = |half| direction(network.segment(half));
        let halves = network.chain(request.edge, |half, next, added| {
            added < reach
                && !(self.is_reserved[next.edge()] || self.is_replaced[next.edge()])
                && is_aligned(way(half), way(next), SHARPEST_BEND)
        });
        let junctions = self.junctions(request, &halves);
        (halves, junctions)
    }

    fn junctions(&self, request: &Request, halves: &[Half]) -> Vec<Stop> {
        let network = self.network;
        let before = halves.iter().take_while(|half| half.edge() != request.edge);
        let mut along =
            -request.along - before.map(|&half| length(network.segment(half))).sum::<i64>();
        let point = network.segment(halves[0])[0];
        let mut junctions = vec![Stop { along, point, penalty: 0 }];
        for segment in halves.iter().map(|&half| network.segment(half)) {
            along += length(segment);
            junctions.push(Stop { along, point: segment[1], penalty: 0 });
        }
        junctions
    }

    /// Where a flat can end instead of at `along`: there, or at the junction on either side.
    fn stops(&self, junctions: &[Stop], along: i64) -> Vec<Stop> {
        let next = junctions.partition_point(|stop| stop.along < along).max(1);
        let (before, after) = (junctions[next - 1], junctions[next]);
        let whole = (after.along - before.along).max(1);
        let point = part_way([before.point, after.point], along - before.along, whole);
        let rest = if along < 0 { along - before.along } else { after.along - along };
        // A cut adds a joint, which looks crowded near another.
        let penalty = if rest >= self.roomy_rest { self.furthest / 4 } else { self.furthest };
        let cut = Stop { along, point: point.as_ivec2(), penalty };
        [before, after].into_iter().chain((rest > 2 * i64::from(SHORTEST)).then_some(cut)).collect()
    }

    /// How much a flat between `ends` would disturb the wall, unless it cannot serve.
    fn cost(&self, junctions: &[Stop], ends: [Stop; 2], wanted: i64) -> Option<i64> {
        let chord = ends.map(|end| end.point);
        let stray = between(junctions, ends).map(|point| distance(point, chord)).max()?;
        let has_door = (ends[0].along..=ends[1].along).contains(&0);
        (has_door && length(chord) >= wanted && stray <= self.furthest)
            .then_some(stray + ends[0].penalty + ends[1].penalty)
    }

    /// Whether a flat between `ends` passes over no other wall, and crowds none.
    fn has_room(&self, junctions: &[Stop], ends: [Stop; 2], stray: i64) -> bool {
        let chord: Segment = ends.map(|end| end.point);
        let swept = [[chord[0]].into_iter().chain(between(junctions, ends)).chain([chord[1]])]
            .map(Vec::from_iter);
        let is_own = |point: Point| junctions.iter().any(|stop| stop.point == point);
        let is_in_the_way = |point: Point| {
            let is_beside = !chord.contains(&foot(point, chord));
            encloses(&swept, point) || is_beside && distance(point, chord) < CLEARANCE.into()
        };
        let mut is_clear = true;
        let window = bounds(chord).grown(stray as i32 + CLEARANCE);
        self.index.visit(window, |edge| {
            let other = self.network.edges[edge].ends;
            let mut strangers = other.into_iter().filter(|&point| !is_own(point)).peekable();
            is_clear &= strangers.peek().is_none()
                || !(crosses(chord, other) || strangers.any(is_in_the_way));
        });
        is_clear
    }

    fn replace(&mut self, halves: &[Half], junctions: &[Stop], [start, end]: [Stop; 2], at: usize) {
        let network = self.network;
        let like = |half: Half, from: Stop, to: Stop| {
            let sides = [half, half.twin()].map(|half| network.left(half));
            Edge::between(from.point, to.point, sides, network.edges[half.edge()].wall)
        };
        self.added.push(like(Half::along(at), start, end));
        for (&half, &[from, to]) in halves.iter().zip(junctions.array_windows()) {
            if to.along > start.along && from.along < end.along {
                self.is_replaced[half.edge()] = true;
                self.added.extend((from.along < start.along).then(|| like(half, from, start)));
                self.added.extend((to.along > end.along).then(|| like(half, end, to)));
            }
        }
    }
}

/// The junctions that a flat between two stops leaves out.
fn between(junctions: &[Stop], [start, end]: [Stop; 2]) -> impl Iterator<Item = Point> {
    let inside = move |stop: &&Stop| stop.along > start.along && stop.along < end.along;
    junctions.iter().filter(inside).map(|stop| stop.point)
}
