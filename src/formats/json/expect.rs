//! Takes one kind of JSON value. It refuses the other kinds, and names its own plainly.

use std::ops::RangeInclusive;

use serde::de::{Error, Unexpected};

use super::{
    relay::{Found, Items, Members},
    wording::{Outcome, Worded},
};

impl<'a, 'de> Found<'a, 'de> {
    pub fn truth(self) -> Outcome<bool> {
        match self {
            Self::Truth(value) => Ok(value),
            other => Err(other.is_not("true or false")),
        }
    }

    pub fn number(self, largest: f64) -> Outcome<f64> {
        match self {
            Self::Signed(value) => Ok(value as f64),
            Self::Unsigned(value) => Ok(value as f64),
            Self::Float(value) if value.abs() > largest => {
                Err(Error::custom(format_args!("{value:e} is too large.")))
            }
            Self::Float(value) => Ok(value),
            other => Err(other.is_not("a number")),
        }
    }

    /// Takes `2.0` too, as scripts write it and as glTF and JSON Schema allow.
    pub fn whole(self, range: &RangeInclusive<i128>) -> Outcome<i128> {
        let is_unsigned = *range.start() == 0;
        let expected = if is_unsigned { "a whole number from 0" } else { "a whole number" };
        let value = match self {
            Self::Signed(value) => value.into(),
            Self::Unsigned(value) => value.into(),
            Self::Float(value) if value.fract() != 0.0 => {
                return Err(Error::custom(format_args!("{value} is not a whole number.")));
            }
            Self::Float(_) => self.number(u64::MAX as f64)? as i128,
            other => return Err(other.is_not(expected)),
        };
        if range.contains(&value) {
            Ok(value)
        } else if value < 0 && is_unsigned {
            Err(Self::Float(value as f64).is_not(expected))
        } else {
            Err(Error::custom(format_args!("{value} is too large.")))
        }
    }

    pub fn text(&self, expected: &str) -> Outcome<&str> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Borrowed(text) => Ok(text),
            other => Err(other.is_not(expected)),
        }
    }

    pub fn items(self) -> Outcome<&'a mut dyn Items<'de>> {
        match self {
            Self::List(items) => Ok(items),
            other => Err(other.is_not("a list in square brackets")),
        }
    }

    pub fn members(self) -> Outcome<&'a mut dyn Members<'de>> {
        match self {
            Self::Object(members) => Ok(members),
            other => Err(other.is_not("an object in braces")),
        }
    }

    #[cold]
    #[inline(never)]
    pub fn is_not(&self, expected: &str) -> Worded {
        let found = match *self {
            Self::Null => Unexpected::Unit,
            Self::Truth(value) => Unexpected::Bool(value),
            Self::Signed(value) => Unexpected::Signed(value),
            Self::Unsigned(value) => Unexpected::Unsigned(value),
            Self::Float(value) => Unexpected::Float(value),
            Self::Text(text) => Unexpected::Str(text),
            Self::Borrowed(text) => Unexpected::Str(text),
            Self::List(_) => Unexpected::Seq,
            Self::Object(_) => Unexpected::Map,
            Self::Inner(_) => Unexpected::Option,
        };
        Error::invalid_type(found, &expected)
    }
}
