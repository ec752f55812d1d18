//! Turns what people type in an editor into names and tags.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};
use vitrine_format::imported_name;

const LONGEST: usize = 64;
/// Leaves room for a number.
const LONGEST_STEM: usize = 52;

pub use vitrine_assets::tilemap::{ONE_WAY, SOLID};

/// The name that some text stands for, unless it has no letter or digit.
pub fn name_of(text: &str) -> Option<String> {
    let name = imported_name(text.trim());
    let name = name.trim_start_matches(['_', '-']);
    (!name.is_empty()).then(|| format!("{name:.LONGEST$}"))
}

/// The names that are taken in one list.
#[derive(Default)]
pub struct Names {
    taken: BTreeSet<String>,
    /// The last number that was put after each stem.
    numbers: BTreeMap<String, u32>,
}

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    pub fn reserve(&mut self, name: String) {
        self.taken.insert(name);
    }

    /// Takes the name of some text, or else `fallback`. One that is taken gets `_2`, `_3` and so on.
    pub fn take(&mut self, text: &str, fallback: &str) -> String {
        let mut name = name_of(text).unwrap_or_else(|| fallback.into());
        let stem = format!("{name:.LONGEST_STEM$}");
        while self.has(&name) {
            let number = self.numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
        }
        self.reserve(name.clone());
        name
    }
}

/// A name with something after it, which is never cut off.
pub fn joined(name: &str, rest: impl std::fmt::Display) -> String {
    let rest = rest.to_string();
    format!("{name:.0$}{rest}", LONGEST.saturating_sub(rest.len()))
}

/// The tags of some words and of the properties that are true, sorted.
pub fn tags<'a>(
    words: impl IntoIterator<Item = &'a str>,
    props: &'a Map<String, Value>,
) -> Vec<String> {
    let flags = props.iter().filter(|(_, value)| **value == true);
    let words = words.into_iter().chain(flags.map(|(key, _)| key.as_str()));
    let mut tags: Vec<_> = words.filter_map(name_of).collect();
    if tags.iter().any(|tag| tag == "one_way" || tag == "oneway") {
        tags.push(ONE_WAY.into());
    }
    tags.sort_unstable();
    tags.dedup();
    tags
}
