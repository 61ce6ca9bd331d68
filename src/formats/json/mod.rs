//! JSON as people save it: any Unicode encoding, with errors that point at the fault.

mod expect;
mod lenient;
mod relay;
mod wording;
mod write;

use std::{borrow::Cow, marker::PhantomData};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use serde::{
    Deserialize,
    de::{self, DeserializeOwned},
};

use crate::base::{Error, Result};
use lenient::Filling;
use relay::TakeUnread;
pub(super) use wording::OVER_THE_LIMIT;
pub(crate) use write::{compact, indented};

/// Decodes UTF-8 or UTF-16, with or without a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    // JSON starts with an ASCII character, so a zero beside it is UTF-16 with no mark.
    let unmarked = match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, is_damaged) = unmarked.decode(bytes);
    if is_damaged {
        let line = 1 + text.lines().take_while(|line| !line.contains('\u{fffd}')).count();
        let message = format!("line {line} is not Unicode text. Save the file as UTF-8.");
        return Err(Error::invalid(message));
    }
    Ok(text)
}

/// Parses `text`. Types that deny unknown fields get a suggestion for a misspelt one.
pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    if text.trim().is_empty() {
        return Err(Error::invalid("the file is empty."));
    }
    read(text).map_err(|error| wording::located(&error, text))
}

/// As [`parse`], for a part that was taken out of a file, and so has no lines of its own.
pub(crate) fn parse_part<T: DeserializeOwned, E: de::Error>(text: &str) -> Result<T, E> {
    read(text).map_err(|error| E::custom(wording::cause(&error)))
}

fn read<'a, T: Deserialize<'a>>(text: &'a str) -> serde_json::Result<T> {
    let mut whole = Filling::new(PhantomData);
    read_into(text, &mut |from| whole.fill(from))?;
    Ok(whole.filled())
}

#[inline(never)]
fn read_into<'a>(text: &'a str, take: TakeUnread<'_, 'a>) -> serde_json::Result<()> {
    let mut parser = serde_json::Deserializer::from_str(text);
    relay::offer(&mut parser, take)?;
    parser.end()
}

/// Parses a file of the given `format` ("scene", say), refusing versions after `newest`.
pub(crate) fn parse_versioned<T: DeserializeOwned>(
    bytes: &[u8],
    format: &str,
    newest: u32,
) -> Result<T> {
    let text = decode(bytes)?;
    check_version(version_of(&text)?, format, newest)?;
    parse(&text)
}

/// The version is read alone, since a newer file may have keys that would be refused.
pub(super) fn version_of(text: &str) -> Result<Option<f64>> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<f64>,
    }

    Ok(parse::<Versioned>(text)?.version)
}

pub(super) fn check_version(version: Option<f64>, format: &str, newest: u32) -> Result<()> {
    match version {
        Some(version) if version > newest.into() => Err(Error::invalid(format!(
            "this {format} is version {version}, newer than version {newest}, which this release \
             reads. Update Levelsmith."
        ))),
        Some(version) if version < 1.0 || version.fract() != 0.0 => Err(Error::invalid(format!(
            "there is no version {version}. Set \"version\": {newest}."
        ))),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        version: u32,
        name: String,
    }

    fn read(bytes: &[u8]) -> Result<Sample> {
        parse_versioned(bytes, "sample", 1)
    }

    #[test]
    fn every_unicode_encoding_reads_the_same() {
        let text = "{\"version\": 1,\r\n \"name\": \"基地\"}";
        for text in [text.to_owned(), format!("\u{feff}{text}")] {
            let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [little, big, text.into_bytes()] {
                assert_eq!(read(&bytes), Ok(Sample { version: 1, name: "基地".into() }));
            }
        }
    }

    #[test]
    fn a_misspelt_key_is_located_and_corrected() {
        let error = read(b"{\"version\": 1,\n\"nmae\": \"a\"}").unwrap_err().to_string();
        assert_eq!(error, "line 2, column 6: unknown key \"nmae\". Did you mean \"name\"?");
    }

    #[test]
    fn a_whole_number_may_have_a_point() {
        let sample = read(br#"{"name": "a\"2.0", "version": 1.00}"#);
        assert_eq!(sample, Ok(Sample { version: 1, name: "a\"2.0".into() }));
        assert_eq!(parse("[2.0, 1.05, 1.0e2]"), Ok((2, 1.05, 100.0)));
        let error = parse::<[u32; 2]>("[1.0, 2.5]").unwrap_err().to_string();
        assert_eq!(error, "line 1, column 9: 2.5 is not a whole number.");
    }

    #[test]
    fn a_value_of_the_wrong_kind_is_named_plainly() {
        let cases = [
            (r#"{"version": -1}"#, "expected a whole number from 0, but found -1."),
            (r#"{"version": 5e9}"#, "5000000000 is too large."),
            (r#"{"version": 1e300}"#, "1e300 is too large."),
            (r#"{"version": [1]}"#, "expected a whole number from 0, but found a list."),
            (r#"{"name": null}"#, "expected text in double quotes, but found null."),
            (r#"{"name": "a", "name": "b"}"#, "the key \"name\" is given twice."),
            (r#""a""#, "expected an object in braces, but found the text \"a\"."),
        ];
        for (text, cause) in cases {
            let error = parse::<Sample>(text).unwrap_err().to_string();
            assert!(error.starts_with("line 1, column ") && error.ends_with(cause), "{error}");
        }
    }

    #[test]
    fn text_in_a_legacy_encoding_is_refused_with_its_line() {
        let error = read(b"{\"version\": 1,\n\"name\": \"caf\xe9\"}").unwrap_err().to_string();
        assert_eq!(error, "line 2 is not Unicode text. Save the file as UTF-8.");
    }

    #[test]
    fn a_newer_version_is_refused_before_its_keys() {
        let error = read(br#"{"novelty": 1, "version": 2}"#).unwrap_err().to_string();
        assert!(error.contains("version 2, newer"), "{error}");
    }
}
