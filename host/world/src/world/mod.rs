//! The world that a game plays in, and its tick.

mod edit;
mod footprint;
mod posing;
mod prefab;
mod present;
mod saves;
mod scene;
mod snapshot;
mod spawn;
mod sprites;
mod stored;
mod stored_posing;
mod stored_sprites;
mod template;

use std::{
    collections::BTreeSet,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

pub use posing::NewLayer;
pub use prefab::Placement;
pub use present::SearchWork;
use scene::SceneLoad;
pub use scene::{Fog, Light};
pub use snapshot::Snapshot;
pub use stored::{read_invariants, write_invariants};
pub use template::Template;
use vitrine_format::{Aabb, Camera, ColorSpace, InvariantSpec, Scene};

use crate::{
    Behaviours, Entity, EntityId, Events, ModelBounds, Rng, Saves, Sheets, WorldError, WorldLimits,
    entities::Entities,
    events::EventLog,
    invariants::Invariants,
    json::{Canonicaliser, print::Scalar},
    limits::{Gauge, within},
    names::{Name, NameCache, Naming},
};

/// What stays the same throughout a run.
#[derive(Clone)]
pub struct WorldConfig {
    /// The game's kinds. A kind's index here is its [`Entity::behaviour`]. With
    /// [`ANY_NAME`](crate::ANY_NAME) among them, the game is [open](Naming::Open).
    pub kinds: Vec<String>,
    /// Where the bounds of models come from.
    pub models: ModelBounds,
    /// Where those of sprites come from.
    pub sheets: Sheets,
    /// Seeds the generator.
    pub seed: u64,
    /// The invariants to check.
    pub invariants: Vec<InvariantSpec>,
    /// The box that `within_bounds` checks.
    pub bounds: Aabb,
    /// How much the game may ask for.
    pub limits: WorldLimits,
}

impl Default for WorldConfig {
    fn default() -> Self {
        Self {
            kinds: Vec::new(),
            models: Arc::new(|_| None),
            sheets: Sheets::default(),
            seed: 0,
            invariants: Vec::new(),
            bounds: Aabb {
                min: [f32::MIN; 3],
                max: [f32::MAX; 3],
            },
            limits: WorldLimits::default(),
        }
    }
}

/// What the end of a tick had to do. The same on any host, so it can be charged for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TickWork {
    /// Live entities that were spawned or changed in transform, parent or local box, and their
    /// descendants.
    pub placed: usize,
    /// Overlapping pairs, as [`WorldLimits::contacts`] counts them.
    pub contacts: usize,
}

/// The state that is not in entities or invariants. Cheap to clone.
#[derive(Clone)]
struct Globals {
    tick: u64,
    is_paused: bool,
    /// The ticks that began paused.
    paused_ticks: u64,
    rng: Rng,
    scene: Name,
    last_id: EntityId,
    camera: Camera,
    light: Light,
    background: [f32; 4],
    fog: Option<Fog>,
    color_space: ColorSpace,
    saves: Saves,
}

/// Everything in a run that the host keeps for the game.
///
/// A method that takes an id accepts one despawned in this tick, and fails with
/// [`WorldError::UnknownEntity`] for one that is unknown or dropped.
pub struct World {
    /// Tells this world from every other in the process, for caches of what it holds.
    pub(crate) serial: u64,
    pub(crate) limits: Gauge,
    pub(crate) entities: Entities,
    kinds: Vec<String>,
    globals: Globals,
    invariants: Invariants,
    events: EventLog,
    changed_saves: BTreeSet<Name>,
    /// The scene load that has begun and not finished.
    loading: Option<SceneLoad>,
    /// Whether `spawn` and `despawn` events are left out.
    is_quiet: bool,
    names: NameCache,
    canonicaliser: Canonicaliser,
    /// Backs the lists of ids that calls return.
    returned_ids: Vec<EntityId>,
}

