//! Dissolves slivers: faces no wider than the weld distance, between two banks.
//!
//! One bank is dropped and the sliver joins what lay behind it, so the other stays where it was drawn.

use super::{
    Context,
    bridged::Bridged,
    faces::Faces,
    network::{Edge, Half, Network, Side},
    owners::Owner,
};
use crate::{
    base::Sets,
    geometry::{
        Rect,
        segment::{bounds, direction, is_aligned, length},
        turn,
    },
};

/// Edges of a bank point the same way to within this slope (about 63°).
pub(super) const BANK_SLOPE: [i64; 2] = [2, 1];

/// What is left of `walls`, in order, once the slivers that they and their bridges make are gone.
pub(super) fn dissolved(bridged: &Bridged, walls: &[Edge], context: &Context) -> Vec<Edge> {
    Slivers::new(bridged, walls, context).dissolved()
}

/// How wide a thin face with a bridge can be. A bridge is square to only one of the two banks, and
/// its end is rounded.
pub(super) fn widest_bridged(weld: i32) -> i32 {
    weld + weld / 12 + 1
}

/// Whether `border` lies in a band of the weld distance along its longest edge.
pub(super) fn is_thin(
    network: &Network,
    border: impl Iterator<Item = Half> + Clone,
    weld: i32,
) -> bool {
    let segments = || border.clone().map(|half| network.segment(half));
    let longest = segments().max_by_key(|&segment| direction(segment).length_squared());
    longest.is_some_and(|[from, to]| {
        let offsets = segments().map(|[point, _]| turn(from, to, point));
        let (least, most) = offsets.fold((0, 0), |(low, high), at| (at.min(low), at.max(high)));
        let has_bridge = || segments().any(|segment| length(segment) <= weld.into());
        let is_in = |width: i32| most - least <= i64::from(width) * length([from, to]);
        is_in(weld) || is_in(widest_bridged(weld)) && has_bridge()
    })
}

struct Slivers<'a> {
    bridged: &'a Bridged,
    /// The edges before they were cut by bridges.
    walls: &'a [Edge],
    context: &'a Context<'a>,
    /// Whose floor each thin face is.
    floors: Vec<Owner>,
    is_thin: Vec<bool>,
    /// The longest half of each of a thin face's banks. One at a bend or a crossing has none.
    banks: Vec<Option<[Half; 2]>>,
}

impl<'a> Slivers<'a> {
    fn new(bridged: &'a Bridged, walls: &'a [Edge], context: &'a Context) -> Self {
        let Bridged { network, faces, .. } = bridged;
        let is_thin = (0..faces.len()).map(|face| {
            face != Faces::UNBOUNDED && is_thin(network, faces.border(face), context.weld)
        });
        let (is_thin, floors, banks) = (is_thin.collect(), Vec::new(), Vec::new());
        let mut slivers = Self { bridged, walls, context, floors, is_thin, banks };
        let floor = |face| slivers.shore(face).chain(faces.border(face)).next();
        let floor = |face| floor(face).map_or(Owner::NONE, |half| network.left(half).owner);
        slivers.floors = (0..faces.len()).map(floor).collect();
        slivers.banks = (0..faces.len()).map(|face| slivers.find_banks(face)).collect();
        slivers.spare_steps();
        slivers.spare_necks();
        slivers
    }

    fn thin_faces(&self) -> impl Iterator<Item = usize> {
        (0..self.is_thin.len()).filter(|&face| self.is_thin[face])
    }

    fn is_bridge(&self, half: Half) -> bool {
        self.bridged.sources[half.edge()] >= self.walls.len()
    }

    fn bridges(&self, face: usize) -> impl Iterator<Item = Half> {
        self.bridged.faces.border(face).filter(|&half| self.is_bridge(half))
    }

    fn shore(&self, face: usize) -> impl Iterator<Item = Half> {
        self.bridged.faces.border(face).filter(|&half| !self.is_bridge(half))
    }

    /// The direction of the wall that `half` was cut from, which rounding has not bent.
    fn way(&self, half: Half) -> glam::I64Vec2 {
        let way = direction(self.walls[self.bridged.sources[half.edge()]].ends);
        way * way.dot(direction(self.bridged.network.segment(half))).signum()
    }

    fn length(&self, half: Half) -> i64 {
        length(self.bridged.network.segment(half))
    }

