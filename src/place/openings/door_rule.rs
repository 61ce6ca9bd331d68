//! Which walls get a door.
//!
//! 1. A marker opens the wall that is nearest to it.
//! 2. Two rooms with no marker between them get one automatic door, however often they touch. A
//!    corridor gets one for each way in, since all corridors count as one and the way round may be long.
//! 3. That door goes in the longest run where a player has room on both sides.
//! 4. A door takes a doorway of the kit. Where none lets a player through, it takes an arch.
//! 5. A marker of kind `none` removes the nearest automatic door.
//!
//! A run looks outwards for a better one and stops at the first, so n runs take n log n steps.

use std::rc::Rc;

use glam::DVec2;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{
    Marker, Openings,
    approach::Approach,
    arch,
    doorways::{DoorRequest, Doorway},
    fit::fit,
    marker_warnings::{does_not_fit, narrowed},
    markers::{self, rooms_of},
    offers::{Grade, Offer, Offers},
};
use crate::{
    base::hash,
    geometry::{Rect, snap, to_mm},
    model::DoorKind,
    place::site::Site,
    plan::{Arm, Line, RoomKey, Run},
};

/// How far a marker of kind `none` reaches, in centimetres: as far as any edit does.
pub(super) const REMOVAL_REACH: f64 = 1200.0;

/// Adds the doorways of `run`, and a warning for each marker that does not get what it asks.
#[inline]
pub(super) fn apply(site: &Site, run: &Run, offers: &Offers, openings: &mut Openings) {
    let requests = markers::requests(site, run);
    if requests.is_empty() {
        return openings.doorways.extend(automatic_doors(site, run, offers));
    }
    let line = Line::of(run);
    for (doorway, request) in doorways_for(site, &line, &requests).into_iter().zip(&requests) {
        match doorway {
            Some(doorway) => {
                openings.warnings.extend(narrowed(site, &doorway, request));
                openings.doorways.push(doorway);
            }
            None => openings.warnings.push(does_not_fit(site, &line, request)),
        }
    }
}

/// A doorway for each of `requests` in one line, where there is room for it.
pub(super) fn doorways_for(
    site: &Site,
    line: &Line,
    requests: &[DoorRequest],
) -> SmallVec<[Option<Doorway>; 2]> {
    let mut fitted = fit(site, line, requests);
    if let ([doorway], [request]) = (&mut fitted[..], requests)
        && doorway.is_none_or(|doorway| doorway.is_automatic && !doorway.is_clear)
    {
        *doorway = arch::across(site, line, request).or(*doorway);
    }
    fitted
}

pub(super) fn is_removed(doorway: &Doorway, site: &Site) -> bool {
    let mut near =
        site.markers_near(Rect::at(snap(doorway.centre())).grown(to_mm(REMOVAL_REACH) + 1));
    doorway.is_automatic
        && near.any(|marker| {
            marker.kind == DoorKind::None && removed_by(marker, site) == Some(doorway.centre())
        })
}

/// The middle of the automatic door or gate that is nearest to `marker`.
pub(super) fn removed_by(marker: &Marker, site: &Site) -> Option<DVec2> {
    let rect = Rect::at(marker.point).grown(to_mm(REMOVAL_REACH) + 1);
    let gates = site.gates_near(rect).filter(|gate| gate.stands(site)).map(|gate| &gate.doorway);
    let automatic = site.doorways_near(rect).chain(gates).filter(|doorway| doorway.is_automatic);
    let in_reach = |centre: &DVec2| centre.distance_squared(marker.at()) <= REMOVAL_REACH.powi(2);
    let rank =
        |centre: &DVec2| (centre.distance_squared(marker.at()).to_bits(), snap(*centre).to_array());
    automatic.map(Doorway::centre).filter(in_reach).min_by_key(rank)
}

/// A run between level floors needs no steps, and the longest has the most room. The seed has no say
/// between equals, since a door is part of the layout.
#[inline]
fn rank(run: &Run) -> (bool, i64, u64) {
    let lot =
        run.key().into_iter().fold(0, |lot, number| hash::scramble(lot ^ u64::from(number as u32)));
    (
        run.sides[0].floor_mm == run.sides[1].floor_mm,
        (run.to - run.from).as_i64vec2().length_squared(),
        lot,
    )
}

