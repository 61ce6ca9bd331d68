//! From a model's faces to triangles with normals and UVs.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use i_triangle::float::triangulatable::Triangulatable;

use super::{Face, Material, Mesh, Model, Section, UV_LENGTH, face::Tube};

/// In cm². A bevel or a depth of 0 leaves faces with no area, which engines warn about.
const LEAST_AREA: f64 = 1e-3;

impl Model {
    /// The finished mesh, with a section for each material of `palette` that a face uses.
    pub fn into_mesh(self, palette: &[Arc<Material>]) -> Mesh {
        let empty =
            |material: &Arc<Material>| Section { material: material.clone(), ..Section::default() };
        let mut sections: Vec<Section> = palette.iter().map(empty).collect();
        let mut counts = vec![0; sections.len()];
        self.faces.iter().for_each(|face| counts[face.slot.0] += face.points.len());
        for (section, count) in sections.iter_mut().zip(counts) {
            section.positions.reserve(count);
            section.normals.reserve(count);
            section.uvs.reserve(count);
        }
        for face in &self.faces {
            sections[face.slot.0].push(face);
        }
        sections.retain(|section| !section.triangles.is_empty());
        Mesh { sections, collision: self.collision }
    }
}

impl Section {
    fn push(&mut self, face: &Face) {
        let (normal, first, before) = (face.normal(), self.positions.len(), self.triangles.len());
        let area = |triangle: [usize; 3]| {
            let [a, b, c] = triangle.map(|index| face.points[index]);
            (b - a).cross(c - a).dot(normal) / 2.0
        };
        let keep = |triangle: [usize; 3]| {
            if area(triangle) > LEAST_AREA {
                self.triangles.push(triangle.map(|index| (first + index) as u32));
            }
        };
        let fan = (2..face.points.len()).map(|last| [0, last - 1, last]);
        if fan.clone().all(|triangle| area(triangle) > -LEAST_AREA) {
            fan.for_each(keep);
        } else {
            concave_triangles(face).into_iter().for_each(keep);
        }
        if self.triangles.len() == before {
            return;
        }
        // UVs are distances within the face's own plane, so their density is the same everywhere.
        let [across, up] = Face::axes_about(normal);
        for &point in &face.points {
            let (normal, uv) = match face.tube {
                None => (normal, -DVec2::new(point.dot(across), point.dot(up))),
                Some(tube) => tube.shade(point, normal),
            };
            self.positions.push(point.as_vec3());
            self.normals.push(normal.as_vec3());
            self.uvs.push(uv.as_vec2() / UV_LENGTH);
        }
    }
}

impl Tube {
    /// The normal and the UV, in centimetres, of a point on the facet whose own normal is `flat`.
    fn shade(&self, point: DVec3, flat: DVec3) -> (DVec3, DVec2) {
        let radial = (point - self.centre).reject_from_normalized(self.axis);
        let lean = flat.project_onto_normalized(self.axis);
        let normal = lean + radial.normalize() * (flat - lean).length().copysign(flat.dot(radial));
        let round = self.axis.cross(flat).normalize();
        (normal, -DVec2::new(self.girth + radial.dot(round), point.dot(flat.cross(round))))
    }
}

fn concave_triangles(face: &Face) -> Vec<[usize; 3]> {
    let [across, up] = face.axes();
    let flatten = |point: &DVec3| [point.dot(across), point.dot(up)];
    let outline: Vec<[f64; 2]> = face.points.iter().map(flatten).collect();
    let found = outline.triangulate().to_triangulation::<u32>();
    // The triangulator rounds and reorders points, so each is traced back to the face's own.
    let original = |&point: &[f64; 2]| {
        let distance = |&index: &usize| DVec2::from(outline[index]).distance_squared(point.into());
        (0..outline.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    };
    let originals: Vec<usize> = found.points.iter().map(original).collect();
    let (triangles, _) = found.indices.as_chunks::<3>();
    triangles.iter().map(|triangle| triangle.map(|index| originals[index as usize])).collect()
}
