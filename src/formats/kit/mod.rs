//! kit.json: a kit's dimensions and pieces, with each mesh in a glTF file.

mod document;
mod read;
mod write;

pub use read::{parse, read};
pub use write::write;
