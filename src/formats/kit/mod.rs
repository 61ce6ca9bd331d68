//! kit.json: a kit's dimensions and pieces, with each mesh in a glTF file.

mod document;
mod draft;
mod edits;
mod read;
mod write;

pub use draft::{Summary, draft};
pub use read::{check, parse, read};
pub use write::write;
