//! Every way in which placement differs between the two layouts.

use glam::DVec2;

use super::{
    EXACT,
    pieces::{Clearances, Fill, Lengths},
};
use crate::{
    geometry::{direction_and_length, modulo},
    settings::Layout,
};

/// The grid layout keeps pieces to its lattice. The free layout puts them where they are wanted.
#[derive(Clone, Copy)]
pub(crate) struct LayoutPolicy {
    is_grid: bool,
    unit: f64,
}

impl LayoutPolicy {
    pub fn new(layout: Layout, unit: f64) -> Self {
        Self { is_grid: layout == Layout::Grid, unit }
    }

    /// `length` in whole units by `round`, where there is a lattice to keep to.
    pub fn in_cells(self, length: f64, round: fn(f64) -> f64) -> f64 {
        if self.is_grid { round(length / self.unit) * self.unit } else { length }
    }

    /// The vertex to which the grid moves a point of a curve. Halves go down.
    pub fn on_lattice(self, point: DVec2) -> Option<DVec2> {
        self.is_grid.then(|| (point / self.unit - 0.5).ceil() * self.unit)
    }

    /// How far a wall can be from its curve, by snapping, or by welding and straightening.
    pub fn drift(self) -> f64 {
        if self.is_grid { self.unit } else { 65.0 }
    }

    /// How far a wall turns when its curve turns by the unit vector `turn`.
    pub fn nearest_turn(self, turn: DVec2) -> DVec2 {
        match turn.x.abs() >= turn.y.abs() {
            _ if !self.is_grid => {
                if turn.x > 1.0 - 1e-12 {
                    DVec2::X
                } else {
                    turn
                }
            }
            true => DVec2::X * turn.x.signum(),
            false => DVec2::Y * turn.y.signum(),
        }
    }

    /// The place nearest to `wanted` at which a piece may begin, if the wall begins at `start`.
    pub fn nearest_place(self, start: f64, wanted: f64) -> f64 {
        if self.is_grid { start + self.in_cells(wanted - start, f64::round) } else { wanted }
    }

    /// Whether walls are expected to fit with no stretch. Doorways then keep to lengths and places
    /// that let them, and a filler is worth a warning.
    pub fn expects_exact_lengths(self) -> bool {
        self.is_grid
    }

    /// The walls between two distances along a line, which starts `from_origin` along its direction.
    #[inline]
    pub fn fill(self, lengths: &Lengths, [start, end]: [f64; 2], from_origin: f64) -> Fill {
        let anchored = self.is_grid.then(|| {
            let phase = modulo(start + from_origin + EXACT, self.unit) - EXACT;
            lengths.anchored(start + from_origin, end + from_origin, phase)
        });
        anchored.flatten().unwrap_or_else(|| lengths.least_stretch(end - start))
    }

    /// Where the bays of a wall are counted from. Its first piece is at `start` from the origin, and
    /// a `corner` takes that much of a wall that starts on the lattice.
    pub fn bays_start(self, start: f64, corner: f64) -> f64 {
        if self.is_grid { start } else { corner }
    }

    /// Whether a long wall keeps its joints even if a doorway is crowded by them. Taking them off
    /// would lay all of the wall afresh for the sake of one end.
    pub fn keeps_joints_of_long_walls(self) -> bool {
        self.is_grid
    }

    /// How far a gate keeps from the ends of its walls.
    pub fn gate_margin(self, clearances: &Clearances) -> f64 {
        if self.is_grid { self.unit / 2.0 } else { clearances.post_radius + clearances.wall_reach }
    }

    /// Whether two walls can leave too little room between them for a player.
    pub fn has_narrow_places(self) -> bool {
        !self.is_grid
    }

    /// How far apart the rows may be on which a floor is surveyed, so that no way is missed.
    pub fn survey_pitch(self) -> f64 {
        if self.is_grid { self.unit / 2.0 } else { 10.0 }
    }

    /// Whether two places can be so close as to have one id.
    pub fn can_repeat_ids(self) -> bool {
        !self.is_grid
    }

    /// The direction, the foot and the run of a flight that is drawn between two points.
    pub fn flight(self, [foot, head]: [DVec2; 2]) -> (DVec2, DVec2, f64) {
        if !self.is_grid {
            let (axis, length) = direction_and_length(head - foot);
            return (axis, foot, length);
        }
        let along = usize::from((head - foot).x.abs() < (head - foot).y.abs());
        let [start, end] =
            [foot, head].map(|point| self.in_cells(point[along], |cells| (cells + 0.5).floor()));
        let (mut middle, mut axis) = ((foot + head) / 2.0, DVec2::ZERO);
        middle[along] = start;
        axis[along] = (head - foot)[along].signum();
        (axis, middle, (end - start).abs())
    }
}
