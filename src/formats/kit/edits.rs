//! Carries an artist's edits from one draft to the next.
//!
//! kit.json keeps its last draft under `measured`, so an edit is whatever differs from that. In a
//! kit that was never measured, whatever is filled in is an edit.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::document::{Document, Entry, Picks, Unused};
use crate::{
    base::{Error, Result},
    formats::json,
    kit::{PieceKind, measure::Given},
    model::DressingRule,
};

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
        let (unit, wall_height) = (given(|kit| kit.unit), given(|kit| kit.wall_height));
        Given {
            unit,
            wall_height,
            scale: given(|kit| kit.scale.unwrap_or(0.0)),
            ..Given::default()
        }
    }

    /// The kit's picks with the `new` ones, which take the place of edits to the same values.
    pub fn pick(&mut self, new: Picks) -> Picks {
        let Some(edited) = &mut self.edited else { return new };
        let old = std::mem::take(&mut edited.picks);
        // Levels may already stand on a kit from before there was a scale.
        let kept_scale = old.scale.or(edited.scale.is_none().then_some(1.0));
        let blank = Document::blank();
        let draft = edited.measured.as_deref().unwrap_or(&blank);
        (edited.unit, edited.wall_height, edited.scale) = (
            new.unit.map_or(edited.unit, |_| draft.unit),
            new.wall_height.map_or(edited.wall_height, |_| draft.wall_height),
            new.scale.map_or(edited.scale, |_| draft.scale),
        );
        for name in new.wall.iter().chain(&new.floor) {
            self.kinds.remove(name);
        }
        Picks {
            wall: new.wall.or(old.wall),
            floor: new.floor.or(old.floor),
            unit: new.unit.or(old.unit),
            wall_height: new.wall_height.or(old.wall_height),
            scale: new.scale.or(kept_scale),
        }
    }

    pub fn applied_to(self, mut draft: Document) -> Result<Document> {
        let mut unused = std::mem::take(&mut draft.unused);
        let Some(mut edited) = self.edited else {
            return Ok(Document { unused, measured: Some(draft.clone().into()), ..draft });
        };
        let old_draft = edited.measured.take();
        let mut records = draft.pieces.clone();
        let mut fresh: FxHashMap<_, _> = records.iter_mut().map(|e| (e.name.clone(), e)).collect();
        let mut pieces = Vec::new();
        for entry in &edited.pieces {
            match (self.measured.get(&entry.name), fresh.remove(&entry.name)) {
                (old, Some(record)) => {
                    // In a piece that was added by hand, whatever was filled in is an edit.
                    let blank = Entry::blank(entry);
                    pieces.push(merge(old.unwrap_or(&blank), entry, record)?);
                    record.kind_is_given = self.kinds.contains_key(&entry.name);
                }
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

        let mut old = old_draft.map_or_else(Document::blank, |old| *old);
        let rules = merge_rules(&old.rules, &edited.rules, &draft.rules, &pieces);
        let drafted_rules = std::mem::take(&mut draft.rules);
        (old.pieces, draft.pieces, edited.pieces, edited.unused) = Default::default();
        (old.rules, edited.rules) = Default::default();
        let module = merge(&old, &edited, &mut draft)?;
        let record = Document { pieces: records, rules: drafted_rules, ..draft };
        Ok(Document { pieces, rules, unused, measured: Some(record.into()), ..module })
    }
}

/// The artist's rules for each piece whose rules were changed, and the `fresh` ones for the rest.
fn merge_rules(
    old: &[DressingRule],
    edited: &[DressingRule],
    fresh: &[DressingRule],
    pieces: &[Entry],
) -> Vec<DressingRule> {
    let is_edited = |rule: &DressingRule| {
        let is_alike = |other: &&DressingRule| other.piece == rule.piece;
        !old.iter().filter(is_alike).eq(edited.iter().filter(is_alike))
    };
    let exists = |name: &String| pieces.iter().any(|entry| entry.name == *name);
    let fresh = fresh
        .iter()
        .filter(|rule| !is_edited(rule) && exists(&rule.piece) && rule.on.iter().all(exists));
    let fresh = fresh.cloned().map(|mut rule| {
        rule.with.retain(|companion| exists(&companion.piece));
        rule
    });
    edited.iter().filter(|rule| is_edited(rule)).cloned().chain(fresh).collect()
}

fn drop_lost_leaves(pieces: &mut [Entry]) {
    let doors = pieces.iter().filter(|entry| entry.kind == PieceKind::Door);
    let doors: FxHashSet<String> = doors.map(|entry| entry.name.clone()).collect();
    for entry in pieces {
        entry.leaf.take_if(|leaf| !doors.contains(leaf));
    }
}

/// Gives `new` with every key in which `edited` differs from `old` taken from `edited`.
///
/// `new` becomes the next record. It keeps the old value of those keys, so that an edit still shows
/// as one after a measurement that happens to agree with it.
fn merge<T: Serialize + DeserializeOwned>(old: &T, edited: &T, new: &mut T) -> Result<T> {
    // By way of text, since the code that writes and reads the file is compiled already.
    let keys = |value: &T| json::parse_part(&json::indented(value)?);
    let mut merged = || -> serde_json::Result<T> {
        let (old, edited, fresh): (Value, Value, Value) = (keys(old)?, keys(edited)?, keys(new)?);
        *new = json::parse_part(&with_edited_keys(&fresh, [&old, &edited], &old))?;
        json::parse_part(&with_edited_keys(&fresh, [&old, &edited], &edited))
    };
    merged().map_err(|error| Error::invalid(format!("an edit cannot be kept: {error}.")))
}

/// The text of `fresh`, with the keys in which `old` and `edited` differ as they are in `source`.
fn with_edited_keys(fresh: &Value, [old, edited]: [&Value; 2], source: &Value) -> String {
    let mut merged = Map::new();
    for (object, takes_edited) in [(fresh, false), (source, true)] {
        for (key, value) in object.as_object().into_iter().flatten() {
            if (old.get(key) != edited.get(key)) == takes_edited {
                merged.insert(key.clone(), value.clone());
            }
        }
    }
    Value::Object(merged).to_string()
}
