//! What has been built in a tile that dressing must keep clear of, apart from its walls.

use glam::{DVec2, DVec3, dvec2};

use super::changed_bounds;
use crate::{
    geometry::{Rect, Zone},
    kit::PieceKind,
    memo::Tile,
    model::{Berth, Instance, Role},
    place::{WALKWAY, output::Chunk, site::Site},
};

/// Above this height from its foot, a doorway is as any wall. In centimetres.
const DOOR_HEAD: f64 = 290.0;
/// The floor that stays free before a window, in centimetres.
const BEFORE_WINDOW: f64 = 70.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Obstacle {
    pub bounds: Rect,
    pub zone: Zone,
    /// Its foot and its top, above the level's origin.
    pub heights: [f64; 2],
    pub berth: Berth,
}

#[derive(PartialEq)]
pub(crate) struct Obstacles(pub(super) Vec<Obstacle>);

impl Obstacle {
    fn new(zone: Zone, heights: [f64; 2], berth: Berth) -> Self {
        Self { bounds: zone.bounds(), zone, heights, berth }
    }

    fn of(instance: &Instance, chunk: &Chunk, site: &Site) -> Option<Self> {
        let variant = site.setup.palette.find(instance.piece);
        let made = || chunk.generated.iter().find(|made| made.key == instance.piece);
        let piece = variant.map(|it| &it.piece).or_else(|| Some(&made()?.piece))?;
        let berth = instance.role.row().berth;
        let before = match berth {
            Berth::Passage => WALKWAY + 20.0,
            Berth::View => BEFORE_WINDOW,
            Berth::Posts if !stands_out(piece.kind) => return None,
            _ => 0.0,
        };
        let (frame, bounds) = (instance.standard_frame(piece), piece.standard_bounds());
        let scale = DVec3::from([frame.x_axis, frame.y_axis, frame.z_axis].map(DVec3::length));
        let (middle, half) = (frame.transform_point3(bounds.centre()), bounds.size() * scale / 2.0);
        let axis = frame.x_axis.truncate().normalize_or(DVec2::X);
        let zone =
            Zone { centre: middle.truncate(), axis, half: half.truncate() + DVec2::Y * before };
        let [foot, top] = [middle.z - half.z, middle.z + half.z];
        let top = if berth == Berth::Passage { top.min(foot + DOOR_HEAD) } else { top };
        Some(Self::new(zone, [foot, top], berth))
    }
}

fn stands_out(joint: PieceKind) -> bool {
    matches!(joint, PieceKind::Pillar | PieceKind::Post | PieceKind::EndCap)
}

impl Obstacles {
    pub fn of(built: Option<&Chunk>, site: &Site) -> Option<Self> {
        let matters = |role: Role| role.row().berth != Berth::None;
        let mut found = Vec::new();
        if let Some(chunk) = built {
            let stamps = chunk.stamps.iter().filter(|stamp| stamp.id.role().is_some_and(matters));
            let others = chunk.others.iter().filter(|other| matters(other.role)).copied();
            let all = stamps.map(|stamp| chunk.unpack(stamp, site.setup)).chain(others);
            found.extend(all.filter_map(|instance| Obstacle::of(&instance, chunk, site)));
        }
        // A gate's wall is on no run of the plan.
        for gate in site.own_openings.iter().flat_map(|openings| &openings.gates) {
            let (line, reach) = (gate.doorway.line, site.setup.clearances.wall_reach + 3.0);
            let zone = Zone::spanning(
                line.origin,
                line.axis,
                dvec2(0.0, -reach),
                dvec2(line.length, reach),
            );
            let space = line.run.sides[0];
            let foot = site.setup.settings.floor_height(site.storey()) + space.floor();
            found.push(Obstacle::new(zone, [foot, f64::MAX], Berth::Walkway));
        }
        found.shrink_to_fit();
        (!found.is_empty()).then_some(Self(found))
    }

    pub fn changed_part(_: Tile, old: Option<&Self>, new: Option<&Self>) -> Rect {
        let [old, new] = [old, new].map(|all| all.map_or(&[][..], |all| &all.0));
        changed_bounds(old, new, |obstacle| obstacle.bounds)
    }
}
