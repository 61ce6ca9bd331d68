//! Where a player can stand among a few walls, and where a door fits between them.
//!
//! Placement judges this again with the real pieces. The plan knows no meshes, so it errs towards
//! asking for too much room.

use glam::DVec2;
use smallvec::SmallVec;

use super::{
    Context,
    chords::{Chain, Stop},
    network::Network,
};
use crate::{
    geometry::{
        Index, Point, Rect,
        segment::{Segment, length},
    },
    settings::DoorNeeds,
};

/// From the face of a wall to the middle of a player who stands clear of it, in millimetres.
const BERTH: i32 = 450;
/// How much nearer than that a second wall may be.
const PLAY: f64 = 20.0;
/// The cosine of the widest angle at which walls meet in a mitre.
const SHARP: f64 = 0.1;
/// Places are tried about this far apart.
pub(super) const STEP: i64 = 100;

/// From the line of a wall to the middle of a player beside it.
pub(super) fn berth(needs: DoorNeeds) -> i32 {
    needs.plain_reach + BERTH
}

/// The walls round one place. Spots count from there, so that they are alike wherever it is.
#[derive(Clone)]
pub(super) struct Walls {
    pub list: Vec<Segment>,
    origin: Point,
    needs: DoorNeeds,
}

impl Walls {
    /// Those that bear on standing beside any wall in `rect`.
    pub fn round(
        rect: Rect,
        origin: Point,
        network: &Network,
        index: &Index,
        needs: DoorNeeds,
        context: &Context,
    ) -> Self {
        let (mut list, region) = (Vec::new(), rect.grown(3 * berth(needs)));
        context.note_region(region);
        index.visit(region, |edge| list.push(network.edges[edge].ends));
        Self { list, origin, needs }
    }

    /// What is left once the chord between `ends` has replaced a part of `chain`, without that chord.
    pub fn with_chord(&self, network: &Network, chain: &Chain, [start, end]: [Stop; 2]) -> Self {
        let mut walls = self.clone();
        for (half, [from, to]) in chain.under([start, end]) {
            walls.list.retain(|&wall| wall != network.edges[half.edge()].ends);
            walls.list.extend((from.along < start.along).then_some([from.point, start.point]));
            walls.list.extend((to.along > end.along).then_some([end.point, to.point]));
        }
        walls
    }

    pub fn local(&self, point: Point) -> DVec2 {
        (point - self.origin).as_dvec2()
    }

    /// From a wall to a player who stands on its left.
    pub fn aside(&self, [from, to]: Segment) -> DVec2 {
        (to - from).as_dvec2().normalize().perp() * f64::from(berth(self.needs))
    }

    /// The walls that leave no room to stand at `spot`.
    pub fn crowding(&self, spot: DVec2) -> impl Iterator<Item = Segment> {
        let least = (f64::from(berth(self.needs)) - PLAY).powi(2);
        self.list.iter().copied().filter(move |&[from, to]| {
            let (offset, way) = (spot - self.local(from), (to - from).as_dvec2());
            let share = (offset.dot(way) / way.length_squared()).clamp(0.0, 1.0);
            offset.distance_squared(way * share) < least
        })
    }

    pub fn has_room(&self, spot: DVec2) -> bool {
        self.crowding(spot).next().is_none()
    }

    /// Whether a player can walk straight from one spot to another.
    pub fn has_way(&self, from: DVec2, to: DVec2) -> bool {
        let steps = (from.distance(to) / STEP as f64) as u32 + 1;
        (0..=steps).all(|step| self.has_room(from.lerp(to, f64::from(step) / f64::from(steps))))
    }

    /// How far along `wall` the middle of a doorway may be, clear of the joints at its ends.
    pub fn between_joints(&self, wall: Segment) -> [i64; 2] {
        let least = i64::from(self.needs.least_mouth);
        let [start, end] = [wall, [wall[1], wall[0]]].map(|wall| {
            (least / 2).max(self.setback(wall) + i64::from(self.needs.narrowest_span) / 2)
        });
        [start, length(wall) - end]
    }

    /// Where a player stands on the left of a door that is `along` the `wall`, if both sides have room.
    pub fn before_door(&self, wall: Segment, along: i64) -> Option<DVec2> {
        let [from, to] = wall.map(|end| self.local(end));
        let (middle, aside) = (from + (to - from).normalize() * along as f64, self.aside(wall));
        (self.has_room(middle + aside) && self.has_room(middle - aside)).then_some(middle + aside)
    }

    /// The same for each place on `wall` where a door fits, from the middle outwards.
    pub fn doors(&self, wall: Segment) -> impl Iterator<Item = DVec2> {
        let [first, last] = self.between_joints(wall);
        let steps = 0..=2 * (last - first).div_euclid(2 * STEP);
        let asides = steps.map(|step| (step + 1) / 2 * STEP * (1 - step % 2 * 2));
        asides.filter_map(move |aside| self.before_door(wall, first.midpoint(last) + aside))
    }

    /// Where a player stands on the left of an arch that takes all of `wall`, if it leads through.
    pub fn before_arch(&self, wall: Segment) -> Option<DVec2> {
        if length(wall) < 2 * i64::from(berth(self.needs)) - PLAY as i64 {
            return None;
        }
        let mut others = self.clone();
        others.list.retain(|&other| other != wall && other != [wall[1], wall[0]]);
        let (middle, aside) = (self.local(wall[0]).midpoint(self.local(wall[1])), self.aside(wall));
        let [left, right] = [aside, -aside].map(|aside| {
            let mut spots = DoorNeeds::slants().map(|slant| middle + aside + aside.perp() * slant);
            spots.find(|&spot| others.has_way(middle, spot))
        });
        right.and(left)
    }

    /// Whether `wall` takes a door or an arch.
    pub fn can_be_opened(&self, wall: Segment) -> bool {
        self.doors(wall).next().or_else(|| self.before_arch(wall)).is_some()
    }

    /// How much of a wall a mitre at its start takes. Walls that meet less sharply end in a post.
    fn setback(&self, [root, tip]: Segment) -> i64 {
        let way = |tip: Point| (tip - root).as_dvec2().normalize();
        let meeting = self.list.iter().filter(|wall| wall.contains(&root) && !wall.contains(&tip));
        let others = meeting.map(|&[from, to]| way(if from == root { to } else { from }));
        let ways: SmallVec<[DVec2; 4]> = [way(tip)].into_iter().chain(others).collect();
        let is_sharp = |at: usize| ways[..at].iter().any(|other| other.dot(ways[at]) > SHARP);
        let clear = ways[1..]
            .iter()
            .map(|&other| (1.0 + ways[0].dot(other)) / ways[0].perp_dot(other).abs().max(0.01));
        let reach = if (1..ways.len()).any(is_sharp) { self.needs.wall_reach } else { 0 };
        (f64::from(reach) * clear.fold(0.0, f64::max)) as i64
    }
}
