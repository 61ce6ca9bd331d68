//! kit.json, .gltf and GLB.
#![no_main]

use std::sync::Arc;

use levelsmith::{
    Result,
    formats::{glb, kit, scene::Scene},
};

fn run(input: &[u8]) -> Result<()> {
    let (text, binary) = levelsmith_fuzz::split(input);
    if let Ok(mesh) = glb::parse_mesh(input).or_else(|_| glb::parse_mesh(&as_glb(text, binary))) {
        _ = glb::write_mesh("mesh", &mesh, &mut std::io::sink());
        return Ok(());
    }
    let kit = kit::parse(input)?;
    kit.check();
    let mut scene = Scene::parse(include_bytes!("../../../tests/compat/v1/scene.json"), None)?;
    scene.overrides.clear();
    let mut level = scene.into_level()?;
    level.set_kit(Arc::new(kit));
    level.params_mut().set_text("layout", ["grid", "free"][input.len() % 2])?;
    levelsmith_fuzz::cook(&level)
}

fn as_glb(text: &[u8], binary: &[u8]) -> Vec<u8> {
    let word = |length: usize| (length as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + binary.len()), word(text.len())];
    [header.as_flattened(), b"JSON", text, &word(binary.len()), b"BIN\0", binary].concat()
}

levelsmith_fuzz::target!(run);
