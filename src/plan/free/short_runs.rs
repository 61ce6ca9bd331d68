//! Shrinks each run that is too short to build to a single junction.

use super::{
    Context,
    network::{Half, Network},
    overlay,
};
use crate::{
    base::Result,
    geometry::segment::{direction, is_within, length},
};

/// Every run is longer than this, in millimetres, so the pieces at its ends have ids of their own.
pub(super) const SHORTEST: i32 = 30;

/// Moving a junction can make a new crossing, and with it a new short run. Even a scribble
/// settles long before this many rounds.
const ROUNDS: usize = 64;

pub(super) fn collapse(mut network: Network, context: &Context) -> Result<Network> {
    for _ in 0..ROUNDS {
        let edges = network.halves().step_by(2);
        let mut short: Vec<Half> =
            edges.filter(|&half| is_within(network.segment(half), SHORTEST)).collect();
        if short.is_empty() {
            break;
        }
        short.sort_by_key(|&half| direction(network.segment(half)).length_squared());
        let mut places = network.points.clone();
        let mut is_settled = vec![false; places.len()];
        for half in short {
            let mut ends = [network.origin(half), network.origin(half.twin())];
            ends.sort_by_key(|&junction| weight(&network, junction));
            let [light, heavy] = ends;
            if !is_settled[light] && places[heavy] == network.points[heavy] {
                places[light] = places[heavy];
                (is_settled[light], is_settled[heavy]) = (true, true);
            }
        }
        let (mut kept, mut moved) = (Vec::new(), Vec::new());
        for half in network.halves().step_by(2) {
            let ends = [half, half.twin()].map(|half| places[network.origin(half)]);
            match network.edges[half.edge()] {
                edge if edge.ends == ends => kept.push(edge),
                edge => moved.push(edge.moved(ends[0], ends[1])),
            }
        }
        network = overlay::relaid_and_merged(&kept, &moved, context)?;
    }
    Ok(network)
}

/// How much wall would turn if `junction` moved.
fn weight(network: &Network, junction: usize) -> i64 {
    network.leaving(junction).iter().map(|&half| length(network.segment(half))).sum()
}
