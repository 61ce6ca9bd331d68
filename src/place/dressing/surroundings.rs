//! What a socket may ask about the level round it.

use glam::DVec2;

use super::{
    Obstacles,
    edges::Edges,
    filed_near,
    group::Group,
    obstacles::Obstacle,
    scheme::{RuleSet, Scheme},
};
use crate::{
    base::hash,
    geometry::{Sieve, Zone, floor, snap, to_cm, to_mm},
    memo::{Reads, Stage},
    model::{Berth, Socket},
    place::{Setup, heights::DECK, pieces::Variant, site::Site},
    plan::{Run, Space},
};

/// Lots are drawn for squares of this many centimetres, so that a small drag keeps most of them.
const LOT_SQUARE: f64 = 150.0;
/// How far from the tile a group that it proposes can look, in centimetres.
const HORIZON: f64 = 900.0;

/// Heights are from the floor of the site's storey.
pub(super) struct Surroundings<'a> {
    pub site: Site<'a>,
    pub setup: &'a Setup,
    /// From a wall's line to the furthest thing that is part of it.
    pub standoff: f64,
    pub edges: Edges<'a>,
    obstacles: Sieve<Obstacle>,
    /// The floors of the storeys above that may reach down into a tall room.
    overhead: Vec<(f64, Site<'a>)>,
}

impl<'a> Surroundings<'a> {
    /// What it gathers beforehand is noted in `unread`.
    pub fn new(site: Site<'a>, obstacles: &'a Stage<Obstacles>, unread: &'a Reads) -> Self {
        let (setup, storey) = (site.setup, site.storey());
        let (reach, base) = (setup.settings.stacking.reach, setup.settings.floor_height(storey));
        let rect = site.plan.rect.grown(to_mm(HORIZON));
        let (mut near, mut overhead) = (Vec::new(), Vec::new());
        for other in storey - reach..=storey + reach {
            let site = site.on(other);
            for (_, filed) in filed_near(obstacles, other, rect, setup.tiling, unread) {
                let within = filed.0.iter().filter(|obstacle| obstacle.bounds.touches(rect));
                near.extend(
                    within.map(|it| Obstacle { heights: it.heights.map(|z| z - base), ..*it }),
                );
            }
            if other > storey {
                overhead.push((setup.settings.floor_height(other) - base, site));
            }
        }
        Self {
            site,
            setup,
            standoff: setup.clearances.standoff + 1.0,
            edges: Edges::new(site.plan, unread),
            obstacles: Sieve::new(near, rect, |obstacle| obstacle.bounds),
            overhead,
        }
    }

    pub fn variant(&self, index: u32) -> &'a Variant {
        &self.setup.palette.variants[index as usize]
    }

    pub fn scheme(&self, space: Space) -> &'a Scheme {
        self.setup.schemes.of(space)
    }

    /// Whether a socket at `place` is this tile's to fill.
    pub fn holds(&self, place: DVec2) -> bool {
        self.site.plan.rect.contains(snap(place))
    }

    /// What the choices at `place` are drawn from.
    pub fn lot(&self, place: DVec2, space: Space, salt: u64) -> u64 {
        let place = place - to_cm(space.origin);
        // The shift keeps the places of a lattice off the edges of the squares.
        self.lot_of(place.to_array().map(|cm| floor((cm + 37.3) / LOT_SQUARE)), salt)
    }

    pub fn lot_of(&self, [x, y]: [i64; 2], salt: u64) -> u64 {
        let place = (self.site.storey() as u64) << 48 ^ (x as u64) << 24 ^ y as u64 & 0xff_ffff;
        hash::combine(self.setup.seed ^ salt, place)
    }

    /// Whether `set` fills the socket that has `lot`. At `dressing=1` it fills `share` of them.
    pub fn is_filled(&self, set: &RuleSet, lot: u64, share: f64) -> bool {
        set.is_own || hash::fraction(hash::combine(lot, 1)) < share * self.setup.settings.dressing
    }

    /// What is over all of `zone`, which lies in `space`: its height, and whether it is one ceiling.
    pub fn over(&self, zone: &Zone, space: Space) -> (f64, bool) {
        let own = space.floor() + space.height();
        let has_own = self.setup.settings.ceiling && !space.sky;
        let sag = self.setup.schemes.ceiling_sag;
        if self.overhead.is_empty() {
            return (own - sag, has_own);
        }
        let mut undersides = [f64::MAX; 4];
        for (lift, site) in &self.overhead {
            let floors = site.plan.floors(zone.bounds());
            for (corner, underside) in zone.corners().into_iter().zip(&mut undersides) {
                let above = floors.space_at(snap(corner));
                let height = lift + above.floor() - DECK;
                if above.has_floor() && height > space.floor() && height < own {
                    *underside = underside.min(height);
                }
            }
        }
        let lowest = undersides.into_iter().fold(f64::MAX, f64::min);
        let is_level = undersides.iter().all(|&underside| underside == lowest);
        (lowest.min(own) - sag, is_level && (has_own || lowest < own))
    }

    /// Whether a stairwell opens the ceiling at `height` anywhere in `zone`.
    pub fn is_under_well(&self, zone: &Zone, height: f64) -> bool {
        let flights = self.site.flights_near(zone.bounds());
        let mut wells = flights.filter_map(|flight| flight.well_at(&self.site, height));
        wells.any(|well| well.grown(10.0).overlaps(zone))
    }

    /// Whether `group` is clear of all that has been built. `beside` are the walls that meet its
    /// own at a corner, to which it may come close.
    pub fn has_room_for(&self, group: &Group, beside: [Option<&Run>; 2]) -> bool {
        let (body, walled) = (&group.body, group.clear_of_walls(self.standoff));
        let free = group.way();
        let way = free.map(|way| group.in_front(way.grown(self.standoff)));
        let rect = way.map_or(walled.bounds(), |way| way.bounds().union(walled.bounds()));
        self.site.plan.reads.note(rect);
        let is_wall_in_the_way = |run: &Run| {
            let is_beside = || beside.iter().flatten().any(|other| other.key() == run.key());
            walled.meets(run.ends()) || way.is_some_and(|way| way.meets(run.ends()) && !is_beside())
        };
        let is_in_the_way = |obstacle: &Obstacle| {
            let Obstacle { zone, heights, berth, .. } = obstacle;
            let is_shunned = match berth {
                Berth::None | Berth::Touch | Berth::Posts | Berth::Passage | Berth::View => false,
                Berth::Walkway => true,
                Berth::WalkwayOrWall => !group.shares_wall_with(zone),
            };
            group.spans(*heights) && body.overlaps(zone)
                || is_shunned && group.is_hemmed_in_by(zone, *heights)
        };
        let is_overhead = matches!(group.socket, Socket::Ceiling | Socket::CeilingRun);
        !self.obstacles.touching(rect).any(is_in_the_way)
            && !self.edges.any(rect, is_wall_in_the_way)
            && (is_overhead || !self.site.is_on_stairs(free.as_ref().unwrap_or(body)))
            && (is_overhead || group.heights[1] <= self.over(body, group.space).0)
    }
}
