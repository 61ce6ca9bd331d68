//! The free layout, judged by the pieces and triangles that it gives.

mod doors;
mod drags;
mod edits;
mod floors;
mod joints;
mod properties;
pub mod sketches;
mod split_slabs;
mod support;
