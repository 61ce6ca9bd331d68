//! Pillars on the joints of long walls.

use glam::{dvec2, dvec3};

use super::{course::Course, fitted::Fitted, junctions::tiers};
use crate::{
    geometry::{Spans, Zone, floor},
    kit::PieceKind,
    model::Role,
    place::{
        EXACT, WALKWAY,
        heights::Band,
        openings::Doorway,
        output::{Builder, Slot},
        pieces::{Fill, Row},
        site::Site,
    },
    plan::Stance,
};

/// A pillar that stands out from its wall by less than this narrows no passage.
const SLIGHT: f64 = 12.0;

/// Places the pillars of the stretch of `wall` that `fill` covers from `start` on.
pub(crate) fn place(
    site: &Site,
    wall: &Course,
    fill: &Fill,
    mut start: f64,
    gates: &[&Doorway],
    out: &mut Builder,
) {
    let setup = out.setup;
    if !setup.settings.pillars || wall.line.run.barrier.stance == Stance::Sloped {
        return;
    }
    let longest = setup.palette.sizes(PieceKind::Wall).len() - 1;
    for &Row { kind, size, count, pitch } in fill {
        if kind == PieceKind::Wall && size == longest {
            let [first, last] = wall.visible.map(|along| ((along - start) / pitch) as u32);
            for along in (first..=count.min(last)).map(|joint| start + f64::from(joint) * pitch) {
                let beat = || floor((wall.line.start_from_origin() + along + EXACT) / pitch);
                let every = i64::from(setup.settings.pillar_every);
                if every == 1 || beat() % every == 0 {
                    stand(site, wall, along, gates, out);
                }
            }
        }
        start += pitch * f64::from(count);
    }
}

fn stand(site: &Site, wall: &Course, joint: f64, gates: &[&Doorway], out: &mut Builder) {
    let (setup, line) = (out.setup, wall.line);
    let (settings, half, place) = (&setup.settings, setup.clearances.pillar_half, line.at(joint));
    let Some(size) = setup.palette.any(PieceKind::Pillar).filter(|_| out.holds_place(place)) else {
        return;
    };
    let front = line.front();
    // One pillar on the line shows on both sides.
    let push =
        if setup.skins.are_doubled_on(&line.run) { setup.clearances.pillar_push } else { 0.0 };
    let offset = settings.pillar_offset + push;
    let is_doubled = offset != 0.0 && line.run.shows_both_sides();
    for is_second in [false, true].into_iter().take(1 + usize::from(is_doubled)) {
        let side = front ^ usize::from(is_second) ^ usize::from(settings.flip_walls && !is_doubled);
        let axis = line.facing(side);
        let at = place + axis.rotate(dvec2(settings.pillar_slide, offset));
        let (along, body) = (line.locate(at).x, Zone { centre: at, axis, half });
        // At least far enough to miss the first pillar round the corner.
        let clear_of_ends =
            half.x + setup.clearances.standoff.min(setup.unit / 2.0 - half.x).max(half.y) - EXACT;
        let is_in_opening = |opening: &Fitted| {
            let width =
                opening.width.unwrap_or(setup.palette.sizes(opening.kind)[opening.size].width);
            let kept_clear = if opening.is_window() { width } else { opening.span };
            (opening.along - along).abs() < kept_clear / 2.0 + half.x
        };
        let is_at_gate =
            |gate: &&Doorway| body.grown(setup.clearances.wall_reach).meets(gate.line.run.ends());
        let is_in_the_way = || {
            let way = Zone { half: half + dvec2(0.0, WALKWAY + setup.clearances.standoff), ..body };
            site.has_wall_in(&way, |run| *run == line.run)
                || site.is_before_doorway(&body)
                || site.is_on_stairs(&body)
                || setup.clearances.beside_bulk.is_some() && site.is_tight_against_stairs(&body)
        };
        let wall_reach = setup.clearances.beside_bulk.unwrap_or(setup.clearances.wall_reach);
        let stands_out = half.y + offset.abs() > wall_reach + SLIGHT;
        let is_left_out = along.min(line.length - along) < clear_of_ends
            || wall.openings.iter().any(is_in_opening)
            || gates.iter().any(is_at_gate)
            || if stands_out { is_in_the_way() } else { site.is_on_stairs(&body) };
        if is_left_out {
            continue;
        }
        let theme = line.run.sides[side].theme.or(line.run.sides[1 - side].theme);
        let mut put = |band: Band| {
            let id = out.id_in_course(Role::Pillar, band.tier, place, is_second);
            let stretch = dvec3(1.0, 1.0, band.stretch(settings));
            let pillar = out.pick(size, theme, line.run.counted_side().key(id, place));
            out.put(Slot { stretch, lift: band.bottom, ..Slot::new(id, at, axis) }, pillar);
        };
        match wall.elevation.and_then(|run| run.at(joint).walling().around(wall.band.heights())) {
            Some(heights) => tiers(&Spans::of(heights), settings, &mut put),
            None => put(wall.band),
        }
    }
}
