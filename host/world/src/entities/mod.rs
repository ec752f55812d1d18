//! The entities of the current scene.
//!
//! Each lives in a slot, which is reused once it is dropped; a game never sees slots. Three
//! columns, of records, positions and poses, are all the state there is. The rest is derived from
//! them, and mended after a restore.

mod column;
mod hierarchy;
mod index;
mod placement;
mod present;
mod restore;
mod view;

use std::sync::Arc;

use column::{CHUNK_LEN, Column};
use glam::Vec3A;
use hierarchy::Link;
pub use index::Behaviours;
use index::{Index, Kinds};
use present::Moved;
pub(crate) use restore::FrozenEntities;
pub use view::Entity;
use vitrine_format::Aabb;

use crate::{
    Transform, WorldError,
    bounds::Bounds,
    broad::BroadPhase,
    names::Name,
    posing::{Mount, Posing},
    properties::Properties,
    sprite::{Sheets, Sprite},
    transform::{Axes, Pose},
};

/// Counts from 1 in each scene and is never reused in it.
pub type EntityId = u32;

/// The local bounds of the model of a given name, if there is one.
pub type ModelBounds = Arc<dyn Fn(&str) -> Option<Aabb> + Send + Sync>;

pub(crate) type Slot = u32;

/// The id in a slot that holds no entity.
const VACANT: EntityId = 0;

/// A clip that an entity is playing.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// Its name.
    pub name: Arc<str>,
    /// The [clock](crate::World::clock) at which it began, or last changed its speed.
    pub began: u64,
    /// How far it had come by then, in ticks at a speed of 1.
    pub played: f64,
}

impl Clip {
    pub(crate) fn new(name: Name, began: u64) -> Self {
        Self {
            name,
            began,
            played: 0.0,
        }
    }

    /// How far it has come when the clock reads `clock`, in ticks at a speed of 1.
    pub fn ticks_at(&self, clock: u64, speed: f32) -> f64 {
        self.played + clock.saturating_sub(self.began) as f64 * f64::from(speed)
    }
}

/// All of an entity but its transform, which changes far more often.
#[derive(Clone)]
pub(crate) struct Record {
    pub id: EntityId,
    pub name: Name,
    pub kind: Name,
    pub parent: Option<EntityId>,
    pub model: Option<Name>,
    pub material: Option<Name>,
    pub sprite: Option<Arc<Sprite>>,
    pub clip: Option<Clip>,
    pub posing: Option<Arc<Posing>>,
    pub tags: Vec<Name>,
    pub hitbox: Option<Aabb>,
    pub properties: Properties,
}

impl Record {
    fn mount(&self) -> Option<&Mount> {
        self.posing.as_ref()?.mount.as_ref()
    }

    fn posing_bytes(&self) -> u64 {
        self.posing.as_ref().map_or(0, |it| it.held_bytes())
    }
}

/// What is derived for a slot, and needed whenever it moves.
#[derive(Default)]
struct Node {
    id: EntityId,
    alive: bool,
    /// Whether it is in `stale`, and not yet placed.
    stale: bool,
    /// Whether more than its position has changed since it was placed.
    turned: bool,
    /// Whether it has yet to be placed at the end of a tick.
    fresh: bool,
    /// Whether it had a box when it was placed.
    has_box: bool,
    /// Whether it is in `touched`.
    touched: bool,
    /// Whether `moved` has taken in its last change, and whether it lists it at all.
    is_taken: bool,
    is_listed: bool,
    /// Whether it is in `free`.
    listed_free: bool,
    parent: Link,
    first_child: Link,
    next_sibling: Link,
    /// Changes, to a value that this world has never used, whenever what is traced of it does.
    revision: u64,
}

/// Where a slot was last placed.
#[derive(Clone)]
struct Place {
    origin: Vec3A,
    /// Its world box, less the origin.
    turned_box: Bounds,
}

/// The rest of what is derived, apart so that moving entities leave it out of the cache.
#[derive(Clone, Default)]
struct Details {
    /// With the origin, its world matrix.
    axes: Axes,
    local_box: Option<Aabb>,
    is_static: bool,
    /// Whether its record has a mount.
    is_mounted: bool,
    behaviour: Option<u32>,
    previous_sibling: Link,
}

pub(crate) struct Entities {
    kinds: Arc<Kinds>,
    models: ModelBounds,
    sheets: Sheets,
    /// The held entities whose records have a sprite.
    sprite_count: usize,
    records: Column<Option<Arc<Record>>>,
    positions: Column<[f32; 3]>,
    poses: Column<Pose>,
    nodes: Vec<Node>,
    places: Vec<Place>,
    details: Vec<Details>,
    index: Index,
    broad: BroadPhase,
    /// Every vacant slot, and perhaps some that a restore has filled.
    free: Vec<Slot>,
    /// Despawned in this tick.
    dead: Vec<Slot>,
    /// Those whose matrix or box must be worked out again, with their descendants'.
    stale: Vec<Slot>,
    moved: Moved,
    /// Those whose place, tags or life changed since the invariants last looked.
    touched: Vec<Slot>,
    /// The stack of a walk through a subtree.
    pending: Vec<Slot>,
    last_revision: u64,
}

