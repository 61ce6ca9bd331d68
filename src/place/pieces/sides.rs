//! Walls whose sides each have the theme of their own room.
//!
//! A piece with two sides is one mesh. So each quarter of it is cut from the piece that its room
//! would have had, and the quarters are joined into a new piece, which is made once.

use std::sync::Arc;

use glam::{DAffine3, DVec2, Vec3, dvec2};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{Palette, Variant, vertices};
use crate::{
    base::hash,
    geometry::{Rect, snap, to_mm},
    kit::Piece,
    mesh::Mesh,
    model::{Instance, InstanceId, PieceKey, Role},
    place::{
        EXACT,
        output::{Builder, Generated, Pose},
        site::Site,
    },
    plan::{Line, MARGIN, Run, Theme},
};

/// The quarters of a piece's standard frame: the two in front, then the two behind.
const QUARTERS: [DVec2; 4] =
    [dvec2(1.0, 1.0), dvec2(-1.0, 1.0), dvec2(1.0, -1.0), dvec2(-1.0, -1.0)];
/// How far from its place the room of each quarter is looked for, in centimetres.
const PROBE: f64 = 8.0;

/// The joined pieces that have been made, each with the variant whose place it takes.
#[derive(Default)]
pub(crate) struct Joined(Mutex<FxHashMap<PieceKey, (u32, Arc<Piece>)>>);

impl Joined {
    pub fn original(&self, key: PieceKey) -> Option<u32> {
        self.0.lock().get(&key).map(|(original, _)| *original)
    }

    fn get(&self, original: &Variant, quarters: [&Variant; 4]) -> Generated {
        let mut names = quarters.map(|quarter| quarter.piece.name.as_str()).to_vec();
        if names[0] == names[1] && names[2] == names[3] {
            names.dedup();
        }
        let name = format!("{} ({})", original.piece.name, names.join(", "));
        let key = PieceKey(hash::of_text(&name));
        let mut made = self.0.lock();
        let join = || (original.index, Arc::new(join(name, &original.piece, quarters)));
        Generated { key, piece: made.entry(key).or_insert_with(join).1.clone(), recipe: None }
    }
}

/// Replaces each piece of the tile that stands between two themes.
pub(crate) fn place(site: &Site, out: &mut Builder) {
    let setup = site.setup;
    if !setup.settings.wall_sides {
        return;
    }
    let is_mixed = |run: &&Run| run.is_shared() && run.sides[0].theme != run.sides[1].theme;
    let reach = 1.0 + setup.settings.wall_offset.abs() + setup.settings.wall_slide.abs();
    let near = site.plan.runs_near(site.plan.rect.grown(MARGIN));
    let lines: Vec<Line> = near.into_iter().filter(is_mixed).map(Line::of).collect();
    if lines.is_empty() {
        return;
    }
    let is_between = |id: InstanceId| {
        matches!(id.role(), Some(Role::Wall | Role::Corner | Role::Doorway | Role::Window))
            && lines.iter().any(|line| line.distance_to(id.place()) < reach + id.step())
    };
    let between = out.chunk.instances(setup).filter(|instance| is_between(instance.id));
    let changes: Vec<_> = between.filter_map(|it| Some((it, rejoined(&it, site, out)?))).collect();
    out.chunk.remove(|id| changes.iter().any(|(instance, _)| instance.id == id));
    for (instance, joined) in changes {
        out.chunk.others.push(Instance { piece: joined.key, ..instance });
        out.chunk.generated.push(joined);
    }
}

fn rejoined(instance: &Instance, site: &Site, out: &Builder) -> Option<Generated> {
    let setup = site.setup;
    let has_two_sides =
        |variant: &&Variant| !variant.piece.one_sided && variant.piece.mesh.is_some();
    let original = setup.palette.find(instance.piece).filter(has_two_sides)?;
    let (_, axis, _) = Pose::recover(instance, original);
    let (place, step) = (instance.id.place(), instance.id.step());
    let floors = site.plan.floors(Rect::at(snap(place)).grown(to_mm(2.0 * (PROBE + step))));
    let quarters = QUARTERS.map(|quarter| {
        let space = floors.space_at(snap(place + axis.rotate(quarter) * (PROBE + step)));
        let own = space
            .has_floor()
            .then(|| twin(original, space.theme, out.lot(instance.id), &setup.palette));
        own.flatten().filter(has_two_sides).unwrap_or(original)
    });
    let is_unchanged = quarters.iter().all(|quarter| quarter.index == original.index);
    (!is_unchanged).then(|| setup.joined.get(original, quarters))
}

/// The piece of `theme` that has the shape of `original`.
fn twin<'a>(
    original: &'a Variant,
    theme: Theme,
    lot: u64,
    palette: &'a Palette,
) -> Option<&'a Variant> {
    if original.has_theme(theme) {
        return Some(original);
    }
    let shape = |it: &Variant| [it.span, it.width, it.piece.height, it.piece.sill, it.piece.lintel];
    let is_alike = |index: u32| {
        let other = shape(&palette.variants[index as usize]);
        shape(original).iter().zip(other).all(|(ours, theirs)| (ours - theirs).abs() < EXACT)
    };
    let mut sizes = palette.sizes(original.piece.kind).iter();
    sizes
        .find_map(|size| size.pick_among(theme, lot, is_alike))
        .map(|it| &palette.variants[it as usize])
}

/// A piece that stands as `original` does.
fn join(name: String, original: &Piece, quarters: [&Variant; 4]) -> Piece {
    let to_standard = |piece: &Piece| {
        DAffine3::from_quat(piece.turn()) * DAffine3::from_translation(-piece.pivot)
    };
    let mut parts = Vec::new();
    for (pair, side) in quarters.chunks(2).zip([Vec3::Y, Vec3::NEG_Y]) {
        let is_whole = pair[0].index == pair[1].index;
        for (variant, end) in
            pair.iter().zip([Vec3::X, Vec3::NEG_X]).take(2 - usize::from(is_whole))
        {
            let Some(mesh) = variant.piece.mesh.as_deref() else { continue };
            let half = moved(mesh.clone(), to_standard(&variant.piece)).clipped(side);
            parts.push(if is_whole { half } else { half.clipped(end) });
        }
    }
    let mut mesh = moved(Mesh::joined(&parts), to_standard(original).inverse());
    mesh.collision = original.mesh.iter().flat_map(|mesh| mesh.collision.clone()).collect();
    Piece { name, unreal_asset: None, unity_asset: None, ..original.clone() }.with_mesh(mesh)
}

fn moved(mesh: Mesh, by: DAffine3) -> Mesh {
    let normal = |normal: Vec3| by.transform_vector3(normal.as_dvec3()).as_vec3();
    vertices::moved(mesh, &|at| by.transform_point3(at), &normal)
}
