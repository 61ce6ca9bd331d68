//! Which storeys a feature is on, from the many ways in which maps say it.

use std::collections::BTreeSet;

use super::tags::Tags;
use crate::base::limits;

/// Any key that holds one of these may be about storeys.
const NOUNS: [&str; 3] = ["level", "floor", "storey"];

/// Keys that name a storey, without their punctuation. Where they disagree, the first counts.
const KEYS: [&str; 9] = [
    "level",
    "storey",
    "floor",
    "story",
    "indoorlevel",
    "lvl",
    "etage",
    "ordinal",
    "verticalorder",
];

/// What may follow one of [`KEYS`], as in `floor_number`.
const ENDINGS: [&str; 7] = ["", "number", "num", "no", "nr", "index", "ordinal"];

/// What a storey is called on its signs, which is often not its number.
const LABELS: [&str; 5] = ["levelref", "levelname", "floorname", "storeyname", "addrfloor"];

/// From the ground floor up.
const ORDINALS: [&str; 11] = [
    "ground", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
    "tenth",
];

pub(super) struct Reading<'a> {
    /// Never empty.
    pub storeys: BTreeSet<i32>,
    /// A tag that may have meant another storey.
    pub not_understood: Option<(&'a str, &'a str)>,
    /// Whether it should name a storey and does not: its column is blank, or it is mapped as
    /// `indoor`, which OpenStreetMap always pairs with a `level`.
    pub is_missing: bool,
}

/// What a key says about storeys.
#[derive(PartialEq)]
enum Key {
    /// With its place in [`KEYS`].
    Storey(usize),
    /// Further storeys that have a copy.
    Repeat,
    Label,
    /// `levels`: a list of storeys, unless it is one number, which may be a count.
    Plural,
    Count,
    Unknown,
}

/// Takes a key in lower case.
pub(super) fn is_key(key: &str) -> bool {
    classify(key).is_some_and(|key| key != Key::Count)
}

/// Whether `key`, in lower case, says which storey a feature is on.
pub(super) fn is_storey_key(key: &str) -> bool {
    matches!(classify(key), Some(Key::Storey(_) | Key::Plural))
}

fn classify(key: &str) -> Option<Key> {
    let key: String = key.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let is_named = |name: &&str| key.strip_prefix(name).is_some_and(|end| ENDINGS.contains(&end));
    if let Some(rank) = KEYS.iter().position(is_named) {
        return Some(Key::Storey(rank));
    }
    if key == "repeaton" {
        return Some(Key::Repeat);
    }
    let (before, after) = NOUNS.iter().find_map(|noun| key.split_once(noun))?;
    let is_whole_building = ["building", "roof", "num", "numberof", "total", "nonexistent"];
    Some(match (before, after) {
        _ if LABELS.contains(&&*key) => Key::Label,
        ("", "s") => Key::Plural,
        (_, "count" | "scount") => Key::Count,
        _ if after.starts_with('s') && is_whole_building.contains(&before) => Key::Count,
        _ => Key::Unknown,
    })
}

pub(super) fn read(tags: &Tags) -> Reading<'_> {
    let mut named: Option<(usize, BTreeSet<i32>, (&str, &str))> = None;
    let (mut all, mut not_understood, mut label) = (BTreeSet::new(), None, None);
    for tag @ (key, value) in tags.iter() {
        // Beside a "ceiling", a "floor" is a height.
        let is_height = key == "floor" && tags.get("ceiling").is_some();
        let (rank, storeys) = match (classify(key), parse(value)) {
            (None | Some(Key::Count), _) => continue,
            (Some(Key::Label), _) => {
                label = Some(tag);
                continue;
            }
            (Some(Key::Repeat), Some(storeys)) => {
                all.extend(storeys);
                continue;
            }
            (Some(Key::Storey(rank)), Some(storeys)) if !is_height => (rank, storeys),
            (Some(Key::Plural), Some(storeys)) if storeys.len() > 1 => (KEYS.len(), storeys),
            _ => {
                not_understood = Some(tag);
                continue;
            }
        };
        let mut other = Some((rank, storeys, tag));
        if named.as_ref().is_none_or(|named| rank < named.0) {
            std::mem::swap(&mut named, &mut other);
        }
        if let (Some((_, kept, _)), Some((_, dropped, tag))) = (&named, other)
            && *kept != dropped
        {
            not_understood = Some(tag);
        }
    }
    match named {
        Some((_, storeys, _)) => all.extend(storeys),
        None => not_understood = not_understood.or(label),
    }
    let is_indoor = tags.get("indoor").is_some_and(|value| !value.eq_ignore_ascii_case("no"));
    let is_missing =
        all.is_empty() && not_understood.is_none() && (tags.has_blank_storey || is_indoor);
    if all.is_empty() {
        all.insert(0);
    }
    Reading { storeys: all, not_understood, is_missing }
}

/// The storeys that "2", "-1;0", "G, 1" or "0-3" names; `None` if one of them cannot exist.
fn parse(text: &str) -> Option<BTreeSet<i32>> {
    let text = text.to_lowercase().replace(['−', '–', '—'], "-");
    // "1,5" is a list to some, and a mezzanine to others.
    if text.strip_suffix(",5").is_some_and(|whole| whole.parse::<i32>().is_ok()) {
        return None;
    }
    let mut storeys = BTreeSet::new();
    let parts = text.trim_matches(['[', ']']).split([';', ',', '|', '&']);
    for part in parts.map(|part| part.trim_matches([' ', '"', '\''])).filter(|it| !it.is_empty()) {
        let (first, last) = range(part)?;
        storeys.extend(first.min(last)..=first.max(last));
    }
    Some(storeys).filter(|storeys| !storeys.is_empty())
}

fn range(text: &str) -> Option<(i32, i32)> {
    if let Some(only) = storey(text) {
        return Some((only, only));
    }
    // A dash at the start is a sign.
    let dash = text.match_indices('-').map(|(index, _)| index).find(|&index| index > 0);
    let dashed = dash.map(|dash| (&text[..dash], &text[dash + 1..]));
    let (first, last) = text.split_once(" to ").or(text.split_once("..")).or(dashed)?;
    Some((storey(first)?, storey(last)?))
}

/// One storey: "2", "L2", "2nd floor", "B1" or "ground". A mezzanine, such as "0.5", counts as the
/// storey that it stands in.
fn storey(text: &str) -> Option<i32> {
    let mut text = text.trim();
    for noun in NOUNS.into_iter().chain(["story", "lvl", "etage"]) {
        text = text.strip_prefix(noun).or(text.strip_suffix(noun)).unwrap_or(text);
        text = text.trim_matches([' ', '_']);
    }
    if let Some(place) = ORDINALS.iter().position(|&word| word == text) {
        return Some(place as i32);
    }
    let is_letter = |letter: char| letter.is_alphabetic() || letter == ' ';
    let (before, rest) = text.split_at(text.len() - text.trim_start_matches(is_letter).len());
    let (digits, after) = rest.split_at(rest.trim_end_matches(is_letter).len());
    let number = || digits.parse::<f64>().ok().filter(|number| number.is_finite());
    let height = match (before.trim(), digits, after.trim()) {
        ("g" | "gf" | "eg" | "rdc", "", "") => 0.0,
        ("b" | "basement", "", "") => -1.0,
        ("b" | "basement", _, "" | "f") => -number().filter(|&depth| depth != 0.0)?.abs(),
        ("" | "l" | "f", _, "") | ("", _, "f" | "st" | "nd" | "rd" | "th") => number()?,
        _ => return None,
    };
    Some(height.floor() as i32).filter(|storey| limits::STOREYS.contains(storey))
}
