//! Flights: stairs, ramps and rows of single steps, with the floors at their ends.

use glam::{DAffine2, DVec3, dvec2};
use rustc_hash::FxHashMap;

use super::{
    solids::{moved, snap_within_limits},
    storey::Storey,
};
use crate::{
    base::Order,
    geometry::{Point, Polygon, Rect},
    kit::{Piece, PieceKind},
    level::Snapshot,
    model::Instance,
};

/// How far the opening above a flight may pass it.
const WELL_PLAY: f64 = 5.0;

/// How far from the end of a flight its floor may start, in millimetres. A wall may be between.
const LANDING_REACH: i32 = 1000;

/// Two pieces whose ends are within this of each other are one flight, in millimetres.
const JOINT: i32 = 20;

/// A floor that a flight meets.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Landing {
    pub storey: i32,
    pub height: f64,
}

pub(super) struct Flight {
    /// From its foot. A flight of single steps has one for each.
    pub instances: Vec<Instance>,
    pub is_ramp: bool,
    /// To the plan, from a frame with the foot at the origin and the head along X.
    pub frame: DAffine2,
    pub foot: DVec3,
    pub head: DVec3,
    /// At its foot, and at its head.
    pub landings: [Landing; 2],
    width: f64,
}

impl Flight {
    /// One piece, whose landings are yet to be found.
    pub fn of_piece(instance: Instance, piece: &Piece, snapshot: &Snapshot) -> Option<Self> {
        let standard = instance.standard_frame(piece);
        let foot = standard.translation;
        let head = standard.transform_point3(DVec3::new(piece.span, 0.0, piece.rise));
        let along = (head - foot).truncate().try_normalize()?;
        let landing = |storey| Landing { storey, height: snapshot.floor_height(storey) };
        Some(Self {
            instances: vec![instance],
            is_ramp: piece.kind == PieceKind::Ramp,
            frame: DAffine2::from_cols(along, along.perp(), foot.truncate()),
            foot,
            head,
            landings: [0, 1].map(|up| landing(instance.id.storey() + up)),
            width: standard.y_axis.length() * piece.width,
        })
    }

    /// Joins the `pieces` that go on from each other, and finds the floors at the ends.
    pub fn assemble(mut pieces: Vec<Self>, storeys: &[Storey]) -> Vec<Self> {
        let cell = |at: DVec3| snap_within_limits(at.truncate()).div_euclid(Point::splat(JOINT));
        pieces.order_by(|a, b| a.head.z.total_cmp(&b.head.z));
        let (mut flights, mut heads) =
            (Vec::<Self>::new(), FxHashMap::<Point, Vec<usize>>::default());
        for piece in pieces {
            let cells = (0..9).map(|near| cell(piece.foot) + Point::new(near % 3, near / 3) - 1);
            let mut near = cells.filter_map(|cell| heads.get(&cell)).flatten().copied();
            let number = near.find(|&number| flights[number].leads_to(&piece));
            heads.entry(cell(piece.head)).or_default().push(number.unwrap_or(flights.len()));
            match number {
                Some(number) => {
                    flights[number].head = piece.head;
                    flights[number].instances.extend(piece.instances);
                }
                None => flights.push(piece),
            }
        }
        for flight in &mut flights {
            let ends = [flight.foot, flight.head];
            flight.landings =
                [0, 1].map(|end| nearest_floor(ends[end], flight.landings[end], storeys));
        }
        flights
    }

    fn leads_to(&self, next: &Self) -> bool {
        self.landings == next.landings
            && self.frame.x_axis.dot(next.frame.x_axis) > 0.999
            && self.head.truncate().distance(next.foot.truncate()) < 2.0
            && next.foot.z < self.head.z + 1.0
    }

    pub fn run(&self) -> f64 {
        (self.head - self.foot).truncate().length()
    }

    /// In its own frame: the flight from `from` to `to`, and `margin` to each side.
    pub fn stretch(&self, from: f64, to: f64, margin: f64) -> Rect {
        let side = self.width / 2.0 + margin;
        Rect::around([dvec2(from, -side), dvec2(to, side)].map(snap_within_limits))
    }

    pub fn in_plan(&self, rect: Rect) -> Polygon {
        moved(&[rect.corners().to_vec()], self.frame)
    }

    /// Where the ceiling and the floor above it may be open.
    pub fn well(&self) -> Polygon {
        self.in_plan(self.stretch(-WELL_PLAY, self.run() + WELL_PLAY, WELL_PLAY))
    }
}

/// The floor beside `end` that is nearest to its height, if any is nearer than `usual`.
fn nearest_floor(end: DVec3, usual: Landing, storeys: &[Storey]) -> Landing {
    let rect = Rect::at(snap_within_limits(end.truncate())).grown(LANDING_REACH);
    let mut best = usual;
    for storey in storeys {
        for height in storey.floors_near(rect) {
            if (height - end.z).abs() < (best.height - end.z).abs() - 0.01 {
                best = Landing { storey: storey.number, height };
            }
        }
    }
    // A platform may be just as high as the next storey, which need not be there.
    let is_there = |number| {
        Storey::find(storeys, number).is_some_and(|it| it.floors_near(rect).contains(&best.height))
    };
    let below = best.storey - 1;
    if !is_there(best.storey) && is_there(below) { Landing { storey: below, ..best } } else { best }
}
