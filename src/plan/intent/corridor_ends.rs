//! Leads a corridor on into the floor that it ends at, where too little of its end meets that floor.

use glam::DVec2;

use super::outline::Outline;
use crate::{
    geometry::{
        Ring, rounded,
        segment::{Segment, bounds},
    },
    plan::{edit::ShapeIndex, shape::Shape},
    settings::{Layout, PlanSettings},
};

/// An end is probed at the borders of this many strips.
const STRIPS: u32 = 8;
/// How far an extension overlaps what it joins, in millimetres.
const OVERLAP: f64 = 50.0;
/// An end that points at a floor from no further than this was meant to reach it.
const JUST_SHORT: f64 = 1000.0;
/// The slope of 22°. A wedge that opens faster than this is not welded, however small it is.
const WELDED_SLOPE: f64 = 0.4;

/// The floor to add before `cap`, which has its corridor on its left.
pub(super) fn extension(
    corridor: &Shape,
    cap: Segment,
    index: &ShapeIndex,
    settings: &PlanSettings,
) -> Option<Ring> {
    let ([first, last], weld) = (cap.map(|end| end.as_dvec2()), settings.weld_distance_mm);
    let (width, middle) = (first.distance(last), first.midpoint(last));
    let (ahead, depth) =
        ((first - last).perp() / width, width.min(2.0 * f64::from(settings.unit_mm)));
    let mut floors = Outline::of_floors(corridor, bounds(cap).grown(depth as i32 + weld), index);
    floors.retain(|floor| !floor.sides.is_empty() || floor.shape.encloses(rounded(middle)));
    let probes =
        || (0..=STRIPS).map(|strip| first.lerp(last, f64::from(strip) / f64::from(STRIPS)));

    let held = |tolerance| {
        probes()
            .filter(|&at| floors.iter().any(|floor| floor.holds(rounded(at), tolerance)))
            .count() as u32
    };
    // The free layout welds a gap that is narrow all the way. On the lattice any gap can hold a centre.
    let (is_narrow, enough) = match settings.layout {
        Layout::Grid => (false, settings.unit_mm),
        Layout::Free => (held(weld) > STRIPS, settings.doors.usual_wall),
    };
    let joined = f64::from(held(1).saturating_sub(1)) / f64::from(STRIPS) * width;
    if joined >= width.min(enough.into()) {
        return None;
    }
    let is_met = |floor: &&Outline| {
        let is_grazed = || probes().any(|at| floor.holds(rounded(at), weld));
        let is_near = |gap: f64| gap <= JUST_SHORT.min(depth) || gap <= depth / 2.0 && is_grazed();
        floor.holds(rounded(middle), weld) || floor.hit(middle, ahead).is_some_and(is_near)
    };
    let met: Vec<&Outline> = floors.iter().filter(is_met).collect();
    let gaps = probes().filter_map(|at| {
        let hit = || met.iter().filter_map(|floor| floor.hit(at, ahead)).reduce(f64::min);
        let is_inside = met.iter().any(|floor| floor.shape.encloses(rounded(at)));
        Some((at, if is_inside { 0.0 } else { hit().filter(|&gap| gap <= depth + 1.0)? }))
    });
    let gaps: Vec<_> = gaps.collect();
    let is_steep = |[(a, first), (b, second)]: &[(DVec2, f64); 2]| {
        (first - second).abs() > WELDED_SLOPE * a.distance(*b)
    };
    if is_narrow && !gaps.array_windows().any(is_steep) {
        return None;
    }
    let front = gaps.iter().map(|&(at, gap)| at + ahead * (gap + OVERLAP));
    let ring = [first - ahead * OVERLAP, first]
        .into_iter()
        .chain(front)
        .chain([last, last - ahead * OVERLAP]);
    gaps.iter().any(|&(_, gap)| gap > 1.0).then(|| ring.map(rounded).collect())
}
