//! The entries of a GLB that `gltf_json` has no type for. Its materials, for one, cannot tile a
//! normal map or carry an extension that it does not know.

use glam::{DVec3, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{
    formats::json::parse,
    mesh::{Alpha, Material, Sampler, Texture, TextureSlot, UvTransform},
};

pub(super) const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
pub(super) const TEXTURE_TRANSFORM: &str = "KHR_texture_transform";

#[derive(Deserialize, Serialize)]
pub(super) struct MeshExtras {
    pub collision: Vec<CollisionBox>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct CollisionBox {
    pub min: DVec3,
    pub max: DVec3,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SamplerEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    mag_filter: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_filter: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap_s: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap_t: Option<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct MaterialEntry<'a> {
    name: &'a str,
    pbr_metallic_roughness: MetallicRoughness,
    emissive_factor: Vec3,
    alpha_mode: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    alpha_cutoff: Option<f32>,
    double_sided: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal_texture: Option<TextureUse>,
    #[serde(skip_serializing_if = "Option::is_none")]
    occlusion_texture: Option<TextureUse>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emissive_texture: Option<TextureUse>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    extensions: Map<String, Value>,
    #[serde(skip)]
    moves_a_texture: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MetallicRoughness {
    base_color_factor: Vec4,
    metallic_factor: f32,
    roughness_factor: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    base_color_texture: Option<TextureUse>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metallic_roughness_texture: Option<TextureUse>,
}

#[derive(Serialize)]
struct TextureUse {
    index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strength: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extensions: Option<TextureExtensions>,
}

#[derive(Serialize)]
struct TextureExtensions {
    #[serde(rename = "KHR_texture_transform")]
    transform: TransformEntry,
}

#[derive(Serialize)]
struct TransformEntry {
    offset: Vec2,
    rotation: f32,
    scale: Vec2,
}

impl SamplerEntry {
    pub fn new(&Sampler { magnify, minify, wrap }: &Sampler) -> Self {
        let (wrap_s, wrap_t) = wrap.map(|[s, t]| (s, t)).unzip();
        Self { mag_filter: magnify, min_filter: minify, wrap_s, wrap_t }
    }
}

impl<'a> MaterialEntry<'a> {
    /// `index_of` stores a texture, and gives its place in the file's list.
    pub fn new(material: &'a Material, index_of: &mut dyn FnMut(&'a Texture) -> usize) -> Self {
        let (alpha_mode, opacity, alpha_cutoff) = match material.alpha {
            Alpha::Opaque => ("OPAQUE", 1.0, None),
            Alpha::Mask { opacity, cutoff } => ("MASK", opacity, Some(cutoff)),
            Alpha::Blend { opacity } => ("BLEND", opacity, None),
        };
        let strength = material.emissive.max_element().max(1.0);
        let carried = parse(&material.extensions);
        let mut extensions = if let Ok(Value::Object(all)) = carried { all } else { Map::new() };
        if strength > 1.0 {
            extensions.insert(EMISSIVE_STRENGTH.into(), json!({"emissiveStrength": strength}));
        }
        let mut texture = |slot| material.texture(slot).map(|it| TextureUse::new(it, index_of(it)));
        Self {
            name: &material.name,
            pbr_metallic_roughness: MetallicRoughness {
                base_color_factor: material.colour.clamp(Vec3::ZERO, Vec3::ONE).extend(opacity),
                metallic_factor: material.metallic.clamp(0.0, 1.0),
                roughness_factor: material.roughness.clamp(0.0, 1.0),
                base_color_texture: texture(TextureSlot::Colour),
                metallic_roughness_texture: texture(TextureSlot::MetallicRoughness),
            },
            emissive_factor: material.emissive.max(Vec3::ZERO) / strength,
            alpha_mode,
            alpha_cutoff,
            double_sided: material.double_sided,
            normal_texture: texture(TextureSlot::Normal),
            occlusion_texture: texture(TextureSlot::Occlusion),
            emissive_texture: texture(TextureSlot::Emissive),
            extensions,
            moves_a_texture: material.textures.iter().any(|texture| texture.transform.is_some()),
        }
    }

    /// What the file must list under `extensionsUsed` for this material.
    pub fn extension_names(&self) -> impl Iterator<Item = &str> {
        let transform = self.moves_a_texture.then_some(TEXTURE_TRANSFORM);
        self.extensions.keys().map(String::as_str).chain(transform)
    }
}

impl TextureUse {
    fn new(texture: &Texture, index: usize) -> Self {
        let strength =
            |slot| Some(texture.strength).filter(|&it| it != 1.0 && texture.slot == slot);
        let moved = |UvTransform { offset, rotation, scale }| TextureExtensions {
            transform: TransformEntry { offset, rotation, scale },
        };
        Self {
            index,
            scale: strength(TextureSlot::Normal),
            strength: strength(TextureSlot::Occlusion),
            extensions: texture.transform.map(moved),
        }
    }
}
