//! Divides floors and ceilings into cells, in rows that follow the room.
//!
//! Between two walls that are near each other, the cells fill the width evenly. Where a room is too
//! wide for that, they lie on a lattice that is turned to suit it.

use glam::{DVec2, dvec2};

use super::{
    faces::{Face, Grain, LONGEST_CENTRED},
    surroundings::Surroundings,
};
use crate::{
    geometry::{Rect, floor, heading, snap, to_cm},
    plan::Space,
};

#[derive(Clone, Copy)]
pub(super) struct Cell<'f, 'a> {
    pub centre: DVec2,
    /// The direction of its row.
    pub axis: DVec2,
    /// Along its row, then across it.
    pub size: DVec2,
    pub space: Space,
    /// Its number along its row, and that of its row.
    pub number: [i64; 2],
    /// The width of the room in metres. Of two cells at one place, the row along the room wins.
    pub lateness: f64,
    /// Whether its row goes along the room, and not across it.
    pub is_lengthwise: bool,
    /// The edge that its row is next to, if any, and how far along that it is.
    pub next_to: Option<(&'f Face<'a>, f64)>,
}

impl Cell<'_, '_> {
    pub fn is_on_lattice(&self) -> bool {
        self.lateness == f64::MAX
    }
}

/// The cells of `face` that are in the tile: its half of those between it and the opposite edge.
pub(super) fn across<'f, 'a>(
    face: &'f Face<'a>,
    grain: Grain,
    around: &Surroundings,
    each: &mut dyn FnMut(Cell<'f, 'a>),
) {
    let Grain { pitch, margin, rounding, .. } = grain;
    for bay in face.bays(grain, around) {
        let Some(width) = face.width_at(bay.middle, around) else { continue };
        let rows = floor((width - 2.0 * margin) / pitch + rounding).max(1) as f64;
        let depth = (width - 2.0 * margin) / rows;
        let is_square = (face.whole_length() - width).abs() < 1.0;
        let is_lengthwise = if is_square {
            face.axis.x.abs() > face.axis.y.abs()
        } else {
            face.whole_length() > width
        };
        for row in (0..(rows as i64 + 1) / 2).take_while(|_| depth > 0.0) {
            let centre = face.at(bay.middle, margin + (row as f64 + 0.5) * depth);
            if around.holds(centre) {
                each(Cell {
                    centre,
                    axis: face.axis,
                    size: dvec2(bay.length, depth),
                    space: face.space,
                    number: [bay.number, row],
                    lateness: floor(width / 100.0 + 0.37) as f64
                        + if is_lengthwise { 0.0 } else { 1.0 },
                    is_lengthwise,
                    next_to: (row == 0).then_some((face, bay.middle)),
                });
            }
        }
    }
}

/// Says which cells of a lattice may be filled, by their numbers.
pub(super) type Wanted<'w> = &'w dyn Fn([i64; 2]) -> bool;

/// A floor that comes into the tile, and the direction of its lattice.
pub(super) struct Expanse<'a> {
    pub space: Space,
    axis: DVec2,
    bounds: Rect,
    contains: Box<dyn Fn(DVec2) -> bool + 'a>,
}

impl<'a> Expanse<'a> {
    pub fn all(around: &Surroundings<'a>) -> Vec<Self> {
        let plan = around.site.plan;
        let mut all = Vec::new();
        for area in plan.floors(plan.rect).areas {
            let (space, bounds) = (area.space, area.bounds.intersection(plan.rect));
            let contains = Box::new(|at| area.encloses(snap(at)));
            all.push(Self { space, axis: area.grain.1, bounds, contains });
        }
        let unit = around.setup.settings.plan.unit_mm;
        for claim in plan.own.iter().flat_map(|tile| &tile.lattice).flat_map(|it| &it.claims) {
            let bounds = claim.strips(plan.rect.min, unit).fold(Rect::EMPTY, Rect::union);
            let contains = Box::new(move |at| claim.cells.has((snap(at) - plan.rect.min) / unit));
            all.push(Self { space: claim.space, axis: DVec2::X, bounds, contains });
        }
        all.retain(|expanse| !expanse.bounds.is_empty());
        all
    }

    /// Its cells that are in the tile, where no two edges are near enough to have divided it.
    /// Only those whose numbers are `wanted` are measured.
    pub fn cells(
        &self,
        grain: Grain,
        wanted: Wanted,
        around: &Surroundings,
        each: &mut dyn FnMut(Cell),
    ) {
        let (axis, pitch, origin) = (self.axis, grain.pitch, to_cm(self.space.origin));
        let local = |at| dvec2(axis.dot(at), axis.perp_dot(at)) / pitch - 0.5;
        let corners = self.bounds.corners().map(|corner| local(to_cm(corner) - origin));
        let [low, high] =
            [DVec2::min, DVec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        for row in floor(low.y)..=floor(high.y) + 1 {
            for column in floor(low.x)..=floor(high.x) + 1 {
                let point = origin + axis.rotate((dvec2(column as f64, row as f64) + 0.5) * pitch);
                if !around.holds(point) || !wanted([column, row]) || !(self.contains)(point) {
                    continue;
                }
                let Some([left, right]) = span_of(point, axis, grain, around) else { continue };
                let Some([near, far]) = span_of(point, axis.perp(), grain, around) else {
                    continue;
                };
                each(Cell {
                    centre: point + axis.rotate(dvec2(left + right, near + far) / 2.0),
                    axis,
                    size: dvec2(right - left, far - near),
                    space: self.space,
                    number: [column, row],
                    lateness: f64::MAX,
                    is_lengthwise: true,
                    next_to: None,
                });
            }
        }
    }
}

/// Where the cell round `point` starts and ends along `axis`, unless a row from an edge passes it.
fn span_of(point: DVec2, axis: DVec2, grain: Grain, around: &Surroundings) -> Option<[f64; 2]> {
    let (half, pitch) = (LONGEST_CENTRED / 2.0, grain.pitch);
    let mut span = [-pitch / 2.0, pitch / 2.0];
    for (end, sign) in span.iter_mut().zip([-1.0, 1.0]) {
        let range = pitch.clamp(half, LONGEST_CENTRED);
        let Some((distance, run)) = around.edges.ahead(point, axis * sign, range) else { continue };
        let is_square = || heading(run.to - run.from).0.dot(axis).abs() < 0.1;
        let behind = || around.edges.ahead(point, -axis * sign, LONGEST_CENTRED - distance);
        if distance <= half && is_square() && behind().is_some() {
            return None;
        }
        // The last cell of a row ends at the wall, unless a strip is left along that.
        if distance <= pitch && grain.margin == 0.0 {
            *end = sign * distance;
        }
    }
    Some(span)
}
