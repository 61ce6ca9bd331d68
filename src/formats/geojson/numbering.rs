//! Ids that follow from geometry alone, so that the order of features changes nothing.

use std::cmp::Reverse;

use glam::{DVec2, I64Vec2};

use crate::{Curve, hash};

/// Numbers the curves from 1, larger outlines first, since the higher id keeps an overlap.
pub(super) fn number(curves: &mut [Curve]) {
    curves.sort_by_cached_key(|curve| {
        let outline: Vec<_> = curve.points.iter().map(|point| snapped(point.at)).collect();
        let holes = curve.holes.iter().map(|hole| hole.iter().copied().map(snapped).collect());
        let rings: Vec<Vec<_>> = std::iter::once(outline).chain(holes).collect();
        let area = if curve.is_outline() { area(&rings) } else { 0 };
        let corner = rings[0].iter().map(I64Vec2::to_array).min();
        let width = curve.width.map(f64::to_bits);
        (Reverse(area), curve.storey, corner, curve.role as u8, fingerprint(&rings), width)
    });
    for (curve, id) in curves.iter_mut().zip(1..) {
        curve.id = id;
    }
}

/// Whether all of `ring` lies on one line.
pub(super) fn is_flat(ring: &[DVec2]) -> bool {
    let mut spokes = ring.iter().map(|&at| snapped(at) - snapped(ring[0]));
    let first = spokes.find(|&spoke| spoke != I64Vec2::ZERO).unwrap_or_default();
    spokes.all(|spoke| first.perp_dot(spoke) == 0)
}

/// In millimetres, where sums are exact in any order.
fn snapped(at: DVec2) -> I64Vec2 {
    (at * 10.0).round().as_i64vec2()
}

fn edges(ring: &[I64Vec2]) -> impl Iterator<Item = (I64Vec2, I64Vec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Twice the area of the first ring, less that of the others.
fn area(rings: &[Vec<I64Vec2>]) -> i128 {
    let of_ring =
        |ring: &Vec<_>| edges(ring).map(|(a, b)| i128::from(a.perp_dot(b))).sum::<i128>().abs();
    of_ring(&rings[0]) - rings[1..].iter().map(of_ring).sum::<i128>()
}

/// The same from any start and in either direction.
fn fingerprint(rings: &[Vec<I64Vec2>]) -> u64 {
    let of_point = |at: I64Vec2| hash::combine(at.x as u64, at.y as u64);
    let of_edge = |(a, b)| hash::scramble(of_point(a).wrapping_add(of_point(b)));
    rings.iter().flat_map(|ring| edges(ring)).map(of_edge).fold(0, u64::wrapping_add)
}