impl World {
    /// An empty world in tick 0.
    pub fn new(config: WorldConfig) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);
        Self {
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            limits: Gauge::new(config.limits),
            entities: Entities::new(&config.kinds, config.models, config.sheets),
            names: NameCache::new(Naming::of_kinds(&config.kinds)),
            kinds: config.kinds,
            globals: Globals {
                tick: 0,
                is_paused: false,
                paused_ticks: 0,
                rng: Rng::new(config.seed),
                scene: Name::default(),
                last_id: 0,
                camera: Camera::default(),
                light: Light::of(Default::default(), ColorSpace::default()),
                background: Scene::DEFAULT_BACKGROUND.to_f32(),
                fog: None,
                color_space: ColorSpace::default(),
                saves: Saves::default(),
            },
            invariants: Invariants::new(config.invariants, config.bounds),
            events: EventLog::default(),
            changed_saves: BTreeSet::new(),
            loading: None,
            is_quiet: false,
            canonicaliser: Canonicaliser::default(),
            returned_ids: Vec::new(),
        }
    }

    /// The current tick: 0 until the first [`begin_tick`](Self::begin_tick).
    pub fn tick(&self) -> u64 {
        self.globals.tick
    }

    /// What the game may give as names.
    #[inline]
    pub fn naming(&self) -> Naming {
        self.names.naming
    }

    /// The names of the game's own invariants that are checked, in order.
    pub fn game_invariants(&self) -> impl Iterator<Item = &str> {
        self.invariants.specs().filter_map(|spec| match spec {
            InvariantSpec::Game(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// The most that has been counted against each of the [`WorldLimits`], by the field's name.
    pub fn peaks(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        self.limits.peaks.entries()
    }

    /// Ends tick 0, after `init`: drops the despawned and works out matrices and boxes. The
    /// overlaps that are then present are not collisions.
    pub fn settle(&mut self) {
        self.entities.settle();
    }

    /// Works out matrices and boxes in the middle of a tick. The overlaps that are then present are
    /// not collisions. Returns how many entities were placed.
    pub fn place_quietly(&mut self) -> usize {
        self.entities.place_quietly()
    }

    /// Has `within_bounds` allow this many metres each way in x and z, in place of the
    /// configuration's bounds. Snapshots do not hold it: set the right one after restoring.
    pub fn set_reach(&mut self, reach: Option<f32>) {
        if self.invariants.set_reach(reach) {
            self.entities.touch_all();
        }
    }

    /// Starts the next tick, forgetting the last one's events and save changes.
    #[inline]
    pub fn begin_tick(&mut self) {
        self.globals.tick += 1;
        self.globals.paused_ticks += u64::from(self.globals.is_paused);
        self.forget_tick();
    }

    #[inline]
    fn forget_tick(&mut self) {
        self.events.clear();
        if !self.changed_saves.is_empty() {
            self.changed_saves.clear();
        }
    }

    /// Drops the despawned, works out matrices and boxes, and emits collisions unless it is paused.
    ///
    /// # Errors
    /// Past [`WorldLimits::contacts`]; no collisions are then emitted.
    #[inline]
    pub fn end_tick(&mut self) -> Result<TickWork, WorldError> {
        if self.entities.is_settled() {
            Ok(TickWork::default())
        } else {
            self.collide()
        }
    }

    fn collide(&mut self) -> Result<TickWork, WorldError> {
        let collisions = &mut self.events.collisions;
        let work = self.entities.collide(collisions, self.limits.contacts);
        within!(self.limits, contacts, work.contacts).inspect_err(|_| collisions.clear())?;
        if self.globals.is_paused {
            collisions.clear();
        }
        collisions.sort_unstable();
        Ok(work)
    }

    /// Checks the invariants once the tick has ended, and emits a violation for each that begins
    /// to fail. `predicate` is asked whether each of the game's own holds, in list order.
    ///
    /// # Errors
    /// The first error of `predicate`.
    #[inline]
    pub fn check_invariants<E>(
        &mut self,
        predicate: impl FnMut(&str) -> Result<bool, E>,
    ) -> Result<(), E> {
        let violations = &mut self.events.violations;
        self.invariants
            .check(&mut self.entities, self.globals.tick, violations, predicate)
    }

    /// An entity to read.
    #[inline]
    pub fn entity(&self, id: EntityId) -> Result<Entity<'_>, WorldError> {
        self.entities.slot(id).map(|slot| self.entities.at(slot))
    }

    /// Whether `id`, which may be any number, is a live entity.
    #[inline]
    pub fn alive(&self, id: EntityId) -> bool {
        self.entities.get(id).is_some_and(Entity::is_alive)
    }

    /// The live entity called `name`.
    pub fn find(&self, name: &str) -> Option<EntityId> {
        self.entities
            .named(name)
            .filter(|entity| entity.is_alive())
            .map(Entity::id)
    }

    /// The live entities, in id order.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Entity<'_>> {
        self.entities.iter()
    }

    /// How many live entities have a clip.
    #[inline]
    pub fn playing_count(&self) -> usize {
        self.entities.playing_count()
    }

    /// The live entity with a clip that has the next id after `after`. Unlike an iterator, this
    /// lets the caller change each one on the way.
    pub fn next_playing(&self, after: EntityId) -> Option<Entity<'_>> {
        self.entities.next_playing(after)
    }

    /// How many entities are alive or were despawned in this tick.
    pub fn held_count(&self) -> usize {
        self.entities.held()
    }

    /// Fills `ids` with the live entities and those despawned in this tick, in order.
    pub fn list_held(&self, ids: &mut Vec<EntityId>) {
        let held = self.entities.iter().chain(self.entities.despawned());
        ids.clear();
        ids.extend(held.map(Entity::id));
        ids.sort_unstable();
    }

    /// The live entities that have `tag`, in id order.
    pub fn tagged<'a>(&'a self, tag: &str) -> impl ExactSizeIterator<Item = EntityId> + use<'a> {
        self.entities.tagged(tag).map(Entity::id)
    }

    /// The tags that live entities have.
    pub fn tags_in_use(&self) -> BTreeSet<&str> {
        self.entities.tags_in_use()
    }

    /// The entities that have a behaviour. Between ticks all are alive; during one, those that
    /// are despawned stay listed until it ends.
    #[inline]
    pub fn behaviours(&self) -> &Behaviours {
        self.entities.behaviours()
    }

    /// The other live entities whose stored boxes overlap this one's, in id order. It changes
    /// nothing that can be seen, but may index what has been spawned.
    pub fn overlapping(&mut self, id: EntityId) -> Result<&[EntityId], WorldError> {
        self.entities
            .overlapping(self.entities.slot(id)?, &mut self.returned_ids);
        Ok(&self.returned_ids)
    }

    /// Those of [`overlapping`](Self::overlapping) that have `tag`, and how many there were in all.
    pub fn overlapping_tagged(
        &mut self,
        id: EntityId,
        tag: &str,
    ) -> Result<(&[EntityId], usize), WorldError> {
        let count = self.overlapping(id)?.len();
        let has_tag = |&id: &EntityId| self.entities.get(id).is_some_and(|it| it.has_tag(tag));
        self.returned_ids.retain(has_tag);
        Ok((&self.returned_ids, count))
    }

    /// Replaces the source of model bounds, asking it again for every entity. Boxes follow at the
    /// end of the tick. Snapshots do not hold the source: set the right one before restoring.
    pub fn set_models(&mut self, models: ModelBounds) {
        self.entities.set_models(models);
    }

    /// The run's one generator. A scene load does not reseed it.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.globals.rng
    }

    /// Emits a game event. `fields` is a JSON object, or empty; `name` may be any text, and
    /// replaces a field called `event`.
    pub fn emit(&mut self, name: &str, fields: &str) -> Result<(), WorldError> {
        self.events
            .game(name, fields, &mut self.canonicaliser, &self.limits)
    }

    /// Emits an event of the host's own. `fields` are sorted by key, and `event` is one of them.
    ///
    /// # Errors
    /// If the events pass a limit.
    pub fn emit_builtin(&mut self, fields: &[(&str, Scalar<'_>)]) -> Result<(), WorldError> {
        self.events.builtin(fields, &self.limits)
    }

    /// The events of the current tick so far.
    pub fn events(&self) -> Events<'_> {
        Events {
            log: &self.events,
            entities: &self.entities,
        }
    }
}
