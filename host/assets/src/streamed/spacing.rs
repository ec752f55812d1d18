//! How far prefabs keep from one another.

use std::collections::{BTreeMap, BTreeSet};

use vitrine_format::{Prefab, StreamedWorld};

/// The tags of a prefab, or of several, and the cells that they keep from other tags.
#[derive(Clone, Debug, Default)]
pub(super) struct Spacing {
    tags: BTreeSet<String>,
    distances: BTreeMap<String, i64>,
    /// The largest of the distances.
    largest: i64,
}

impl Spacing {
    /// No less than the memory for each of a prefab's tags and distances.
    pub const ENTRY_BYTES: u64 = 160;

    pub fn of(world: &StreamedWorld, prefab: &Prefab, extra_tag: Option<&str>) -> Self {
        let tags = prefab.tags.iter().map(String::as_str).chain(extra_tag);
        let cells = |(tag, metres): (&String, &f32)| (tag.clone(), world.cells(*metres));
        Self {
            tags: tags.map(str::to_owned).collect(),
            distances: prefab.min_distance.iter().map(cells).collect(),
            largest: world.cells(prefab.largest_distance),
        }
    }

    /// Becomes as demanding as `other` too, so that it bounds a search for either.
    pub fn absorb(&mut self, other: &Self) {
        self.tags.extend(other.tags.iter().cloned());
        for (tag, &cells) in &other.distances {
            let kept = self.distances.entry(tag.clone()).or_default();
            *kept = cells.max(*kept);
        }
        self.largest = self.largest.max(other.largest);
    }

    /// No less than [`gap`](Self::gap), and quicker.
    pub fn widest_gap(&self, other: &Self) -> i64 {
        self.largest.max(other.largest)
    }

    /// The cells that must lie between the two.
    pub fn gap(&self, other: &Self) -> i64 {
        let asked = |from: &Self, of: &Self| {
            let distances = of.tags.iter().filter_map(|tag| from.distances.get(tag));
            distances.copied().max().unwrap_or(0)
        };
        asked(self, other).max(asked(other, self))
    }

    /// The steps of [`gap`](Self::gap).
    pub fn work(&self, other: &Self) -> u64 {
        1 + 2 * (self.tags.len() + other.tags.len()) as u64
    }
}
