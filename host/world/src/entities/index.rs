//! Finding entities by id, name, tag and kind.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    hash::{BuildHasherDefault, Hasher},
    ops::Bound,
};

use vitrine_format::BUILTIN_KINDS;

use super::{Entities, Entity, EntityId, Record, Slot};
use crate::names::{ANY_NAME, Name};

/// Emptied tag lists are kept for reuse while there are no more tags than this.
const KEPT_TAGS: usize = 256;

/// The game's kinds, each with its index.
pub(super) struct Kinds {
    listed: HashMap<String, u32>,
    /// In an open game, the index that the other kinds take.
    others: Option<u32>,
}

impl Kinds {
    pub fn new(kinds: &[String]) -> Self {
        let indexed = kinds.iter().cloned().zip(0..);
        let listed: HashMap<_, _> = indexed
            .filter(|(kind, _)| !BUILTIN_KINDS.contains(&kind.as_str()))
            .collect();
        Self {
            others: listed.get(ANY_NAME).copied(),
            listed,
        }
    }

    pub fn behaviour(&self, kind: &str) -> Option<u32> {
        let other = || self.others.filter(|_| !BUILTIN_KINDS.contains(&kind));
        self.listed.get(kind).copied().or_else(other)
    }
}

/// The entities that have a behaviour, in id order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Behaviours {
    /// Their ids.
    pub ids: Vec<EntityId>,
    /// For each, the index of its kind among the game's kinds.
    pub kinds: Vec<u32>,
}

impl Behaviours {
    pub(super) fn push(&mut self, id: EntityId, kind: u32) {
        self.ids.push(id);
        self.kinds.push(kind);
    }

    pub(super) fn retain(&mut self, keep: impl Fn(EntityId, u32) -> bool) {
        let mut kept = 0;
        for index in 0..self.ids.len() {
            let (id, kind) = (self.ids[index], self.kinds[index]);
            (self.ids[kept], self.kinds[kept]) = (id, kind);
            kept += usize::from(keep(id, kind));
        }
        self.ids.truncate(kept);
        self.kinds.truncate(kept);
    }

    /// Adds entries in any order, some of which may be here already.
    pub(super) fn merge(&mut self, mut added: Vec<(EntityId, u32)>) {
        added.retain(|(id, _)| self.ids.binary_search(id).is_err());
        if !added.is_empty() {
            added.extend(self.ids.drain(..).zip(self.kinds.drain(..)));
            added.sort();
            added.into_iter().for_each(|(id, kind)| self.push(id, kind));
        }
    }
}

/// Nothing depends on the order of the hash maps.
#[derive(Default)]
pub(super) struct Index {
    /// The living, and those despawned in this tick.
    pub slots: HashMap<EntityId, Slot, BuildHasherDefault<IdHasher>>,
    /// As `slots`.
    names: HashMap<Name, Slot>,
    living: BTreeMap<EntityId, Slot>,
    /// The living that have a clip.
    playing: BTreeMap<EntityId, Slot>,
    /// The living that hang on a node.
    mounted: BTreeMap<EntityId, Slot>,
    /// The memory of what poses the living, and those despawned in this tick.
    pub posing_bytes: u64,
    /// The living.
    tags: HashMap<Name, BTreeMap<EntityId, Slot>>,
    /// How many of `tags` are not empty.
    pub tags_in_use: usize,
    /// The tags of the living, and of those despawned in this tick.
    pub tags_held: usize,
    pub behaviours: Behaviours,
}

impl Index {
    pub fn insert(&mut self, record: &Record, slot: Slot) {
        self.slots.insert(record.id, slot);
        self.names.insert(record.name.clone(), slot);
        self.living.insert(record.id, slot);
        if record.clip.is_some() {
            self.playing.insert(record.id, slot);
        }
        if record.mount().is_some() {
            self.mounted.insert(record.id, slot);
        }
        self.posing_bytes += record.posing_bytes();
        self.tags_held += record.tags.len();
        for tag in &record.tags {
            self.tag(tag, record.id, slot);
        }
    }

    pub fn retire(&mut self, record: &Record) {
        self.living.remove(&record.id);
        self.playing.remove(&record.id);
        self.mounted.remove(&record.id);
        for tag in &record.tags {
            self.untag(tag, record.id);
        }
    }

