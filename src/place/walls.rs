//! Builds each run: joints at its ends, then doorways, and walls and pillars between them.

use glam::{DVec2, dvec2};

use super::{
    EXACT,
    chunk::{Builder, Slot},
    doorways::Doorway,
    fill::{Fill, Row},
    joints::Joint,
    line::{Line, shows_both_sides},
    openings::Opened,
    palette::Size,
    pillars,
};
use crate::{
    InstanceId, PieceKind, Role, Warning,
    geometry::to_cm,
    plan::{Arm, Arms, MARGIN},
};

pub(super) fn place(opened: Opened, gates: &[&Doorway], out: &mut Builder) {
    let site = opened.site;
    if let Some(tile) = site.plan.own {
        let mut setbacks = vec![[None; 2]; tile.runs.len()];
        for ends in tile.junctions() {
            let arms: Arms = ends.iter().map(|end| Arm::of(tile, end)).collect();
            let joint = final_joint(opened, &arms);
            joint.place(&arms, out);
            for (index, end) in ends.iter().enumerate() {
                setbacks[end.run as usize][usize::from(end.is_last)] =
                    Some(setback(opened, joint, &arms, index));
            }
        }
        for (run, known) in tile.runs.iter().zip(setbacks) {
            let [start, end] = [0, 1].map(|end| {
                known[end]
                    .unwrap_or_else(|| far_setback(opened, Arm { run, is_reversed: end == 1 }))
            });
            let doorways = opened.doorways_in(run);
            let length = to_cm((run.to - run.from).abs()).element_sum();
            // Most runs of a ragged outline are all corner.
            if length - start - end > EXACT || !doorways.is_empty() {
                let line = Line::of(run);
                let wall =
                    Wall { line: &line, doorways, window: window(opened, &line), is_gate: false };
                wall.build([start, line.length - end], out, |fill, start, out| {
                    pillars::place(opened, &wall, fill, start, gates, out)
                });
            }
        }
    }
    for &gate in gates {
        let wall = Wall {
            line: &gate.line,
            doorways: std::slice::from_ref(gate),
            window: [0.0, gate.line.length],
            is_gate: true,
        };
        wall.build(wall.window, out, |_, _, _| {});
    }
}

#[inline]
fn is_bare(opened: Opened, arm: Arm) -> bool {
    opened.doorways_in(arm.run).first().is_some_and(|doorway| doorway.is_bare)
}

#[inline]
fn final_joint<'a>(opened: Opened<'a>, arms: &[Arm<'a>]) -> Joint<'a> {
    Joint::of(opened.site, arms).without(opened.site, arms, |arm| is_bare(opened, arm))
}

#[inline]
fn setback(opened: Opened, joint: Joint, arms: &[Arm], index: usize) -> f64 {
    let is_left_off = matches!(joint, Joint::Piece { .. }) && is_bare(opened, arms[index]);
    if is_left_off { 0.0 } else { joint.setback(opened.site, arms, index) }
}

/// The setback at the root of `arm`, which is in another tile.
fn far_setback(opened: Opened, arm: Arm) -> f64 {
    let arms = opened.site.plan.arms(arm.root());
    let index = arms.iter().position(|other| other.is(arm));
    index.map_or(0.0, |index| setback(opened, final_joint(opened, &arms), &arms, index))
}

/// The part of `line` that can have instances in the tile.
#[inline]
fn window(opened: Opened, line: &Line) -> [f64; 2] {
    let rect = opened.site.plan.rect.grown(MARGIN);
    let (middle, half) = (to_cm(rect.min + rect.max) / 2.0, to_cm(rect.max - rect.min) / 2.0);
    [-1.0, 1.0].map(|sign| line.locate(middle).x + sign * half.dot(line.axis.abs()))
}

pub(super) struct Wall<'a> {
    pub line: &'a Line,
    pub doorways: &'a [Doorway],
    pub window: [f64; 2],
    is_gate: bool,
}

