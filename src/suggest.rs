//! Messages for names that are not known.

use crate::Error;

/// Longer names are cut before comparing, which takes time in the product of the lengths.
const LONGEST_NAME: usize = 80;

/// The known name that is most like `name`.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = shortened(name).to_lowercase();
    let likeness = |other: &str| {
        let other = other.to_lowercase();
        strsim::normalized_damerau_levenshtein(&name, &other) + strsim::jaro_winkler(&name, &other)
    };
    known.into_iter().min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}

/// The error for a `name` that is no known `thing`: "parameter", say.
pub(crate) fn unknown<'a>(
    thing: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    let hint = nearest(name, known).map(|name| format!(" Did you mean \"{name}\"?"));
    Error::invalid(format!("unknown {thing} {:?}.{}", shortened(name), hint.unwrap_or_default()))
}

fn shortened(name: &str) -> String {
    name.chars().take(LONGEST_NAME).collect()
}
