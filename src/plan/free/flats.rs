//! Flattens a curved wall where a door needs more straight wall than its chords have.

use super::{
    Context,
    chords::{Chain, Chords, Stop},
    door_requests::Request,
    network::{Half, Network},
    short_runs::SHORTEST,
};
use crate::{
    base::{Order, Result},
    geometry::{
        Index, Rect,
        segment::{direction, is_aligned, length, part_way},
    },
    settings::PlanSettings,
};

/// A bend sharper than this slope (about 40°) is a corner, which no flat cuts off.
const SHARPEST_BEND: [i64; 2] = [5, 6];

struct Flattener<'a> {
    network: &'a Network,
    index: Index,
    /// How far a flat may stray from the wall that it replaces.
    furthest: i64,
    /// What a flat should leave of an edge that it cuts.
    roomy_rest: i64,
    /// The edges that another door needs as they are.
    is_reserved: Vec<bool>,
    flats: Chords,
}

pub(super) fn make(
    network: Network,
    requests: &[Request],
    settings: &PlanSettings,
    context: &Context,
) -> Result<Network> {
    if requests.iter().all(|request| request.lengths.is_empty()) {
        return Ok(network);
    }
    let mut flattener = Flattener::new(&network, requests, settings);
    for request in requests {
        context.job.check()?;
        if let Some(&longest) = request.lengths.first() {
            let ends = network.edges[request.edge].ends;
            let door = part_way(ends, request.along, length(ends).max(1)).as_ivec2();
            context.note_region(Rect::at(door).grown(longest as i32 * 5 / 4));
        }
        request.lengths.iter().find_map(|&wanted| flattener.flatten(request, wanted));
    }
    flattener.flats.laid_into(network, context)
}

impl<'a> Flattener<'a> {
    fn new(network: &'a Network, requests: &[Request], settings: &PlanSettings) -> Self {
        let mut is_reserved = vec![false; network.edges.len()];
        for &Request { edge, .. } in requests {
            is_reserved[edge] =
                length(network.edges[edge].ends) >= settings.doors.least_wall.into();
        }
        let (doorway, index) = (i64::from(settings.doors.usual_wall), network.index());
        let (furthest, roomy_rest, flats) = (doorway / 8, doorway / 3, Chords::new(network));
        Self { network, index, furthest, roomy_rest, is_reserved, flats }
    }

    /// Puts a flat of at least `wanted` where `request` asks, if one fits.
    fn flatten(&mut self, request: &Request, wanted: i64) -> Option<()> {
        if self.flats.is_replaced[request.edge] {
            return None;
        }
        // An arc is longer than its chord.
        let arc = wanted + wanted / 16;
        let wall = self.smooth_wall(request, arc);
        let (first, last) = (wall.junctions[0].along, wall.junctions[wall.halves.len()].along);
        let start = (-arc / 2).min(last - arc).max(first);
        let [starts, ends] = [start, (start + arc).min(last)].map(|at| self.stops(&wall, at));

        let mut flats: Vec<(i64, [Stop; 2])> = Vec::new();
        for &(start, first_penalty) in &starts {
            for &(end, second_penalty) in &ends {
                let serves = (start.along..=end.along).contains(&0)
                    && length([start.point, end.point]) >= wanted;
                let stray =
                    wall.stray([start, end]).filter(|&stray| serves && stray <= self.furthest);
                flats.extend(
                    stray.map(|stray| (stray + first_penalty + second_penalty, [start, end])),
                );
            }
        }
        flats.order_by_key(|&(cost, _)| cost);
        let (_, ends) =
            flats.into_iter().find(|flat| wall.has_room(self.network, &self.index, flat.1))?;
        self.flats.add(self.network, &wall, ends, Half::along(request.edge));
        Some(())
    }

    /// The free edges within `reach` of a request with no corner between, counted from its door.
    fn smooth_wall(&self, request: &Request, reach: i64) -> Chain {
        let network = self.network;
        let way = |half| direction(network.segment(half));
        let halves = network.chain(request.edge, |half, next, added| {
            added < reach
                && !(self.is_reserved[next.edge()] || self.flats.is_replaced[next.edge()])
                && is_aligned(way(half), way(next), SHARPEST_BEND)
        });
        Chain::new(network, halves, request.edge, request.along)
    }

    /// Where a flat can end instead of at `along`: there, or at the junction on either side. Each
    /// comes with what it costs to end there, as so much straying.
    fn stops(&self, wall: &Chain, along: i64) -> Vec<(Stop, i64)> {
        let next = wall.junctions.partition_point(|stop| stop.along < along).max(1);
        let (before, after) = (wall.junctions[next - 1], wall.junctions[next]);
        let whole = (after.along - before.along).max(1);
        let point = part_way([before.point, after.point], along - before.along, whole);
        let rest = if along < 0 { along - before.along } else { after.along - along };
        // A cut adds a joint, which looks crowded near another.
        let penalty = if rest >= self.roomy_rest { self.furthest / 4 } else { self.furthest };
        let cut = (Stop { along, point: point.as_ivec2() }, penalty);
        let mut stops = vec![(before, 0), (after, 0)];
        stops.extend((rest > 2 * i64::from(SHORTEST)).then_some(cut));
        stops
    }
}
