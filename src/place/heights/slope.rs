//! Cuts a wall that follows a slope into bays, and finds the height of its foot in each.

use glam::{DVec2, DVec3};

use super::stretch::{SHORTEST_STRETCH, Stretch, divide};
use crate::{
    geometry::{Hermite, MM_PER_CM, Rect, snap, to_mm},
    model::WallStyle,
    place::{EXACT, site::Site},
    plan::Line,
};

/// How many chords stand for a bent segment.
const CHORDS: u32 = 8;
/// A stepped wall takes shorter bays where a whole one would climb more than this.
const TALLEST_STEP: f64 = 50.0;

pub(super) fn stretches(site: &Site, line: &Line, whole: Stretch) -> Vec<Stretch> {
    let unit = site.setup.unit;
    let chords = chords_near(site, line.run.bounds().grown(to_mm(2.0 * unit)));
    let foot = |along: f64| height_at(&chords, line.at(along));
    let is_stepped = line.run.barrier.style != WallStyle::Railing;

    // A railing bends where its curve does.
    let mut bends = vec![0.0, line.length];
    let points = chords.iter().map(|chord| line.locate(chord[1].truncate()));
    let on_line: Vec<f64> = points.filter(|at| at.y.abs() < unit).map(|at| at.x).collect();
    if !is_stepped {
        bends.extend(on_line.iter().filter(|&&along| along > 0.0 && along < line.length));
        bends.sort_unstable_by(f64::total_cmp);
    }
    let mut cuts = Vec::new();
    for &[from, to] in bends.array_windows() {
        let count = ((to - from) / unit).round().max(1.0);
        for bay in 0..count as u32 {
            let [start, end] =
                [bay, bay + 1].map(|cut| from + (to - from) * f64::from(cut) / count);
            let is_steep = is_stepped && (foot(end) - foot(start)).abs() > TALLEST_STEP;
            cuts.extend(is_steep.then_some((start + end) / 2.0).into_iter().chain([end]));
        }
    }
    for doorway in site.doorways_in(&line.run) {
        let half = doorway.span / 2.0;
        cuts.retain(|cut| (cut - doorway.along).abs() > half + SHORTEST_STRETCH);
        cuts.extend([doorway.along - half, doorway.along + half]);
    }

    let mut stretches = divide(whole, cuts);
    for stretch in &mut stretches {
        let ([from, to], [first, last]) = (stretch.range, stretch.range.map(foot));
        let dips =
            on_line.iter().filter(|&along| (from..to).contains(along)).map(|&along| foot(along));
        stretch.foot = Some([first, last, dips.fold(first.min(last), f64::min)]);
    }
    stretches
}

/// The straight parts of the sloped walls that come into `rect`, with the heights of their feet.
fn chords_near(site: &Site, rect: Rect) -> Vec<[DVec3; 2]> {
    site.plan.reads.note(rect);
    let mut chords = Vec::new();
    for curve in site.drawn.curves.under(site.storey(), rect, site.plan.tiling) {
        let (points, heights) = (&curve.points, &curve.foot_heights);
        for first in 0..heights.len().saturating_sub(usize::from(!curve.closed)) {
            let next = (first + 1) % heights.len();
            let (from, to) = (points[first], points[next]);
            let bend = Hermite::new(from.at, from.leave, to.arrive, to.at);
            if !Rect::around(bend.controls.map(snap)).touches(rect) {
                continue;
            }
            let count = if from.leave.or(to.arrive).is_some() { CHORDS } else { 1 };
            let point = |step: u32| {
                let (step, steps) = (f64::from(step), f64::from(count));
                let height = heights[first] + (heights[next] - heights[first]) * step / steps;
                bend.at(step, steps).extend(height)
            };
            chords.extend((0..count).map(|step| [point(step), point(step + 1)]));
        }
    }
    chords
}

/// The height of the point of `chords` that is nearest to `place`, to the millimetre.
fn height_at(chords: &[[DVec3; 2]], place: DVec2) -> f64 {
    let nearest = chords.iter().map(|&[from, to]| {
        let way = (to - from).truncate();
        let share = (place - from.truncate()).dot(way) / way.length_squared().max(EXACT);
        let point = from.lerp(to, share.clamp(0.0, 1.0));
        (to_mm(point.truncate().distance(place)), to_mm(point.z))
    });
    nearest.min().map_or(0.0, |(_, height)| f64::from(height) / MM_PER_CM)
}
