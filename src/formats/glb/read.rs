//! A glTF scene as meshes in our frame, with the transforms of its nodes applied.

use std::path::Path;

use glam::DAffine3;
use rustc_hash::FxHashSet;

use super::{
    entries::{CollisionBox, MeshExtras},
    material::Surfaces,
    nodes::{INSTANCING, Placed, Scene, VISIBILITY},
    primitive::{self, Posture},
    source::Source,
};
use crate::{
    base::{Error, Result, Warning, limits},
    formats::{files, json},
    mesh::{Bounds, Image, Mesh},
};

/// The starts of the names of extensions that are read, or that are judged where they are used.
const KNOWN_EXTENSIONS: [&str; 8] = [
    INSTANCING,
    VISIBILITY,
    "KHR_animation_",
    "KHR_lights_",
    "KHR_materials_",
    "KHR_mesh_quantization",
    "KHR_texture_",
    "EXT_texture_",
];

/// Reads a GLB, or a .gltf with its side files, as one mesh.
pub fn read_mesh(path: &Path) -> Result<Mesh> {
    Ok(Loader::default().read(path)?.whole())
}

/// As [`read_mesh`], for a file that needs no side files. It never touches the disk.
pub fn parse_mesh(bytes: &[u8]) -> Result<Mesh> {
    Ok(Loader::default().parse(bytes, None)?.whole())
}

/// What one file holds.
pub(crate) struct Model {
    /// The mesh of each node, by a name that is unique in the file.
    pub parts: Vec<(String, Mesh)>,
    /// What changes its look, and was left out.
    pub left_out: Vec<Warning>,
}

impl Model {
    pub fn whole(&self) -> Mesh {
        Mesh::joined(self.parts.iter().map(|(_, mesh)| mesh))
    }
}

/// Reads the files of one kit, which share their images and a limit.
#[derive(Default)]
pub(crate) struct Loader {
    images: FxHashSet<Image>,
    triangles: u64,
}

impl Loader {
    pub fn read(&mut self, path: &Path) -> Result<Model> {
        let bytes = files::read(path, limits::MODEL_FILE)?;
        self.parse(&bytes, path.parent()).map_err(|error| error.within(path.display()))
    }

    fn parse(&mut self, bytes: &[u8], folder: Option<&Path>) -> Result<Model> {
        let source = Source::new(bytes, folder)?;
        let scene = Scene::new(&source.root)?;
        self.reserve(&source, &scene.placed)?;
        let mut surfaces = Surfaces::new(&source, &mut self.images);
        let (mut parts, mut names) = (Vec::new(), FxHashSet::default());
        for placed in &scene.placed {
            let Placed { index, name, .. } = *placed;
            let is_unique = !name.is_empty() && names.insert(name);
            let name = if is_unique { name.into() } else { format!("{name}#{index}") };
            parts.push((name, part(&source, &scene, placed, &mut surfaces)?));
        }
        if parts.iter().all(|(_, part)| part.sections.is_empty()) {
            return Err(Error::invalid("it has no triangles."));
        }
        for name in &source.root.extensions_required {
            if !KNOWN_EXTENSIONS.iter().any(|known| name.starts_with(known)) {
                surfaces.leave_out(format!(
                    "it needs the extension \"{name:.80}\", which is not read, so it may look wrong."
                ));
            }
        }
        Ok(Model { parts, left_out: surfaces.left_out })
    }

    /// Holds what the headers claim against the limits, before any of it is read.
    fn reserve(&mut self, source: &Source, placed: &[Placed]) -> Result<()> {
        let over = |whose: &str, limit: u64| {
            Error::limit(format!("{whose} over the limit of {limit} triangles."))
        };
        let (mut claimed, mut sections) = (0u64, 0);
        for node in placed {
            let (mesh, copies) = (node.mesh, node.copy_count(source)?);
            // Every node that shows a mesh parses its extras, and its skin's joints, anew.
            let extras = mesh.extras.as_ref().map_or(0, |extras| extras.get().len() / 16);
            let skin = node.node.skin.and_then(|skin| source.root.skins.get(skin.value()));
            let mut cost = (extras + skin.map_or(0, |skin| skin.joints.len())) as u64;
            sections =
                copies.saturating_mul(mesh.primitives.len().max(1) as u64).saturating_add(sections);
            if sections > limits::MODEL_SECTIONS as u64 {
                let limit = limits::MODEL_SECTIONS;
                return Err(Error::limit(format!("it is over the limit of {limit} primitives.")));
            }
            let passes = 1 + node.morph_weights().iter().filter(|&&it| it != 0.0).count() as u64;
            for primitive in &mesh.primitives {
                let triangles = primitive::cost(source, primitive)?;
                cost = cost.saturating_add(triangles.saturating_mul(passes));
            }
            claimed = claimed.saturating_add(cost.saturating_mul(copies));
        }
        if claimed > limits::MODEL_TRIANGLES {
            return Err(over("it is", limits::MODEL_TRIANGLES));
        }
        if self.triangles + claimed > limits::KIT_TRIANGLES {
            return Err(over("it takes the kit", limits::KIT_TRIANGLES));
        }
        self.triangles += claimed;
        Ok(())
    }
}

/// All that one node shows.
fn part(source: &Source, scene: &Scene, placed: &Placed, surfaces: &mut Surfaces) -> Result<Mesh> {
    let (mut part, joints) = (Mesh::default(), scene.joints(source, placed)?);
    for to_ours in placed.copies(source)? {
        part.collision.extend(collision_boxes(placed.mesh, to_ours));
        let posture = Posture { to_ours, joints: &joints, morph_weights: placed.morph_weights() };
        for primitive in &placed.mesh.primitives {
            let surface = surfaces.get(primitive.material.map(|index| index.value()))?;
            part.sections.extend(primitive::section(source, primitive, &surface, &posture)?);
            if let Some(cause) = primitive::left_out(source, primitive, &surface) {
                surfaces.leave_out(cause.into());
            }
        }
    }
    let hull = || Mesh { collision: vec![part.bounds()], ..Mesh::default() };
    Ok(if placed.is_collision() { hull() } else { part })
}

fn collision_boxes(mesh: &gltf_json::Mesh, to_ours: DAffine3) -> Vec<Bounds> {
    // Extras belong to whoever wrote the file, so any other shape of them is no fault.
    let extras = mesh.extras.as_ref().and_then(|raw| json::parse(raw.get()).ok());
    let place = |CollisionBox { min, max }| {
        Bounds::around(Bounds { min, max }.corners().map(|at| to_ours.transform_point3(at)))
    };
    extras.into_iter().flat_map(|extras: MeshExtras| extras.collision).map(place).collect()
}
