//! Partial landscape updates.

#[cfg(unix)]
mod c_interface;
mod command;
mod compat;
mod field_reports;
mod files;
mod imports;
#[cfg(unix)]
#[path = "../support/library.rs"]
mod library;
mod operators;
mod properties;
mod schemas;
mod support;
