//! Finds where the walls, the floor or the ceiling of a window are open.
//!
//! Each terrace is cut at a few heights. At each, the inside of the level is every space that has
//! that height, so a riser or a header is judged as a wall is, and the edge of a mezzanine is free.

use glam::DAffine2;

use super::{
    area::{self, Region},
    cover::CoveredLine,
    flight::Flight,
    shadow::{Fill, SMALL_HOLE},
    solids::{Solid, Solids},
    storey::{Heights, Storey, Window},
    volume::{CUT_REACH, RIM, Volume, ways_out},
};
use crate::{
    geometry::{Polygon, Rect, boolean, segment::Segment, sides},
    model::{Role, Seal},
};

/// How far round a window a leak is followed, in millimetres.
const SURROUND: i32 = 2000;

/// Floor this far from its edge is inside the level, in millimetres.
const WELL_INSIDE: i32 = 300;

/// How far a floor's surface may be from the height that the plan gives it.
const FLOOR_PLAY: f64 = 30.0;

/// Walls are cut at the ankle, at the eye, and this far under the ceiling.
const ANKLE: f64 = 20.0;
const EYE: f64 = 165.0;
const UNDER_CEILING: f64 = 25.0;

/// A tall wall is a stack of pieces, so it is also cut this often.
const TALL_PITCH: f64 = 200.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Surface {
    Wall,
    Floor,
    Ceiling,
}

/// The part of a gap that one window saw.
pub(super) struct Leak {
    pub storey: i32,
    /// The height of the floor of the space that leaks.
    pub floor: f64,
    pub surface: Surface,
    pub polygon: Polygon,
}

/// A doorway counts as shut, with or without a leaf: an artist put it there.
fn barrier(role: Role) -> Option<Fill> {
    match role.row().seal {
        Seal::Solid => Some(Fill::Holes),
        Seal::Shut => Some(Fill::Hull),
        Seal::None => None,
    }
}

/// A window with what is in and around it.
struct Inspection<'level> {
    solids: &'level Solids<'level>,
    storeys: &'level [Storey],
    storey: &'level Storey,
    surround: Rect,
    volumes: Vec<Volume>,
}

pub(super) fn leaks(
    Window { storey, rect }: Window,
    storeys: &[Storey],
    solids: &Solids,
) -> Vec<Leak> {
    let surround = rect.grown(SURROUND);
    let mut volumes: Vec<_> = storey.terraces(surround).into_iter().map(Volume::inside).collect();
    let own = volumes.len();
    volumes.extend(ways_out(&volumes, storey, solids, surround));
    let shared = [storey.span[0] + CUT_REACH, storey.span[1] - CUT_REACH];
    for other in storeys.iter().filter(|it| it.number != storey.number && it.reaches(shared)) {
        volumes.extend(other.terraces(surround).into_iter().map(Volume::inside));
    }
    let (inspection, mut leaks) =
        (Inspection { solids, storeys, storey, surround, volumes }, Vec::new());
    for terrace in inspection.volumes[..own].iter().filter(|it| it.bounds.grown(RIM).touches(rect))
    {
        let found = [
            (Surface::Wall, inspection.wall_gaps(terrace)),
            (Surface::Floor, inspection.floor_gaps(terrace)),
            (Surface::Ceiling, inspection.ceiling_gaps(terrace)),
        ];
        for (surface, gaps) in found.into_iter().filter(|(_, gaps)| !gaps.is_empty()) {
            let (storey, floor) = (storey.number, terrace.heights.floor);
            let within = boolean::intersection(&gaps, &area::of_rect(rect)).into_iter();
            leaks.extend(within.map(|polygon| Leak { storey, floor, surface, polygon }));
        }
    }
    leaks
}

