//! kit.json, .gltf and GLB, and the drafting of a kit from a mesh.
#![no_main]

use std::{fs::File, sync::Arc};

use levelsmith::{
    Mesh, Result,
    formats::{glb, kit, scene::Scene},
};

/// A flat level with nothing on, and one with heights and everything on.
const SCENES: [&[u8]; 2] =
    [include_bytes!("../../../tests/compat/v1/scene.json"), include_bytes!("../heights.json")];

fn run(input: &[u8]) -> Result<()> {
    let (text, binary) = levelsmith_fuzz::split(input);
    if let Ok(mesh) = glb::parse_mesh(input).or_else(|_| glb::parse_mesh(&as_glb(text, binary))) {
        _ = glb::write_mesh("mesh", &mesh, &mut std::io::sink());
        // Drafting goes through files, which is too slow for every input.
        return if input.len().is_multiple_of(8) { draft(&mesh, input.len() / 8) } else { Ok(()) };
    }
    let kit = kit::parse(input)?;
    kit.check();
    let mut scene = Scene::parse(SCENES[input.len() / 2 % 2], None)?;
    scene.overrides.clear();
    let mut level = scene.into_level()?;
    level.set_kit(Arc::new(kit));
    level.params_mut().set_text("layout", ["grid", "free"][input.len() % 2])?;
    levelsmith_fuzz::cook(&level).map(drop)
}

/// A file's name says which rules measure it, so `choice` picks one.
fn draft(mesh: &Mesh, choice: usize) -> Result<()> {
    const NAMES: [&str; 8] =
        ["wall", "floor", "doorway", "window", "corner", "stairs", "railing", "table"];
    let (folder, name) = (tempfile::tempdir().unwrap(), NAMES[choice % NAMES.len()]);
    let mut file = File::create(folder.path().join(format!("{name}.glb"))).unwrap();
    _ = glb::write_mesh(name, mesh, &mut file);
    kit::draft(folder.path(), &folder.path().join("kit.json"), &levelsmith_fuzz::job()).map(drop)
}

fn as_glb(text: &[u8], binary: &[u8]) -> Vec<u8> {
    let word = |length: usize| (length as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + binary.len()), word(text.len())];
    [header.as_flattened(), b"JSON", text, &word(binary.len()), b"BIN\0", binary].concat()
}

levelsmith_fuzz::target!(run);
