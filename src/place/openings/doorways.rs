//! A doorway in its run, and the request that it answers.

use glam::{DVec2, dvec2};

use crate::{
    geometry::Zone,
    kit::PieceKind,
    place::{Setup, WALKWAY, stairs::run_of_steps},
    plan::Line,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Doorway {
    pub line: Line,
    /// How far along the line its middle is.
    pub along: f64,
    /// A doorway, or a gate where it spans the whole line.
    pub kind: PieceKind,
    /// The index among the palette's sizes of `kind`.
    pub size: usize,
    pub span: f64,
    /// Of the opening.
    pub width: f64,
    /// Whether it is wider than its size, and so made to measure.
    pub is_widened: bool,
    /// Whether a player has room on both sides of it.
    pub is_clear: bool,
    pub has_leaf: bool,
    pub is_automatic: bool,
    /// Whether the joints at the ends of the line leave their arms off it, to make room.
    pub displaces_joints: bool,
}

impl Doorway {
    pub fn centre(&self) -> DVec2 {
        self.line.at(self.along)
    }

    /// Whether it is made to take all of its line, even what a mitre would.
    pub fn is_arch(&self) -> bool {
        self.is_widened && self.span == self.line.length
    }

    /// The doorway and the floor before and behind it.
    pub fn keep_out(&self, setup: &Setup) -> Zone {
        keep_out(&self.line, self.along, self.span, setup)
    }
}

/// As [`Doorway::keep_out`], for one that is only being tried.
pub(super) fn keep_out(line: &Line, along: f64, span: f64, setup: &Setup) -> Zone {
    Zone {
        centre: line.at(along),
        axis: line.axis,
        half: dvec2(
            span / 2.0 - 1.0,
            setup.clearances.standoff + WALKWAY + run_of_steps(&line.run),
        ),
    }
}

/// A doorway that is asked for.
#[derive(Clone, Copy)]
pub(crate) struct DoorRequest {
    pub along: f64,
    /// Of the opening.
    pub width: Option<f64>,
    pub has_leaf: bool,
    /// The door marker that asks, unless it is automatic.
    pub marker: Option<i64>,
    /// The stretch of the line in which its middle should be.
    pub lane: [f64; 2],
}

impl DoorRequest {
    pub fn automatic(along: f64, lane: [f64; 2]) -> Self {
        Self { along, width: None, has_leaf: true, marker: None, lane }
    }
}
