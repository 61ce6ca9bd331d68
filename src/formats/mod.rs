//! Bytes and files to and from the library's types.

pub mod files;
mod json;
pub mod terrain;
