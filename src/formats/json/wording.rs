//! Errors in the words of someone who edits the file.

use std::fmt;

use serde::de::{self, Expected, Unexpected};

use crate::base::{Error, suggest};

/// How a reader starts the message of an error of the kind `Limit`.
pub(crate) const OVER_THE_LIMIT: &str = "over the limit";

const LONGEST_CAUSE: usize = 500;

/// What stands at a syntax error, where other languages would have allowed it.
const HABITS: [(&[&str], &str); 6] = [
    (&["//", "/*", "#"], "JSON has no comments. Remove this one."),
    (&["```"], "this is a Markdown fence, not JSON. Remove the line."),
    (&["<<<<<<<"], "this is a merge conflict. Resolve it."),
    (&["'", "“", "”", "‘"], "JSON puts text in plain double quotes."),
    (&["NaN", "Infinity", "inf"], "numbers must be finite."),
    (&["True", "False", "None", "TRUE", "FALSE", "NULL"], "JSON spells these true, false, null."),
];

pub(super) type Outcome<T = ()> = Result<T, Worded>;

/// Why a type cannot be read, with our message in place of serde's.
#[derive(Debug)]
pub(super) struct Worded(Box<str>);

impl Worded {
    #[cold]
    #[inline(never)]
    fn new(message: &dyn fmt::Display) -> Self {
        Self(message.to_string().into())
    }
}

impl de::Error for Worded {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(&message)
    }

    #[cold]
    #[inline(never)]
    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("expected {expected}, but found {}.", described(found)))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    #[cold]
    #[inline(never)]
    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("expected {expected}, but found a list of {length}."))
    }

    #[cold]
    #[inline(never)]
    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(suggest::unknown("value", name, known.iter().copied()))
    }

    #[cold]
    #[inline(never)]
    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(suggest::unknown("key", name, known.iter().copied()))
    }

    #[cold]
    #[inline(never)]
    fn missing_field(name: &'static str) -> Self {
        Self::custom(format_args!("the key \"{name}\" is missing."))
    }

    #[cold]
    #[inline(never)]
    fn duplicate_field(name: &'static str) -> Self {
        Self::custom(format_args!("the key \"{name}\" is given twice."))
    }
}

impl fmt::Display for Worded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Worded {}

fn described(found: Unexpected) -> String {
    match found {
        Unexpected::Bool(value) => value.to_string(),
        Unexpected::Unsigned(value) => value.to_string(),
        Unexpected::Signed(value) => value.to_string(),
        Unexpected::Float(value) => format!("{value:?}").trim_end_matches(".0").into(),
        Unexpected::Str(text) => format!("the text {:?}", format!("{text:.80}")),
        Unexpected::Seq => "a list".into(),
        Unexpected::Map => "an object".into(),
        Unexpected::Unit => "null".into(),
        other => other.to_string(),
    }
}

/// The message of `error`, without its place.
pub(super) fn cause(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&place).chars().take(LONGEST_CAUSE).collect()
}

/// `error` arose in parsing `text`.
pub(super) fn located(error: &serde_json::Error, text: &str) -> Error {
    let (line, column, cause) = (error.line(), error.column(), cause(error));
    let explained = if error.is_eof() {
        Error::invalid("the file ends too soon. It is cut short, or a bracket is not closed.")
    } else if error.is_syntax() {
        let at_fault = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let rest = &at_fault[at_fault.floor_char_boundary(column.saturating_sub(1))..];
        let habit = HABITS.iter().find(|(starts, _)| starts.iter().any(|it| rest.starts_with(it)));
        Error::invalid(habit.map_or(&*cause, |(_, advice)| advice))
    } else if cause.starts_with(OVER_THE_LIMIT) {
        Error::limit(cause)
    } else {
        Error::invalid(cause)
    };
    explained.within(format_args!("line {line}, column {column}"))
}
