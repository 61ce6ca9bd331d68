//! Objects whose `"op"` says what they are.
//!
//! Serde's own tagged enums read a whole object before they judge it, so an error points at its
//! end. Here, when `"op"` comes first, an error points at the value at fault.

use std::{fmt, marker::PhantomData};

use serde::de::{
    Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, Visitor,
    value::MapAccessDeserializer,
};
use serde_json::{Map, Value, json};

const TAG: &str = "op";

/// An enum whose variant is named under [`TAG`], beside the variant's own keys.
pub(super) struct Tagged<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Tagged<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TaggedVisitor(PhantomData)).map(Self)
    }
}

struct TaggedVisitor<T>(PhantomData<T>);

impl<'de, T: DeserializeOwned> Visitor<'de> for TaggedVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an operator in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<T, A::Error> {
        let first: String = members.next_key()?.ok_or_else(|| Error::missing_field(TAG))?;
        if first == TAG {
            return T::deserialize(MapAccessDeserializer::new(AfterTag(members)));
        }
        let mut all = Map::from_iter([(first, members.next_value()?)]);
        while let Some((key, value)) = members.next_entry::<String, Value>()? {
            if all.insert(key.clone(), value).is_some() {
                return Err(Error::custom(format_args!("duplicate field `{key}`")));
            }
        }
        let tag = all.remove(TAG).ok_or_else(|| Error::missing_field(TAG))?;
        let name = String::deserialize(tag).map_err(Error::custom)?;
        T::deserialize(json!({ name: all })).map_err(Error::custom)
    }
}

/// Shows `"raise", "height": 1}` as `"raise": {"height": 1}`, which is how serde reads an enum.
struct AfterTag<A>(A);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for AfterTag<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.0.next_value_seed(seed).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        seed.deserialize(MapAccessDeserializer::new(&mut self.0))
    }
}