    /// The floor on the far side of `half`.
    fn behind(&self, half: Half) -> Owner {
        self.bridged.network.left(half.twin()).owner
    }

    fn same_bank(&self, first: Half, second: Half) -> bool {
        is_aligned(self.way(first), self.way(second), BANK_SLOPE)
            && self.context.owners.same_part(self.behind(first), self.behind(second))
    }

    fn find_banks(&self, face: usize) -> Option<[Half; 2]> {
        let shore = || self.shore(face).filter(|&half| self.bridged.faces.right(half) != face);
        let first = self.is_thin[face].then(shore)?.max_by_key(|&half| self.length(half))?;
        let opposite =
            shore().filter(|&half| is_aligned(self.way(first), -self.way(half), BANK_SLOPE));
        Some([first, opposite.max_by_key(|&half| self.length(half))?])
    }

    /// Whether a face is floor that is thin by its own room's outline.
    fn is_narrow_floor(&self, face: usize) -> bool {
        let floor = self.floors[face];
        let is_outline = |half: Half| {
            let (behind, is_drawn) = (self.behind(half), self.bridged.network.left(half).is_drawn);
            !behind.is_some() || is_drawn && !self.context.owners.same_part(floor, behind)
        };
        self.is_thin[face]
            && floor.is_some()
            && self.banks[face].is_none_or(|banks| banks.into_iter().all(is_outline))
    }

    /// A thin part of a room is the tread of a step if it lies between two other parts, and a ledge
    /// if it was drawn thin beside one. Both must stay.
    fn spare_steps(&mut self) {
        let network = &self.bridged.network;
        for (face, &floor) in self.floors.iter().enumerate().filter(|(_, floor)| floor.is_some()) {
            let Some(banks) = self.banks[face] else { continue };
            let are_rims = banks.map(|half| {
                !network.edges[half.edge()].wall.is_some()
                    && self.context.owners.space(floor).room
                        == self.context.owners.space(self.behind(half)).room
            });
            let is_drawn = banks.iter().all(|&half| network.left(half).is_drawn);
            if are_rims == [true; 2] || is_drawn && are_rims.contains(&true) {
                (self.is_thin[face], self.banks[face]) = (false, None);
            }
        }
    }

    /// Narrow floor with one mouth is a spike. With more it joins parts of a room, and must stay.
    fn spare_necks(&mut self) {
        let Bridged { network, faces, .. } = self.bridged;
        let is_narrow: Vec<bool> =
            (0..faces.len()).map(|face| self.is_narrow_floor(face)).collect();
        let mut passages = Sets::new(faces.len());
        let mut mouths = Sets::new(network.edges.len() * 2);
        let mut exits = Vec::new();
        for face in (0..faces.len()).filter(|&face| is_narrow[face]) {
            for bridge in self.bridges(face) {
                if is_narrow[faces.right(bridge)] {
                    passages.join(face, faces.right(bridge));
                } else {
                    exits.push(bridge);
                }
            }
        }
        // Bridges that follow each other round the face beyond them are one mouth.
        for &exit in &exits {
            let next = network.next(exit.twin());
            if self.is_bridge(next) && is_narrow[faces.right(next)] {
                mouths.join(exit.0, next.twin().0);
            }
        }
        let mut first_mouths = vec![None; faces.len()];
        let mut is_neck = vec![false; faces.len()];
        let mut regions = vec![Rect::EMPTY; faces.len()];
        for exit in exits {
            let (passage, mouth) = (passages.find(faces.left(exit)), mouths.find(exit.0));
            is_neck[passage] |= *first_mouths[passage].get_or_insert(mouth) != mouth;
        }
        for face in (0..faces.len()).filter(|&face| is_narrow[face]) {
            let passage = passages.find(face);
            if passage != face {
                let border = faces.border(face).chain(faces.border(passage));
                let points = border.map(|half| network.segment(half)[0]);
                regions[passage] = regions[passage].union(Rect::around(points));
            }
        }
        let regions = regions.into_iter().filter(|region| !region.is_empty());
        regions.for_each(|region| self.context.note_region(region));
        for face in (0..faces.len()).filter(|&face| is_neck[passages.find(face)]) {
            (self.is_thin[face], self.banks[face]) = (false, None);
        }
    }

