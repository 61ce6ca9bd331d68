//! Makes a piece to measure by moving the vertices of one of the kit's, which keeps its look.

use glam::{DVec3, Vec3, dvec3};

use super::{Variant, vertices};
use crate::{
    base::hash,
    kit::Piece,
    mesh::{Mesh, Section},
};

/// A change of shape in the standard frame, at the level's scale. Each knot is a distance and where
/// it moves to. What lies between knots is stretched, and what lies past the last goes with it.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Reshape {
    /// Rising distances from the middle, along X. They are mirrored.
    pub across: Vec<[f64; 2]>,
    /// Rising heights.
    pub upward: Vec<[f64; 2]>,
    /// How much it then climbs for each centimetre along X.
    pub shear: f64,
}

impl Reshape {
    fn moved(&self, at: DVec3) -> DVec3 {
        let x = through(&self.across, at.x.abs()).copysign(at.x);
        dvec3(x, at.y, through(&self.upward, at.z) + self.shear * x)
    }

    /// Gives `section` an edge at each bend. A triangle that spanned one would stay straight while the
    /// points along its sides moved off it, and so overlap its neighbours or leave a crack.
    fn crease(&self, section: &mut Section, standard: &dyn Fn(Vec3) -> DVec3) {
        let across = bends(&self.across).flat_map(|knot| [(0, knot), (0, -knot)]);
        for (axis, knot) in across.chain(bends(&self.upward).map(|knot| (2, knot))) {
            section.crease(&|at| (standard(at)[axis] - knot) as f32);
        }
    }

    /// `None` if only the host has the mesh.
    pub fn of(&self, source: &Variant) -> Option<Piece> {
        let piece = &source.piece;
        let standard = |at: DVec3| source.turn * (at - piece.pivot) * source.scale;
        let normal = |normal: Vec3| {
            let turned = source.turn * normal.as_dvec3() / source.scale;
            turned.with_x(turned.x - self.shear * turned.z).normalize_or(DVec3::Z).as_vec3()
        };
        let mut whole = Mesh::clone(piece.mesh.as_ref()?);
        for section in &mut whole.sections {
            self.crease(section, &|at| standard(at.as_dvec3()));
        }
        let mut mesh = vertices::moved(whole, &|at| self.moved(standard(at)), &normal);
        // Boxes cannot follow a shear, so its triangles serve instead.
        mesh.collision.retain(|_| self.shear == 0.0);
        let shape = vertices::shape_hash(&mesh, source.key.0, |a, b| hash::scramble(a ^ b));
        let [sill, lintel] = source.hole.map(|z| through(&self.upward, z));
        let made = Piece {
            span: 2.0 * through(&self.across, source.span / 2.0),
            width: 2.0 * through(&self.across, source.width / 2.0),
            sill,
            lintel,
            one_sided: piece.one_sided,
            ..Piece::new(format!("{}_{shape:016x}", piece.kind.name()), piece.kind)
        };
        Some(made.with_mesh(mesh))
    }
}

/// The distances at which the stretch changes.
fn bends(knots: &[[f64; 2]]) -> impl Iterator<Item = f64> {
    let is_bend = |&at: &f64| {
        let [before, own, after] = [-0.1, 0.0, 0.1].map(|step| through(knots, at + step));
        (before + after - 2.0 * own).abs() > 1e-6
    };
    knots.iter().map(|knot| knot[0]).filter(is_bend)
}

fn through(knots: &[[f64; 2]], value: f64) -> f64 {
    let mut last = [0.0; 2];
    for &knot in knots.iter().take_while(|_| value > 0.0) {
        if value < knot[0] {
            return last[1] + (value - last[0]) * (knot[1] - last[1]) / (knot[0] - last[0]);
        }
        last = knot;
    }
    value + last[1] - last[0]
}
