//! Refusing a huge map by its length, since each entry takes far more memory than it does file.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor, value::MapAccessDeserializer},
};

const MAX_ENTRIES: usize = 10_000;

pub(super) fn deserialize<'de, D, K, V>(from: D) -> Result<BTreeMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    BTreeMap<K, V>: Deserialize<'de>,
{
    from.deserialize_map(Short(PhantomData))
}

struct Short<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Short<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a map of up to {MAX_ENTRIES} entries")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        match map.size_hint() {
            Some(..=MAX_ENTRIES) => T::deserialize(MapAccessDeserializer::new(map)),
            length => Err(Error::invalid_length(length.unwrap_or(usize::MAX), &self)),
        }
    }
}