fn automatic_doors(site: &Site, run: &Run, offers: &Offers) -> SmallVec<[Doorway; 1]> {
    if !run.is_shared() || !site.setup.settings.auto_doors {
        return SmallVec::new();
    }
    let contest = Contest { site, run, rank: rank(run), offers };
    let is_corridor = rooms_of(run)[0] == RoomKey::CORRIDOR;
    let has_lost =
        if is_corridor { contest.loses_at_mouth() } else { contest.loses_between_rooms() };
    if has_lost {
        return SmallVec::new();
    }
    let mut doorways = contest.offer().doorways.clone();
    doorways.retain(|doorway| {
        doorway.is_clear
            || !Approach::new(site, &doorway.line, [doorway.along; 2]).is_sliver(doorway.along)
    });
    doorways
}

/// One run of a shared wall, set against the others.
struct Contest<'a> {
    site: &'a Site<'a>,
    run: &'a Run,
    rank: (bool, i64, u64),
    offers: &'a Offers,
}

impl Contest<'_> {
    fn offer(&self) -> Rc<Offer> {
        self.offers.of(self.site, self.run)
    }

    fn is_marked(&self, other: &Run) -> bool {
        !markers::requests(self.site, other).is_empty()
    }

    fn loses_to(&self, other: &Run) -> bool {
        let theirs = || self.offers.of(self.site, other).grade;
        self.is_marked(other)
            || match rank(other) > self.rank {
                true => {
                    let theirs = theirs();
                    theirs == Grade::Clear || theirs >= self.offer().grade
                }
                false => self.offer().grade < Grade::Clear && theirs() > self.offer().grade,
            }
    }

    /// The runs that carry the wall on unbroken from each end in turn, each with that end.
    fn contact(&self) -> impl Iterator<Item = (usize, Arm<'_>)> {
        let mut walks = [true, false].map(|is_reversed| {
            let arms = self.site.plan.boundary(Arm { run: self.run, is_reversed });
            arms.map_while(|(arm, count)| (count == 2).then_some(arm)).fuse()
        });
        let steps = std::iter::repeat_with(move || walks.each_mut().map(Iterator::next));
        let steps = steps.take_while(|arms| arms.iter().any(Option::is_some));
        steps.flat_map(|arms| (0..2).zip(arms).filter_map(|(end, arm)| Some((end, arm?))))
    }

    fn loses_at_mouth(&self) -> bool {
        // A poor door gives way to any better one, and a good one only to those that it leads to.
        let own = self.offer();
        if own.grade == Grade::Poor || !self.site.setup.layout.has_narrow_places() {
            return self.contact().any(|(_, arm)| self.loses_to(arm.run));
        }
        // An arch right beside a doorway would be a second door for one way in.
        let mut beside = self.contact().take(2).map(|(_, arm)| self.offers.of(self.site, arm.run));
        if own.grade == Grade::Arch && beside.any(|other| other.grade == Grade::Clear) {
            return true;
        }
        let mut is_open = own.is_open.map(|is_open| is_open && own.doorways.len() == 1);
        for (end, arm) in self.contact() {
            if is_open == [false; 2] {
                break;
            }
            if is_open[end] {
                let other = self.offers.of(self.site, arm.run);
                let is_better = (other.grade, rank(arm.run)) > (own.grade, self.rank)
                    || other.doorways.len() > 1;
                if self.is_marked(arm.run)
                    || is_better && other.is_open[usize::from(arm.is_reversed)]
                {
                    return true;
                }
                is_open[end] = !other.is_pinched;
            }
        }
        false
    }

    /// A room may be in several parts, and each needs its door. So a rival must be on the boundary
    /// of the parts on both sides, which are walked in step and in both directions.
    fn loses_between_rooms(&self) -> bool {
        if self.contact().any(|(_, arm)| self.loses_to(arm.run)) {
            return true;
        }
        let (plan, rooms) = (self.site.plan, rooms_of(self.run));
        let mut walks = [false, true]
            .map(|is_reversed| plan.boundary_both_ways(Arm { run: self.run, is_reversed }).fuse());
        let (mut rivals, mut is_done) = ([FxHashSet::default(), FxHashSet::default()], [false; 2]);
        for side in (0..2).cycle() {
            match walks[side].next() {
                Some(other) if rooms_of(other) != rooms => {}
                Some(other) if rivals[1 - side].contains(&other.key()) => return true,
                Some(other) if !is_done[1 - side] && self.loses_to(other) => {
                    _ = rivals[side].insert(other.key())
                }
                Some(_) => {}
                None if rivals[side].is_empty() || is_done[1 - side] => break,
                None => is_done[side] = true,
            }
        }
        false
    }
}
