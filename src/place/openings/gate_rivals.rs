//! Which candidates for a gate stand, and which gate a marker has moved.

use glam::dvec2;

use super::gates::{Gate, MARKED, ON_BEAT, PARALLEL, is_walled_in, rhythm};
use crate::{
    geometry::{Rect, Zone, snap, to_mm},
    place::{Setup, site::Site},
};

impl Gate {
    fn is_marked(&self) -> bool {
        self.priority >= MARKED
    }

    /// Whether it would make way for `other`, which is a better gate and too near.
    fn yields_to(&self, other: &Self, setup: &Setup) -> bool {
        // A marker's gate stands for the nearest one on the beat, and leaves the next alone.
        let reach = match (self.priority, other.priority) {
            (MARKED.., _) => setup.unit / 2.0,
            (ON_BEAT.., MARKED..) => rhythm(setup) as f64 * setup.unit / 2.0 + 1.0,
            _ => exclusion(setup),
        };
        self.yields_within(reach, other)
    }

    /// Whether `other` is better, and crosses it or stands within `reach` along its passage.
    fn yields_within(&self, reach: f64, other: &Self) -> bool {
        let (line, rival) = (&self.doorway.line, &other.doorway.line);
        if other.priority <= self.priority || line.run.sides[0].room != rival.run.sides[0].room {
            return false;
        }
        let between = other.doorway.centre() - self.doorway.centre();
        let is_side_by_side = line.axis.perp_dot(rival.axis).abs() < PARALLEL
            && between.dot(line.axis).abs() > (line.length + rival.length) / 2.0 - 1.0;
        let span = Zone {
            centre: self.doorway.centre(),
            axis: line.axis,
            half: dvec2(line.length / 2.0 - 1.0, 1.0),
        };
        between.length() < reach && !is_side_by_side || span.meets(rival.run.ends())
    }

    /// The candidates that may put it out, or be put out by it.
    fn rivals<'a>(&self, site: &Site<'a>) -> impl Iterator<Item = &'a Self> {
        let reach = exclusion(site.setup).max(self.doorway.line.length / 2.0);
        site.gates_near(Rect::at(snap(self.doorway.centre())).grown(to_mm(reach)))
    }

    /// Whether it wins its place, and no marker has moved it.
    pub fn stands(&self, site: &Site) -> bool {
        let mut has_marker_near = false;
        let is_beaten = self.rivals(site).any(|rival| {
            has_marker_near |= rival.is_marked();
            self.is_beaten_by(rival, site.setup)
        });
        let is_moved_to = |marked: &Self| {
            self.yields_within(site.setup.unit / 2.0, marked) || marked.origin(site) == Some(self)
        };
        !is_beaten
            && self.has_room(site)
            && !(has_marker_near && self.rivals(site).filter(|it| it.is_marked()).any(is_moved_to))
    }

    /// Markers have no say in which automatic gates win, so that each moves only one.
    fn is_beaten_by(&self, rival: &Self, setup: &Setup) -> bool {
        self.is_marked() == rival.is_marked() && self.yields_to(rival, setup)
    }

    /// The automatic gate that a marker has moved here: the nearest of those that would stand.
    fn origin<'a>(&self, site: &Site<'a>) -> Option<&'a Self> {
        let would_stand = |gate: &&Self| {
            !gate.rivals(site).any(|rival| gate.is_beaten_by(rival, site.setup))
                && gate.has_room(site)
        };
        let distance = |gate: &Self| to_mm(gate.doorway.centre().distance(self.doorway.centre()));
        let near = self.rivals(site).filter(|it| !it.is_marked() && it.yields_to(self, site.setup));
        near.filter(would_stand).min_by_key(|gate| (distance(gate), gate.priority))
    }

    fn has_room(&self, site: &Site) -> bool {
        let line = &self.doorway.line;
        let frame = Zone {
            centre: self.doorway.centre(),
            axis: line.axis,
            half: dvec2(line.length / 2.0 - 1.0, site.setup.clearances.standoff),
        };
        let is_in_the_way = || site.is_before_doorway(&frame) || site.is_on_stairs(&frame);
        (self.is_marked() || !is_in_the_way()) && is_walled_in(site, line, &frame)
    }
}

/// How near a better candidate must be to put a gate out.
fn exclusion(setup: &Setup) -> f64 {
    (rhythm(setup) - 1) as f64 * setup.unit + 1.0
}
