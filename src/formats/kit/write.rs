//! From a kit to kit.json and its meshes.

use std::{
    io::{self, Write},
    path::Path,
};

use rustc_hash::FxHashSet;

use super::document::{Document, Entry};
use crate::{
    base::Result,
    formats::{files::Outputs, glb, json},
    kit::Kit,
};

/// The indent of a piece's keys. Anything deeper stays on its key's line.
const DEEPEST_INDENT: usize = 6;

/// Writes `folder`/kit.json and a GLB for each piece that has a mesh. A failure replaces nothing.
pub fn write(kit: &Kit, folder: &Path) -> Result<()> {
    let mut outputs = Outputs::default();
    let (mut entries, mut taken) = (Vec::new(), FxHashSet::default());
    for piece in kit.pieces() {
        let file = piece.mesh.as_ref().map(|mesh| (file_name(&piece.name, &mut taken), mesh));
        if let Some((name, mesh)) = &file {
            outputs.stage(&folder.join(name), |out| glb::write_mesh(&piece.name, mesh, out))?;
        }
        entries.push(Entry::new(piece, file.map(|(name, _)| name)));
    }
    let document = Document { rules: kit.rules().to_vec(), ..Document::new(kit.module(), entries) };
    outputs.stage(&folder.join("kit.json"), |out| write_document(&document, out))?;
    outputs.commit()
}

/// A name that stays in its folder and apart from the others, on any file system.
fn file_name(piece: &str, taken: &mut FxHashSet<String>) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let mut stem: String = piece.chars().take(50).map(safe).collect();
    let lower = stem.to_lowercase();
    let device = lower.trim_end_matches(|letter: char| letter.is_ascii_digit());
    if ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device) {
        stem.push('_');
    }
    let mut name = format!("{stem}.glb");
    while !taken.insert(name.to_lowercase()) {
        stem = format!("{stem}_{}", taken.len());
        name = format!("{stem}.glb");
    }
    name
}

/// Indented JSON in which vectors and the record of each measured piece keep to one line.
pub(super) fn write_document(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let (mut line_indent, mut has_opened) = (0, true);
    for (number, line) in json::indented(document)?.lines().enumerate() {
        let text = line.trim_start_matches(' ');
        let indent = line.len() - text.len();
        let is_number = text.starts_with(|first: char| first == '-' || first.is_ascii_digit());
        let closes = text.starts_with([']', '}']);
        if indent > DEEPEST_INDENT || is_number || (closes && indent == line_indent) {
            write!(out, "{}{text}", if has_opened || closes { "" } else { " " })?;
        } else {
            write!(out, "{}{line}", if number == 0 { "" } else { "\n" })?;
            line_indent = indent;
        }
        has_opened = text.ends_with(['[', '{']);
    }
    writeln!(out)
}