    pub fn release(&mut self, record: &Record) {
        self.slots.remove(&record.id);
        self.names.remove(&record.name);
        self.posing_bytes -= record.posing_bytes();
        self.tags_held -= record.tags.len();
    }

    pub fn note_clip(&mut self, id: EntityId, slot: Slot, is_playing: bool) {
        if is_playing {
            self.playing.insert(id, slot);
        } else {
            self.playing.remove(&id);
        }
    }

    pub fn note_mount(&mut self, id: EntityId, slot: Slot, is_mounted: bool) {
        if is_mounted {
            self.mounted.insert(id, slot);
        } else {
            self.mounted.remove(&id);
        }
    }

    pub fn tag(&mut self, tag: &Name, id: EntityId, slot: Slot) {
        let tagged = self.tags.entry(tag.clone()).or_default();
        self.tags_in_use += usize::from(tagged.is_empty());
        tagged.insert(id, slot);
    }

    pub fn untag(&mut self, tag: &str, id: EntityId) {
        let Some(tagged) = self.tags.get_mut(tag) else {
            return;
        };
        if tagged.remove(&id).is_some() && tagged.is_empty() {
            self.tags_in_use -= 1;
            if self.tags.len() > KEPT_TAGS {
                self.tags.remove(tag);
            }
        }
    }
}

impl Entities {
    /// The living, in id order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Entity<'_>> {
        self.index.living.values().map(|&slot| self.at(slot))
    }

    #[inline]
    pub fn playing_count(&self) -> usize {
        self.index.playing.len()
    }

    pub fn next_playing(&self, after: EntityId) -> Option<Entity<'_>> {
        self.next_in(&self.index.playing, after)
    }

    #[inline]
    pub fn next_mounted(&self, after: EntityId) -> Option<Entity<'_>> {
        self.next_in(&self.index.mounted, after)
    }

    #[inline]
    fn next_in(&self, slots: &BTreeMap<EntityId, Slot>, after: EntityId) -> Option<Entity<'_>> {
        let mut later = slots.range((Bound::Excluded(after), Bound::Unbounded));
        later.next().map(|(_, &slot)| self.at(slot))
    }

    pub fn posing_bytes(&self) -> u64 {
        self.index.posing_bytes
    }

    /// Those despawned in this tick.
    pub fn despawned(&self) -> impl Iterator<Item = Entity<'_>> {
        self.dead.iter().map(|&slot| self.at(slot))
    }

    /// How many are alive or were despawned in this tick.
    pub fn held(&self) -> usize {
        self.index.slots.len()
    }

    /// The tags on those, and how many different ones the living have.
    pub fn tag_counts(&self) -> (usize, usize) {
        (self.index.tags_held, self.index.tags_in_use)
    }

    /// The tags that the living have, sorted.
    pub fn tags_in_use(&self) -> BTreeSet<&str> {
        let used = self
            .index
            .tags
            .iter()
            .filter(|(_, slots)| !slots.is_empty());
        used.map(|(tag, _)| &**tag).collect()
    }

    /// The entity, alive or despawned in this tick, that has `name`.
    pub fn named(&self, name: &str) -> Option<Entity<'_>> {
        self.index.names.get(name).map(|&slot| self.at(slot))
    }

    /// The living that have `tag`, in id order.
    pub fn tagged<'a>(&'a self, tag: &str) -> impl ExactSizeIterator<Item = Entity<'a>> + use<'a> {
        let tags = &self.index.tags;
        // Every slide asks, and a few comparisons cost less than a hash.
        let found = if tags.capacity() <= 14 {
            tags.iter().find(|(name, _)| &***name == tag).map(|it| it.1)
        } else {
            tags.get(tag)
        };
        let slots = found.map(BTreeMap::values).unwrap_or_default();
        slots.map(|&slot| self.at(slot))
    }

    pub fn behaviours(&self) -> &Behaviours {
        &self.index.behaviours
    }

    pub fn is_known_kind(&self, kind: &str) -> bool {
        BUILTIN_KINDS.contains(&kind) || self.kinds.behaviour(kind).is_some()
    }
}

/// One multiplication. A game cannot pick ids, only spawn through them, which it pays for.
#[derive(Default)]
pub(super) struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    #[inline]
    fn write_u32(&mut self, id: u32) {
        let product = (self.0 ^ u64::from(id)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = product ^ product >> 32;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
