//! A joint made to measure, for walls that meet at a sharp angle.

use glam::{DVec2, dvec2};

use crate::{
    base::hash,
    geometry::{Polygon, Zone, boolean, heading, segment::order, signed_area, snap, to_cm},
    kit::{Piece, PieceKind},
    mesh::{Face, Model, circle, rectangle},
    place::Setup,
    plan::Arm,
};

/// The cosine of 84°. Walls that meet less sharply overlap only inside a post.
const SHARP: f64 = 0.1045;
/// How far a mitre passes its walls on every side, so that they share no plane.
const EXCESS: f64 = 0.85;
/// The radius of its hub, over half of its thickness.
const HUB: f64 = 1.05;

/// The cosine and sine of the angle from the arm at `index` to the next.
fn angle_after(arms: &[Arm], index: usize) -> DVec2 {
    let [from, to] = [index, index + 1].map(|at| arms[at % arms.len()].reach().normalize());
    dvec2(from.dot(to), from.perp_dot(to))
}

pub(crate) fn is_needed(arms: &[Arm]) -> bool {
    arms.len() > 1
        && (0..arms.len())
            .map(|index| angle_after(arms, index))
            .any(|angle| angle.x > SHARP && angle.y > 0.0)
}

/// How far along the arm at `index` its wall comes clear of both of its neighbours.
pub(crate) fn setback(arms: &[Arm], index: usize, reach: f64) -> f64 {
    let clear_of =
        |angle: DVec2| if angle.y > 1e-9 { reach * (1.0 + angle.x) / angle.y } else { 0.0 };
    let [before, after] = [index + arms.len() - 1, index].map(|at| clear_of(angle_after(arms, at)));
    before.max(after).min(arms[index].reach().length() / 2.0)
}

pub(crate) fn is_open(open: u32, index: usize) -> bool {
    open.unbounded_shr(index as u32) & 1 == 1
}

/// How a mitre makes room.
#[derive(Clone, Copy)]
pub(crate) struct Relief {
    /// A bit is set for each arm that it leaves to an arch.
    pub open: u32,
    /// Whether another wall is so near that it may shut a way.
    pub is_crowded: bool,
}

/// Where room is short, as it is beside an arch, a mitre is no thicker than a plain wall.
fn half_thickness(arms: &[Arm], relief: Relief, setup: &Setup) -> f64 {
    let slim = setup.clearances.beside_bulk.filter(|_| relief.open != 0 || relief.is_crowded);
    slim.unwrap_or(setup.reach_of(arms)) + EXCESS
}

/// Gives `add` its hub and its stubs, as zones and their margins.
pub(crate) fn footprint(
    arms: &[Arm],
    relief: Relief,
    setup: &Setup,
    add: &mut dyn FnMut(Zone, f64),
) {
    let (centre, half) = (to_cm(arms[0].root()), half_thickness(arms, relief, setup));
    add(Zone { centre, axis: DVec2::X, half: DVec2::ZERO }, half * HUB);
    for (index, arm) in arms.iter().enumerate().filter(|&(index, _)| !is_open(relief.open, index)) {
        let far = dvec2(setback(arms, index, setup.reach_of(arms)), half);
        add(Zone::spanning(centre, heading(arm.step()).0, dvec2(0.0, -half), far), 0.0);
    }
}

/// A hash of all that [`piece`] reads of `arms` and `relief`.
pub(crate) fn recipe(arms: &[Arm], relief: Relief, setup: &Setup) -> u64 {
    let steps = arms.iter().map(|arm| order(arm.step()) as u64);
    let how = u64::from(relief.open) | u64::from(relief.is_crowded) << u32::BITS;
    steps.fold(hash::combine(setup.reach_of(arms).to_bits(), how), hash::combine)
}

/// It has no stub on the arms that `relief` leaves open.
pub(crate) fn piece(arms: &[Arm], relief: Relief, setup: &Setup) -> Piece {
    let (half, height) = (half_thickness(arms, relief, setup), setup.settings.ceiling_height);
    let closed = arms.iter().enumerate().filter(|&(index, _)| !is_open(relief.open, index));
    let stubs = closed.map(|(index, arm)| {
        // The mitres at the two ends of a short run overlap, so one is the thicker.
        let half = if arm.is_reversed { half + EXCESS / 2.0 } else { half };
        let (axis, length) =
            (heading(arm.step()).0, setback(arms, index, setup.reach_of(arms)) + 2.0 * EXCESS);
        vec![
            rectangle(dvec2(0.0, -half), dvec2(length, half))
                .map(|corner| snap(axis.rotate(corner)))
                .to_vec(),
        ]
    });
    let hub = vec![circle(half * HUB, 12).map(snap).collect()];
    let outlines: Vec<Polygon> = boolean::union(&stubs.chain([hub]).collect::<Vec<_>>());
    let outline = outlines
        .iter()
        .map(|rings| &rings[0])
        .max_by(|a, b| signed_area(a).total_cmp(&signed_area(b)));
    let outline: Vec<DVec2> = outline.into_iter().flatten().copied().map(to_cm).collect();

    let mut model = Model::default();
    model.prism(Face::level(outline.iter().copied(), -EXCESS), height + 2.0 * EXCESS);
    let shape = outline.iter().flat_map(DVec2::to_array).chain([height]);
    setup.materials.piece(PieceKind::Post, "mitre", shape, model)
}
