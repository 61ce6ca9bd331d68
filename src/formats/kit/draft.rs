//! From a folder of glTF files to kit.json.

use std::path::{Path, PathBuf};

use super::{
    document::{Document, Entry, Picks, Unused},
    edits::Edits,
    folder::{Origin, Pack},
    sheet,
    write::write_document,
};
use crate::{
    base::{Error, Job, Result, Warning, limits, suggest},
    formats::{
        files::{self, Outputs},
        json,
    },
    kit::{
        Module, Piece, PieceKind,
        measure::{Choice, Drafted, Given, draft_rules, measure},
    },
    model::DressingRule,
};

/// What the artist settles for [`draft_with`]. The kit remembers all but `sheet`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DraftOptions {
    /// The name of the plain wall, whose family the kit is built from.
    pub wall: Option<String>,
    /// The name of the plain floor tile.
    pub floor: Option<String>,
    /// The side of a floor tile, as modelled.
    pub unit: Option<f64>,
    /// From the floor to the ceiling, as modelled.
    pub wall_height: Option<f64>,
    /// See [`Module::scale`].
    pub scale: Option<f64>,
    /// Where to write a contact sheet, as SVG.
    pub sheet: Option<PathBuf>,
}

/// What [`draft`] wrote.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The kit's dimensions.
    pub module: Module,
    /// Each piece, without its mesh, and anything to know about it.
    pub pieces: Vec<(Piece, Option<String>)>,
    /// Each file that became no piece, and why.
    pub unused: Vec<(String, String)>,
    /// The wall and the floor that the draft is built round, if it found them.
    pub choices: Vec<Choice>,
    /// Where its dressing goes.
    pub rules: Vec<DressingRule>,
    /// What changes the look of the meshes, and was left out when they were read.
    pub warnings: Vec<Warning>,
}

/// Measures the glTF files in and under `folder`, and writes a kit to `out`.
///
/// If `out` holds a kit already, whatever was edited in it stays.
pub fn draft(folder: &Path, out: &Path, job: &Job) -> Result<Summary> {
    draft_with(folder, out, &DraftOptions::default(), job)
}

/// As [`draft`], with some guesses settled, or with a contact sheet.
pub fn draft_with(folder: &Path, out: &Path, options: &DraftOptions, job: &Job) -> Result<Summary> {
    let mut edits = if out.is_file() {
        let old = Document::parse(&files::read(out, limits::KIT_FILE)?);
        Edits::new(old.map_err(|error| error.within(out.display()))?)
    } else {
        Edits::default()
    };
    options.sheet.as_deref().map_or(Ok(()), sheet::check_replaceable)?;
    let DraftOptions { wall, floor, unit, wall_height, scale, .. } = options.clone();
    let mut picks = edits.pick(Picks { wall, floor, unit, wall_height, scale });
    let pack = Pack::read(folder, out, &edits, job)?;
    let given = given(&mut picks, options, &edits, &pack)?;

    let draft = measure(&pack.candidates, given);
    let (mut entries, mut unused) = (Vec::new(), pack.unused.clone());
    for (finding, Origin { file, nodes }) in draft.findings.iter().zip(&pack.origins) {
        match finding {
            Ok(Drafted { piece, note }) => {
                let entry = Entry::new(piece, Some(file.clone()));
                entries.push(Entry {
                    nodes: nodes.clone(),
                    note: note.clone(),
                    bounds: None,
                    ..entry
                });
            }
            Err(reason) => unused.push(Unused { mesh: file.clone(), reason: reason.clone() }),
        }
    }
    let pieces: Vec<&Piece> = draft.findings.iter().flatten().map(|found| &found.piece).collect();
    let (rules, scale) = (draft_rules(&draft.module, &pieces), Some(draft.module.scale));
    let drafted = Document { unused, rules, scale, ..Document::new(&draft.module, entries) };
    let document = Document { picks, ..edits.applied_to(drafted)? };
    let summary = Summary {
        module: document.module(),
        pieces: document.pieces.iter().map(|entry| (entry.piece(), entry.note.clone())).collect(),
        unused: document
            .unused
            .iter()
            .map(|left| (left.mesh.clone(), left.reason.clone()))
            .collect(),
        choices: draft.choices,
        rules: document.rules.clone(),
        warnings: pack.left_out.warnings(),
    };
    let mut outputs = Outputs::default();
    outputs.stage(out, |out| write_document(&document, out))?;
    if let Some(path) = &options.sheet {
        outputs.stage(path, |out| sheet::write(&summary, &document, &pack, out))?;
    }
    job.check()?;
    outputs.commit()?;
    Ok(summary)
}

/// Forgets a remembered pick whose mesh is gone.
fn given(picks: &mut Picks, options: &DraftOptions, edits: &Edits, pack: &Pack) -> Result<Given> {
    let find = |pick: &mut Option<String>, is_new: bool, kind: PieceKind| {
        let Some(name) = pick.take() else { return Ok(None) };
        let is_file =
            |origin: &Origin| origin.file == name || origin.file.ends_with(&format!("/{name}"));
        let by_name = pack.candidates.iter().position(|candidate| candidate.name == name);
        let index = by_name.or_else(|| pack.origins.iter().position(is_file));
        if index.is_none() && is_new {
            let known = pack.candidates.iter().map(|candidate| candidate.name.as_str());
            return Err::<_, Error>(suggest::unknown("mesh", &name, known).within(kind.name()));
        }
        *pick = index.map(|index| pack.candidates[index].name.clone());
        Ok(index)
    };
    let wall = find(&mut picks.wall, options.wall.is_some(), PieceKind::Wall)?;
    let floor = find(&mut picks.floor, options.floor.is_some(), PieceKind::Floor)?;
    if wall.is_some() && wall == floor {
        return Err(Error::invalid("one mesh is picked as both the wall and the floor. Pick two."));
    }
    let edited = edits.dimensions();
    let given = Given {
        unit: edited.unit.or(picks.unit),
        wall_height: edited.wall_height.or(picks.wall_height),
        scale: edited.scale.or(picks.scale),
        wall,
        floor,
    };
    given.check().map(|()| given)
}

impl Summary {
    /// A few words on when `piece` turns up: its weight or, for dressing, its rule's place.
    pub fn usage(&self, piece: &Piece) -> String {
        let is_with = |rule: &DressingRule| rule.with.iter().any(|other| other.piece == piece.name);
        match self.rules.iter().find(|rule| rule.piece == piece.name) {
            Some(rule) => json::compact(&rule.place).unwrap_or_default().replace('"', ""),
            None if self.rules.iter().any(is_with) => "in a group".into(),
            None if piece.kind == PieceKind::Dressing => "no rule".into(),
            None => format!("weight {}", piece.weight),
        }
    }
}
