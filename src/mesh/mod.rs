//! Triangle meshes, and the operations that build modules from them.

mod bevel;
mod clip;
mod crease;
mod cut;
mod extrude;
mod face;
mod inset;
mod lathe;
mod material;
mod model;
mod recess;
mod slab;
mod sweep;
#[cfg(test)]
mod tests;
mod triangulate;

use std::sync::Arc;

pub(crate) use face::{Face, MaterialSlot, circle, rectangle};
use glam::{DVec3, Vec2, Vec3};
pub use material::Material;
pub(crate) use material::{Alpha, Image, Sampler, Texture, TextureSlot, UvTransform};
pub(crate) use model::Model;
use rustc_hash::FxHashMap;
pub(crate) use slab::Slab;
pub(crate) use sweep::Path;

/// The length in centimetres that one unit of UV covers on every generated mesh.
pub(crate) const UV_LENGTH: f32 = 200.0;

/// A triangle mesh in centimetres.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// One for each material slot.
    pub sections: Vec<Section>,
    /// Simple collision. Where there is none, the triangles themselves must serve.
    pub collision: Vec<Bounds>,
}

/// The triangles of one material. `(b - a).cross(c - a)` points out of triangle `a, b, c`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// Its name is the name of the slot.
    pub material: Arc<Material>,
    /// One for each vertex.
    pub positions: Vec<Vec3>,
    /// One for each vertex, of unit length.
    pub normals: Vec<Vec3>,
    /// One for each vertex.
    pub uvs: Vec<Vec2>,
    /// One for each vertex, or none. They multiply the material's colour.
    pub colours: Vec<Vec3>,
    /// Indices of vertices.
    pub triangles: Vec<[u32; 3]>,
}

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The least box that holds `points`; a point at the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes
            .reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
            .unwrap_or_default()
    }

    /// Its length along each axis.
    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    pub(crate) fn centre(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub(crate) fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|bits| {
            let high = glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            DVec3::select(high, self.max, self.min)
        })
    }
}

impl Section {
    /// The corners of each triangle.
    pub(crate) fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.positions[index as usize]))
    }

    fn extend_from(&mut self, other: &Self) {
        let first = self.positions.len();
        self.positions.extend(&other.positions);
        self.normals.extend(&other.normals);
        self.uvs.extend(&other.uvs);
        if !(self.colours.is_empty() && other.colours.is_empty()) {
            self.colours.resize(first, Vec3::ONE);
            self.colours.extend(&other.colours);
            self.colours.resize(self.positions.len(), Vec3::ONE);
        }
        let moved = |triangle: &[u32; 3]| triangle.map(|index| index + first as u32);
        self.triangles.extend(other.triangles.iter().map(moved));
    }
}

impl Mesh {
    /// The corners of every triangle of every section.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> + '_ {
        let corners = self.sections.iter().flat_map(Section::corners);
        corners.map(|corners| corners.map(|corner| corner.as_dvec3()))
    }

    /// `parts` as one mesh, with one section for each material.
    pub(crate) fn joined<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut whole = Self::default();
        let mut slots = FxHashMap::default();
        for part in parts {
            whole.collision.extend(&part.collision);
            for section in &part.sections {
                let slot = *slots.entry(Arc::as_ptr(&section.material)).or_insert_with(|| {
                    let material = section.material.clone();
                    whole.sections.push(Section { material, ..Section::default() });
                    whole.sections.len() - 1
                });
                whole.sections[slot].extend_from(section);
            }
        }
        whole
    }

    /// The least box that holds every vertex.
    pub fn bounds(&self) -> Bounds {
        let positions = self.sections.iter().flat_map(|section| &section.positions);
        Bounds::around(positions.map(|position| position.as_dvec3()))
    }
}
