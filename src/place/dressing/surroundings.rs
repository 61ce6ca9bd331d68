//! What a socket may ask about the level round it.

use glam::DVec2;
use smallvec::SmallVec;

use super::{
    Obstacles, filed_near,
    group::Group,
    obstacles::Obstacle,
    scheme::{RuleSet, Scheme},
};
use crate::{
    base::hash,
    geometry::{Rect, Zone, floor, snap, to_cm, to_mm},
    memo::{Reads, Stage},
    model::{Berth, Socket},
    place::{Setup, heights::DECK, pieces::Variant, site::Site},
    plan::{Run, Space},
};

/// Lots are drawn for squares of this many centimetres, so that a small drag keeps most of them.
const LOT_SQUARE: f64 = 150.0;
/// How far from the tile a group that it proposes can look, in centimetres.
const HORIZON: f64 = 900.0;

pub(super) type Edges<'a> = SmallVec<[&'a Run; 16]>;

/// Heights are from the floor of the site's storey.
pub(super) struct Surroundings<'a> {
    pub site: Site<'a>,
    pub setup: &'a Setup,
    /// From a wall's line to the furthest thing that is part of it.
    pub standoff: f64,
    obstacles: Vec<Obstacle>,
    /// The floors of the storeys above that may reach down into a tall room.
    overhead: Vec<(f64, Site<'a>)>,
}

impl<'a> Surroundings<'a> {
    pub fn new(site: Site<'a>, obstacles: &'a Stage<Obstacles>) -> Self {
        let (setup, storey) = (site.setup, site.storey());
        let (reach, base) = (setup.settings.stacking.reach, setup.settings.floor_height(storey));
        let (rect, unread) = (site.plan.rect.grown(to_mm(HORIZON)), Reads::on(storey));
        let (mut near, mut overhead) = (Vec::new(), Vec::new());
        for other in storey - reach..=storey + reach {
            let site = site.on(other);
            for (_, filed) in filed_near(obstacles, other, rect, setup.tiling, &unread) {
                let within = filed.0.iter().filter(|obstacle| obstacle.bounds.touches(rect));
                near.extend(
                    within.map(|it| Obstacle { heights: it.heights.map(|z| z - base), ..*it }),
                );
            }
            if other > storey {
                overhead.push((setup.settings.floor_height(other) - base, site));
            }
        }
        Self { site, setup, standoff: setup.clearances.standoff + 1.0, obstacles: near, overhead }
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

    /// The walls and the open edges that come near `rect`.
    pub fn edges_near(&self, rect: Rect) -> Edges<'a> {
        let mut edges = self.site.plan.runs_near(rect);
        if !self.setup.settings.stacking.is_flat {
            edges.extend(self.site.plan.open_edges_near(rect));
        }
        edges
    }

    /// The nearest edge within `range` of `from` along the unit vector `towards`, with its distance.
    pub fn edge_ahead(&self, from: DVec2, towards: DVec2, range: f64) -> Option<(f64, &'a Run)> {
        let rect = Rect::spanning(snap(from), snap(from + towards * range));
        let hits = self.edges_near(rect).into_iter().filter_map(|run| {
            let [a, b] = run.ends().map(|end| to_cm(end) - from);
            let [side_a, side_b] = [a, b].map(|end| towards.perp_dot(end));
            // Rounded, so that the far ends of a long edge leave no trace in it.
            let distance =
                (a.lerp(b, side_a / (side_a - side_b)).dot(towards) * 64.0).round() / 64.0;
            (side_a * side_b <= 0.0 && distance > 0.5 && distance <= range)
                .then_some((distance, run))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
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
        let way = group.way.map(|way| group.in_front(way.grown(self.standoff)));
        let rect = way.map_or(walled.bounds(), |way| way.bounds().union(walled.bounds()));
        self.site.plan.reads.note(rect);
        let is_wall_in_the_way = |run: &&Run| {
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
        let mut near = self.obstacles.iter().filter(|obstacle| obstacle.bounds.touches(rect));
        let is_overhead = matches!(group.socket, Socket::Ceiling | Socket::CeilingRun);
        !near.any(is_in_the_way)
            && !self.edges_near(rect).iter().any(is_wall_in_the_way)
            && (is_overhead || !self.site.is_on_stairs(group.way.as_ref().unwrap_or(body)))
            && (is_overhead || group.heights[1] <= self.over(body, group.space).0)
    }
}
