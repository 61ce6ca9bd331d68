//! The GLB container and its nodes.

use std::io::{self, BufWriter, Write};

use glam::{DQuat, DVec3, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{BINARY_CHUNK, JSON_CHUNK, MAGIC, catalogue::Catalogue, lights, to_gltf};
use crate::{formats::json, level::Snapshot, mesh::Mesh, model::Role};

const GENERATOR: &str = concat!("Levelsmith ", env!("CARGO_PKG_VERSION"));

/// The top-level entries that are not lists.
#[derive(Serialize)]
struct Head {
    asset: Asset,
}

#[derive(Serialize)]
struct Asset {
    version: &'static str,
    generator: &'static str,
}

#[derive(Default, Serialize)]
struct Node<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    translation: Option<DVec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<DQuat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extras: Option<Extras>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extensions: Option<lights::Extension<lights::Reference>>,
}

#[derive(Serialize)]
struct Extras {
    role: Role,
    #[serde(serialize_with = "as_text")]
    id: crate::model::InstanceId,
}

fn as_text<S: serde::Serializer>(id: &crate::model::InstanceId, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(id)
}

/// Writes each mesh once, and a node for each instance with its `role` and `id` as extras.
/// A node for each light follows them.
///
/// The node of a piece that has no mesh is empty. Memory does not grow with the instances.
pub fn write_level(level: &Snapshot, out: &mut dyn Write) -> io::Result<()> {
    let mut catalogue = Catalogue::default();
    let mut pieces = FxHashMap::default();
    for piece in level.pieces_in_use().iter().filter_map(|&(key, _)| level.piece(key)) {
        let mesh = piece.mesh.as_ref().and_then(|mesh| catalogue.add_mesh(&piece.name, mesh));
        pieces.insert(piece.key(), (piece.name.as_str(), mesh));
    }
    let lit = level.lights();
    let (list, references) = lights::catalogue(&mut lit.iter().map(|(_, light)| light));
    list.into_iter().for_each(|list| catalogue.add_lights(list));
    let nodes = || {
        let lights = lit.iter().zip(&references).map(|((_, light), &reference)| Node {
            name: "light",
            translation: Some(to_gltf(light.position)),
            rotation: Some(lights::rotation(light)),
            extensions: Some(reference),
            ..Node::default()
        });
        let instances = level.instances().map(|instance| {
            let (name, mesh) = pieces.get(&instance.piece).copied().unwrap_or_default();
            // In single precision, a quarter turn opens cracks for tools that read doubles.
            let [x, y, z, w] = instance.rotation.as_dquat().normalize().to_array();
            Node {
                name,
                mesh,
                translation: Some(to_gltf(instance.position)),
                // An axis of rotation also changes sign in a mirror.
                rotation: (w != 1.0).then(|| DQuat::from_xyzw(0.0 - x, 0.0 - z, 0.0 - y, w)),
                scale: (instance.scale != Vec3::ONE).then(|| instance.scale.xzy()),
                extras: Some(Extras { role: instance.role, id: instance.id }),
                extensions: None,
            }
        });
        instances.chain(lights)
    };
    write_container(catalogue, nodes, out)
}

/// Writes one module, with its collision boxes in the `extras.collision` of the mesh.
pub fn write_mesh(name: &str, mesh: &Mesh, out: &mut dyn Write) -> io::Result<()> {
    let mut catalogue = Catalogue::default();
    let mesh = catalogue.add_mesh(name, mesh);
    let node = || Node { name, mesh, ..Node::default() };
    write_container(catalogue, || std::iter::once(node()), out)
}

fn write_container<'a, Nodes: Iterator<Item = Node<'a>>>(
    catalogue: Catalogue,
    nodes: impl Fn() -> Nodes,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (lists, binary) = catalogue.finish();
    let asset = Asset { version: "2.0", generator: GENERATOR };
    let head = [json::compact(&lists)?, json::compact(&Head { asset })?];

    // The header needs the length of the text, which may be too large to hold.
    let mut text = Length(0);
    write_json(&head, nodes(), &mut text)?;
    let padded = text.0.next_multiple_of(4);
    let binary_chunk = if binary.is_empty() { 0 } else { 8 + binary.len() as u64 };
    let total = u32::try_from(20 + padded + binary_chunk).map_err(|_| {
        io::Error::other("a GLB holds at most 4 GiB. Write .json, or split the level")
    })?;

    let mut out = BufWriter::with_capacity(1 << 16, out);
    let length = (padded as u32).to_le_bytes();
    let header = [MAGIC, 2u32.to_le_bytes(), total.to_le_bytes(), length, JSON_CHUNK];
    out.write_all(header.as_flattened())?;
    write_json(&head, nodes(), &mut out)?;
    out.write_all(&b"   "[..(padded - text.0) as usize])?;
    if !binary.is_empty() {
        out.write_all([(binary.len() as u32).to_le_bytes(), BINARY_CHUNK].as_flattened())?;
        out.write_all(&binary)?;
    }
    out.flush()
}

/// Writes the keys of each object in `head`, and then the scene.
///
/// glTF forbids empty arrays, so a level with no instances has a scene with no `nodes`.
fn write_json<'a>(
    head: &[String],
    nodes: impl Iterator<Item = Node<'a>>,
    out: &mut impl Write,
) -> io::Result<()> {
    out.write_all(b"{")?;
    for object in head.iter().filter(|object| *object != "{}") {
        write!(out, "{},", &object[1..object.len() - 1])?;
    }
    let mut count = 0u64;
    for node in nodes {
        out.write_all(if count == 0 { b"\"nodes\":[" } else { b"," })?;
        serde_json::to_writer(&mut *out, &node)?;
        count += 1;
    }
    if count == 0 {
        return out.write_all(br#""scene":0,"scenes":[{}]}"#);
    }
    out.write_all(br#"],"scene":0,"scenes":[{"nodes":[0"#)?;
    (1..count).try_for_each(|index| write!(out, ",{index}"))?;
    out.write_all(b"]}]}")
}

/// Counts what is written to it.
struct Length(u64);

impl Write for Length {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
