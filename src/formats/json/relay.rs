//! Hands on what `serde_json` finds through `dyn`, so that its parser is compiled once and not for
//! each of some 150 types that are read.

use std::{borrow::Cow, fmt};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::wording::{Outcome, Worded};

/// What stands at a place in the text.
pub(super) enum Found<'a, 'de> {
    Null,
    Truth(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Text(&'a str),
    /// Text that has no escapes, and so is a part of the input.
    Borrowed(&'de str),
    List(&'a mut dyn Items<'de>),
    Object(&'a mut dyn Members<'de>),
    /// The value in an option or a newtype.
    Inner(&'a mut dyn Unread<'de>),
}

/// How the parser is asked for a value.
pub(super) enum Request {
    Any,
    Optional,
    Newtype(&'static str),
    Ignored,
}

/// Each of these is called at most once.
type TakeFound<'a, 'de> = &'a mut dyn FnMut(Found<'_, 'de>) -> Outcome;
pub(super) type TakeUnread<'a, 'de> = &'a mut dyn FnMut(&mut dyn Unread<'de>) -> Outcome;

pub(super) trait Unread<'de> {
    fn open(&mut self, request: Request, take: TakeFound<'_, 'de>) -> Outcome;
}

pub(super) trait Items<'de> {
    /// Does not call `take` at the end of the list.
    fn next(&mut self, take: TakeUnread<'_, 'de>) -> Outcome;
}

pub(super) trait Members<'de> {
    fn key(&mut self) -> Outcome<Option<Cow<'de, str>>>;
    fn value(&mut self, take: TakeUnread<'_, 'de>) -> Outcome;
}

/// Gives `take` the value that `parser` stands at.
pub(super) fn offer<'de, D: Deserializer<'de>>(
    parser: D,
    take: TakeUnread<'_, 'de>,
) -> Result<(), D::Error> {
    Source::lend(Some(parser), |source| take(source))
}

/// A part of the parser. It keeps the parser's error, whose type cannot pass through `dyn`.
struct Source<T, E> {
    part: T,
    error: Option<E>,
}

impl<T, E: de::Error> Source<T, E> {
    fn lend(part: T, read: impl FnOnce(&mut Self) -> Outcome) -> Result<(), E> {
        let mut source = Self { part, error: None };
        read(&mut source).map_err(|worded| source.error.unwrap_or_else(|| E::custom(worded)))
    }

    #[cold]
    fn keep(&mut self, error: E) -> Worded {
        de::Error::custom(self.error.insert(error))
    }
}

impl<'de, D: Deserializer<'de>> Unread<'de> for Source<Option<D>, D::Error> {
    fn open(&mut self, request: Request, take: TakeFound<'_, 'de>) -> Outcome {
        let parser = self.part.take().expect("a value is opened once");
        let outcome = match request {
            Request::Any => parser.deserialize_any(Finder(take)),
            Request::Optional => parser.deserialize_option(Finder(take)),
            Request::Newtype(name) => parser.deserialize_newtype_struct(name, Finder(take)),
            Request::Ignored => parser.deserialize_ignored_any(Finder(take)),
        };
        outcome.map_err(|error| self.keep(error))
    }
}

impl<'de, A: SeqAccess<'de>> Items<'de> for Source<A, A::Error> {
    fn next(&mut self, take: TakeUnread<'_, 'de>) -> Outcome {
        self.part.next_element_seed(Offer(take)).map(drop).map_err(|error| self.keep(error))
    }
}

impl<'de, A: MapAccess<'de>> Members<'de> for Source<A, A::Error> {
    fn key(&mut self) -> Outcome<Option<Cow<'de, str>>> {
        self.part.next_key_seed(Key).map_err(|error| self.keep(error))
    }

    fn value(&mut self, take: TakeUnread<'_, 'de>) -> Outcome {
        self.part.next_value_seed(Offer(take)).map_err(|error| self.keep(error))
    }
}

struct Finder<'a, 'de>(TakeFound<'a, 'de>);

macro_rules! scalars {
    ($($method:ident($($value:ident: $type:ty)?) $found:ident),*) => {$(
        fn $method<E: de::Error>(self $(, $value: $type)?) -> Result<(), E> {
            self.0(Found::$found$(($value))?).map_err(E::custom)
        }
    )*};
}

impl<'de> Visitor<'de> for Finder<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    scalars! {
        visit_unit() Null, visit_none() Null, visit_bool(value: bool) Truth,
        visit_i64(value: i64) Signed, visit_u64(value: u64) Unsigned, visit_f64(value: f64) Float,
        visit_str(value: &str) Text, visit_borrowed_str(value: &'de str) Borrowed
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        offer(parser, &mut |value| self.0(Found::Inner(value)))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        self.visit_some(parser)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        Source::lend(items, |items| self.0(Found::List(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<(), A::Error> {
        Source::lend(members, |members| self.0(Found::Object(members)))
    }
}

struct Offer<'a, 'de>(TakeUnread<'a, 'de>);

impl<'de> DeserializeSeed<'de> for Offer<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        offer(parser, self.0)
    }
}

struct Key;

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Cow<'de, str>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for Key {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(key.to_owned().into())
    }

    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok(key.into())
    }
}
