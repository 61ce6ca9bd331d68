//! All that the rules may look at while they work out one tile.

use std::sync::Arc;

use glam::DVec2;

use super::{
    Setup,
    drawn::Drawn,
    edits::Overrides,
    floors::paving::TileRow,
    heights::Elevations,
    openings::{Marker, Openings},
    output::Chunk,
    stairs::{Flight, Flights},
};
use crate::{
    base::Warning,
    geometry::{Rect, Zone, snap},
    memo::{Scatter, Stage, Tile},
    model::{Curve, CurveRole, InstanceId, Override},
    plan::{PlanView, Run},
};

#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub setup: &'a Setup,
    pub plan: PlanView<'a>,
    pub drawn: &'a Drawn,
    pub overrides: &'a Overrides,
    /// Under every tile that each reaches, on the storeys of both of its ends.
    pub flights: &'a Scatter<i64, Flight>,
    pub own_flights: Option<&'a Flights>,
    /// The proposed ones while they are being settled, and the settled ones after that.
    pub openings: &'a Stage<Openings>,
    pub own_openings: Option<&'a Openings>,
    pub tile_rows: &'a Scatter<Tile, TileRow>,
    pub slabs: Option<&'a Chunk>,
    pub elevations: Option<&'a Elevations>,
}

impl<'a> Site<'a> {
    pub fn storey(&self) -> i32 {
        self.plan.tile.storey
    }

    /// The same place on another storey.
    pub fn on(&self, storey: i32) -> Self {
        let plan = self.plan.on(storey);
        Self { plan, own_openings: self.openings.get(plan.tile).map(Arc::as_ref), ..*self }
    }

    /// Whether nothing at all has been drawn in the tile.
    pub fn is_blank(&self) -> bool {
        let tile = self.plan.tile;
        self.plan.own.is_none()
            && self.drawn.markers.in_tile(tile).next().is_none()
            && self.drawn.curves.in_tile(tile).next().is_none()
            && self.flights.in_tile(tile).next().is_none()
    }

    /// Whether a rule that fills floors has any to fill in the tile.
    pub fn has_floor(&self) -> bool {
        self.setup.fills_floors && !self.plan.floors(self.plan.rect).areas.is_empty()
    }

    /// The edit that keeps the prop with this id, whatever its roll.
    #[inline]
    pub fn pin(&self, id: InstanceId) -> Option<&'a Override> {
        self.overrides.pin(id, &self.plan, self.setup)
    }

    /// The curves of `role` whose first point is in `rect`: flights, windows or pieces.
    pub fn curves_near(
        &self,
        role: CurveRole,
        rect: Rect,
    ) -> impl Iterator<Item = &'a Curve> + use<'a> {
        self.plan.reads.note(rect);
        let found = self.drawn.curves.under(self.storey(), rect, self.plan.tiling);
        let is_near =
            move |curve: &&Curve| curve.role == role && rect.contains(snap(curve.points[0].at));
        found.into_iter().map(Arc::as_ref).filter(is_near)
    }

    pub fn markers_near(&self, rect: Rect) -> impl Iterator<Item = &'a Marker> + use<'a> {
        self.plan.reads.note(rect);
        let found = self.drawn.markers.under(self.storey(), rect, self.plan.tiling);
        found.into_iter().filter(move |marker| rect.contains(marker.point))
    }

    /// The flights that start on this storey, and those that arrive on it.
    pub fn flights_near(&self, rect: Rect) -> impl Iterator<Item = &'a Flight> + use<'a> {
        self.plan.reads.note(rect);
        let found = self.flights.under(self.storey(), rect, self.plan.tiling);
        found.into_iter().filter(move |flight| flight.bounds.touches(rect))
    }

    /// Whether `zone` is on a flight, a landing or a stairwell.
    #[inline]
    pub fn is_on_stairs(&self, zone: &Zone) -> bool {
        self.flights_near(zone.bounds()).any(|flight| flight.keep_out(self.storey()).overlaps(zone))
    }

    /// Whether a player cannot pass between `zone` and a flight or its well.
    pub fn is_tight_against_stairs(&self, zone: &Zone) -> bool {
        let way = zone.grown(2.0 * super::PLAYER_RADIUS);
        let mut obstacles =
            self.flights_near(way.bounds()).filter_map(|flight| flight.obstacle(self.storey()));
        obstacles.any(|obstacle| obstacle.overlaps(&way))
    }

    /// Whether a wall enters `zone`, apart from those that `is_expected`.
    #[inline]
    pub fn has_wall_in(&self, zone: &Zone, is_expected: impl Fn(&Run) -> bool) -> bool {
        self.plan
            .runs_near(zone.bounds())
            .into_iter()
            .any(|run| !is_expected(run) && zone.meets(run.ends()))
    }

    /// Whether the floor or the ceiling changes height in `zone`, or a room ends there with no wall.
    pub fn has_step_in(&self, zone: &Zone) -> bool {
        !self.setup.settings.stacking.is_flat
            && self
                .plan
                .open_edges_near(zone.bounds())
                .into_iter()
                .any(|edge| zone.meets(edge.ends()))
    }

    pub fn warning(&self, code: &'static str, message: String, at: DVec2) -> Warning {
        Warning::new(code, message).at(at.extend(self.setup.settings.floor_height(self.storey())))
    }
}
