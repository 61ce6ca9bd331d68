//! What a cook promises, tested through the public interface.

mod anchors;
mod bad_input;
mod coverage;
mod doors;
mod furnishing;
mod heights;
mod limits;
mod locality;
mod manual;
mod outlines;
mod overrides;
mod properties;
mod scenes;
mod support;
mod walls;
