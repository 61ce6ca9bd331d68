//! Where doors will stand, and how much straight wall each one lacks.

use super::{
    Context,
    network::{Edge, Half, Network},
    owners::Owners,
};
use crate::{
    geometry::{
        Rect,
        segment::{distance, foot, length, order},
    },
    plan::shape::Shape,
    settings::PlanSettings,
};

/// A door that is asked for.
pub(super) struct Request {
    pub edge: usize,
    /// How far it is from the edge's first end.
    pub along: i64,
    /// The lengths of wall that would serve and that it lacks, the best first.
    pub lengths: Vec<i64>,
}

/// Those of markers come first.
pub(super) fn find(
    network: &Network,
    markers: &[&Shape],
    settings: &PlanSettings,
    context: &Context,
) -> Vec<Request> {
    let mut requests = of_markers(network, markers, settings);
    if settings.doors.are_automatic {
        requests.extend(of_contacts(network, &requests, settings, context));
    }
    requests
}

/// The lengths of wall that would suit an opening of `width` better than the `present` one.
fn lacking(width: Option<i32>, present: i64, settings: &PlanSettings) -> Vec<i64> {
    let (usual, least) = (settings.doors.usual_wall, settings.doors.least_wall);
    let too_wide = match width {
        Some(width) if width >= usual => 0,
        Some(width) if width <= usual / 2 => 2,
        _ => 1,
    };
    let lengths = [2 * usual, usual, least].into_iter().skip(too_wide).map(i64::from);
    lengths.filter(|&length| length > present).collect()
}

/// A request in the nearest wall of each marker, in the order of their places.
fn of_markers(network: &Network, markers: &[&Shape], settings: &PlanSettings) -> Vec<Request> {
    let mut markers = markers.to_vec();
    markers.sort_by_key(|marker| (order(marker.line[0]), marker.opening));
    let mut index = None;
    let request = |marker: &Shape| {
        let (point, mut near) = (marker.line[0], Vec::new());
        index.get_or_insert_with(|| network.index()).visit(marker.bounds, |edge| {
            near.push((distance(point, network.edges[edge].ends), edge));
        });
        let (_, edge) =
            near.into_iter().min().filter(|found| found.0 <= settings.doors.reach.into())?;
        let ends = network.edges[edge].ends;
        let lengths = lacking(marker.opening, length(ends), settings);
        Some(Request { edge, along: length([ends[0], foot(point, ends)]), lengths })
    };
    markers.into_iter().filter_map(request).collect()
}

fn parts_rooms(edge: &Edge, owners: &Owners) -> bool {
    let [left, right] = edge.sides.map(|side| owners.space(side.owner).room);
    left != right && !owners.barrier(edge).is_open()
}

/// A request in each unbroken wall between two rooms that has no marker.
fn of_contacts(
    network: &Network,
    marked: &[Request],
    settings: &PlanSettings,
    context: &Context,
) -> Vec<Request> {
    let size = |half: &Half| length(network.segment(*half));
    let mut is_seen = vec![false; network.edges.len()];
    let mut is_marked = is_seen.clone();
    marked.iter().for_each(|request| is_marked[request.edge] = true);
    let mut requests = Vec::new();
    for (number, edge) in network.edges.iter().enumerate() {
        let is_inner = edge.sides.iter().all(|side| side.owner.is_some());
        if is_seen[number] || !is_inner || !parts_rooms(edge, &context.owners) {
            continue;
        }
        let contact = network.chain(number, |_, _, _| true);
        contact.iter().for_each(|half| is_seen[half.edge()] = true);
        if contact.len() > 1 {
            let points = contact.iter().flat_map(|&half| network.segment(half));
            context.note_region(Rect::around(points));
        }
        let Some(longest) = contact.iter().copied().max_by_key(size) else { continue };
        if contact.len() == 1 || contact.iter().any(|half| is_marked[half.edge()]) {
            continue;
        }
        let lengths = lacking(None, size(&longest), settings);
        let (mut half, mut along) = (longest, size(&longest) / 2);
        // The mouth of a corridor gets its door in the middle.
        let whole: i64 = contact.iter().map(size).sum();
        if whole <= 3 * i64::from(settings.doors.usual_wall) {
            along = whole / 2;
            for &next in &contact {
                half = next;
                if along <= size(&half) {
                    break;
                }
                along -= size(&half);
            }
        }
        let along = if half.end() == 0 { along } else { size(&half) - along };
        requests.push(Request { edge: half.edge(), along, lengths });
    }
    requests
}