impl Entities {
    pub fn new(kinds: &[String], models: ModelBounds, sheets: Sheets) -> Self {
        Self::empty(Arc::new(Kinds::new(kinds)), (models, sheets), 0)
    }

    fn empty(
        kinds: Arc<Kinds>,
        (models, sheets): (ModelBounds, Sheets),
        last_revision: u64,
    ) -> Self {
        Self {
            kinds,
            models,
            sheets,
            sprite_count: 0,
            records: Column::default(),
            positions: Column::default(),
            poses: Column::default(),
            nodes: Vec::new(),
            places: Vec::new(),
            details: Vec::new(),
            index: Index::default(),
            broad: BroadPhase::default(),
            free: Vec::new(),
            dead: Vec::new(),
            stale: Vec::new(),
            moved: Moved::default(),
            touched: Vec::new(),
            pending: Vec::new(),
            last_revision,
        }
    }

    /// Replaces all entities with those of a scene, given in id order.
    pub fn load(&mut self, entities: impl Iterator<Item = (Record, Transform)>) {
        let shapes = (self.models.clone(), self.sheets.clone());
        *self = Self::empty(self.kinds.clone(), shapes, self.last_revision);
        let slots: Vec<_> = entities
            .map(|(record, local)| self.add(record, local))
            .collect();
        for slot in slots {
            self.attach(slot);
        }
        self.settle();
    }

    /// Adds an entity whose id is the highest yet and whose parent, if any, is alive.
    pub fn spawn(&mut self, record: Record, local: Transform) {
        let slot = self.add(record, local);
        self.attach(slot);
        self.place_spawned(slot);
    }

    fn add(&mut self, record: Record, local: Transform) -> Slot {
        let slot = self.vacant_slot();
        let id = record.id;
        *self.records.get_mut(slot) = Some(Arc::new(record));
        (*self.positions.get_mut(slot), *self.poses.get_mut(slot)) = local.split();
        self.link(slot);
        if let Some(kind) = self.details[slot as usize].behaviour {
            self.index.behaviours.push(id, kind);
        }
        slot
    }

    fn vacant_slot(&mut self) -> Slot {
        loop {
            let Some(slot) = self.free.pop() else {
                self.grow();
                continue;
            };
            let node = &mut self.nodes[slot as usize];
            node.listed_free = false;
            if node.id == VACANT {
                return slot;
            }
        }
    }

    fn grow(&mut self) {
        let (start, end) = (self.nodes.len(), self.nodes.len() + CHUNK_LEN);
        self.records.add_chunk();
        self.positions.add_chunk();
        self.poses.add_chunk();
        self.nodes.resize_with(end, || Node {
            listed_free: true,
            ..Node::default()
        });
        let nowhere = Place {
            origin: Vec3A::ZERO,
            turned_box: Bounds::NOWHERE,
        };
        self.places.resize(end, nowhere);
        self.details.resize(end, Details::default());
        self.broad.grow_to(end);
        self.free.extend((start as Slot..end as Slot).rev());
    }

    /// Derives a slot's node and index entries from its record. `attach` must follow.
    fn link(&mut self, slot: Slot) {
        let Some(record) = self.records.get(slot) else {
            return;
        };
        let node = &mut self.nodes[slot as usize];
        node.id = record.id;
        node.alive = true;
        node.fresh = true;
        let details = &mut self.details[slot as usize];
        details.is_static = &*record.kind == "static";
        details.is_mounted = record.mount().is_some();
        details.behaviour = self.kinds.behaviour(&record.kind);
        self.index.insert(record, slot);
        self.sprite_count += usize::from(record.sprite.is_some());
        self.update_local_box(slot);
        self.mark_stale(slot);
    }

    /// Takes an entity out of all that lists the living.
    fn retire(&mut self, slot: Slot, record: &Record) {
        self.detach(slot);
        self.index.retire(record);
        self.nodes[slot as usize].alive = false;
        self.broad.remove(slot);
        self.touch(slot);
    }

    /// Frees a retired entity's id, name and slot.
    fn release(&mut self, slot: Slot, record: &Record) {
        self.index.release(record);
        self.sprite_count -= usize::from(record.sprite.is_some());
        let node = &mut self.nodes[slot as usize];
        node.id = VACANT;
        if !std::mem::replace(&mut node.listed_free, true) {
            self.free.push(slot);
        }
    }

    fn drop_dead(&mut self) {
        let mut had_behaviour = false;
        while let Some(slot) = self.dead.pop() {
            had_behaviour |= self.details[slot as usize].behaviour.is_some();
            if let Some(record) = self.records.get_mut(slot).take() {
                self.release(slot, &record);
            }
        }
        if had_behaviour {
            self.prune_behaviours();
        }
    }

    fn prune_behaviours(&mut self) {
        let mut behaviours = std::mem::take(&mut self.index.behaviours);
        behaviours.retain(|id, kind| self.get(id).is_some_and(|e| e.behaviour() == Some(kind)));
        self.index.behaviours = behaviours;
    }

