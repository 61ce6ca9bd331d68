//! Own kits: reading, measuring, checking and cooking them.

mod c_interface;
mod checking;
mod cooking;
mod edits;
mod gltf;
mod kit_file;
#[path = "../support/library.rs"]
mod library;
mod measuring;
mod one_sided;
mod site;
mod workshop;
