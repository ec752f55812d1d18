//! Objects in which one key decides what the others are, as a part's `shape` does.

use serde_json::{Value as Json, json};

use super::rows::{Rows, object_schema};
use crate::field::Object;

pub(crate) struct Variants<R: 'static> {
    /// The key that decides.
    pub key: &'static str,
    /// Its values.
    pub choices: &'static [(&'static str, Variant<R>)],
}

#[derive(Clone, Copy)]
pub(crate) struct Variant<R> {
    pub about: &'static str,
    /// The keys that errors list before the deciding one.
    pub own: Rows,
    /// Those that they list after it.
    pub common: Rows,
    pub reader: R,
}

impl<R: Copy> Variants<R> {
    /// The reader of the variant that `object` is. Keys that this variant lacks are reported.
    pub fn open(&self, object: Object<'_>) -> Option<R> {
        let variant = object.require(self.key)?.choice(self.choices)?;
        let names = |rows: Rows| rows.iter().map(|row| row.name());
        let known = names(variant.own)
            .chain([self.key])
            .chain(names(variant.common));
        object.check_keys(&known.collect::<Vec<_>>());
        Some(variant.reader)
    }

    pub fn schema(&self) -> Json {
        let schema = |(name, variant): &(&str, Variant<R>)| {
            let mut schema = object_schema(&[variant.own, variant.common].concat());
            schema["properties"][self.key] = json!({"const": name, "description": variant.about});
            if let Json::Array(required) = &mut schema["required"] {
                required.push(self.key.into());
            }
            schema
        };
        json!({"oneOf": self.choices.iter().map(schema).collect::<Json>()})
    }
}
