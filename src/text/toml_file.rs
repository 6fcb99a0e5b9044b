//! TOML files whose mistakes are reported by line and column.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer};

use super::Source;
use crate::error::{Error, Result};

pub struct TomlFile(Source);

impl TomlFile {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self(Source::new(name, bytes.to_vec()))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(|error| {
            Error::input(format!("cannot be read: {error}")).at(path.display()).remedy("check the path")
        })?;
        Ok(Self(Source::new(path.display().to_string(), bytes)))
    }

    /// `remedy` says where the format is described.
    pub fn parse<T: DeserializeOwned>(&self, remedy: &str) -> Result<T> {
        let text = str::from_utf8(&self.0.bytes).map_err(|error| {
            Error::input("this is not UTF-8, which TOML requires")
                .at(self.place(error.valid_up_to()))
                .remedy("save the file as UTF-8")
        })?;
        toml::from_str(text).map_err(|error| {
            // Serde lists the valid names in backquotes after the wrong one.
            let mut names = error.message().split('`').skip(1).step_by(2);
            let unknown = names.next().filter(|_| error.message().starts_with("unknown field"));
            let problem = unknown
                .map_or_else(|| Error::input(error.message()).remedy(remedy), |key| Error::unknown("key", key, names));
            problem.at(self.place(error.span().map_or(0, |span| span.start)))
        })
    }

    pub fn place(&self, offset: usize) -> String {
        self.0.place(offset)
    }
}

/// A list that may be written as its only item.
#[derive(Clone, Debug)]
pub struct OneOrMany<T>(pub Vec<T>);

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

// An untagged enum would lose the place and the cause of a mistake inside an item.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Items<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Items<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or a list")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
                Ok(vec![T::deserialize(StrDeserializer::new(text))?])
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Vec<T>, A::Error> {
                Ok(vec![T::deserialize(MapAccessDeserializer::new(table))?])
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(items))
            }
        }
        deserializer.deserialize_any(Items(PhantomData)).map(Self)
    }
}
