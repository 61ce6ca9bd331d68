//! The outside of a level: a skin on every wall that is open to the air, with bands and parapets.

mod exposure;
mod frames;
mod quoins;

use smallvec::SmallVec;

use self::exposure::{Exposure, Part, Skin};
use crate::{
    base::Order,
    geometry::Spans,
    kit::PieceKind,
    place::{
        Setup,
        heights::{Elevation, Panels, add_panel},
        output::{Builder, RunOpening, Strip},
        site::Site,
    },
    plan::Run,
};

/// The slots of cladding that the walls leave free.
const FACADE_SLOTS: u16 = 30;
const BAND_SLOT: u16 = 43;
const LEDGE_SLOT: u16 = 44;
const PARAPET_SLOT: u16 = 1;
/// The ledge stays this far under the roof, so that the two share no plane.
const UNDER_THE_ROOF: f64 = 0.4;

/// The skin stands off its wall by up to this much to hide the pillars. Larger ones show through it.
const WIDEST_CAVITY: f64 = 15.0;

/// One side of a run, with what is open to the air along each of its stretches.
struct Front<'a> {
    elevation: &'a Elevation,
    side: usize,
    exposures: SmallVec<[Exposure; 1]>,
}

pub(super) fn place(site: &Site, out: &mut Builder) {
    let Some(tile) = site.plan.own.filter(|_| site.setup.settings.exterior) else { return };
    let elevations: Vec<_> =
        tile.runs.iter().chain(&tile.open_edges).map(|run| Elevation::of(site, run)).collect();
    let mut fronts = Vec::with_capacity(elevations.len());
    for elevation in &elevations {
        for side in 0..2 {
            if !elevation.line.run.sides[1 - side].has_floor() {
                continue;
            }
            let exposure = |stretch| Exposure::of(stretch, side, site);
            let exposures: SmallVec<[Exposure; 1]> =
                elevation.stretches.iter().map(exposure).collect();
            if exposures.iter().any(|exposure| !exposure.heights.is_empty()) {
                fronts.push(Front { elevation, side, exposures });
            }
        }
    }
    let mut openings = std::mem::take(&mut out.openings);
    openings.order_by_key(|&(run, ..)| run);
    out.chunk.others.reserve(8 * fronts.len());
    for front in &fronts {
        let key = front.elevation.line.run.key();
        let rest = &openings[openings.partition_point(|&(run, ..)| run < key)..];
        front.clad(&rest[..rest.iter().take_while(|&&(run, ..)| run == key).count()], out);
    }
    quoins::place(site, &fronts, out);
}

/// From the line of `run` to the back of its skin.
fn standoff(setup: &Setup, run: &Run) -> f64 {
    let wall = setup.reach_on(run) + setup.settings.wall_offset.abs();
    let over_pillars = setup.clearances.standoff - (setup.palette.depth(PieceKind::Facade) - 1.0);
    if over_pillars < wall + WIDEST_CAVITY { wall.max(over_pillars) } else { wall }
}

impl Front<'_> {
    fn clad(&self, openings: &[RunOpening], out: &mut Builder) {
        let (setup, mut panels) = (out.setup, Panels::new());
        for (stretch, exposure) in self.elevation.stretches.iter().zip(&self.exposures) {
            exposure.skins(stretch, setup, |skin| add_panel(&mut panels, stretch.range, skin));
        }
        let standoff = standoff(setup, &self.elevation.line.run);
        for &(range, skin) in &panels {
            let strip = self.strip(range, skin, standoff, setup);
            let mut plain = Spans::of(range);
            let holes = openings
                .iter()
                .filter(|(_, heights, _)| skin.part == Part::Facade && *heights == skin.heights);
            for (.., opening) in holes {
                plain.remove(opening.range());
                if (range[0]..range[1]).contains(&opening.along) {
                    frames::place(&strip, opening, out);
                }
            }
            plain.iter().for_each(|range| Strip { range, ..strip }.lay(out));
        }
    }

    fn strip(
        &self,
        range: [f64; 2],
        Skin { part, heights }: Skin,
        offset: f64,
        setup: &Setup,
    ) -> Strip {
        let line = &self.elevation.line;
        let course = || (heights[0] / setup.settings.storey_height).round().clamp(-2.0, 10.0) + 2.0;
        let (kind, slot) = match part {
            Part::Facade => (PieceKind::Facade, FACADE_SLOTS + course() as u16),
            Part::Band => (PieceKind::Band, BAND_SLOT),
            Part::Ledge => (PieceKind::Cladding, LEDGE_SLOT),
            Part::Parapet => (PieceKind::Parapet, PARAPET_SLOT),
        };
        let strip = Strip {
            side: self.side,
            offset,
            look: line.run.sides[1 - self.side],
            ..Strip::new(kind, slot, (line.origin, line.axis), range, heights)
        };
        if part != Part::Ledge {
            return strip;
        }
        // It closes the top of the wall and the gap behind the skin, up to the edge of the roof.
        let (inner, outer) = (setup.reach_on(&line.run) + UNDER_THE_ROOF, strip.offset + 1.0);
        let heights = [heights[0] + UNDER_THE_ROOF, heights[1] - UNDER_THE_ROOF];
        Strip { heights, offset: (outer - inner) / 2.0, thickness: Some(inner + outer), ..strip }
    }
}
