//! The memory that a world takes, by a tariff on what a game can count. Any host gets the same sum.

use vitrine_format::{SceneEntity, SpriteStyle};

use super::World;
use crate::names::Naming;
use crate::posing::Posing;

/// Its record, name, place and index entries, and its share of the broad phase at its most crowded.
const ENTITY_BYTES: u64 = 1280;
/// What each `no_overlap` invariant adds to that.
const WATCHED_BYTES: u64 = 192;
/// A sprite, with a copy of its texture's name.
const SPRITE_BYTES: u64 = 256;
/// A tag on an entity, which may have a copy of its name to itself.
const TAG_BYTES: u64 = 160;
/// A tag's list in the index, while any live entity has it.
const TAG_LIST_BYTES: u64 = 256;
/// The names that an entity may have to itself: its own, and its kind's, model's, material's and clip's.
const NAMES: u64 = 5;

impl World {
    /// No less than the memory of the entities, the saves and this tick's events.
    pub fn held_bytes(&self) -> u64 {
        // A player or a snapshot keeps the saves that a tick replaces.
        let texts = self.events.held_bytes() + 2 * self.globals.saves.held_bytes();
        self.entity_bytes() + texts as u64
    }

    /// The entities' part of that.
    pub fn entity_bytes(&self) -> u64 {
        let (tags, tag_lists) = self.entities.tag_counts();
        self.tariff(self.entities.held(), tags, tag_lists)
            + self.sprite_count() as u64 * SPRITE_BYTES
            + self.entities.posing_bytes()
    }

    /// The most that a scene's or a prefab's entities can add to [`held_bytes`](Self::held_bytes),
    /// apart from their events.
    pub fn bytes_for(&self, entities: &[SceneEntity]) -> u64 {
        let tags = entities.iter().map(|entity| entity.tags.len()).sum();
        let is_sprite =
            |it: &&SceneEntity| it.sprite.is_some() || it.style != SpriteStyle::default();
        let sprites = entities.iter().filter(is_sprite).count() as u64;
        let is_posed = |it: &&SceneEntity| {
            !it.anim_loop || !it.hidden_nodes.is_empty() || it.parent_node.is_some()
        };
        let posed = entities.iter().filter(is_posed);
        let posings = posed.map(|it| Posing::bytes_for(0, it.hidden_nodes.len()));
        self.tariff(entities.len(), tags, tags) + sprites * SPRITE_BYTES + posings.sum::<u64>()
    }

    fn tariff(&self, entities: usize, tags: usize, tag_lists: usize) -> u64 {
        let each = ENTITY_BYTES + WATCHED_BYTES * self.invariants.overlap_watchers() as u64;
        let longer = match self.naming() {
            Naming::Strict => 0,
            Naming::Open => Naming::LONGEST as u64,
        };
        entities as u64 * (each + NAMES * longer)
            + tags as u64 * (TAG_BYTES + longer)
            + tag_lists as u64 * (TAG_LIST_BYTES + longer)
    }
}
