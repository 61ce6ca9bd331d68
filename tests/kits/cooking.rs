//! Levels from measured kits.
