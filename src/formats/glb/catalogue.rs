//! The meshes, materials and images of a GLB that is being written, each stored once.

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{
    material::{EMISSIVE_STRENGTH, SLOTS},
    to_gltf,
};
use crate::mesh::{Alpha, Image, Material, Mesh, Sampler, Section, Texture};

const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;
const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;

#[derive(Default)]
pub(super) struct Catalogue<'a> {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    materials: Vec<Value>,
    images: Vec<Value>,
    samplers: Vec<Value>,
    textures: Vec<Value>,
    known_materials: Vec<&'a Material>,
    known_images: FxHashMap<&'a Image, usize>,
    known_textures: FxHashMap<(usize, Sampler), usize>,
}

fn push(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}

impl<'a> Catalogue<'a> {
    /// The index of the mesh, or `None` if it has no triangles, which glTF cannot express.
    pub fn add_mesh(&mut self, name: &str, mesh: &'a Mesh) -> Option<usize> {
        let sections = mesh.sections.iter().filter(|section| !section.triangles.is_empty());
        let primitives: Vec<Value> = sections.map(|section| self.primitive(section)).collect();
        if primitives.is_empty() {
            return None;
        }
        let mut entry = json!({"name": name, "primitives": primitives});
        if !mesh.collision.is_empty() {
            let boxes = mesh.collision.iter();
            entry["extras"]["collision"] =
                boxes.map(|b| json!({"min": to_gltf(b.min), "max": to_gltf(b.max)})).collect();
        }
        Some(push(&mut self.meshes, entry))
    }

