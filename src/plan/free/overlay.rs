//! Lays edges over each other, and works out whose floor each resulting face is.
//!
//! Owners come from winding numbers, so they stay consistent however the edges have been moved.

use std::collections::BTreeMap;

use super::{
    Context,
    crossings::{Cut, cut},
    faces::Faces,
    network::{Edge, Half, Network, Side},
    owners::{Owner, Owners},
    straighten::merge_at,
};
use crate::{
    base::Result,
    geometry::{Index, Point, segment::bounds},
};

/// The walls that the closed outlines of shapes make. A lone outline is all wall, unless rounding
/// makes it touch itself.
pub(super) fn of_curves(edges: &[Edge], is_lone: bool, context: &Context) -> Result<Network> {
    let cuts = cut(edges, 0, context)?;
    if is_lone && cuts.len() == edges.len() {
        return Ok(Network::new(cuts.into_iter().map(|cut| cut.edge).collect()));
    }
    Ok(walls(&cuts, &context.owners, &|owner| owner))
}

/// The walls once `fresh` ones are laid among the `kept`, which are in order.
pub(super) fn relaid(kept: &[Edge], fresh: &[Edge], context: &Context) -> Result<Network> {
    Ok(relaid_at(kept, fresh, context)?.0)
}

/// As [`relaid`], and what that has cut or bent by rounding is one edge again.
pub(super) fn relaid_and_merged(
    kept: &[Edge],
    fresh: &[Edge],
    context: &Context,
) -> Result<Network> {
    let (network, touched) = relaid_at(kept, fresh, context)?;
    Ok(merge_at(network, &touched, &context.owners))
}

/// Also gives the ends of all edges near fresh ones. No other edge is cut, so that the rest of the
/// plan is as it would be without them.
fn relaid_at(kept: &[Edge], fresh: &[Edge], context: &Context) -> Result<(Network, Vec<Point>)> {
    let index = Index::new(fresh.iter().map(|edge| bounds(edge.ends).grown(1)));
    let (mut near, far): (Vec<Edge>, Vec<Edge>) =
        kept.iter().partition(|edge| index.any(bounds(edge.ends), |_| true));
    near.extend(fresh);
    let mut cuts = cut(&near, near.len() - fresh.len(), context)?;
    let touched =
        cuts.iter().flat_map(|cut| cut.edge.ends).chain(fresh.iter().map(|it| it.ends[0]));
    let touched = touched.collect();
    cuts.extend(far.into_iter().map(|edge| Cut { edge, source: 0 }));
    Cut::sort(&mut cuts);
    // Among walls, only whole rooms have closed outlines.
    Ok((walls(&cuts, &context.owners, &|owner| context.owners.part(owner)), touched))
}

/// `outline` gives the closed outline that the sides of an owner belong to.
fn walls(cuts: &[Cut], owners: &Owners, outline: &dyn Fn(Owner) -> Owner) -> Network {
    let stacks: Vec<&[Cut]> = cuts.chunk_by(|a, b| a.edge.ends == b.edge.ends).collect();
    let mut network = Network::new(stacks.iter().map(|stack| stack[0].edge).collect());
    let faces = Faces::new(&network);
    let lefts = |half: Half| stacks[half.edge()].iter().map(move |cut| cut.edge.sides[half.end()]);
    let tops = top_outlines(&faces, |half| lefts(half).map(|side| outline(side.owner)));

    for (face, top) in tops.into_iter().enumerate() {
        let is_cut_out = !owners.part(top).is_some();
        let top = if is_cut_out { Owner::NONE } else { top };
        let own_side = |&half: &Half| lefts(half).find(|side| outline(side.owner) == top);
        for cycle in faces.cycles(face) {
            // Of the curves that have merged in a floor, a new side takes the next one along.
            let mut owner = cycle.iter().find_map(own_side).map_or(top, |side| side.owner);
            for half in cycle.iter().rev() {
                let side = own_side(half).unwrap_or(Side { owner, is_drawn: false });
                (network.edges[half.edge()].sides[half.end()], owner) = (side, side.owner);
            }
        }
    }
    for (edge, stack) in network.edges.iter_mut().zip(&stacks) {
        edge.wall = stack.iter().map(|cut| cut.edge.wall).fold(Owner::NONE, Owner::max);
    }
    if network.edges.iter().all(|edge| edge.is_wall(owners)) {
        return network;
    }
    Network::new(network.edges.into_iter().filter(|edge| edge.is_wall(owners)).collect())
}

/// The greatest outline that winds round each face, given those on the left of each half.
fn top_outlines<I: Iterator<Item = Owner>>(faces: &Faces, lefts: impl Fn(Half) -> I) -> Vec<Owner> {
    // A walk from face to face and back keeps one set of windings, however deep the overlaps.
    let mut windings: BTreeMap<Owner, i32> = BTreeMap::new();
    let mut cross = |half: Half| {
        let steps =
            lefts(half).map(|left| (left, -1)).chain(lefts(half.twin()).map(|right| (right, 1)));
        for (outline, step) in steps.filter(|(outline, _)| outline.is_some()) {
            let winding = windings.entry(outline).or_default();
            *winding += step;
            if *winding == 0 {
                windings.remove(&outline);
            }
        }
        windings
            .iter()
            .rev()
            .find(|(_, winding)| **winding > 0)
            .map_or(Owner::NONE, |(&top, _)| top)
    };
    let mut tops = vec![None; faces.len()];
    tops[Faces::UNBOUNDED] = Some(Owner::NONE);
    let mut path = vec![(None, faces.border(Faces::UNBOUNDED))];
    while let Some((way_back, border)) = path.last_mut() {
        if let Some(half) = border.find(|&half| tops[faces.right(half)].is_none()) {
            tops[faces.right(half)] = Some(cross(half));
            path.push((Some(half.twin()), faces.border(faces.right(half))));
        } else {
            way_back.map(&mut cross);
            path.pop();
        }
    }
    tops.into_iter().map(|top| top.unwrap_or(Owner::NONE)).collect()
}
