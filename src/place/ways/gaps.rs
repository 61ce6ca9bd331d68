//! The places where two floors stand apart, but so near that they were likely meant to join.

use std::cmp::Reverse;

use glam::{DVec2, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::contacts::{Contact, Gap};
use crate::{
    base::Order,
    geometry::{
        Index, MM_PER_CM, Rect, ray_hit,
        segment::{Segment, bounds, order},
        snap, to_cm, to_mm,
    },
    place::site::Site,
    plan::shape::Shape,
};

/// Walls that are no more than this many centimetres apart leave no alley between them.
const ALLEY: f64 = 105.0;
/// They must face each other along this much, which a door would take.
const FACING: f64 = 150.0;
/// The cosine of 25°. Walls at a wider angle do not face each other.
const PARALLEL: f64 = 0.906;
/// A corridor that points at a floor from no further than this many millimetres was meant to reach it.
pub(super) const WIDEST: i32 = 2000;

/// The curves whose cells lie past the site's tile, and one empty cell from a floor in it.
pub(super) fn beyond_the_lattice<'a>(site: &Site<'a>) -> Vec<&'a i64> {
    let (rect, unit) = (site.plan.rect, site.setup.settings.plan.unit_mm);
    let window = Rect { max: rect.max + 2 * unit, ..rect };
    let (floors, mut curves) = (site.plan.floors(window), Vec::new());
    for (out, along) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
        for cell in 0..(rect.max.x + 1 - rect.min.x) / unit {
            let last = rect.max - unit / 2 - along * cell * unit;
            let has_floor = |steps: i32| floors.space_at(last + out * steps * unit).has_floor();
            let gap = i32::from(has_floor(0));
            if has_floor(gap - 1) && !has_floor(gap) && has_floor(gap + 1) {
                let curve = floors.curve_at(last + out * (gap + 1) * unit);
                curves.extend(site.plan.shape(curve, window).map(|shape| &shape.id));
            }
        }
    }
    curves
}

/// The one in `window` between two `shapes` that do not touch. `is_floor` tells where any floor is.
pub(super) fn between(
    shapes: [&Shape; 2],
    window: Rect,
    is_floor: &dyn Fn(DVec2) -> bool,
) -> Option<Contact> {
    let [first, second] = shapes.map(|shape| shape.bounds.grown(WIDEST));
    let both = first.intersection(second).intersection(window);
    let sides: [Vec<Segment>; 2] =
        shapes.map(|shape| shape.sides().filter(|&side| bounds(side).touches(both)).collect());
    let curves = shapes.map(|shape| shape.id);
    for (own, shape) in shapes.into_iter().enumerate() {
        for &cap in shape.caps.iter().filter(|&&cap| bounds(cap).touches(both)) {
            let [from, to] = cap.map(to_cm);
            let (middle, ahead) = (from.midpoint(to), (from - to).perp().normalize_or_zero());
            let hits =
                sides[1 - own].iter().filter_map(|side| ray_hit(middle, ahead, side.map(to_cm)));
            let width = hits.filter(|&along| along > 0.0).fold(f64::MAX, f64::min);
            let is_open = || [1.0, width / 2.0].iter().all(|&at| !is_floor(middle + ahead * at));
            if width <= f64::from(WIDEST) / MM_PER_CM && is_open() {
                let gap = Some(Gap { width: to_mm(width), corridor: Some(shape.id) });
                let (at, length) = (snap(middle + ahead * width / 2.0), to_mm(from.distance(to)));
                return Some(Contact { curves, at, length: length.into(), gap });
            }
        }
    }
    let (index, mut strips) = (Index::new(sides[1].iter().copied().map(bounds)), Vec::new());
    for &side in &sides[0] {
        index
            .visit(bounds(side).grown(to_mm(ALLEY)), |at| strips.extend(strip(side, sides[1][at])));
    }
    let length: i64 = strips.iter().map(|strip| i64::from(strip.length)).sum();
    let longest =
        strips.iter().max_by_key(|strip| (strip.length, snap(strip.middle).to_array()))?;
    let gap = Some(Gap { width: longest.width, corridor: None });
    (length >= to_mm(FACING).into() && !is_floor(longest.middle)).then(|| Contact {
        curves,
        at: snap(longest.middle),
        length,
        gap,
    })
}

/// Floors that are connected as drawn.
#[derive(Clone, Default)]
pub(super) struct Group {
    /// The storey of each.
    pub floors: Vec<i32>,
    /// Of their standing room.
    pub size: i64,
}

/// For each group that only gaps part from the largest on some storey: its likeliest gap, its side
/// of that, and how many more floors it has. Other groups are buildings of their own, however near
/// to each other. Each of `gaps` comes with the numbers of its two groups.
pub(super) fn to_close(
    mut gaps: Vec<(Contact, [usize; 2])>,
    groups: &[Group],
) -> Vec<(Contact, usize, usize)> {
    gaps.order_by_key(|(it, _)| (it.gap.map(|gap| gap.width), -it.length, it.curves, order(it.at)));
    let mut exits = FxHashMap::<usize, Vec<(usize, usize)>>::default();
    for (number, (_, sides)) in gaps.iter().enumerate() {
        (0..2).for_each(|side| exits.entry(sides[1 - side]).or_default().push((number, side)));
    }
    let mut queue: Vec<usize> = (0..groups.len()).filter(|&it| groups[it].size > 0).collect();
    queue.order_by_key(|&it| Reverse(groups[it].size));
    let mut storeys = FxHashSet::default();
    queue.retain(|&it| groups[it].floors.iter().filter(|&&at| storeys.insert(at)).count() > 0);
    queue.reverse();
    let (mut is_seen, mut found) = (vec![false; groups.len()], Vec::new());
    while let Some(group) = queue.pop() {
        is_seen[group] = true;
        for (number, side) in exits.remove(&group).unwrap_or_default() {
            let (gap, sides) = gaps[number];
            if !std::mem::replace(&mut is_seen[sides[side]], true) {
                found.push((gap, side, groups[sides[side]].floors.len() - 1));
                queue.push(sides[side]);
            }
        }
    }
    found
}

/// The ground between two sides, where it is no alley. Its sizes are millimetres.
struct Strip {
    middle: DVec2,
    length: i32,
    width: i32,
}

fn strip(side: Segment, other: Segment) -> Option<Strip> {
    let [from, to] = side.map(to_cm);
    let axis = (to - from).try_normalize()?;
    let [a, b] = other.map(|end| axis.with_y(-axis.y).rotate(to_cm(end) - from));
    if (b - a).try_normalize()?.x.abs() < PARALLEL {
        return None;
    }
    let slope = (b.y - a.y) / (b.x - a.x);
    let aside = |along: f64| a.y + slope * (along - a.x);
    let mut range = [a.x.min(b.x).max(0.0), a.x.max(b.x).min(from.distance(to))];
    if slope.abs() > 1e-9 {
        let [first, last] = [-ALLEY, ALLEY].map(|limit| a.x + (limit - a.y) / slope);
        range = [range[0].max(first.min(last)), range[1].min(first.max(last))];
    }
    let along = range[0].midpoint(range[1]);
    (range[0] < range[1] && aside(along).abs() <= ALLEY).then(|| Strip {
        middle: from + axis.rotate(DVec2::new(along, aside(along) / 2.0)),
        length: to_mm(range[1] - range[0]),
        width: to_mm(aside(along).abs()),
    })
}
