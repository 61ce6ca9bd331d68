//! Builds each run: joints at its ends, then its bands, with their openings and pillars.

mod cladding;
mod course;
mod fitted;
mod joints;
mod junctions;
mod mitre;
mod pillars;
mod slim_post;
pub(super) mod windows;

pub(super) use fitted::Fitted;
pub(super) use joints::Joint;
pub(super) use junctions::tiers;

use std::rc::Rc;

use glam::DVec2;
use smallvec::SmallVec;

use self::{course::Course, joints::is_displaced, junctions::Stub};
use crate::{
    geometry::{Rect, snap, to_cm, to_mm},
    place::{
        EXACT,
        heights::{Air, Band, Elevation, Fabric, Stretch},
        openings::Doorway,
        output::Builder,
        pieces::Clearances,
        site::Site,
    },
    plan::{Arm, Arms, Line, MARGIN, PlanTile, Stance},
};

pub(crate) fn place(site: &Site, out: &mut Builder) {
    let gates = &gates_in_reach(site);
    if let Some(tile) = site.plan.own {
        // A flat level has one band everywhere, and is spared working that out.
        let needs_heights = !site.setup.settings.stacking.is_flat;
        let elevations: Vec<_> = tile
            .runs
            .iter()
            .take_while(|_| needs_heights)
            .map(|run| Elevation::of(site, run))
            .collect();
        let setbacks = place_joints(site, tile, &elevations, out);
        for (index, (run, known)) in tile.runs.iter().zip(&setbacks).enumerate() {
            let setbacks = [0, 1].map(|end| {
                known[end].unwrap_or_else(|| far_setback(site, Arm { run, is_reversed: end == 1 }))
            });
            if let Some(elevation) = elevations.get(index) {
                build(site, elevation, setbacks, gates, out);
                continue;
            }
            let length = to_cm((run.to - run.from).abs()).element_sum();
            // Most runs of a ragged outline are all corner.
            if length - setbacks[0] - setbacks[1] > EXACT || !site.doorways_in(run).is_empty() {
                let (line, band) = (Line::of(run), Band::usual(&site.setup.settings));
                let range = [setbacks[0], line.length - setbacks[1]];
                Course::new(site, &line, band, range, None, out).build(site, gates, out);
            }
        }
        for edge in &tile.open_edges {
            build(site, &Elevation::of(site, edge), [0.0; 2], gates, out);
        }
    }
    gates.iter().for_each(|gate| build_gate(site, gate, out));
}

/// Gives back how much the joints in the tile take from each end of each of its runs.
fn place_joints(
    site: &Site,
    tile: &PlanTile,
    elevations: &[Rc<Elevation>],
    out: &mut Builder,
) -> SmallVec<[[Option<f64>; 2]; 64]> {
    let mut setbacks = SmallVec::<[_; 64]>::from_elem([None; 2], tile.runs.len());
    let mut arms = Arms::new();
    for ends in tile.junctions() {
        let ends = ends.iter().filter(|end| tile.runs[end.run as usize].barrier.is_full());
        arms.clear();
        ends.clone().for_each(|end| arms.push(Arm::of(tile, end)));
        if arms.is_empty() {
            continue;
        }
        let joint = final_joint(site, &arms);
        let mut stubs = Vec::new();
        for (index, end) in ends.enumerate() {
            let length = setback(site, joint, &arms, index);
            setbacks[end.run as usize][usize::from(end.is_last)] = Some(length);
            let elevation = elevations.get(end.run as usize);
            stubs.extend(elevation.map(|elevation| Stub {
                elevation,
                is_last: end.is_last,
                length,
            }));
        }
        if !out.holds_place(to_cm(arms[0].root())) {
            continue;
        }
        if stubs.is_empty() {
            joint.place(&arms, &Band::usual(&site.setup.settings), out);
        } else {
            junctions::place(site, joint, &arms, &stubs, out);
        }
    }
    setbacks
}

