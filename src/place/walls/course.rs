//! Lays one course of a wall: its doorways and windows, and the walls and pillars between them.

use glam::{DVec2, dvec2, dvec3};

use super::{cladding, fitted::Fitted, pillars, windows};
use crate::{
    base::{Subject, Warning},
    kit::PieceKind,
    model::{InstanceId, Role},
    place::{
        EXACT, Setup,
        heights::{Band, Elevation, Fabric},
        openings::Doorway,
        output::{Builder, Slot},
        pieces::{Choice, Fill, Row, Variant, VariantSet},
        site::Site,
    },
    plan::Line,
};

/// Between rooms that share less height than this, the wall stays shut.
const LOWEST_DOORWAY: f64 = 50.0;
/// The tier of the frieze over a doorway that is lower than its course.
const ABOVE_A_DOOR: u16 = 18;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Run,
    Gate,
    /// What a post leaves between itself and the run. It may reach out of the post's tile.
    Stub,
}

pub(super) struct Course<'a> {
    pub line: &'a Line,
    pub band: Band,
    /// Along the line, between its joints.
    range: [f64; 2],
    /// In order along it.
    pub openings: Vec<Fitted>,
    /// The part of the line that can have instances in the tile.
    pub visible: [f64; 2],
    /// None in a flat level.
    pub elevation: Option<&'a Elevation>,
    purpose: Purpose,
}

impl<'a> Course<'a> {
    #[inline]
    pub fn new(
        site: &Site,
        line: &'a Line,
        band: Band,
        range: [f64; 2],
        elevation: Option<&'a Elevation>,
        out: &Builder,
    ) -> Self {
        let mut openings = Vec::new();
        for doorway in site.doorways_in(&line.run).iter().take_while(|_| band.tier == 0) {
            if elevation.is_none_or(|run| run.at(doorway.along).first_course() == Some(&band)) {
                openings.push(Fitted::doorway(site, doorway, &band));
            }
        }
        openings.retain(|doorway: &Fitted| {
            doorway.height >= LOWEST_DOORWAY.min(band.top - band.bottom)
        });
        if site.setup.settings.stacking.has_windows {
            windows::add(site, line, &band, range, elevation, &mut openings);
        }
        let visible = out.visible(line.origin, line.axis);
        Self { line, band, range, openings, visible, elevation, purpose: Purpose::Run }
    }

    pub fn of_gate(site: &Site, gate: &'a Doorway, band: Band, range: [f64; 2]) -> Self {
        let openings =
            (band.tier == 0).then(|| Fitted::doorway(site, gate, &band)).into_iter().collect();
        Self {
            line: &gate.line,
            band,
            range,
            openings,
            visible: range,
            elevation: None,
            purpose: Purpose::Gate,
        }
    }

    /// A length of plain wall that ends in a post, and that the post's tile places.
    pub fn stub(line: &Line, band: Band, [from, to]: [f64; 2], out: &mut Builder) {
        let stub = Course {
            line,
            band,
            range: [from, to],
            openings: Vec::new(),
            visible: [from, to],
            elevation: None,
            purpose: Purpose::Stub,
        };
        let mut start = from;
        for row in out.setup.lengths.least_stretch(to - from) {
            let size = &out.setup.palette.sizes(row.kind)[row.size];
            for _ in 0..row.count {
                stub.stand(
                    Role::Wall,
                    start + row.pitch / 2.0,
                    size,
                    row.pitch / size.span,
                    None,
                    out,
                );
                start += row.pitch;
            }
        }
    }

    pub fn build(&self, site: &Site, gates: &[&Doorway], out: &mut Builder) {
        if site.setup.settings.exterior && self.purpose == Purpose::Run {
            let (run, heights) = (self.line.run.key(), self.band.heights());
            out.openings.extend(self.openings.iter().map(|&opening| (run, heights, opening)));
        }
        let [mut start, end] = self.range;
        let spans_all = self.openings.iter().any(|opening| opening.kind == PieceKind::Gate);
        for opening in self.openings.iter().map(Some).chain([None]) {
            let stop = opening.map_or(end, |opening| opening.along - opening.span / 2.0);
            if !spans_all
                && stop - start > EXACT
                && start <= self.visible[1]
                && stop >= self.visible[0]
            {
                if self.band.fabric == Fabric::Glass {
                    cladding::strip(site.setup, self.line, [start, stop], &self.band).lay(out);
                } else if let fill = self.cover(start, stop, out)
                    && self.band.tier == 0
                    && self.purpose == Purpose::Run
                {
                    pillars::place(site, self, &fill, start, gates, out);
                }
            }
            if let Some(opening) = opening {
                self.open(opening, out);
                start = stop + opening.span;
            }
        }
    }

