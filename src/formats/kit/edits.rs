//! Carries an artist's edits from one draft to the next.
//!
//! kit.json keeps its last draft under `measured`, so an edit is whatever differs from that. In a
//! kit that was never measured, everything is an edit.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::document::{Document, Entry, Unused};
use crate::{Error, PieceKind, Result, kit::measure::Given};

#[derive(Default)]
pub(super) struct Edits {
    /// The kit as the artist left it.
    edited: Option<Document>,
    measured: FxHashMap<String, Entry>,
    kinds: FxHashMap<String, PieceKind>,
}

impl Edits {
    pub fn new(edited: Document) -> Self {
        let drafted = edited.measured.iter().flat_map(|draft| &draft.pieces);
        let measured: FxHashMap<_, _> = drafted.map(|e| (e.name.clone(), e.clone())).collect();
        // A kind that was given stays given, or the next measuring would take it back.
        let is_given = |entry: &&Entry| {
            measured.get(&entry.name).is_none_or(|old| old.kind != entry.kind || old.kind_is_given)
        };
        let kinds =
            edited.pieces.iter().filter(is_given).map(|e| (e.name.clone(), e.kind)).collect();
        Self { edited: Some(edited), measured, kinds }
    }

    /// The kind that the artist chose for a piece. Its other values are measured to suit.
    pub fn kind_of(&self, name: &str) -> Option<PieceKind> {
        self.kinds.get(name).copied()
    }

    pub fn dimensions(&self) -> Given {
        let Some(edited) = &self.edited else { return Given::default() };
        let draft = edited.measured.as_deref();
        let given = |field: fn(&Document) -> f64| {
            Some(field(edited)).filter(|&value| value > 0.0 && Some(value) != draft.map(field))
        };
        Given { unit: given(|kit| kit.unit), wall_height: given(|kit| kit.wall_height) }
    }

    pub fn applied_to(self, mut draft: Document) -> Result<Document> {
        let mut unused = std::mem::take(&mut draft.unused);
        let mut record = draft.clone();
        for entry in &mut record.pieces {
            entry.kind_is_given = self.kinds.contains_key(&entry.name);
        }
        let given = self.dimensions();
        let Some(mut edited) = self.edited else {
            return Ok(Document { unused, measured: Some(record.into()), ..draft });
        };
        let old_draft = edited.measured.take();
        // A given dimension was not measured, and must go on differing from the record.
        if given.unit.is_some() {
            record.unit = old_draft.as_ref().map_or(0.0, |old| old.unit);
        }
        if given.wall_height.is_some() {
            record.wall_height = old_draft.as_ref().map_or(0.0, |old| old.wall_height);
        }

        let mut fresh: FxHashMap<_, _> = draft.pieces.iter().map(|e| (&e.name, e)).collect();
        let mut pieces = Vec::new();
        for entry in &edited.pieces {
            match (self.measured.get(&entry.name), fresh.remove(&entry.name)) {
                (Some(old), Some(new)) => pieces.push(merged(old, entry, new)?),
                // Its file is gone or of no use, and nothing of the artist's goes with it.
                (Some(old), None) if old == entry => {}
                _ => pieces.push(entry.clone()),
            }
        }
        let source = |entry: &Entry| (entry.mesh.clone(), entry.nodes.clone());
        let taken: FxHashSet<_> = pieces.iter().map(source).collect();
        let is_new =
            |entry: &&Entry| fresh.contains_key(&entry.name) && !taken.contains(&source(entry));
        for entry in draft.pieces.iter().filter(is_new) {
            if self.measured.contains_key(&entry.name) {
                let mesh = entry.mesh.clone().unwrap_or_default();
                unused.push(Unused {
                    mesh,
                    reason: format!("{:?} was deleted by hand.", entry.name),
                });
            } else {
                pieces.push(entry.clone());
            }
        }
        unused.retain(|left| !taken.contains(&(Some(left.mesh.clone()), Vec::new())));
        drop_lost_leaves(&mut pieces);

        let module = match old_draft {
            Some(old) => merged(&*old, &edited, &draft)?,
            None => edited,
        };
        Ok(Document { pieces, unused, measured: Some(record.into()), ..module })
    }
}

fn drop_lost_leaves(pieces: &mut [Entry]) {
    let doors = pieces.iter().filter(|entry| entry.kind == PieceKind::Door);
    let doors: FxHashSet<String> = doors.map(|entry| entry.name.clone()).collect();
    for entry in pieces {
        entry.leaf.take_if(|leaf| !doors.contains(leaf));
    }
}

/// `new`, with every key in which `edited` differs from `old` taken from `edited`.
fn merged<T: Serialize + DeserializeOwned>(old: &T, edited: &T, new: &T) -> Result<T> {
    let merge = || {
        let keys = |value| serde_json::to_value(value).and_then(serde_json::from_value);
        let (old, edited, mut new): (Map<_, _>, Map<_, _>, Map<_, _>) =
            (keys(old)?, keys(edited)?, keys(new)?);
        for key in old.keys().chain(edited.keys()).filter(|&key| old.get(key) != edited.get(key)) {
            match edited.get(key) {
                Some(value) => new.insert(key.clone(), value.clone()),
                None => new.remove(key),
            };
        }
        serde_json::from_value(Value::Object(new))
    };
    merge().map_err(|error| Error::invalid(format!("an edit cannot be kept: {error}.")))
}