fn build(
    site: &Site,
    elevation: &Elevation,
    setbacks: [f64; 2],
    gates: &[&Doorway],
    out: &mut Builder,
) {
    let line = &elevation.line;
    for (range, band) in elevation.panels() {
        if band.is_course() {
            let range = between_joints(line, range, &band, setbacks);
            Course::new(site, line, band, range, Some(elevation), out).build(site, gates, out);
        } else {
            cladding::place(site, line, range, &band, out);
        }
    }
    junctions::place_breaks(elevation, out);
    let (barrier, middle) = (line.run.barrier, line.at(line.length / 2.0));
    let stands = |stretch: &Stretch| stretch.bands.iter().any(Band::is_course);
    if barrier.stance == Stance::Level
        && barrier.is_full()
        && out.holds_place(middle)
        && !elevation.stretches.iter().any(stands)
    {
        let message = "the wall that is drawn here has an elevation above its room's ceiling, so it is left out. Lower it.";
        out.chunk.warnings.push(site.warning("wall_above_ceiling", message.into(), middle));
    }
}

/// The part of `range` that the joints leave for a course. Glass runs up to its posts.
fn between_joints(
    line: &Line,
    [from, to]: [f64; 2],
    band: &Band,
    [first, last]: [f64; 2],
) -> [f64; 2] {
    if band.fabric == Fabric::Glass {
        [from, to]
    } else {
        [from.max(first), to.min(line.length - last)]
    }
}

/// The doorways and the windows of each course of a run.
fn openings(site: &Site, elevation: &Elevation, out: &Builder) -> Vec<(Band, Fitted)> {
    let line = &elevation.line;
    let setbacks =
        [false, true].map(|is_reversed| far_setback(site, Arm { run: &line.run, is_reversed }));
    let mut all = Vec::new();
    for (range, band) in elevation.panels().into_iter().filter(|(_, band)| band.is_course()) {
        let range = between_joints(line, range, &band, setbacks);
        let course = Course::new(site, line, band, range, Some(elevation), out);
        all.extend(course.openings.into_iter().map(|opening| (band, opening)));
    }
    all
}

/// A gate closes its passage from the floor to the ceiling.
fn build_gate(site: &Site, gate: &Doorway, out: &mut Builder) {
    let [before, after] = [0.0, gate.line.length].map(|end| overrun(site, gate.line.at(end)));
    let range = [-before, gate.line.length + after];
    let Some(air) = Air::of(gate.line.run.sides[0], site) else { return };
    for band in Band::filling(air, site.setup) {
        if band.is_course() {
            Course::of_gate(site, gate, band, range).build(site, &[], out);
        } else {
            cladding::strip(site.setup, &gate.line, range, &band).lay(out);
        }
    }
}

/// The gates that have pieces in the tile, and those that a pillar of the tile may stand in.
fn gates_in_reach<'a>(site: &Site<'a>) -> Vec<&'a Doorway> {
    let Clearances { standoff, pillar_half, wall_reach, .. } = site.setup.clearances;
    let reach = standoff + pillar_half.x + wall_reach + site.setup.settings.pillar_slide.abs();
    site.gates_near(site.plan.rect.grown(to_mm(reach + 1.0))).map(|gate| &gate.doorway).collect()
}

/// How far a gate goes on past its `end`, to reach a one-sided wall whose face is behind its line.
fn overrun(site: &Site, end: DVec2) -> f64 {
    let skins = site.setup.skins;
    let is_doubled = || {
        let near = site.plan.runs_near(Rect::at(snap(end)).grown(MARGIN));
        near.into_iter()
            .any(|run| skins.are_doubled_on(run) && Line::of(run).distance_to(end) < 1.0)
    };
    if skins.overrun() == 0.0 || is_doubled() { 0.0 } else { skins.overrun() }
}

#[inline]
fn final_joint<'a>(site: &Site<'a>, arms: &[Arm<'a>]) -> Joint<'a> {
    Joint::of(site, arms).without(site, arms)
}

#[inline]
fn setback(site: &Site, joint: Joint, arms: &[Arm], index: usize) -> f64 {
    let is_left_off = matches!(joint, Joint::Piece { .. }) && is_displaced(site, arms[index]);
    if is_left_off { 0.0 } else { joint.setback(site, arms, index) }
}

/// The setback at the root of `arm`, which is in another tile.
fn far_setback(site: &Site, arm: Arm) -> f64 {
    let arms = site.plan.arms(arm.root());
    let index = arms.iter().position(|other| other.is(arm));
    index.map_or(0.0, |index| setback(site, final_joint(site, &arms), &arms, index))
}
