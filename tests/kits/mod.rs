//! Own kits: reading, measuring, checking and cooking them.

#[cfg(unix)]
mod c_interface;
mod checking;
mod cooking;
mod edits;
mod gltf;
mod kit_file;
mod measuring;
mod one_sided;
mod packs;
mod site;
mod thick;
mod workshop;
