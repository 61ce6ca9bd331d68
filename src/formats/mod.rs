//! Bytes and files to and from the library's types.

pub mod files;
mod geojson;
pub mod glb;
mod json;
pub mod kit;
mod lists;
pub mod result;
mod scalar;
pub mod scene;
pub mod svg;
pub mod terrain;
