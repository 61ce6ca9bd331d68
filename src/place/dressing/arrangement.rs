//! A piece of dressing with all that comes with it, before it has a place.

use glam::{DVec2, DVec3, dvec2};
use smallvec::SmallVec;

use super::{
    scheme::{Rule, Scheme},
    surroundings::Surroundings,
};
use crate::{
    base::hash,
    geometry::Zone,
    mesh::Bounds,
    model::Socket,
    place::{output::direction, pieces::Variant},
    plan::Space,
};

/// Between the pieces of a row, in centimetres.
const ROW_GAP: f64 = 1.0;
/// The length of a top that holds one piece, unless the rule gives a spacing.
const TOP_SPACING: f64 = 85.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Member {
    /// An index into the palette.
    pub variant: u32,
    /// The middle of its foot.
    pub at: DVec3,
    pub axis: DVec2,
    /// Along its axis.
    pub stretch: f64,
}

/// Members in a frame of their own, in which the first has its foot at the origin.
pub(super) struct Arrangement {
    pub members: SmallVec<[Member; 6]>,
    pub bounds: Bounds,
}

impl Arrangement {
    pub fn single(variant: &Variant, stretch: f64) -> Self {
        let mut arrangement = Self { members: SmallVec::new(), bounds: Bounds::default() };
        arrangement.add(variant, DVec3::ZERO, DVec2::X, stretch);
        arrangement
    }

    /// The group of `rule`, with `row` of its first piece side by side.
    pub fn of(rule: &Rule, row: u32, lot: u64, space: Space, around: &Surroundings) -> Self {
        let main = around.variant(rule.variant);
        let (mut all, size) = (Self::single(main, 1.0), main.bounds.size());
        for place in 1..row {
            all.add(main, DVec3::X * f64::from(place) * (size.x + ROW_GAP), DVec2::X, 1.0);
        }
        let rolls =
            |index: usize, which| hash::fraction(hash::combine(lot, 8 * index as u64 + which));
        for (index, follower) in rule.with.iter().enumerate() {
            if rolls(index + 1, 0) < follower.chance {
                let lift = if follower.on_top { size.z } else { 0.0 };
                let turn = direction(follower.jitter * (2.0 * rolls(index + 1, 1) - 1.0));
                let variant = around.variant(follower.variant);
                let at = follower.offset + DVec3::Z * lift;
                // A turn that it has no room for is dropped before the piece is.
                let mut axes = [follower.axis.rotate(turn), follower.axis].into_iter();
                if let Some(axis) = axes.find(|&axis| all.is_free(variant, at, axis, around)) {
                    all.add(variant, at, axis, 1.0);
                }
            }
        }
        let scheme = around.scheme(space);
        for host in 0..all.members.len() {
            if scheme.hosts.contains(&all.members[host].variant) {
                all.cover(all.members[host], hash::combine(lot, !(host as u64)), scheme, around);
            }
        }
        all
    }

    /// Stands pieces on top of `host`, as the rules for pieces on pieces ask.
    fn cover(&mut self, host: Member, lot: u64, scheme: &Scheme, around: &Surroundings) {
        let top = around.variant(host.variant).bounds.size();
        let is_for_host = |rule: &Rule| rule.on == Some(host.variant);
        let sets = scheme.sets.iter().filter(|set| set.socket == Socket::OnPiece);
        for set in sets.filter(|set| set.rules.iter().any(|rule| is_for_host(rule))) {
            let count = (top.x / set.spacing.unwrap_or(TOP_SPACING)).round().clamp(1.0, 8.0);
            for place in 0..count as u64 {
                let lot = hash::combine(lot ^ set.salt, place);
                let rule = set.winner_among(lot, is_for_host);
                let Some(rule) = rule.filter(|_| around.is_filled(set, lot, 0.9)) else {
                    continue;
                };
                let variant = around.variant(rule.variant);
                let [x, y, yaw] =
                    [2, 3, 4].map(|it| 2.0 * hash::fraction(hash::combine(lot, it)) - 1.0);
                let cell = dvec2(top.x / count, top.y);
                let slack =
                    ((cell - variant.bounds.size().truncate()) / 2.0 - 6.0).max(DVec2::ZERO);
                let middle = DVec2::X * ((place as f64 + 0.5) * cell.x - top.x / 2.0);
                let at = host.at + host.axis.rotate(middle + slack * dvec2(x, y)).extend(top.z);
                let axis = host.axis.rotate(direction(12.0 * yaw));
                if self.is_free(variant, at, axis, around) {
                    self.add(variant, at, axis, 1.0);
                }
            }
        }
    }

    fn is_free(&self, variant: &Variant, at: DVec3, axis: DVec2, around: &Surroundings) -> bool {
        let size = variant.bounds.size();
        let zone = Zone { centre: at.truncate(), axis, half: size.truncate() / 2.0 - 0.05 };
        !self.members.iter().any(|other| {
            let theirs = around.variant(other.variant).bounds.size();
            let half = theirs.truncate() / 2.0;
            at.z + 0.05 < other.at.z + theirs.z
                && other.at.z + 0.05 < at.z + size.z
                && zone.overlaps(&Zone { centre: other.at.truncate(), axis: other.axis, half })
        })
    }

    fn add(&mut self, variant: &Variant, at: DVec3, axis: DVec2, stretch: f64) {
        let size = variant.bounds.size() * DVec3::new(stretch, 1.0, 1.0);
        let half = ((axis * size.x).abs() + (axis.perp() * size.y).abs()) / 2.0;
        self.bounds.min = self.bounds.min.min(at - half.extend(0.0));
        self.bounds.max = self.bounds.max.max(at + half.extend(size.z));
        self.members.push(Member { variant: variant.index, at, axis, stretch });
    }

    pub fn size(&self) -> DVec3 {
        self.bounds.size()
    }
}
