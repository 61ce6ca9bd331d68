//! A feature's properties, whichever tool wrote them.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor},
};

use super::storeys;
use crate::formats::scalar::Scalar;

/// OpenStreetMap's keys for lines that are travelled along, and so are no walls.
pub(super) const PATH_KEYS: [&str; 6] =
    ["highway", "footway", "railway", "waterway", "route", "conveying"];

/// The other keys that are read, but for those of storeys.
const KEYS: [&str; 8] =
    ["kind", "width", "door:width", "indoor", "door", "entrance", "barrier", "ceiling"];

/// Each shape of a feature searches its tags, so their number needs a bound.
const MOST_TAGS: usize = 64;

/// Stands for a value that is neither plain nor a list of plain ones.
const NESTED: &str = "{...}";

/// The properties that may matter, with keys in lower case. A list is joined with semicolons, and
/// an empty or null value counts as no property.
#[derive(Default)]
pub(super) struct Tags {
    pairs: Vec<(String, String)>,
    /// Whether a key that names the storey is there, with an empty or null value.
    pub has_blank_storey: bool,
}

impl Tags {
    pub const NONE: &Self = &Self { pairs: Vec::new(), has_blank_storey: false };

    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|tag| tag.0 == key).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    fn add(&mut self, key: &str, value: &str) {
        let (name, value) = (key.trim().to_lowercase(), value.trim());
        let is_read =
            KEYS.contains(&&*name) || PATH_KEYS.contains(&&*name) || storeys::is_key(&name);
        if is_read && value.is_empty() {
            self.has_blank_storey |= storeys::is_storey_key(&name);
        } else if is_read && self.pairs.len() < MOST_TAGS {
            // Where there are both, "kind" is meant for us and "KIND" for some other tool.
            let place = if name == key { 0 } else { self.pairs.len() };
            self.pairs.insert(place, (name, value.into()));
        }
    }

    /// GDAL packs OpenStreetMap's tags into one text: `"level"=>"1","indoor"=>"room"`.
    fn unpack(&mut self, text: &str) {
        let inner = text.strip_prefix('"').unwrap_or(text);
        for pair in inner.strip_suffix('"').unwrap_or(inner).split("\",\"") {
            if let Some((key, value)) = pair.split_once("\"=>\"") {
                self.add(key, value);
            }
        }
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tags = Self::default();
        Reader { tags: &mut tags, key: None }.deserialize(deserializer)?;
        Ok(tags)
    }
}

/// Reads the value of one property or, with no key, all of them.
struct Reader<'a> {
    tags: &'a mut Tags,
    key: Option<&'a str>,
}

impl Reader<'_> {
    fn add<E: de::Error>(self, value: &dyn fmt::Display) -> Result<(), E> {
        match self.key.ok_or_else(|| E::custom("expected properties in braces."))? {
            "other_tags" => self.tags.unpack(&value.to_string()),
            key => self.tags.add(key, &value.to_string()),
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("properties in braces")
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.add(&value)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.add(&value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.add(&value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.add(&value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.add(&value)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        if self.key.is_some() { self.add(&"") } else { Ok(()) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut joined = String::new();
        while let Some(Scalar(item)) = items.next_element()? {
            joined += item.as_deref().unwrap_or(NESTED);
            joined.push(';');
        }
        // PHP writes empty properties as an empty list.
        if self.key.is_none() && joined.is_empty() {
            return Ok(());
        }
        self.add(&joined.trim_end_matches(';'))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        // Overpass and osmtogeojson put OpenStreetMap's tags under "tags".
        if self.key.is_some_and(|key| !key.eq_ignore_ascii_case("tags")) {
            IgnoredAny.visit_map(members)?;
            return self.add(&NESTED);
        }
        while let Some(key) = members.next_key::<String>()? {
            members.next_value_seed(Reader { tags: self.tags, key: Some(&key) })?;
        }
        Ok(())
    }
}
