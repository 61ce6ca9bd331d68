//! Plain pieces for the places that a kit has none for, but that a sealed level needs.

use glam::DVec3;

use super::generated::Materials;
use crate::{
    Bounds, Kit, Piece, PieceKind,
    mesh::{Face, Model, Slot, circle},
};

/// Each filler is this much longer than the last, so none is stretched by more than a quarter.
const FILLER_STEP: f64 = 1.5;
const SHORTEST_FILLER: f64 = 8.0;
/// For a wall with no depth, or whose mesh only the host has.
const LEAST_REACH: f64 = 2.0;
/// How far a post passes the top and the foot of its walls, so that they share no plane.
const POST_EXCESS: f64 = 1.0;

/// The pieces that `kit` needs besides its own, at its own scale.
pub(super) fn missing_from(kit: &Kit, materials: &Materials) -> Vec<Piece> {
    let offered =
        |kind| kit.pieces().iter().filter(move |piece| piece.kind == kind && piece.weight > 0.0);
    let [has_filler, has_post] =
        [PieceKind::Filler, PieceKind::Post].map(|kind| offered(kind).next().is_some());
    let wall = offered(PieceKind::Wall)
        .filter(|_| !(has_filler && has_post))
        .max_by(|a, b| a.weight.total_cmp(&b.weight));
    let Some(wall) = wall else { return Vec::new() };
    let Bounds { min, max } = wall.standard_bounds();
    let (back, front, height) =
        (min.y.min(-LEAST_REACH), max.y.max(LEAST_REACH), kit.module().wall_height);
    let mut pieces = Vec::new();
    if !has_filler {
        let longest =
            offered(PieceKind::Wall).map(|wall| wall.span).fold(SHORTEST_FILLER, f64::max);
        let spans =
            std::iter::successors(Some(SHORTEST_FILLER), |span| Some((span * FILLER_STEP).round()));
        pieces.extend(spans.take_while(|&span| span <= longest).map(|span| {
            let mut model = Model::default();
            model.block(
                DVec3::new(-span / 2.0, back, 0.0),
                DVec3::new(span / 2.0, front, height),
                Slot::default(),
            );
            model.collide_as_box();
            let piece =
                materials.piece(PieceKind::Filler, "filler", [span, back, front, height], model);
            Piece { span, one_sided: wall.one_sided, ..piece }
        }));
    }
    if !has_post {
        let reach = front.max(-back);
        let hides_joints = |pillar: &&std::sync::Arc<Piece>| {
            let Bounds { min, max } = pillar.standard_bounds();
            (-min).truncate().min(max.truncate()).min_element() > reach
                && max.z >= height - POST_EXCESS
        };
        match offered(PieceKind::Pillar)
            .filter(hides_joints)
            .max_by(|a, b| a.weight.total_cmp(&b.weight))
        {
            Some(pillar) => pieces.push(Piece {
                name: format!("{} (post)", pillar.name),
                kind: PieceKind::Post,
                ..Piece::clone(pillar)
            }),
            None => pieces.push(post(1.5 * reach, height, materials)),
        }
    }
    pieces
}

fn post(radius: f64, height: f64, materials: &Materials) -> Piece {
    let mut model = Model::default();
    model.prism(Face::level(circle(radius, 16), -POST_EXCESS), height + 2.0 * POST_EXCESS);
    model.collide_as_box();
    materials.piece(PieceKind::Post, "post", [radius, height], model)
}
