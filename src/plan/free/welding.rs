//! Welds walls that nearly coincide, and removes spikes, in rounds that each dissolve some slivers.

use super::{
    Context,
    bridged::Bridged,
    knots::{self, Knots},
    network::{Edge, Network, index_of},
    slivers,
};
use crate::base::Result;

/// A round welds walls in pairs, so this many make one wall of a bundle of dozens.
const ROUNDS: usize = 6;

pub(super) fn weld(network: Network, context: &Context) -> Result<Network> {
    let (mut changed, mut is_new) = (None, Vec::new());
    for _ in 0..ROUNDS {
        let walls: &Vec<Edge> = changed.as_ref().unwrap_or(&network.edges);
        let index = index_of(walls);
        let suspects =
            changed.as_ref().map(|_| knots::suspects(walls, &index, &is_new, context.weld));
        let suspects = suspects.as_ref().unwrap_or(&network.points);
        let Knots { is_knotted, bridges } = Knots::find(walls, &index, suspects, context)?;
        let knotted = walls.iter().zip(&is_knotted).filter(|(_, is_knotted)| **is_knotted);
        let knotted: Vec<Edge> = knotted.map(|(&wall, _)| wall).collect();
        if knotted.is_empty() {
            break;
        }
        let bridged = Bridged::new(&knotted, &bridges, context)?;
        let welded = slivers::dissolved(&bridged, &knotted, context);
        if welded == knotted {
            break;
        }
        let (walls, news) = replaced(walls, &is_knotted, welded);
        (changed, is_new) = (Some(walls), news);
    }
    Ok(changed.map_or(network, Network::new))
}

/// `walls` in order, with `welded` in the place of the knotted ones, and whether each is new.
fn replaced(walls: &[Edge], is_knotted: &[bool], welded: Vec<Edge>) -> (Vec<Edge>, Vec<bool>) {
    let capacity = walls.len() + welded.len();
    let mut all = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
    let mut welded = welded.into_iter().peekable();
    for (old, &is_knotted) in walls.iter().zip(is_knotted) {
        while let Some(new) = welded.next_if(|new| new.order() <= old.order()) {
            all.extend([(new, new != *old)]);
        }
        all.extend((!is_knotted).then_some((*old, false)));
    }
    all.extend(welded.map(|new| (new, true)));
    all
}
