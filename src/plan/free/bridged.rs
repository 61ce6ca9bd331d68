//! The walls of some knots with their bridges laid among them.
//!
//! The rest of the plan is left out, so outlines are not closed. No wall has moved, though, so each
//! still knows the floors beside it, and a bridge takes its floor from the walls that it meets.

use super::{
    Context,
    crossings::{Cut, cut},
    faces::Faces,
    network::{Edge, Half, Network, Side},
    owners::Owner,
};
use crate::base::{Result, Sets};

pub(super) struct Bridged {
    pub network: Network,
    /// Only thin ones are sure to be faces of the whole plan.
    pub faces: Faces,
    /// For each edge, the first of the given walls that it is a part of. A bridge has a number past theirs.
    pub sources: Vec<usize>,
}

impl Bridged {
    pub fn new(walls: &[Edge], bridges: &[Edge], context: &Context) -> Result<Self> {
        let cuts = cut(&[walls, bridges].concat(), walls.len(), context)?;
        let stacks: Vec<&[Cut]> = cuts.chunk_by(|a, b| a.edge.ends == b.edge.ends).collect();
        let sources = stacks.iter().map(|stack| stack[0].source).collect();
        let mut network = Network::new(stacks.iter().map(|stack| stack[0].edge).collect());
        let walls_in = |half: Half| {
            let stack = stacks[half.edge()];
            &stack[..stack.iter().take_while(|cut| cut.source < walls.len()).count()]
        };

        // Where rounding has laid two walls on each other, only their neighbours know which is outside.
        let unsure: Vec<Half> =
            network.halves().filter(|&half| walls_in(half).len() != 1).collect();
        let mut alike = Sets::new(network.edges.len() * 2);
        for &half in &unsure {
            alike.join(half.0, network.next(half).0);
            if walls_in(half).is_empty() {
                alike.join(half.0, half.twin().0);
            }
        }
        let mut floors = vec![None; network.edges.len() * 2];
        for next in unsure.iter().map(|&half| network.next(half)) {
            if walls_in(next).len() == 1 {
                floors[alike.find(next.0)].get_or_insert(network.left(next).owner);
            }
        }
        for half in unsure {
            let owner = floors[alike.find(half.0)].unwrap_or(network.left(half).owner);
            let mut sides = walls_in(half).iter().map(|cut| cut.edge.sides[half.end()]);
            let own = sides.find(|side| context.owners.same_part(side.owner, owner));
            let edge = &mut network.edges[half.edge()];
            edge.sides[half.end()] = own.unwrap_or(Side { owner, is_drawn: false });
            edge.wall =
                walls_in(half).iter().map(|cut| cut.edge.wall).fold(Owner::NONE, Owner::max);
        }
        let faces = Faces::with_some_islands(&network, &|island| {
            super::slivers::is_thin(&network, island.iter().copied(), context.weld)
        });
        Ok(Self { network, faces, sources })
    }
}
