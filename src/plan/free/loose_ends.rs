//! Joins walls that stop just short of another, and trims those that run just past one.

use super::{
    Context,
    network::{Edge, Half, Network, Side},
    overlay,
};
use crate::{
    base::Result,
    geometry::{
        Index, Point, Rect,
        segment::{
            Segment, direction, distance, foot, is_aligned, is_within, length, meeting, straddles,
        },
        turn,
    },
};

/// An end whose neighbour went elsewhere finds it in the next round.
const ROUNDS: usize = 3;

/// An end does not turn back within this slope (about 63°) of its own wall.
const BEHIND: [i64; 2] = [2, 1];

pub(super) fn join(network: Network, context: &Context) -> Result<Network> {
    let mut network = trimmed(network, context.weld);
    for _ in 0..ROUNDS {
        let mut index = None;
        let links: Vec<Edge> = loose(&network)
            .filter_map(|end| {
                let index = index.get_or_insert_with(|| network.index());
                let target = target(&network, index, end, context.weld)?;
                let ([tip, _], wall) = (network.segment(end), network.edges[end.edge()].wall);
                Some(Edge::between(tip, target, [Side::VOID; 2], wall))
            })
            .collect();
        if links.is_empty() {
            break;
        }
        network = trimmed(overlay::relaid(&network.edges, &links, context)?, context.weld);
    }
    Ok(network)
}

/// The halves that start where a wall ends alone.
fn loose(network: &Network) -> impl Iterator<Item = Half> {
    network.halves().filter(|&half| network.degree(half) == 1)
}

/// Drops each stub that reaches no further than the weld distance from a junction.
fn trimmed(network: Network, weld: i32) -> Network {
    let stubs: Vec<Half> =
        loose(&network).filter_map(|end| stub(&network, end, weld)).flatten().collect();
    if stubs.is_empty() {
        return network;
    }
    let mut edges: Vec<Option<Edge>> = network.edges.into_iter().map(Some).collect();
    stubs.into_iter().for_each(|half| edges[half.edge()] = None);
    Network::new(edges.into_iter().flatten().collect())
}

fn stub(network: &Network, end: Half, weld: i32) -> Option<Vec<Half>> {
    let (mut halves, mut half, mut reach) = (Vec::new(), end, 0);
    loop {
        reach += length(network.segment(half));
        let degree = network.degree(half.twin());
        if reach > weld.into() || degree == 1 {
            return None;
        }
        halves.push(half);
        if degree > 2 {
            return Some(halves);
        }
        half = network.next(half);
    }
}

/// Where a loose end should reach to: of the walls nearby, the one most nearly straight ahead.
fn target(network: &Network, index: &Index, end: Half, weld: i32) -> Option<Point> {
    let [tip, root] = network.segment(end);
    let mut targets = Vec::new();
    index.visit(Rect::at(tip).grown(weld), |edge| {
        let wall = network.edges[edge].ends;
        if edge == end.edge() || distance(tip, wall) > weld.into() {
            return;
        }
        let nearest = foot(tip, wall);
        if is_aligned(direction([tip, root]), direction([tip, nearest]), BEHIND) {
            return;
        }
        let ends = [Half::along(edge), Half::along(edge).twin()];
        let is_loose = |half| network.degree(half) == 1 && network.segment(half)[0] == nearest;
        let ahead = straight_ahead([root, tip], wall, ends.into_iter().any(is_loose), weld);
        // A corner with another loose end counts as far as that end, so a wall in line comes first.
        let reached = ahead.filter(|_| straddles(wall, [root, tip])).unwrap_or(nearest);
        let aside = turn(root, tip, reached).abs() / length([root, tip]);
        targets.push((length([tip, reached]) + 2 * aside, ahead.unwrap_or(nearest).to_array()));
    });
    targets.into_iter().min().map(|(_, target)| target.into())
}

/// Where `own` meets `wall` if it is made a little longer, and `wall` too if that is loose.
fn straight_ahead(own: Segment, wall: Segment, is_loose: bool, weld: i32) -> Option<Point> {
    let point = meeting(own, wall, Rect::at(own[1]).grown(2 * weld))?;
    let is_ahead = direction(own).dot(direction([own[1], point])) > 0;
    let is_corner = || is_loose && wall.iter().any(|&end| is_within([end, point], weld));
    (is_ahead && (straddles(wall, own) || is_corner())).then_some(point)
}
