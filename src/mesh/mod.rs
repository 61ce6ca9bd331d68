//! Triangle meshes, and the operations that build modules from them.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};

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
    /// Indices of vertices.
    pub triangles: Vec<[u32; 3]>,
}

/// A metallic-roughness material. Colours are linear.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Such as "base" or "trim".
    pub name: String,
    /// The base colour.
    pub colour: Vec3,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// The light that it gives off.
    pub emissive: Vec3,
}

impl Material {
    /// A plain, matt material.
    pub fn new(name: impl Into<String>, colour: Vec3) -> Self {
        Self { name: name.into(), colour, metallic: 0.0, roughness: 0.8, emissive: Vec3::ZERO }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new("base", Vec3::splat(0.5))
    }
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
}

impl Mesh {
    /// The least box that holds every vertex.
    pub fn bounds(&self) -> Bounds {
        let positions = self.sections.iter().flat_map(|section| &section.positions);
        Bounds::around(positions.map(|position| position.as_dvec3()))
    }
}
