//! Changes one override in a scene file, and no other character of it.

use std::{ops::Range, path::Path};

use serde::Deserialize;
use serde_json::{json, value::RawValue};

use super::Scene;
use crate::{
    base::{Error, Result, limits},
    formats::{
        files::{self, Outputs},
        json,
    },
    model::{InstanceId, Override},
};

/// Takes the override `old` out of the scene at `path`, and puts `new` in its place or at the end.
///
/// A failure leaves the file as it was.
pub fn amend(path: &Path, old: Option<InstanceId>, new: Option<&Override>) -> Result<()> {
    let bytes = files::read(path, limits::SCENE_FILE)?;
    let amended = || {
        let text = amended(&json::decode(&bytes)?, old, new.map(entry).as_deref())?;
        Scene::parse(text.as_bytes(), None).map(|_| text)
    };
    let text = amended().map_err(|error| error.within(path.display()))?;
    let mark = if bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let mut outputs = Outputs::default();
    outputs.stage(path, |out| write!(out, "{mark}{text}"))?;
    outputs.commit()
}

#[derive(Deserialize)]
struct Parts<'a> {
    #[serde(borrow)]
    curves: Option<&'a RawValue>,
    /// Present even if it is null.
    #[serde(borrow, default, deserialize_with = "present")]
    overrides: Option<&'a RawValue>,
}

fn present<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(from).map(Some)
}

fn amended(text: &str, old: Option<InstanceId>, new: Option<&str>) -> Result<String> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }

    let span = |part: &RawValue| {
        let start = part.get().as_ptr().addr() - text.as_ptr().addr();
        start..start + part.get().len()
    };
    let Parts { curves, overrides } = json::parse(text)?;
    let not_a_scene = "only a scene can hold edits, and this has no \"curves\".";
    curves.ok_or_else(|| Error::invalid(not_a_scene))?;
    let entries: Option<Vec<&RawValue>> =
        overrides.map_or(Ok(None), |list| json::parse(list.get()))?;
    let entries = entries.unwrap_or_default();
    let is_old = |entry: &&RawValue| {
        json::parse::<Named>(entry.get()).is_ok_and(|named| named.id.parse().ok() == old)
    };
    let (at, spans) =
        (entries.iter().position(is_old), Vec::from_iter(entries.iter().map(|e| span(e))));

    let line = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let list = |new| format!("[{line}    {new}{line}  ]");
    let (replaced, with): (Range<usize>, String) = match (at, new, overrides) {
        (Some(at), Some(new), _) => (spans[at].clone(), new.into()),
        (Some(_), None, Some(all)) if spans.len() == 1 => (span(all), "[]".into()),
        (Some(0), None, _) => (spans[0].start..spans[1].start, String::new()),
        (Some(at), None, _) => (spans[at - 1].end..spans[at].end, String::new()),
        (None, None, _) => return Ok(text.into()),
        (None, Some(new), Some(all)) => match spans.last() {
            Some(last) => (last.end..last.end, format!(",{line}    {new}")),
            None => (span(all), list(new)),
        },
        (None, Some(new), None) => {
            let end = text.trim_end().strip_suffix('}').unwrap_or(text).trim_end().len();
            (end..end, format!(",{line}  \"overrides\": {}", list(new)))
        }
    };
    Ok([&text[..replaced.start], &with, &text[replaced.end..]].concat())
}

/// An override on one line, with no key that has its default.
pub(super) fn entry(edit: &Override) -> String {
    let Override { id, hide, piece, offset, yaw, carried, anchor } = edit;
    let members = [
        Some(format!("\"id\": \"{id}\"")),
        hide.then(|| "\"hide\": true".into()),
        piece.as_ref().map(|piece| format!("\"piece\": {}", json!(piece))),
        (offset.to_array() != [0.0; 3]).then(|| format!("\"offset\": {offset}")),
        (*yaw != 0.0).then(|| format!("\"yaw\": {yaw}")),
        carried.then(|| "\"carried\": true".into()),
        anchor.map(|anchor| format!("\"anchor\": {}", json::compact(&anchor).unwrap_or_default())),
    ];
    format!("{{{}}}", Vec::from_iter(members.into_iter().flatten()).join(", "))
}