    /// For each half on a bank, the whole length of the walls along that bank. It is the same
    /// from sliver to sliver, so that a weld does not zigzag between the two sides of a gap.
    fn bank_lengths(&self) -> Vec<i64> {
        let Bridged { network, faces, sources, .. } = self.bridged;
        let shores = || self.thin_faces().flat_map(|face| self.shore(face));
        let mut banks = Sets::new(network.edges.len() * 2);
        for half in shores() {
            let mut next = network.next(half);
            while self.is_bridge(next) {
                next = network.next(next.twin());
            }
            if self.is_thin[faces.left(next)] && self.same_bank(half, next) {
                banks.join(half.0, next.0);
            }
        }
        let mut walls: Vec<_> =
            shores().map(|half| (banks.find(half.0), sources[half.edge()])).collect();
        walls.sort_unstable();
        walls.dedup();
        let mut lengths = vec![0; network.edges.len() * 2];
        for bank in walls.chunk_by(|a, b| a.0 == b.0) {
            let ends = || bank.iter().map(|&(_, wall)| self.walls[wall].ends);
            lengths[bank[0].0] = ends().map(length).sum();
            if bank.len() > 1 {
                self.context.note_region(ends().map(bounds).fold(Rect::EMPTY, Rect::union));
            }
        }
        network.halves().map(|half| lengths[banks.find(half.0)]).collect()
    }

    fn dissolved(&self) -> Vec<Edge> {
        let (Bridged { network, faces, .. }, floors) = (self.bridged, &self.floors);
        let bank_lengths = self.bank_lengths();
        let mut edges = network.edges.clone();
        let mut heirs: Vec<Option<Owner>> = vec![None; faces.len()];
        let mut dissolved = Vec::new();
        for face in self.thin_faces() {
            let Some(mut banks) = self.banks[face] else { continue };
            // Its neighbour has just changed, so it waits for the next round.
            if banks.iter().any(|&half| heirs[faces.right(half)].is_some()) {
                continue;
            }
            // The edge of all floor stays put if it can; then the longer bank; then the higher rank.
            banks.sort_by_key(|&half| {
                let moves_outline = self.behind(half).is_some() != floors[face].is_some();
                (moves_outline, bank_lengths[half.0], self.behind(half), self.way(half).to_array())
            });
            self.drop_bank(face, banks, &mut edges);
            heirs[face] = Some(self.behind(banks[0]));
            dissolved.push(face);
        }
        self.spread_to_bends(&mut heirs, dissolved);
        for (face, heir) in heirs.into_iter().enumerate() {
            let Some(owner) = heir.filter(|&heir| heir != floors[face]) else { continue };
            for half in faces.border(face) {
                edges[half.edge()].sides[half.end()] = Side { owner, is_drawn: false };
            }
        }
        edges.retain(|edge| edge.is_wall(&self.context.owners));
        edges
    }

    /// Passes what makes the `dropped` bank a wall on to the `kept` one.
    fn drop_bank(&self, face: usize, [dropped, kept]: [Half; 2], edges: &mut [Edge]) {
        // A slit in one curve's floor was drawn to be a wall, but a gap between two that merge was not.
        let is_slit = !self.floors[face].is_some() && self.behind(dropped) == self.behind(kept);
        let slit_wall = if is_slit { self.behind(kept) } else { Owner::NONE };
        let wall =
            Some(edges[dropped.edge()].wall).filter(|wall| wall.is_some()).unwrap_or(slit_wall);
        for half in self.shore(face) {
            let edge = &mut edges[half.edge()];
            if self.same_bank(half, dropped) {
                edge.wall = Owner::NONE;
            } else if self.same_bank(half, kept) && !edge.wall.is_some() {
                edge.wall = wall;
            }
        }
    }

    /// Where gaps bend or cross, a thin face has no two banks. It goes the way of the next sliver.
    fn spread_to_bends(&self, heirs: &mut [Option<Owner>], mut dissolved: Vec<usize>) {
        dissolved.sort_by_key(|&face| heirs[face]);
        while let Some(face) = dissolved.pop() {
            for beyond in self.bridges(face).map(|bridge| self.bridged.faces.right(bridge)) {
                if self.is_thin[beyond] && self.banks[beyond].is_none() && heirs[beyond].is_none() {
                    heirs[beyond] = heirs[face];
                    dissolved.push(beyond);
                }
            }
        }
    }
}