    /// The slot of an entity that is alive or was despawned in this tick.
    #[inline]
    pub fn slot(&self, id: EntityId) -> Result<Slot, WorldError> {
        // Until slots are reused, they follow ids.
        let guess = id.wrapping_sub(1);
        if self
            .nodes
            .get(guess as usize)
            .is_some_and(|node| node.id == id)
        {
            return Ok(guess);
        }
        self.look_up(id)
    }

    fn look_up(&self, id: EntityId) -> Result<Slot, WorldError> {
        self.index
            .slots
            .get(&id)
            .copied()
            .ok_or(WorldError::UnknownEntity(id))
    }

    #[inline]
    pub fn get(&self, id: EntityId) -> Option<Entity<'_>> {
        self.slot(id).ok().map(|slot| self.at(slot))
    }

    /// The entity in a slot that is not vacant.
    #[inline]
    pub fn at(&self, slot: Slot) -> Entity<'_> {
        Entity {
            entities: self,
            slot,
        }
    }

    /// The entity in any slot, if it is alive.
    #[inline]
    pub fn living(&self, slot: Slot) -> Option<Entity<'_>> {
        self.nodes[slot as usize].alive.then(|| self.at(slot))
    }

    /// Changes fields of a record that nothing is derived from.
    pub fn edit(&mut self, slot: Slot, change: impl FnOnce(&mut Record)) {
        if let Some(record) = self.records.get_mut(slot) {
            change(Arc::make_mut(record));
        }
        self.revise(slot);
    }

    /// Changes a record's model or hitbox.
    pub fn edit_shape(&mut self, slot: Slot, change: impl FnOnce(&mut Record)) {
        self.edit(slot, change);
        self.update_local_box(slot);
    }

    /// A template has no room for a sprite, so one that is given to a new entity counts as if the
    /// entity had been spawned with it.
    pub fn set_sprite(&mut self, slot: Slot, sprite: Option<Arc<Sprite>>) {
        self.sprite_count += usize::from(sprite.is_some());
        self.sprite_count -= usize::from(self.at(slot).shared_sprite().is_some());
        self.edit_shape(slot, |record| record.sprite = sprite);
        let node = &self.nodes[slot as usize];
        if node.fresh && node.alive {
            self.place_spawned(slot);
        }
    }

    pub fn sprite_count(&self) -> usize {
        self.sprite_count
    }

    pub fn set_clip(&mut self, slot: Slot, clip: Option<Clip>) {
        if let Some(id) = self.living(slot).map(Entity::id) {
            self.index.note_clip(id, slot, clip.is_some());
        }
        self.edit(slot, |record| record.clip = clip);
    }

    pub fn set_posing(&mut self, slot: Slot, posing: Option<Arc<Posing>>) {
        let Some(record) = self.records.get_mut(slot).as_mut().map(Arc::make_mut) else {
            return;
        };
        let matrix = |record: &Record| record.mount().map(|it| it.matrix);
        let before = matrix(record);
        self.index.posing_bytes -= record.posing_bytes();
        record.posing = posing;
        self.index.posing_bytes += record.posing_bytes();
        let after = matrix(record);
        if after != before {
            self.details[slot as usize].is_mounted = after.is_some();
            if self.nodes[slot as usize].alive {
                self.index.note_mount(record.id, slot, after.is_some());
            }
            self.mark_stale(slot);
        }
    }

    pub fn add_tag(&mut self, slot: Slot, tag: Name) {
        if let Some(id) = self.living(slot).map(Entity::id) {
            self.index.tag(&tag, id, slot);
        }
        self.index.tags_held += 1;
        self.edit(slot, |record| record.tags.push(tag));
        self.touch(slot);
    }

    /// Removes a tag that the entity has.
    pub fn remove_tag(&mut self, slot: Slot, tag: &str) {
        self.index.untag(tag, self.nodes[slot as usize].id);
        self.index.tags_held -= 1;
        self.edit(slot, |record| {
            record.tags.retain(|other| **other != *tag);
            // Room that no tag uses is not counted.
            record.tags.shrink_to(4.max(2 * record.tags.len()));
        });
        self.touch(slot);
    }

    #[inline]
    fn revise(&mut self, slot: Slot) {
        self.last_revision += 1;
        self.nodes[slot as usize].revision = self.last_revision;
    }

    #[inline]
    fn touch(&mut self, slot: Slot) {
        if !std::mem::replace(&mut self.nodes[slot as usize].touched, true) {
            self.touched.push(slot);
        }
    }

    /// Has the invariants look at every entity again.
    pub fn touch_all(&mut self) {
        (0..self.slot_count() as Slot).for_each(|slot| self.touch(slot));
    }

    /// The slots, vacant ones too, in which anything that an invariant reads has changed.
    pub fn touched(&self) -> &[Slot] {
        &self.touched
    }

    #[inline]
    pub fn clear_touched(&mut self) {
        for slot in self.touched.drain(..) {
            self.nodes[slot as usize].touched = false;
        }
    }

    pub fn slot_count(&self) -> usize {
        self.nodes.len()
    }
}
