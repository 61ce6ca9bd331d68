//! The one deserialiser that fills every type, for files that people edit.
//!
//! It takes `2.0` for a whole number, and gives each type a [`Worded`] error to fail with.

use std::ops::RangeInclusive;

use serde::de::{
    DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor, value::StrDeserializer,
};

use super::{
    relay::{Found, Items, Members, Request, Unread},
    wording::{Outcome, Worded},
};

pub(super) struct Lenient<'a, 'de>(pub &'a mut dyn Unread<'de>);

const ALWAYS_TAKEN: &str = "the parser gives a value or fails";

impl<'de> Lenient<'_, 'de> {
    #[inline(never)]
    fn read<T>(
        self,
        request: Request,
        take: impl FnOnce(Found<'_, 'de>) -> Outcome<T>,
    ) -> Outcome<T> {
        let (mut waiting, mut value) = (Some(take), None);
        self.0.open(request, &mut |found| {
            if let Some(take) = waiting.take() {
                value = Some(take(found)?);
            }
            Ok(())
        })?;
        Ok(value.expect(ALWAYS_TAKEN))
    }

    fn whole(self, range: RangeInclusive<i128>) -> Outcome<i128> {
        self.read(Request::Any, |found| found.whole(&range))
    }

    fn number(self, largest: f64) -> Outcome<f64> {
        self.read(Request::Any, |found| found.number(largest))
    }

    fn skip(self) -> Outcome {
        self.0.open(Request::Ignored, &mut |_| Ok(()))
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
            visitor.$visit(self.whole(<$type>::MIN.into()..=<$type>::MAX.into())? as $type)
        }
    )*};
}

macro_rules! alike {
    ($($method:ident($($unused:ty),*) $same:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Outcome<V::Value> {
            self.$same(visitor)
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for Lenient<'_, 'de> {
    type Error = Worded;

    whole_numbers! {
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64,
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32, deserialize_u64 visit_u64 u64
    }

    alike! {
        deserialize_string() deserialize_str,
        deserialize_tuple(usize) deserialize_seq,
        deserialize_tuple_struct(&'static str, usize) deserialize_seq,
        deserialize_struct(&'static str, Names) deserialize_map
    }

    serde::forward_to_deserialize_any!(char bytes byte_buf unit unit_struct identifier);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.read(Request::Any, |found| match found {
            Found::Null => visitor.visit_unit(),
            Found::Truth(value) => visitor.visit_bool(value),
            Found::Signed(value) => visitor.visit_i64(value),
            Found::Unsigned(value) => visitor.visit_u64(value),
            Found::Float(value) => visitor.visit_f64(value),
            Found::Text(text) => visitor.visit_str(text),
            Found::Borrowed(text) => visitor.visit_borrowed_str(text),
            Found::List(items) => visitor.visit_seq(List(items)),
            Found::Object(members) => visitor.visit_map(Object(members)),
            Found::Inner(_) => Err(found.is_not("a value")),
        })
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_bool(self.read(Request::Any, |found| found.truth())?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_f64(self.number(f32::MAX.into())?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_f64(self.number(f64::MAX)?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.read(Request::Any, |found| match found {
            Found::Borrowed(text) => visitor.visit_borrowed_str(text),
            other => visitor.visit_str(other.text("text in double quotes")?),
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: Names,
        visitor: V,
    ) -> Outcome<V::Value> {
        self.read(Request::Any, |found| {
            visitor.visit_enum(StrDeserializer::new(found.text("a name in double quotes")?))
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.read(Request::Any, |found| visitor.visit_seq(List(found.items()?)))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.read(Request::Any, |found| visitor.visit_map(Object(found.members()?)))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.read(Request::Optional, |found| match found {
            Found::Inner(value) => visitor.visit_some(Lenient(value)),
            _ => visitor.visit_none(),
        })
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Outcome<V::Value> {
        self.read(Request::Newtype(name), |found| match found {
            Found::Inner(value) => visitor.visit_newtype_struct(Lenient(value)),
            // This is how `serde_json` gives a `RawValue` its text.
            other => visitor.visit_map(Object(other.members()?)),
        })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.skip()?;
        visitor.visit_unit()
    }
}

/// A seed, and then the value that it has read.
pub(super) struct Filling<'de, S: DeserializeSeed<'de>> {
    seed: Option<S>,
    pub value: Option<S::Value>,
}

impl<'de, S: DeserializeSeed<'de>> Filling<'de, S> {
    pub fn new(seed: S) -> Self {
        Self { seed: Some(seed), value: None }
    }

    #[inline(never)]
    pub fn fill(&mut self, from: &mut dyn Unread<'de>) -> Outcome {
        if let Some(seed) = self.seed.take() {
            self.value = Some(seed.deserialize(Lenient(from))?);
        }
        Ok(())
    }

    pub fn filled(self) -> S::Value {
        self.value.expect(ALWAYS_TAKEN)
    }
}

struct List<'a, 'de>(&'a mut dyn Items<'de>);

impl<'de> SeqAccess<'de> for List<'_, 'de> {
    type Error = Worded;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let mut item = Filling::new(seed);
        self.0.next(&mut |from| item.fill(from))?;
        Ok(item.value)
    }
}

struct Object<'a, 'de>(&'a mut dyn Members<'de>);

impl<'de> MapAccess<'de> for Object<'_, 'de> {
    type Error = Worded;

    #[inline(never)]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let Some(key) = self.0.key()? else { return Ok(None) };
        Ok(Some(seed.deserialize(StrDeserializer::new(&key))?))
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<S::Value> {
        let mut member = Filling::new(seed);
        self.0.value(&mut |from| member.fill(from))?;
        Ok(member.filled())
    }
}