    fn cover(&self, start: f64, end: f64, out: &mut Builder) -> Fill {
        let fill =
            out.setup.layout.fill(&out.setup.lengths, [start, end], self.line.start_from_origin());
        let mut row_start = start;
        for row in &fill {
            self.lay(row, row_start, out);
            row_start += row.pitch * f64::from(row.count);
        }
        fill
    }

    fn lay(&self, row: &Row, start: f64, out: &mut Builder) {
        let setup = out.setup;
        let size = &setup.palette.sizes(row.kind)[row.size];
        let [first, last] = self.visible.map(|along| ((along - start) / row.pitch) as u32);
        for index in first..row.count.min(last.saturating_add(1)) {
            let along = start + (f64::from(index) + 0.5) * row.pitch;
            if !out.holds_place(self.line.at(along)) {
                continue;
            }
            self.stand(Role::Wall, along, size, row.pitch / size.span, None, out);
            if index == 0 && self.lacks_a_wall_for(row, size, setup) {
                let message = format!(
                    "the kit has no wall for these {:.0} cm, and none within max_stretch, so a filler closes them. \
                     Add a wall of that length, or move the corner.",
                    row.pitch * f64::from(row.count)
                );
                out.chunk.warnings.push(
                    Warning::new("missing_length", message)
                        .at(out.lifted(self.line.at(along), 0.0)),
                );
            }
        }
    }

    /// Whether `row` is of fillers that a wall of the right length would make needless.
    fn lacks_a_wall_for(&self, row: &Row, size: &VariantSet, setup: &Setup) -> bool {
        if row.kind != PieceKind::Filler || self.purpose == Purpose::Gate || self.band.tier > 0 {
            false
        } else if self.elevation.is_some_and(|run| run.stretches.len() > 1)
            || self.openings.iter().any(Fitted::is_window)
        {
            // The lengths between windows, and those that a slope or another storey leaves, are not the artist's.
            false
        } else if size.is_substitute {
            // No kit could have a wall for every scrap of the free layout.
            setup.layout.expects_exact_lengths()
                || row.pitch * f64::from(row.count) > setup.unit / 2.0 - EXACT
        } else {
            // A kit's own fillers are meant for the free layout, and for the sides of a doorway.
            setup.layout.expects_exact_lengths()
                && !self.openings.iter().any(|opening| opening.displaces_joints)
        }
    }

    fn open(&self, opening: &Fitted, out: &mut Builder) {
        let (palette, place) = (&out.setup.palette, self.line.at(opening.along));
        if !out.holds_place(place) {
            return;
        }
        let size = &palette.sizes(opening.kind)[opening.size];
        let (slot, variant) =
            self.stand(opening.kind.role(), opening.along, size, 1.0, Some(opening), out);
        let leaf = variant.piece.leaf.as_deref().filter(|_| opening.has_leaf);
        if let Some(leaf) = leaf.and_then(|name| palette.named(name)) {
            let id = InstanceId::new(Role::Door, out.storey, slot.id.place(), false);
            let wider = opening.width.map_or(1.0, |width| width / variant.width);
            let stretch = dvec3(wider, 1.0, opening.leaf_stretch(variant));
            out.put(Slot { id, stretch, ..slot }, leaf);
        }
        if self.band.top - self.band.bottom - opening.height > EXACT {
            let above = Band {
                fabric: Fabric::Frieze,
                tier: ABOVE_A_DOOR,
                bottom: self.band.bottom + opening.height,
                ..self.band
            };
            cladding::strip(out.setup, self.line, opening.range(), &above).lay(out);
        }
        let warning =
            |code, message| Warning::new(code, message).at(out.lifted(place, self.band.bottom));
        if size.is_substitute && !opening.is_window() {
            let message = format!(
                "the kit has no doorway that fits here, so one of {:.0} cm stands in. Add one of that length.",
                opening.span
            );
            out.chunk.warnings.push(warning("missing_length", message));
        } else if let Some(marker) =
            opening.marker.filter(|_| opening.has_own_size() && opening.reshape(variant).is_none())
        {
            let message = format!(
                "window {marker} keeps the width and the sill of {}, whose mesh or opening the kit does not give. Add a window of that size to the kit.",
                variant.piece.name
            );
            out.chunk
                .warnings
                .push(warning("window_size_ignored", message).about(Subject::Curve(marker)));
        } else if let Some((marker, asked)) = opening.marker.zip(opening.sill)
            && let [_, sill, _] = opening.hole(variant)
            && asked > sill + 1.0
        {
            let message = format!(
                "window {marker} has its sill at {sill:.0} cm, since {asked} cm leaves no opening in its wall. Lower the sill."
            );
            out.chunk
                .warnings
                .push(warning("window_size_ignored", message).about(Subject::Curve(marker)));
        }
    }

