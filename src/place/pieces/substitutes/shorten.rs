//! Makes a shorter wall or doorway from a longer one.

use glam::DVec3;

use crate::{
    base::hash,
    kit::{Piece, PieceKind},
    mesh::{Mesh, Section},
    place::pieces::vertices,
};

/// In square centimetres.
const UNSEEN_AREA: f64 = 10.0;

/// `source` as a piece of `kind` and `span`, in its standard frame. `None` if only the host has it.
///
/// It keeps the `middle` centimetres of `source`, and as much of both ends as there is room for.
/// What lies between is pressed flat instead of cut out, which opens no crack between unlike ends.
pub(super) fn shortened(source: &Piece, kind: PieceKind, span: f64, middle: f64) -> Option<Piece> {
    let (turn, lost) = (source.turn(), (source.span - span) / 2.0);
    let moved = |at: DVec3| {
        let at = turn * (at - source.pivot);
        at.with_x(at.x - (at.x.abs() - middle / 2.0).clamp(0.0, lost.max(0.0)).copysign(at.x))
    };
    let whole = Mesh::clone(source.mesh.as_ref()?);
    let mut mesh = vertices::moved(whole, &moved, &|normal| turn.as_quat() * normal);
    let shape = vertices::shape_hash(&mesh, hash::of_text(&source.name), hash::combine);
    for Section { positions, triangles, .. } in &mut mesh.sections {
        triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|index| positions[index as usize]);
            (b - a).cross(c - a).length() > 1e-3
        });
    }
    if middle == 0.0 {
        drop_seam(&mut mesh);
    }
    mesh.sections.retain(|section| !section.triangles.is_empty());
    mesh.collision.retain(|solid| solid.size().x > 1e-3);
    let piece = Piece {
        span,
        width: source.width,
        weight: source.weight,
        one_sided: source.one_sided,
        themes: source.themes.clone(),
        leaf: source.leaf.clone(),
        ..Piece::new(format!("{}_{shape:016x}", kind.name()), kind)
    };
    Some(piece.with_mesh(mesh))
}

/// Removes what was pressed into the plane X = 0, where it would show as fins. If its faces do not
/// cancel out, the two halves differ in profile, and it stays to close the step between them.
fn drop_seam(mesh: &mut Mesh) {
    let is_flat = |x: f32| x.abs() < 1e-3;
    let seam = mesh.triangles().filter(|corners| corners.iter().all(|at| is_flat(at.x as f32)));
    let step: f64 = seam.map(|[a, b, c]| (b - a).cross(c - a).x / 2.0).sum();
    if step.abs() < UNSEEN_AREA {
        for Section { positions, triangles, .. } in &mut mesh.sections {
            triangles
                .retain(|corners| !corners.iter().all(|&at| is_flat(positions[at as usize].x)));
        }
    }
}
