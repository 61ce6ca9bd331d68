//! Bytes and files to and from the library's types.

pub mod files;
pub mod glb;
mod json;
pub mod kit;
pub mod terrain;
