//! The triangles of a piece, or boxes in their place where only the host has its mesh.

use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::{
    kit::{Kit, Piece, PieceKind},
    mesh::Bounds,
};

/// Of a doorway whose kit has no leaf to measure it by.
const OPENING_HEIGHT: f64 = 220.0;
const STEPS: usize = 32;

/// In the mesh's own frame.
pub(super) fn triangles(piece: &Piece, kit: Option<&Kit>) -> Vec<[DVec3; 3]> {
    let real: Vec<_> = piece.mesh.iter().flat_map(|mesh| mesh.triangles()).collect();
    if !real.is_empty() {
        return real;
    }
    let back = piece.turn().inverse();
    let standard = boxes(piece, kit).into_iter().flat_map(faces);
    standard.map(|corners| corners.map(|corner| back * corner + piece.pivot)).collect()
}

/// In the standard frame.
fn boxes(piece: &Piece, kit: Option<&Kit>) -> Vec<Bounds> {
    let whole @ Bounds { min, max } = piece.standard_bounds();
    let mut others = kit.into_iter().flat_map(Kit::pieces);
    match piece.kind {
        PieceKind::Doorway | PieceKind::Gate | PieceKind::Facade
            if piece.kind != PieceKind::Facade || (piece.width > 0.0 && piece.sill == 0.0) =>
        {
            vec![
                Bounds { min, max: max.with_x(-piece.width / 2.0) },
                Bounds { min: min.with_x(piece.width / 2.0), max },
                Bounds { min: min.with_z(lintel(piece, kit)), max },
            ]
        }
        PieceKind::Corner90 | PieceKind::Corner270 | PieceKind::Tee | PieceKind::Cross => {
            let wall = others.find(|other| other.kind == PieceKind::Wall);
            let reach = wall.map_or(0.0, |wall| wall.standard_bounds().size().y / 2.0);
            let arm = |limit: DVec2| {
                let limit = limit.extend(f64::INFINITY);
                Bounds { min: min.max(-limit), max: max.min(limit) }
            };
            vec![arm(dvec2(f64::INFINITY, reach)), arm(dvec2(reach, f64::INFINITY))]
        }
        PieceKind::Stairs | PieceKind::Ramp => {
            let step = dvec3(piece.span, 0.0, piece.rise) / STEPS as f64;
            let side = DVec3::Y * piece.width / 2.0;
            let tread = |index: usize| {
                let foot = step * index as f64;
                Bounds { min: foot - side, max: foot + step + side }
            };
            (0..STEPS).map(tread).collect()
        }
        _ => vec![whole],
    }
}

/// The top of the opening of a `doorway` that has no mesh.
pub(super) fn lintel(doorway: &Piece, kit: Option<&Kit>) -> f64 {
    let mut others = kit.into_iter().flat_map(Kit::pieces);
    let leaf = others.find(|other| Some(&other.name) == doorway.leaf.as_ref());
    let top = |piece: &Piece| piece.standard_bounds().max.z;
    leaf.map_or(OPENING_HEIGHT, |leaf| top(leaf)).min(top(doorway))
}

fn faces(bounds: Bounds) -> impl Iterator<Item = [DVec3; 3]> {
    let corners = bounds.corners();
    let quads =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let triangles = quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    triangles.map(move |triangle| triangle.map(|index: usize| corners[index]))
}
