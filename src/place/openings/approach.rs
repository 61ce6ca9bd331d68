//! Whether a player has room on both sides of a doorway.

use glam::DVec2;
use smallvec::SmallVec;

use crate::{
    geometry::{Rect, Zone, snap, to_mm},
    place::{PLAYER_RADIUS, site::Site},
    plan::{Line, Run},
    settings::DoorNeeds,
};

/// Walls whose lines are nearer to each other than this many centimetres have no floor to speak of
/// between them.
const SLIVER: f64 = 90.0;

/// What stands near a stretch of one run.
pub(super) struct Approach<'a> {
    line: &'a Line,
    walls: SmallVec<[Line; 8]>,
    flights: SmallVec<[Zone; 2]>,
    /// From the line of a wall to the middle of a player beside it.
    berth: f64,
}

impl<'a> Approach<'a> {
    /// Serves the doorways whose middles are between two distances along `line`.
    pub fn new(site: &Site, line: &'a Line, stretch: [f64; 2]) -> Self {
        let berth = site.setup.clearances.obstruction + PLAYER_RADIUS;
        let ends = stretch.map(|along| snap(line.at(along.clamp(0.0, line.length))));
        let window = Rect::around(ends).grown(to_mm(2.6 * berth + 2.0));
        let mut walls = SmallVec::new();
        if site.setup.layout.has_narrow_places() {
            let others = site.plan.runs_near(window).into_iter().filter(|run| **run != line.run);
            walls.extend(others.map(Line::of));
        }
        let flights = site.flights_near(window).filter_map(|flight| flight.obstacle(site.storey()));
        Self { line, walls, flights: flights.collect(), berth }
    }

    /// Whether a player can stand on each side of a doorway whose middle is at `along`.
    pub fn is_clear(&self, along: f64) -> bool {
        self.spots(along, self.berth).all(|spot| self.can_stand_at(spot))
    }

    /// Whether a player can pass at `along`, if only at a slant, once the wall is taken away there.
    pub fn leads_through(&self, along: f64) -> bool {
        let middle = self.line.at(along);
        self.can_stand_at(middle)
            && self.spots(along, self.berth).all(|spot| {
                let mut ends =
                    DoorNeeds::slants().map(|slant| spot + (spot - middle).perp() * slant);
                ends.any(|end| self.can_stand_at(middle.midpoint(end)) && self.can_stand_at(end))
            })
    }

    fn can_stand_at(&self, spot: DVec2) -> bool {
        self.walls.iter().all(|wall| wall.distance_to(spot) >= self.berth)
            && self.flights.iter().all(|zone| !zone.grown(PLAYER_RADIUS).contains(spot))
    }

    /// Whether a doorway at `along` would face a wall so near that it is no door at all.
    pub fn is_sliver(&self, along: f64) -> bool {
        self.spots(along, SLIVER / 2.0)
            .any(|spot| self.walls.iter().any(|wall| wall.distance_to(spot) < SLIVER / 2.0))
    }

    fn spots(&self, along: f64, depth: f64) -> impl Iterator<Item = DVec2> {
        let floors = (0..2).filter(|&side| self.line.run.sides[side].has_floor());
        floors.map(move |side| self.line.at(along) + self.line.facing(side).perp() * depth)
    }

    /// The distances along the line, rising, at which another wall comes so near on `side` that no
    /// player can pass between them. `is_own` tells the runs that only carry this wall on.
    pub fn pinches(&self, side: usize, is_own: impl Fn(&Run) -> bool) -> SmallVec<[f64; 2]> {
        let (line, gap, sign) = (self.line, 2.0 * self.berth, if side == 0 { 1.0 } else { -1.0 });
        let mut pinches = SmallVec::<[f64; 2]>::new();
        for wall in self.walls.iter().filter(|wall| {
            !is_own(&wall.run)
                && wall.run.sides.iter().any(|space| space.room == line.run.sides[side].room)
        }) {
            let tips = [wall.origin, wall.at(wall.length)].map(|tip| line.locate(tip));
            let is_before = |tip: &DVec2| {
                (1.0..gap).contains(&(tip.y * sign)) && (0.0..line.length).contains(&tip.x)
            };
            pinches.extend(tips.into_iter().filter(is_before).map(|tip| tip.x));
            let is_beside = |&along: &f64| (1.0..gap).contains(&wall.distance_to(line.at(along)));
            pinches.extend([0.0, line.length].into_iter().filter(is_beside));
        }
        pinches.sort_by(f64::total_cmp);
        pinches.dedup();
        pinches
    }
}
