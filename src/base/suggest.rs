//! Messages for names that are not known.

use super::Error;

/// Longer names are cut before comparing, which takes time in the product of the lengths.
const LONGEST_NAME: usize = 80;
/// A slip changes about one letter in this many, at most.
const LETTERS_PER_SLIP: usize = 3;
/// A name of this many letters may stand for a longer one that holds it.
const SHORTEST_PART: usize = 4;
const MOST_LISTED: usize = 30;

/// The known name that `name` may be a slip for, or a part of.
fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = shortened(name).to_lowercase();
    let likeness = |other: &str| {
        let other = other.to_lowercase();
        strsim::normalized_damerau_levenshtein(&name, &other) + strsim::jaro_winkler(&name, &other)
    };
    let is_near = |other: &&str| {
        let other = shortened(other).to_lowercase();
        let (short, long) =
            if name.len() < other.len() { (&name, &other) } else { (&other, &name) };
        strsim::damerau_levenshtein(short, long) <= (long.len() + 1) / LETTERS_PER_SLIP
            || short.len() >= SHORTEST_PART && long.contains(short)
    };
    known.iter().copied().filter(is_near).min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}

/// The error for a `name` that is no known `thing`: "parameter", say.
pub(crate) fn unknown<'a>(
    thing: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    unknown_among(thing, &shortened(name), &Vec::from_iter(known))
}

#[cold]
fn unknown_among(thing: &str, name: &str, known: &[&str]) -> Error {
    let mut message = format!("unknown {thing} {name:?}.");
    if let Some(nearest) = nearest(name, known) {
        message += &format!(" Did you mean {nearest:?}?");
    } else if (1..=MOST_LISTED).contains(&known.len()) {
        message += &format!(" The choices are {}.", known.join(", ").escape_debug());
    }
    Error::invalid(message)
}

fn shortened(name: &str) -> String {
    name.chars().take(LONGEST_NAME).collect()
}
