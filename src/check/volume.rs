//! The volumes into which a space may be open without a leak.

use super::{
    area::{self, Region},
    solids::Solids,
    storey::{Heights, Storey, Terrace},
};
use crate::geometry::Rect;

/// The depth of the strip outside the floor's edge that a gap is marked on, in millimetres.
pub(super) const RIM: i32 = 30;

/// A cut is twice this deep, so that it does not slip through a joint between two panels.
pub(super) const CUT_REACH: f64 = 5.0;

/// A volume into which a space may be open.
pub(super) struct Volume {
    pub heights: Heights,
    pub area: Region,
    pub bounds: Rect,
    /// Whether it is a space of the level. If not, it is a way out that was left on purpose.
    pub is_inside: bool,
}

impl Volume {
    pub fn inside(Terrace { heights, area }: Terrace) -> Self {
        Self { heights, bounds: area::bounds_of_all(&area), area, is_inside: true }
    }

    fn way_out([floor, top]: [f64; 2], area: Region) -> Self {
        let heights = Heights { floor, top, has_ceiling: false };
        Self { is_inside: false, ..Self::inside(Terrace { heights, area }) }
    }

    pub fn has_height(&self, height: f64) -> bool {
        (self.heights.floor - CUT_REACH..=self.heights.top + CUT_REACH).contains(&height)
    }
}

/// The sky over open `terraces`, edges that have no wall, and the cuts that flights make in risers.
pub(super) fn ways_out(
    terraces: &[Volume],
    storey: &Storey,
    solids: &Solids,
    rect: Rect,
) -> Vec<Volume> {
    let mut ways = Vec::new();
    for open in terraces.iter().filter(|terrace| !terrace.heights.has_ceiling) {
        let sky = [open.heights.top + CUT_REACH, f64::INFINITY];
        ways.push(Volume::way_out(sky, open.area.clone()));
    }
    for (_, &edge) in storey.open_edges.touching(rect) {
        ways.push(Volume::way_out(storey.span, vec![area::band(edge, 2 * RIM)]));
    }
    for flight in solids.flights_near(rect) {
        if flight.landings.iter().all(|landing| landing.storey == storey.number) {
            let heights = flight.landings.map(|landing| landing.height);
            ways.push(Volume::way_out(heights, vec![flight.well()]));
        }
    }
    ways
}
