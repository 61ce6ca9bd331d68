//! Door markers, and the wall that each one belongs to.

use glam::DVec2;

use super::{doorways::DoorRequest, gates};
use crate::{
    geometry::{Point, Rect, snap, to_cm, to_mm},
    kit::PieceKind,
    model::{Curve, DoorKind},
    place::{EXACT, site::Site},
    plan::{Line, RoomKey, Run},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Marker {
    pub id: i64,
    pub point: Point,
    pub kind: DoorKind,
    width: Option<f64>,
}

impl Marker {
    pub fn new(curve: &Curve) -> Self {
        Self { id: curve.id, point: snap(curve.points[0].at), kind: curve.door, width: curve.width }
    }

    pub fn at(&self) -> DVec2 {
        to_cm(self.point)
    }

    /// The wall that it opens: its nearest, unless it stands for a gate.
    pub(super) fn wall(&self, site: &Site) -> Option<Line> {
        self.nearest_wall(site).filter(|wall| gates::at_marker(site, self, wall).is_none())
    }

    /// The nearest run within reach. If that is too short for any doorway, the nearest that is
    /// long enough in the same wall.
    pub fn nearest_wall(&self, site: &Site) -> Option<Line> {
        let reach = site.setup.settings.door_reach;
        let lines = site
            .plan
            .runs_near(Rect::at(self.point).grown(to_mm(reach) + 1))
            .into_iter()
            .map(Line::of);
        let in_reach = lines
            .map(|line| (to_mm(line.distance_to(self.at())), line))
            .filter(|found| found.0 <= to_mm(reach));
        let nearest = |test: &dyn Fn(&Line) -> bool| {
            in_reach
                .clone()
                .filter(|found| test(&found.1))
                .min_by_key(|(distance, line)| (*distance, line.run.key()))
                .map(|found| found.1)
        };
        let joined = site.plan.shape(self.id, Rect::at(self.point)).and_then(|shape| shape.joins);
        let recess = joined.and_then(|rooms| nearest(&|line| rooms_of(&line.run) == rooms));
        let any = recess.or_else(|| nearest(&|_| true))?;
        let narrowest =
            site.setup.palette.sizes(PieceKind::Doorway).first().map_or(0.0, |size| size.span);
        let rooms = rooms_of(&any.run);
        // Every partition of a room has the same sides, but leads somewhere else.
        let is_same_wall = |line: &Line| {
            let ends = [any.run.from, any.run.to];
            rooms_of(&line.run) == rooms
                && (rooms[0] != rooms[1]
                    || ends.contains(&line.run.from)
                    || ends.contains(&line.run.to))
        };
        nearest(&|line| line.length > narrowest - EXACT && is_same_wall(line)).or(Some(any))
    }
}

/// The rooms on the two sides of `run`, in either order.
#[inline]
pub(crate) fn rooms_of(run: &Run) -> [RoomKey; 2] {
    let [first, second] = run.sides.map(|side| side.room);
    [first.min(second), first.max(second)]
}

/// What the markers of `run` ask for, in order along it.
#[inline]
pub(crate) fn requests(site: &Site, run: &Run) -> Vec<DoorRequest> {
    let reach = site.setup.settings.door_reach;
    let rect = run.bounds().grown(to_mm(reach) + 1);
    let near = site.markers_near(rect).filter(|marker| marker.kind != DoorKind::None);
    let mut requests = Vec::new();
    for marker in near {
        let line = Line::of(run);
        if line.distance_to(marker.at()) < reach + 1.0
            && marker.wall(site).is_some_and(|wall| wall.run == *run)
        {
            let (along, has_leaf) =
                (line.locate(marker.at()).x.clamp(0.0, line.length), marker.kind == DoorKind::Door);
            requests.push(DoorRequest {
                along,
                width: marker.width,
                has_leaf,
                marker: Some(marker.id),
                lane: [0.0, line.length],
            });
        }
    }
    requests.sort_by(|a, b| a.along.total_cmp(&b.along));
    requests
}
