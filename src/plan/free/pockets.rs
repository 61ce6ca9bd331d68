//! Gives a pocket of corridor to one of the rooms that it lies between, where it is too shallow to
//! have a door on each side. It becomes a recess of that room, and the other room's wall gets the door.
//!
//! Only the pocket's border and the walls beside it have a say.

use super::{
    Context,
    elbow_room::{STEP, Walls},
    mouths::is_mouth,
    network::{Half, Network, Side},
    straighten::merge_at,
};
use crate::{
    base::Result,
    geometry::{
        Index, Point, Rect, encloses,
        segment::{Segment, bounds, distance, foot, length, order, part_way},
        signed_area,
    },
    settings::DoorNeeds,
};

/// A floor that is longer than this many millimetres either way is no pocket.
const LARGEST: i32 = 12_000;
/// Nor is one whose mean depth is more than this.
const DEEPEST: f64 = 1500.0;
/// Walls that are this far apart may each have a door, if the two are in line to within [`ASKEW`].
const PORCH: i64 = 900;
const ASKEW: i64 = 50;

pub(super) fn absorb(network: Network, needs: DoorNeeds, context: &Context) -> Result<Network> {
    let (mut absorbed, mut index) = (Vec::new(), None);
    for first in
        network.halves().filter(|&half| needs.are_automatic && is_mouth(&network, half, context))
    {
        let Some(border) = pocket(&network, first, context) else { continue };
        context.job.check()?;
        let index = index.get_or_insert_with(|| network.index());
        absorbed.extend(heir(&network, index, &border, needs, context).map(|heir| (border, heir)));
    }
    if absorbed.is_empty() {
        return Ok(network);
    }
    let halves = absorbed.iter().flat_map(|(border, _)| border);
    let places: Vec<Point> = halves.map(|&half| network.segment(half)[0]).collect();
    let mut edges = network.edges;
    for (border, heir) in absorbed {
        border.into_iter().for_each(|half| edges[half.edge()].sides[half.end()] = heir);
    }
    edges.retain(|edge| edge.is_wall(&context.owners));
    Ok(merge_at(Network::new(edges), &places, &context.owners))
}

/// The border of the floor on the left of `first`, if that is small and `first` is its least mouth.
fn pocket(network: &Network, first: Half, context: &Context) -> Option<Vec<Half>> {
    let place = |half| network.segment(half).map(order);
    let (mut border, mut rect, mut half) = (Vec::new(), Rect::EMPTY, first);
    while border.is_empty() || half != first {
        if place(half) < place(first) && is_mouth(network, half, context) {
            return None;
        }
        rect = rect.union(Rect::at(network.segment(half)[0]));
        let whole = rect.union(bounds(network.segment(half)));
        if (whole.max - whole.min).max_element() > LARGEST {
            context.note_region(rect);
            return None;
        }
        border.push(half);
        half = network.next(half);
    }
    context.note_region(rect);
    let ring: Vec<_> = border.iter().map(|&half| network.segment(half)[0]).collect();
    let around: i64 = border.iter().map(|&half| length(network.segment(half))).sum();
    let depth = 2.0 * signed_area(&ring) / around as f64;
    (depth > 0.0 && depth < DEEPEST).then_some(border)
}

/// Whether a player can walk straight through a door in the middle of each of `walls`.
fn face_each_other(walls: [Segment; 2], needs: DoorNeeds) -> bool {
    let middles = walls.map(|[from, to]| from + (to - from) / 2);
    (0..2).all(|own| {
        let (wall, across) = (walls[own], middles[1 - own]);
        length(wall) >= needs.least_mouth.into()
            && distance(across, wall) >= PORCH
            && length([foot(across, wall), middles[own]]) <= ASKEW
    })
}

/// The floor that the pocket becomes, unless two rooms have a door to it or no room would gain one.
/// One that thick walls fill goes to a room all the same.
fn heir(
    network: &Network,
    index: &Index,
    border: &[Half],
    needs: DoorNeeds,
    context: &Context,
) -> Option<Side> {
    let room = |half: Half| context.owners.space(network.left(half.twin()).owner).room;
    let mouths: Vec<Half> =
        border.iter().copied().filter(|&half| is_mouth(network, half, context)).collect();
    let outline = [border.iter().map(|&half| network.segment(half)[0]).collect::<Vec<_>>()];
    let rect = Rect::around(outline[0].iter().copied());
    let walls = Walls::round(rect, rect.min, network, index, needs, context);
    let has_door = |walls: &Walls, half| walls.can_be_opened(network.segment(half));
    let mut entered = mouths.iter().filter(|&&half| has_door(&walls, half)).map(|&half| room(half));
    if entered.next().is_some_and(|first| entered.any(|other| other != first)) {
        return None;
    }
    let is_island = |point: &Point| !outline[0].contains(point) && encloses(&outline, *point);
    let is_porch = |[a, b]: [Half; 2]| {
        room(a) != room(b) && face_each_other([a, b].map(|half| network.segment(half)), needs)
    };
    if walls.list.iter().flatten().any(is_island)
        || mouths.iter().any(|&a| mouths.iter().any(|&b| is_porch([a, b])))
    {
        return None;
    }
    let mut best = None;
    for &opened in &mouths {
        let owner = network.left(opened.twin()).owner;
        let is_opened = |half: &&Half| {
            !network.edges[half.edge()].wall.is_some()
                && context.owners.same_part(network.left(half.twin()).owner, owner)
        };
        let mut walls = walls.clone();
        for half in mouths.iter().filter(is_opened) {
            walls.list.retain(|&wall| wall != network.edges[half.edge()].ends);
        }
        let kept =
            mouths.iter().filter(|&&half| room(half) != room(opened) && has_door(&walls, half));
        let longest = kept.map(|&half| length(network.segment(half))).max();
        best = best.max(longest.map(|longest| (longest, owner)));
    }
    if best.is_none() && needs.has_thick_walls() && !has_standing_room(network, border, &walls) {
        let rooms = mouths.iter().map(|&half| (half, network.left(half.twin()).owner));
        best = rooms.map(|(half, owner)| (length(network.segment(half)), owner)).max();
    }
    best.map(|(_, owner)| Side { owner, is_drawn: true })
}

/// Whether a player can stand beside any wall of `border`.
fn has_standing_room(network: &Network, border: &[Half], walls: &Walls) -> bool {
    let outline = [border.iter().map(|&half| network.segment(half)[0]).collect::<Vec<_>>()];
    border.iter().map(|&half| network.segment(half)).any(|wall| {
        let (whole, aside) = (length(wall), walls.aside(wall).as_ivec2());
        let spots = (0..=whole / STEP).map(|step| part_way(wall, step * STEP, whole.max(1)));
        let mut spots = spots.map(|foot| foot.as_ivec2() + aside);
        spots.any(|spot| walls.has_room(walls.local(spot)) && encloses(&outline, spot))
    })
}