impl Inspection<'_> {
    fn floor_gaps(&self, terrace: &Volume) -> Region {
        let floor = terrace.heights.floor;
        let wells = self.wells(terrace, |flight| {
            let [foot, head] = flight.landings;
            (foot.height < floor && floor <= head.height).then_some(foot.storey)
        });
        self.holes(terrace, Role::Floor, [floor - FLOOR_PLAY, floor + FLOOR_PLAY], wells)
    }

    fn ceiling_gaps(&self, terrace: &Volume) -> Region {
        let Heights { top, has_ceiling: true, .. } = terrace.heights else { return Region::new() };
        let number = self.storey.number;
        let mut excused = self.wells(terrace, |flight| {
            let [foot, head] = flight.landings;
            (foot.storey <= number && number < head.storey).then_some(head.storey)
        });
        // A mezzanine shares the ceiling of the taller room that it stands in.
        for Volume { heights: other, area, .. } in self.volumes.iter().filter(|it| it.is_inside) {
            let least = if other.has_ceiling { top + CUT_REACH } else { top - CUT_REACH };
            if other.floor < top - CUT_REACH && other.top > least {
                excused.extend(area.iter().cloned());
            }
        }
        let slab = self.solids.snapshot.floor_height(1) - self.solids.snapshot.ceiling_height();
        self.holes(terrace, Role::Ceiling, [top - UNDER_CEILING, top + slab + FLOOR_PLAY], excused)
    }

    /// A stairwell may be open wherever the storey at its `other_end` has floor.
    fn wells(&self, terrace: &Volume, other_end: impl Fn(&Flight) -> Option<i32>) -> Region {
        let mut wells = Region::new();
        for flight in self.solids.flights_near(terrace.bounds) {
            if let Some(other) = other_end(flight).and_then(|end| Storey::find(self.storeys, end)) {
                let well = flight.well();
                let footprint = other.footprint(area::bounds(&well).grown(RIM));
                wells.extend(boolean::intersection(&[well], &footprint));
            }
        }
        wells
    }

    /// The parts of `terrace` that neither `surface` nor a wall covers between two `heights`.
    fn holes(&self, terrace: &Volume, surface: Role, heights: [f64; 2], excused: Region) -> Region {
        let (rect, near) = (terrace.bounds.grown(RIM), self.solids.near(terrace.bounds, heights));
        let left = |bare: &[Polygon], covered: Region| {
            let mut holes = boolean::difference(bare, &covered);
            holes.retain(|hole| area::size(hole) > SMALL_HOLE);
            holes
        };
        let sheets = &|role| (role == surface).then_some(Fill::Gratings);
        let holes = left(
            &terrace.area,
            [excused, self.solids.shadows(&near, heights, rect.into(), sheets)].concat(),
        );
        if holes.is_empty() {
            return holes;
        }
        let walls = &|role| if role == Role::Corner { Some(Fill::Gratings) } else { barrier(role) };
        let rect = area::bounds_of_all(&holes).grown(RIM);
        left(
            &holes,
            self.solids.shadows(&self.solids.near(rect, heights), heights, rect.into(), walls),
        )
    }

    /// The heights at which the walls round a space are cut.
    fn cuts(&self, Heights { floor, top, .. }: Heights) -> Vec<f64> {
        let (snapshot, height) = (self.solids.snapshot, top - floor);
        let highest = height - UNDER_CEILING;
        let mut cuts = vec![ANKLE.min(height / 2.0)];
        cuts.extend((EYE < highest - EYE / 2.0).then_some(EYE));
        if height > snapshot.ceiling_height() + CUT_REACH {
            let more = (1..).map(|count| EYE + TALL_PITCH * f64::from(count));
            cuts.extend(more.take_while(|&cut| cut < highest));
        }
        cuts.extend((snapshot.has_ceilings() && highest > ANKLE).then_some(highest));
        cuts.into_iter().map(|cut| floor + cut).collect()
    }

    /// Where air gets from well inside the level to beyond the edge of `terrace`.
    fn wall_gaps(&self, terrace: &Volume) -> Region {
        let cuts = self.cuts(terrace.heights);
        let (mut is_in_doubt, mut gaps) = (vec![false; cuts.len()], Region::new());
        for (from, to) in terrace.area.iter().flatten().flat_map(|ring| sides(ring)) {
            // The window has cut the terrace here, so this is none of its edges.
            if !self.surround.grown(-1).touches(Rect::spanning(from, to)) {
                continue;
            }
            let heights = [terrace.heights.floor, terrace.heights.top];
            let near = self.solids.near(Rect::spanning(from, to), heights);
            for (&cut, is_in_doubt) in cuts.iter().zip(&mut is_in_doubt) {
                *is_in_doubt = *is_in_doubt || !self.is_closed(terrace, [from, to], cut, &near);
            }
        }
        for (cut, _) in cuts.into_iter().zip(is_in_doubt).filter(|&(_, is_in_doubt)| is_in_doubt) {
            gaps.extend(self.flood(terrace, cut));
        }
        gaps
    }

    /// Whether a wall or another volume lies along the whole of `edge`, so that no air can pass.
    fn is_closed(&self, terrace: &Volume, edge: Segment, cut: f64, near: &[&Solid]) -> bool {
        let (mut cover, rect) =
            (CoveredLine::outside(edge), Rect::spanning(edge[0], edge[1]).grown(RIM));
        for other in self.volumes.iter().filter(|it| it.has_height(cut) && it.bounds.touches(rect))
        {
            if !std::ptr::eq(other, terrace) {
                cover.add(&other.area, DAffine2::IDENTITY);
            }
        }
        if cover.is_whole() {
            return true;
        }
        let band = [cut - CUT_REACH, cut + CUT_REACH];
        self.solids.visit_shadows(near, band, &barrier, &mut |shadow, place| {
            cover.add(shadow, place.inverse());
        });
        cover.is_whole()
    }

    /// Follows the air at the height of `cut`, since a wall may stand off its edge and yet seal.
    fn flood(&self, terrace: &Volume, cut: f64) -> Region {
        let rect = terrace.bounds.grown(SURROUND).intersection(self.surround);
        let (mut footprint, mut ways_out) = (Region::new(), Region::new());
        for volume in self.volumes.iter().filter(|it| it.has_height(cut) && it.bounds.touches(rect))
        {
            let all = if volume.is_inside { &mut footprint } else { &mut ways_out };
            all.extend(volume.area.iter().map(|whole| area::clipped(whole.clone(), rect)));
        }
        let barriers = |low: f64| {
            let heights = [low, cut + CUT_REACH];
            let near = self.solids.near(rect, heights);
            [self.solids.shadows(&near, heights, rect.into(), &barrier), ways_out.clone()].concat()
        };
        let footprint = boolean::union(&footprint);
        let rim = boolean::difference(&area::grown(&terrace.area, RIM), &footprint);
        let inside = area::grown(&footprint, -WELL_INSIDE);
        let mut open = boolean::difference(&area::of_rect(rect), &barriers(cut - CUT_REACH));
        open.retain(|space| area::meets(space, &rim) && area::meets(space, &inside));
        if open.is_empty() {
            return open;
        }
        // A recess over a wall's own plinth is no leak, and nor is the hollow of a thick wall.
        let sills = barriers(self.lowest_sill(terrace, cut));
        let rooms = boolean::difference(&inside, &sills);
        let sheltered = [&footprint[..], &sills].concat();
        open.retain(|space| {
            let beyond = || boolean::difference(std::slice::from_ref(space), &sheltered);
            area::meets(space, &rooms) && beyond().iter().any(|part| area::size(part) > SMALL_HOLE)
        });
        let crossed = boolean::intersection(&open, &rim);
        let bare = boolean::difference(&crossed, &sills);
        if bare.is_empty() { crossed } else { bare }
    }

    /// How far under a `cut` a wall's plinth may be.
    fn lowest_sill(&self, terrace: &Volume, cut: f64) -> f64 {
        terrace.heights.floor.max(cut - self.solids.snapshot.ceiling_height()) - FLOOR_PLAY
    }
}
