//! Lamps: in rows on every ceiling, and on the walls where there is no ceiling.

use glam::{DVec2, dvec2};

use super::{
    arrangement::Arrangement,
    cells::Cell,
    faces::{Face, Grain},
    group::{Group, rank},
    on_walls::Mount,
    open_floor::{Hanging, one_way},
    surroundings::Surroundings,
};
use crate::{model::Socket, place::output::Lamp, plan::Space};

/// The side of the square of floor for which a piece's light gives its strength, in centimetres.
const USUAL_POOL: f64 = 400.0;
/// The height of a lamp on a wall, in centimetres, if the wall is tall enough.
const WALL_LAMP_HEIGHT: f64 = 320.0;

/// Under a higher ceiling, lamps are fewer and stronger.
pub(super) fn grain(space: Space) -> Grain {
    let pitch = match space.height() {
        ..350.0 => 400.0,
        ..700.0 => 600.0,
        ..1200.0 => 800.0,
        _ => 1000.0,
    };
    Grain::of_rows(pitch, 0.0, 0.8)
}

pub(super) fn on_ceiling(cell: Cell, around: &Surroundings, out: &mut Vec<Group>) {
    let lot = around.lot(cell.centre, cell.space, 0);
    let Some(all) = drawn(cell.space, false, lot, around) else { return };
    let (socket, axis) = (Socket::Ceiling, one_way(cell.axis));
    let rank =
        rank(None, false, cell.lateness, lot ^ cell.axis.x.to_bits() ^ cell.axis.y.to_bits() >> 1);
    // A gate or a beam of the kit may be in the way of the first place.
    let hung = [0.0, 0.2, -0.2].into_iter().find_map(|shift| {
        let at = cell.centre + axis * shift * cell.size.x;
        Hanging { socket, space: cell.space, at, axis, rank }.fit(&all, 0.0, around)
    });
    match (hung, cell.next_to) {
        (Some(group), _) => {
            let light = light_for(cell.size, group.heights[0] - cell.space.floor(), cell.space);
            out.push(group.lighting(light));
        }
        (None, Some((face, along))) if has_ceiling(cell.space, around) => {
            out.extend(on_wall(face, along, cell.size.x, around));
        }
        (None, _) => {}
    }
}

pub(super) fn along_wall(face: &Face, around: &Surroundings, out: &mut Vec<Group>) {
    if has_ceiling(face.space, around) {
        return;
    }
    let bays = face.bays(grain(face.space), around);
    let own = bays.filter(|bay| around.holds(face.at(bay.middle, 1.0)));
    out.extend(own.filter_map(|bay| on_wall(face, bay.middle, bay.length, around)));
}

fn has_ceiling(space: Space, around: &Surroundings) -> bool {
    around.setup.settings.ceiling && !space.sky
}

fn on_wall(face: &Face, along: f64, length: f64, around: &Surroundings) -> Option<Group> {
    let lot = around.lot(face.at(along, 50.0), face.space, 0);
    let all = drawn(face.space, true, lot, around).filter(|_| face.is_walled)?;
    let height = WALL_LAMP_HEIGHT.min(face.space.height() - all.size().z / 2.0 - 15.0);
    let mount = Mount::new(face, Socket::OnWall, around).at_height(Some(height), &all, around);
    let rank = rank(None, false, f64::MAX, lot ^ face.axis.x.to_bits());
    let fitted = [0.0, 0.2, -0.2]
        .into_iter()
        .find_map(|shift| mount.fit(&all, along + shift * length, None, rank, around));
    Some(fitted?.lighting(light_for(dvec2(length, USUAL_POOL), height, face.space)))
}

fn drawn(space: Space, is_for_wall: bool, lot: u64, around: &Surroundings) -> Option<Arrangement> {
    let lamps = &around.scheme(space).lamps[usize::from(is_for_wall)];
    let index = lamps.iter().min_by_key(|lamp| lamp.lot(lot))?.index;
    Some(Arrangement::single(around.variant(index), 1.0))
}

/// The light of a lamp that is `drop` above a pool of floor of `size`, and how near another may be.
/// It lights its own pool, and fades out within the next, so that few overlap anywhere.
fn light_for(size: DVec2, drop: f64, space: Space) -> (Lamp, f64) {
    // Just under the least distance between the lamps of a room that is divided evenly.
    let spacing = 0.58 * grain(space).pitch;
    let size = size.with_x(size.x.max(spacing));
    // The light of a high lamp spreads over the walls of a room that is narrower than that.
    let area = size.x.max(0.7 * drop) * size.y.max(0.7 * drop);
    let range = 1.5 * (size / 2.0).extend(drop).length();
    let strength = (area / (USUAL_POOL * USUAL_POOL)) as f32;
    (Lamp { strength, range: range.round() as f32 }, spacing)
}
