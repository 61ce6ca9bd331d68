//! Lays out every piece of the generated kit in one GLB, to look them over.
//!
//! `cargo run --example kit_sheet -- sheet.glb [NAME=VALUE]...`

use std::{error::Error, fs::File, io::BufWriter};

use levelsmith::{Kit, Mesh, PieceKind, formats::glb, glam::DVec3};

const ROW_LENGTH: f64 = 4200.0;
const ROW_PITCH: f64 = 640.0;
const GAP: f64 = 70.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: kit_sheet OUT.glb [NAME=VALUE]...")?;
    let mut params = Kit::module_params();
    for setting in arguments {
        let (name, value) = setting.split_once('=').ok_or("a setting is NAME=VALUE")?;
        params.set_text(name, value)?;
    }

    let (mut sheet, mut cursor) = (Mesh::default(), DVec3::ZERO);
    for piece in Kit::generate(&params)?.pieces() {
        let size = piece.bounds.size();
        if cursor.x + size.x > ROW_LENGTH {
            cursor = DVec3::Y * (cursor.y + ROW_PITCH);
        }
        let offset = (cursor - piece.bounds.min).as_vec3();
        for mut section in piece.mesh.iter().flat_map(|mesh| mesh.sections.clone()) {
            if piece.kind == PieceKind::Ceiling {
                // Turned over, since its face is its underside.
                for vector in section.positions.iter_mut().chain(&mut section.normals) {
                    (vector.y, vector.z) = (-vector.y, -vector.z);
                }
            }
            section.positions.iter_mut().for_each(|position| *position += offset);
            sheet.sections.push(section);
        }
        cursor.x += size.x + GAP;
    }
    Ok(glb::write_mesh("sheet", &sheet, &mut BufWriter::new(File::create(path)?))?)
}