    #[inline]
    fn id(&self, role: Role, place: DVec2, is_second: bool, out: &mut Builder) -> InstanceId {
        match self.purpose {
            Purpose::Run | Purpose::Gate => {
                out.id_in_course(role, self.band.tier, place, is_second)
            }
            Purpose::Stub => out.slotted(role, self.band.tier, place, is_second),
        }
    }

    /// Stands a piece on the line, or two back to back, and gives back the first with its slot.
    #[inline]
    fn stand<'s>(
        &self,
        role: Role,
        along: f64,
        size: &'s VariantSet,
        stretch: f64,
        opening: Option<&Fitted>,
        out: &mut Builder<'s>,
    ) -> (Slot, &'s Variant) {
        let (line, setup, place) = (self.line, out.setup, self.line.at(along));
        let (settings, id) = (&setup.settings, self.id(role, place, false, out));
        let nudge = if self.purpose == Purpose::Gate {
            DVec2::ZERO
        } else {
            dvec2(settings.wall_slide, settings.wall_offset)
        };
        let slot = |id, side: usize, push: f64| {
            let axis = line.facing(side);
            let (at, lift) = (place + axis.rotate(nudge + DVec2::Y * push), self.band.bottom);
            Slot { id, at, axis, stretch: dvec3(stretch, 1.0, self.band.stretch(settings)), lift }
        };
        let put = |slot: Slot, variant: &Variant, out: &mut Builder| match opening {
            // A solid window must be as thick as the pair of skins that it stands between.
            Some(opening)
                if opening.is_window()
                    && !variant.piece.one_sided
                    && setup.skins.are_doubled_on(&line.run) =>
            {
                let across = (setup.reach_on(&line.run) / variant.reach().max(1.0)).max(1.0);
                opening.put(Slot { stretch: slot.stretch.with_y(across), ..slot }, variant, out)
            }
            Some(opening) => opening.put(slot, variant, out),
            None => out.put(slot, variant),
        };
        let (front, sides) = (line.front(), line.run.sides);
        let theme = sides[front].theme.or(sides[1 - front].theme);
        let is_pair = |variant: &Variant| variant.piece.one_sided && line.run.shows_both_sides();
        let counted = line.run.counted_side();
        let key = counted.key(id, place);
        let mut variant = out.pick(size, theme, key);
        if is_pair(variant) {
            // Each side of a pair has the look of its own room.
            let own = out.pick(size, sides[front].theme, key);
            variant = if own.piece.one_sided { own } else { variant };
        }
        let choice = |theme, lot| Choice { palette: &setup.palette, size, theme, lot };
        if role == Role::Doorway && variant.piece.one_sided {
            variant = setup.skins.front_for(variant, choice(sides[front].theme, out.lot(key)));
        }
        let (side, push) = match is_pair(variant) {
            true => (front, setup.skins.push),
            false => (front ^ usize::from(settings.flip_walls), 0.0),
        };
        let first = slot(id, side, push);
        put(first, variant, out);
        // The joints of an outer wall are single, so it stays where it is when it gets a back.
        let needs_back = self.band.is_seen_behind || settings.exterior && opening.is_some();
        if is_pair(variant) || variant.piece.one_sided && needs_back {
            let id = self.id(role, place, true, out);
            let lot = out.lot(counted.key(id, place));
            let back = setup.skins.back_for(variant, choice(sides[1 - front].theme, lot));
            let push = if is_pair(variant) { push } else { 2.0 * setup.skins.push };
            put(slot(id, 1 - side, push), back, out);
        }
        (first, variant)
    }
}
