//! What the pieces that are made from another's mesh have in common.

use glam::{DVec3, Vec3};

use crate::mesh::{Bounds, Mesh};

/// `mesh` with each of its points, boxes and normals moved.
pub(super) fn moved(
    mut mesh: Mesh,
    point: &dyn Fn(DVec3) -> DVec3,
    normal: &dyn Fn(Vec3) -> Vec3,
) -> Mesh {
    for section in &mut mesh.sections {
        section.positions.iter_mut().for_each(|at| *at = point(at.as_dvec3()).as_vec3());
        section.normals.iter_mut().for_each(|towards| *towards = normal(*towards));
    }
    mesh.collision.iter_mut().for_each(|solid| *solid = Bounds::around(solid.corners().map(point)));
    mesh
}

/// A hash of the points and the colours of `mesh`, for its name. Users store such names, so each
/// kind of made piece keeps its own way to `mix`.
pub(super) fn shape_hash(mesh: &Mesh, seed: u64, mix: fn(u64, u64) -> u64) -> u64 {
    let vectors =
        mesh.sections.iter().flat_map(|it| it.positions.iter().chain([&it.material.colour]));
    vectors.flat_map(Vec3::to_array).fold(seed, |hash, number| mix(hash, number.to_bits().into()))
}
