//! Objects whose `"op"` says what they are, and which may all have a `"mask"`.
//!
//! Serde's own tagged enums read a whole object before they judge it, so an error points at its
//! end. Here, when `"op"` comes first, an error points at the value at fault.

use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IntoDeserializer, MapAccess, Visitor,
    value::MapAccessDeserializer,
};
use serde_json::{Map, Value, json};

use super::{Entry, masks::MaskEntry};
use crate::formats::json::parse_part;

const TAG: &str = "op";
const MASK: &str = "mask";

/// An entry whose variant is named under [`TAG`], beside the variant's own keys.
pub(super) struct Tagged {
    pub entry: Entry,
    pub mask: MaskEntry,
}

impl<'de> Deserialize<'de> for Tagged {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TaggedVisitor)
    }
}

struct TaggedVisitor;

impl<'de> Visitor<'de> for TaggedVisitor {
    type Value = Tagged;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an operator in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Tagged, A::Error> {
        let mut members = BesideMask { members, mask: None };
        let first: String = members.next_key()?.ok_or_else(|| Error::missing_field(TAG))?;
        let entry = if first == TAG {
            Entry::deserialize(MapAccessDeserializer::new(AfterTag(&mut members)))?
        } else {
            let mut all = Map::new();
            all.insert(first, members.next_value()?);
            while let Some((key, value)) = members.next_entry::<String, Value>()? {
                if all.insert(key.clone(), value).is_some() {
                    return Err(Error::custom(format_args!("the key {key:?} is given twice.")));
                }
            }
            let tag = all.remove(TAG).ok_or_else(|| Error::missing_field(TAG))?;
            let rest = all.iter().map(|(key, value)| format!(",{}:{value}", json!(key)));
            // Read again with the tag first, so that each entry's reader is compiled only once.
            let text = format!("{{\"{TAG}\":{tag}{}}}", rest.collect::<String>());
            parse_part::<Tagged, _>(&text)?.entry
        };
        Ok(Tagged { entry, mask: members.mask.unwrap_or_default() })
    }
}

/// Keeps an object's mask, and shows its other members.
struct BesideMask<A> {
    members: A,
    mask: Option<MaskEntry>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for BesideMask<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.next_other_key()?.map(|key| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.members.next_value_seed(seed)
    }
}

impl<'de, A: MapAccess<'de>> BesideMask<A> {
    fn next_other_key(&mut self) -> Result<Option<String>, A::Error> {
        loop {
            match self.members.next_key::<String>()? {
                Some(key) if key == MASK && self.mask.is_some() => {
                    return Err(Error::duplicate_field(MASK));
                }
                Some(key) if key == MASK => self.mask = Some(self.members.next_value()?),
                other => return Ok(other),
            }
        }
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
