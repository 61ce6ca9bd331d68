//! Partial landscape updates.

#[cfg(unix)]
mod c_interface;
#[cfg(unix)]
#[path = "../support/library.rs"]
mod library;
