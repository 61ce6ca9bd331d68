//! `lsm kit init`.

use std::path::PathBuf;

use levelsmith::{Job, Piece, PieceKind, Result, formats};

use crate::{Verdict, console};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of .glb or .gltf files, one module to a file
    folder: PathBuf,
    /// The kit to write. If it exists, what was edited in it stays
    #[arg(long, value_name = "KIT.json")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments, job: &Job) -> Result<Verdict> {
    let Arguments { folder, out } = arguments;
    let draft = console::with_progress("measuring", job, || formats::kit::draft(folder, out, job))?;
    let module = &draft.module;
    console::say(format_args!(
        "unit {} cm, walls {} cm, storeys {} cm",
        module.unit, module.wall_height, module.storey_height
    ));
    let mut pieces: Vec<_> = draft.pieces.iter().collect();
    pieces.sort_by_key(|(piece, _)| piece.kind);
    for (piece, note) in pieces {
        let note = note.as_ref().map(|note| format!(": {note}")).unwrap_or_default();
        console::say(format_args!(
            "{:<16} {} ({}){note}",
            piece.kind.name(),
            piece.name,
            facts(piece)
        ));
    }
    for (file, reason) in &draft.unused {
        let name = file.rsplit('/').next().unwrap_or(file);
        console::say(format_args!("{:<16} {name}: {reason}", "unused"));
    }

    // The draft is still written, since editing it is the way out.
    let has = |kind| draft.pieces.iter().any(|(piece, _)| piece.kind == kind && piece.weight > 0.0);
    let lacking = [PieceKind::Wall, PieceKind::Floor].into_iter().find(|&kind| !has(kind));
    let Some(kind) = lacking else { return Ok(Verdict::Done) };
    console::say(format_args!(
        "fault: no {0} was found, so the kit cannot cook. Add one, or give a piece in {1} the kind \
         \"{0}\" and measure again.",
        kind.name(),
        out.display()
    ));
    Ok(Verdict::FaultsFound)
}

fn facts(piece: &Piece) -> String {
    let lengths = [("span", piece.span), ("width", piece.width), ("rise", piece.rise)];
    let lengths = lengths.into_iter().filter(|(_, length)| *length > 0.0);
    let mut facts: Vec<_> = lengths.map(|(name, length)| format!("{name} {length}")).collect();
    facts.extend(piece.one_sided.then(|| "one-sided".into()));
    facts.extend(piece.leaf.iter().map(|leaf| format!("leaf {leaf}")));
    facts.push(format!("weight {}", piece.weight));
    facts.join(", ")
}
