//! JSON values whose type varies with the tool that wrote them.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};

/// A string, number or boolean as a user would type it; `None` for any other value.
#[derive(Default)]
pub(super) struct Scalar(pub Option<Box<str>>);

impl Scalar {
    fn of<E>(value: impl ToString) -> Result<Self, E> {
        Ok(Self(Some(value.to_string().into())))
    }

    /// The text without the spaces around it, unless that leaves nothing.
    pub fn text(&self) -> Option<&str> {
        self.0.as_deref().map(str::trim).filter(|text| !text.is_empty())
    }
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor)
    }
}

struct ScalarVisitor;

impl<'de> Visitor<'de> for ScalarVisitor {
    type Value = Scalar;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_str<E>(self, value: &str) -> Result<Scalar, E> {
        Scalar::of(value)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Scalar, E> {
        Scalar::of(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<Scalar, E> {
        Scalar::of(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<Scalar, E> {
        Scalar::of(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Scalar, E> {
        Scalar::of(value)
    }

    fn visit_unit<E>(self) -> Result<Scalar, E> {
        Ok(Scalar(None))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Scalar, A::Error> {
        IgnoredAny.visit_seq(items).map(|_| Scalar(None))
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Scalar, A::Error> {
        IgnoredAny.visit_map(members).map(|_| Scalar(None))
    }
}
