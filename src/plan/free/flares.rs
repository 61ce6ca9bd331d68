//! Widens the end of a corridor whose mouth is too short for a door, as when a wall behind it parts
//! it in two. One side of the corridor then swings out along the room's wall.
//!
//! A mouth is at most three doorways long, and nothing further than three more from it has a say.

use super::{
    Context,
    chords::{Chain, Chords, Stop},
    elbow_room::{Walls, berth},
    mouths::is_mouth,
    network::{Half, Network},
};
use crate::{
    base::{Order, Result},
    geometry::{
        Index, Rect,
        segment::{direction, distance, is_aligned, length, order},
        turn,
    },
    settings::DoorNeeds,
};

/// The two sides of a corridor that ends here leave within this slope (about 72°) of each other.
/// Those of one that only grazes a room leave in opposite directions.
const SIDES_SLOPE: [i64; 2] = [3, 1];
/// How far the room's wall may move as the mouth grows along it, in millimetres.
const MOST_STRAY: i64 = 100;

struct Flare {
    /// What it costs, and then its place.
    rank: (i64, [i64; 2]),
    /// The room's outer wall up to the corridor, and then the corridor's side.
    outside: Chain,
    ends: [Stop; 2],
    /// The edge of the mouth that grows, from the end that moves.
    mouth: Half,
}

pub(super) fn make(network: Network, needs: DoorNeeds, context: &Context) -> Result<Network> {
    let (mut flares, mut index) = (Vec::new(), None);
    for first in network.halves().take_while(|_| needs.are_automatic) {
        let Some(mouth) = short_mouth(&network, first, needs, context) else { continue };
        context.job.check()?;
        let index = index.get_or_insert_with(|| network.index());
        let rect = Rect::around(mouth.iter().flat_map(|&half| network.segment(half)));
        let round =
            |reach| Walls::round(rect.grown(reach), rect.min, &network, index, needs, context);
        let near = round(0);
        if !mouth.iter().any(|&half| near.can_be_opened(network.segment(half))) {
            let walls = round(2 * needs.usual_wall);
            let last = mouth[mouth.len() - 1];
            let ends = [(first, network.previous(first).twin()), (last.twin(), network.next(last))];
            let both = ends.map(|(mouth, side)| flare(&network, index, &walls, mouth, side, needs));
            flares.extend(both.into_iter().flatten().min_by_key(|flare| flare.rank));
        }
    }
    if flares.is_empty() {
        return Ok(network);
    }
    flares.order_by_key(|flare| flare.rank);
    let mut chords = Chords::new(&network);
    for Flare { outside, ends, mouth, .. } in &flares {
        // Both are claimed even if the first is refused, so that no refusal is handed on.
        if chords.claim(outside, *ends) & chords.claim_edge(*mouth) {
            chords.add(&network, outside, *ends, outside.halves[1]);
            chords.move_start(&network, *mouth, ends[0].point);
        }
    }
    chords.laid_into(network, context)
}

/// The halves from `first` on, if they are all that a corridor ends at and no longer than three doorways.
fn short_mouth(
    network: &Network,
    first: Half,
    needs: DoorNeeds,
    context: &Context,
) -> Option<Vec<Half>> {
    if !is_mouth(network, first, context) || is_mouth(network, network.previous(first), context) {
        return None;
    }
    let (mut halves, mut next, mut whole) = (Vec::new(), first, 0);
    let longest = 3 * i64::from(needs.usual_wall);
    while whole <= longest && is_mouth(network, next, context) {
        whole += length(network.segment(next));
        halves.push(next);
        next = network.next(next);
    }
    context.note_region(Rect::around(halves.iter().map(|&half| network.segment(half)[0])));
    if whole > longest {
        return None;
    }
    let sides = [network.previous(first).twin(), next].map(|side| network.segment(side));
    let is_passable = length([sides[0][0], sides[1][0]]) >= 2 * i64::from(berth(needs));
    (is_passable && is_aligned(direction(sides[0]), direction(sides[1]), SIDES_SLOPE))
        .then_some(halves)
}

/// The least flare of `side` that makes room for a door in `mouth`. Both start at one junction.
fn flare(
    network: &Network,
    index: &Index,
    walls: &Walls,
    mouth: Half,
    side: Half,
    needs: DoorNeeds,
) -> Option<Flare> {
    let &[a, b, c] = network.leaving(network.origin(mouth)) else { return None };
    let outer = [a, b, c].into_iter().find(|&half| half != mouth && half != side)?;
    let is_outside =
        |half: Half| network.edges[half.edge()].sides.iter().any(|it| !it.owner.is_some());
    let ([root, far], doorway) = (network.segment(mouth), i64::from(needs.usual_wall));
    let mut halves = Chain::halves_round(network, side, 2 * doorway);
    halves.insert(0, outer.twin());
    let outside = Chain::new(network, halves, side.edge(), 0);
    let (most, deepest) = (-outside.junctions[0].along, outside.junctions.last()?.along);
    let hand = |point| turn(root, network.segment(side)[1], point).signum();
    if !is_outside(side) || !is_outside(outer) || hand(far) == hand(outside.junctions[0].point) {
        return None;
    }
    let mut tried = Vec::new();
    for wider in (1..=10).map(|step| (step * doorway / 8).min(most)) {
        for deeper in [doorway, 2 * doorway].map(|depth| depth.min(deepest)) {
            let ends = [-wider, deeper].map(|along| outside.stop_near(along, doorway / 6));
            let span = length([ends[0].point, far]);
            // A mouth that is too short for the usual doorway makes for a mean door.
            tried.push((wider + deeper / 4 + 2 * (doorway - span).max(0), ends));
        }
    }
    tried.order_by_key(|&(cost, _)| cost);
    let (cost, ends) = tried.into_iter().find(|&(_, ends)| {
        let wall = [ends[0].point, far];
        let is_flare = ends[0].along < 0 && ends[1].along > 0 && distance(root, wall) <= MOST_STRAY;
        is_flare && outside.has_room(network, index, ends) && {
            let mut walls = walls.with_chord(network, &outside, ends);
            walls.list.retain(|&other| other != network.edges[mouth.edge()].ends);
            walls.list.push(ends.map(|end| end.point));
            walls.doors(wall).next().is_some()
        }
    })?;
    Some(Flare { rank: (cost, ends.map(|end| order(end.point))), outside, ends, mouth })
}