impl Wall<'_> {
    /// Covers the line between two distances along it. `adorn` gets each stretch of plain wall.
    fn build(
        &self,
        [mut start, end]: [f64; 2],
        out: &mut Builder,
        adorn: impl Fn(&Fill, f64, &mut Builder),
    ) {
        let spans_all = self.doorways.iter().any(|doorway| doorway.kind == PieceKind::Gate);
        for doorway in self.doorways.iter().map(Some).chain([None]) {
            let stop = doorway.map_or(end, |doorway| doorway.along - doorway.span / 2.0);
            if !spans_all
                && stop - start > EXACT
                && start <= self.window[1]
                && stop >= self.window[0]
            {
                adorn(&self.cover(start, stop, out), start, out);
            }
            if let Some(doorway) = doorway {
                self.open(doorway, out);
                start = stop + doorway.span;
            }
        }
    }

    fn cover(&self, start: f64, end: f64, out: &mut Builder) -> Fill {
        let (rules, mileage) = (out.rules, self.line.mileage());
        let phase = || (start + mileage + EXACT).rem_euclid(rules.unit) - EXACT;
        let anchored =
            rules.is_grid.then(|| rules.lengths.anchored(start + mileage, end + mileage, phase()));
        let fill = anchored.flatten().unwrap_or_else(|| rules.lengths.least_stretch(end - start));
        let mut row_start = start;
        for row in &fill {
            self.lay(row, row_start, out);
            row_start += row.pitch * f64::from(row.count);
        }
        fill
    }

    fn lay(&self, row: &Row, start: f64, out: &mut Builder) {
        let rules = out.rules;
        let size = &rules.palette.sizes(row.kind)[row.size];
        let [first, last] = self.window.map(|along| ((along - start) / row.pitch) as u32);
        for index in first..row.count.min(last.saturating_add(1)) {
            let along = start + (f64::from(index) + 0.5) * row.pitch;
            let is_placed =
                self.stand(Role::Wall, along, size, row.pitch / size.span, out, |_, _, _| {});
            let is_planned = !rules.is_grid
                || self.is_gate
                || self.doorways.iter().any(|doorway| doorway.is_bare);
            if is_placed && index == 0 && row.kind == PieceKind::Filler && !is_planned {
                let message = format!(
                    "the kit has no wall for these {:.0} cm, and none within max_stretch, so a plain filler closes them. \
                     Add a wall of that length, or move the corner.",
                    row.pitch * f64::from(row.count)
                );
                out.chunk.warnings.push(
                    Warning::new("missing_length", message).at(out.lifted(self.line.at(along))),
                );
            }
        }
    }

    fn open(&self, doorway: &Doorway, out: &mut Builder) {
        let palette = &out.rules.palette;
        self.stand(
            Role::Doorway,
            doorway.along,
            &palette.sizes(doorway.kind)[doorway.size],
            1.0,
            out,
            |slot, frame, out| {
                if let Some(leaf) =
                    frame.and_then(|name| palette.named(name)).filter(|_| doorway.has_leaf)
                {
                    out.put(
                        Slot {
                            id: InstanceId::new(Role::Door, out.storey, slot.id.place(), false),
                            ..slot
                        },
                        leaf,
                    );
                }
            },
        );
    }

    /// Stands a piece on the line, or two back to back, unless it belongs to another tile. `finish`
    /// gets the slot of the first, and the name of its leaf.
    #[inline]
    fn stand(
        &self,
        role: Role,
        along: f64,
        size: &Size,
        stretch: f64,
        out: &mut Builder,
        finish: impl FnOnce(Slot, Option<&str>, &mut Builder),
    ) -> bool {
        let (line, settings, place) = (self.line, &out.rules.settings, self.line.at(along));
        let id = InstanceId::new(role, out.storey, place, false);
        if !out.holds(id) {
            return false;
        }
        let nudge = if self.is_gate {
            DVec2::ZERO
        } else {
            dvec2(settings.wall_slide, settings.wall_offset)
        };
        let slot = |id, side: usize, push: f64| {
            let axis = line.facing(side);
            Slot {
                id,
                at: place + axis.rotate(nudge + DVec2::Y * push),
                axis,
                stretch: dvec2(stretch, 1.0),
            }
        };
        let (front, sides) = (line.front(), line.run.sides);
        let variant = out.pick(size, sides[front].theme.or(sides[1 - front].theme), id);
        if !(variant.piece.one_sided && shows_both_sides(&line.run)) {
            let slot = slot(id, front ^ usize::from(settings.flip_walls), 0.0);
            out.put(slot, variant);
            finish(slot, variant.piece.leaf.as_deref(), out);
            return true;
        }
        let mut finish = Some(finish);
        for (side, id) in [(front, id), (1 - front, InstanceId::new(role, out.storey, place, true))]
        {
            let own = out.pick(size, sides[side].theme, id);
            let variant = if own.piece.one_sided { own } else { variant };
            // Their backs meet on the line, so that neither shows through the other.
            let slot = slot(id, side, -variant.bounds.min.y.min(0.0));
            out.put(slot, variant);
            finish
                .take()
                .into_iter()
                .for_each(|finish| finish(slot, variant.piece.leaf.as_deref(), out));
        }
        true
    }
}