    /// The top-level entries of the JSON, and the binary chunk.
    pub fn finish(self) -> (Vec<(&'static str, Value)>, Vec<u8>) {
        let buffer = (!self.binary.is_empty()).then(|| json!({"byteLength": self.binary.len()}));
        let glows = self.materials.iter().any(|material| material.get("extensions").is_some());
        let lists = [
            ("extensionsUsed", glows.then(|| EMISSIVE_STRENGTH.into()).into_iter().collect()),
            ("buffers", buffer.into_iter().collect()),
            ("bufferViews", self.views),
            ("accessors", self.accessors),
            ("images", self.images),
            ("samplers", self.samplers),
            ("textures", self.textures),
            ("materials", self.materials),
            ("meshes", self.meshes),
        ];
        let filled = lists.into_iter().filter(|(_, list)| !list.is_empty());
        (filled.map(|(key, list)| (key, list.into())).collect(), self.binary)
    }

    fn primitive(&mut self, section: &'a Section) -> Value {
        let positions = || section.positions.iter().map(|at| to_gltf(at.as_dvec3()).as_vec3());
        let position = self.floats(positions().map(Vec3::into), "VEC3");
        self.accessors[position]["min"] = json!(positions().reduce(Vec3::min));
        self.accessors[position]["max"] = json!(positions().reduce(Vec3::max));

        let mut attributes = json!({"POSITION": position});
        if !section.normals.is_empty() {
            let normals = section.normals.iter().map(|n| n.xzy().normalize_or(Vec3::Y).to_array());
            attributes["NORMAL"] = self.floats(normals, "VEC3").into();
        }
        if !section.uvs.is_empty() {
            let uvs = section.uvs.iter().map(|uv| uv.to_array());
            attributes["TEXCOORD_0"] = self.floats(uvs, "VEC2").into();
        }
        if !section.colours.is_empty() {
            let colours = section.colours.iter().map(|c| c.clamp(Vec3::ZERO, Vec3::ONE).to_array());
            attributes["COLOR_0"] = self.floats(colours, "VEC3").into();
        }
        let (indices, material) = (self.indices(section), self.material(&section.material));
        json!({"attributes": attributes, "indices": indices, "material": material})
    }

    fn floats<const N: usize>(
        &mut self,
        elements: impl ExactSizeIterator<Item = [f32; N]>,
        shape: &str,
    ) -> usize {
        let count = elements.len();
        let view = self.view(elements.flatten().flat_map(f32::to_le_bytes), Some(VERTEX_BUFFER));
        self.accessor(view, F32, count, shape)
    }

    fn indices(&mut self, section: &Section) -> usize {
        let indices = section.triangles.iter().flat_map(|&[a, b, c]| [a, c, b]);
        let (view, component) = if section.positions.len() < u16::MAX.into() {
            (self.view(indices.flat_map(|i| (i as u16).to_le_bytes()), Some(INDEX_BUFFER)), U16)
        } else {
            (self.view(indices.flat_map(u32::to_le_bytes), Some(INDEX_BUFFER)), U32)
        };
        self.accessor(view, component, 3 * section.triangles.len(), "SCALAR")
    }

    fn accessor(&mut self, view: usize, component: u32, count: usize, shape: &str) -> usize {
        let entry =
            json!({"bufferView": view, "componentType": component, "count": count, "type": shape});
        push(&mut self.accessors, entry)
    }

    fn view(&mut self, bytes: impl Iterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        let length = self.binary.len() - start;
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        let mut entry = json!({"buffer": 0, "byteOffset": start, "byteLength": length});
        if let Some(target) = target {
            entry["target"] = target.into();
        }
        push(&mut self.views, entry)
    }

    fn material(&mut self, material: &'a Material) -> usize {
        if let Some(known) = self.known_materials.iter().position(|known| *known == material) {
            return known;
        }
        let (mode, opacity) = match material.alpha {
            Alpha::Opaque => ("OPAQUE", 1.0),
            Alpha::Mask { opacity, .. } => ("MASK", opacity),
            Alpha::Blend { opacity } => ("BLEND", opacity),
        };
        let strength = material.emissive.max_element().max(1.0);
        let mut entry = json!({
            "name": material.name,
            "pbrMetallicRoughness": {
                "baseColorFactor": material.colour.clamp(Vec3::ZERO, Vec3::ONE).extend(opacity),
                "metallicFactor": material.metallic.clamp(0.0, 1.0),
                "roughnessFactor": material.roughness.clamp(0.0, 1.0),
            },
            "emissiveFactor": material.emissive.max(Vec3::ZERO) / strength,
            "alphaMode": mode,
            "doubleSided": material.double_sided,
        });
        if let Alpha::Mask { cutoff, .. } = material.alpha {
            entry["alphaCutoff"] = cutoff.into();
        }
        if strength > 1.0 {
            entry["extensions"][EMISSIVE_STRENGTH]["emissiveStrength"] = strength.into();
        }
        for (slot, path) in SLOTS {
            if let Some(texture) = material.texture(slot) {
                let place = path.split('/').skip(1).fold(&mut entry, |entry, key| &mut entry[key]);
                place["index"] = self.texture(texture).into();
            }
        }
        self.known_materials.push(material);
        push(&mut self.materials, entry)
    }

    fn texture(&mut self, Texture { image, sampler, .. }: &'a Texture) -> usize {
        let source = self.known_images.get(image).copied().unwrap_or_else(|| {
            let view = self.view(image.0.iter().copied(), None);
            self.known_images.insert(image, self.images.len());
            push(&mut self.images, json!({"bufferView": view, "mimeType": image.media_type()}))
        });
        *self.known_textures.entry((source, *sampler)).or_insert_with(|| {
            let settings = [
                ("magFilter", sampler.magnify),
                ("minFilter", sampler.minify),
                ("wrapS", sampler.wrap.map(|[s, _]| s)),
                ("wrapT", sampler.wrap.map(|[_, t]| t)),
            ];
            let given = settings.into_iter().filter_map(|(key, value)| Some((key, value?)));
            let sampler = push(&mut self.samplers, given.collect());
            push(&mut self.textures, json!({"source": source, "sampler": sampler}))
        })
    }
}
