//! The game's copy of what it reads and writes most, so that the boundary is crossed rarely.
//!
//! Only the game changes a local transform, so a copy never goes stale. Changes go to the host in
//! one list, before any import that could see them and before an export returns.

use std::any::Any;
use std::cell::RefCell;

use crate::game::Kind;
use crate::host::input::PadState;
use crate::host::types::Newborn;
use crate::records::{Record, Records, TRANSFORM_WORDS, Transform};
use crate::{Entity, host};

/// A part of a transform, as `write-transforms` numbers it.
pub const POSITION: u8 = 1;
pub const ROTATION: u8 = 2;
pub const SCALE: u8 = 4;

/// Answers that stay the same for a whole tick.
pub struct TickCache {
    pub tick: Option<u64>,
    pub dt: Option<f32>,
    pub pads: [Option<PadState>; 4],
}

struct Mirror {
    /// How many scenes the game has loaded, which tells an old handle from a new one.
    scene: u32,
    /// Whether that scene is a streamed world.
    is_in_world: bool,
    records: Records,
    /// Indexes of records. It is empty whenever one is removed.
    unsent: Vec<usize>,
    words: Vec<u32>,
    despawned: Vec<u32>,
    kinds: Vec<Kind>,
    cache: TickCache,
}

thread_local! {
    static MIRROR: RefCell<Mirror> = const {
        RefCell::new(Mirror {
            scene: 0,
            is_in_world: false,
            records: Records::new(),
            unsent: Vec::new(),
            words: Vec::new(),
            despawned: Vec::new(),
            kinds: Vec::new(),
            cache: TickCache {
                tick: None,
                dt: None,
                pads: [None; 4],
            },
        })
    };
}

/// Runs `visit` on an entity's record, with its index and the list of the unsent.
///
/// The slow way has a borrow of its own, so that the compiler can drop that of the quick one.
#[inline(always)]
fn with_record<R>(id: u32, mut visit: impl FnMut(&mut Record, usize, &mut Vec<usize>) -> R) -> R {
    loop {
        let result = MIRROR.with_borrow_mut(|mirror| {
            let (index, record) = mirror.records.recent(id)?;
            Some(visit(record, index, &mut mirror.unsent))
        });
        match result {
            Some(result) => return result,
            None => make_recent(id),
        }
    }
}

#[cold]
#[inline(never)]
fn make_recent(id: u32) {
    MIRROR.with_borrow_mut(|Mirror { records, .. }| {
        if records.find(id).is_none() {
            records.add(Record::new(id, &host::scene::read_transforms(&[id])));
        }
    });
}

pub fn set_kinds(kinds: Vec<Kind>) {
    MIRROR.with_borrow_mut(|mirror| mirror.kinds = kinds);
}

#[inline]
pub fn scene_number() -> u32 {
    MIRROR.with_borrow(|mirror| mirror.scene)
}

/// The answer in a `field` of the cache, which `ask` gives if there is none yet.
#[inline]
pub fn cached<T: Copy>(
    field: impl Fn(&mut TickCache) -> &mut Option<T>,
    ask: impl FnOnce() -> T,
) -> T {
    let known = MIRROR.with_borrow_mut(|mirror| *field(&mut mirror.cache));
    known.unwrap_or_else(|| {
        std::hint::cold_path();
        let answer = ask();
        MIRROR.with_borrow_mut(|mirror| *field(&mut mirror.cache).insert(answer))
    })
}

pub fn begin_tick() {
    // A behaviour's `Drop` may use the SDK, so records are dropped outside the borrow.
    let _dropped: Vec<Record> = MIRROR.with_borrow_mut(|mirror| {
        (mirror.cache.tick, mirror.cache.pads) = (None, [None; 4]);
        (mirror.despawned.drain(..))
            .filter_map(|id| mirror.records.remove(id))
            .collect()
    });
}

#[inline]
pub fn transform(id: u32) -> Transform {
    with_record(id, |record, _, _| record.transform)
}

/// Changes the `part` of an entity's transform.
#[inline(always)]
pub fn change(id: u32, part: u8, change: impl Fn(&mut Transform)) {
    with_record(id, |record, index, unsent| {
        change(&mut record.transform);
        let first_change = record.unsent == 0;
        record.unsent |= part;
        if first_change {
            unsent.push(index);
        }
    });
}

/// Sends the host every change that it has not seen.
pub fn flush() {
    MIRROR.with_borrow_mut(|mirror| {
        if mirror.unsent.is_empty() {
            return;
        }
        // With room for everything, nothing in the loop has to grow it.
        let most = mirror.unsent.len() * (2 + TRANSFORM_WORDS);
        if mirror.words.len() < most {
            mirror.words.resize(most, 0);
        }
        let (words, records) = (&mut mirror.words[..], &mut mirror.records.list[..]);
        let mut len = 0;
        for &index in &mirror.unsent {
            let record = &mut records[index];
            let (parts, transform) = (std::mem::take(&mut record.unsent), &record.transform);
            let mut put = |part: &[u32]| {
                words[len..][..part.len()].copy_from_slice(part);
                len += part.len();
            };
            put(&[record.id, parts.into()]);
            if parts & POSITION != 0 {
                put(&transform.position.to_array().map(f32::to_bits));
            }
            if parts & ROTATION != 0 {
                put(&transform.rotation.map(f32::to_bits));
            }
            if parts & SCALE != 0 {
                put(&transform.scale.to_array().map(f32::to_bits));
            }
        }
        mirror.unsent.clear();
        host::scene::write_transforms(&words[..len]);
    });
}

/// A behaviour that is out of its record, so that it can run.
pub struct Lent {
    me: Entity,
    pub kind: u16,
    state: Box<dyn Any>,
}

impl Lent {
    /// That of a live entity, unless it is already running.
    #[inline(always)]
    fn of(me: Entity) -> Option<Self> {
        MIRROR.with_borrow_mut(|mirror| {
            let record = mirror.records.find(me.id_in(mirror.scene)?)?;
            (!record.despawned).then_some(())?;
            let (kind, state) = (record.kind, record.state.take()?);
            Some(Self { me, kind, state })
        })
    }

    #[inline(always)]
    fn give_back(self) {
        give_behaviour(self.me, self.kind, self.state);
    }
}

/// Runs `visit` on a live entity's behaviour, with its kind, unless that is already running.
#[inline(always)]
pub fn lend_behaviour<R>(me: Entity, visit: impl FnOnce(usize, &mut dyn Any) -> R) -> Option<R> {
    let mut lent = Lent::of(me)?;
    let result = visit(lent.kind.into(), &mut *lent.state);
    lent.give_back();
    Some(result)
}

/// The entities that wait for their update, and the behaviour of the next.
pub struct Turns<'a> {
    scene: u32,
    ids: &'a [u32],
    pub next: Option<Lent>,
}

impl<'a> Turns<'a> {
    pub fn new(mut ids: &'a [u32]) -> Self {
        let scene = scene_number();
        let next = Self::lend_first(scene, &mut ids);
        Self { scene, ids, next }
    }

    #[inline(always)]
    fn lend_first(scene: u32, ids: &mut &[u32]) -> Option<Lent> {
        loop {
            if let Some(lent) = Lent::of(Entity::in_scene(*ids.split_off_first()?, scene)) {
                return Some(lent);
            }
        }
    }

    /// Updates the next entity, and those after it for as long as they are of its kind. A call is
    /// dear in the sandbox, and this way a crowd needs only one.
    #[inline(always)]
    pub fn update_kind(&mut self, mut update: impl FnMut(&mut dyn Any, Entity)) {
        let (scene, mut ids, mut next) = (self.scene, self.ids, self.next.take());
        let kind = next.as_ref().map_or(0, |lent| lent.kind);
        while let Some(mut lent) = next.take_if(|lent| lent.kind == kind) {
            update(&mut *lent.state, lent.me);
            lent.give_back();
            next = Self::lend_first(scene, &mut ids);
        }
        (self.ids, self.next) = (ids, next);
    }
}

#[inline(always)]
fn give_behaviour(me: Entity, kind: u16, state: Box<dyn Any>) {
    let mut state = Some(state);
    if let Some(id) = me.id_in(scene_number()) {
        with_record(id, |record, _, _| {
            record.kind = kind;
            std::mem::swap(&mut record.state, &mut state);
        });
    }
}

pub fn construct(me: Entity, kind: u32) {
    // With a record from the start, a despawn during the constructor is noted.
    with_record(me.id(), |_, _, _| {});
    let construct = MIRROR.with_borrow(|mirror| mirror.kinds[kind as usize].construct);
    // A game may name at most 4096 kinds.
    give_behaviour(me, kind as u16, construct(me));
}

/// Entities whose behaviours wait to be constructed.
pub struct Newborns {
    scene: u32,
    entities: Vec<Newborn>,
}

impl Newborns {
    /// Gives each a record, so that a despawn before its turn is noted.
    pub fn new(entities: Vec<Newborn>) -> Self {
        let ids: Vec<u32> = entities.iter().map(|entity| entity.id).collect();
        let words = host::scene::read_transforms(&ids);
        MIRROR.with_borrow_mut(|Mirror { records, .. }| {
            for (&id, words) in ids.iter().zip(words.chunks(TRANSFORM_WORDS)) {
                if records.find(id).is_none() {
                    records.add(Record::new(id, words));
                }
            }
        });
        let scene = scene_number();
        Self { scene, entities }
    }

    /// Constructs them in order, for as long as their scene is loaded.
    pub fn construct(self) {
        let Self { scene, entities } = self;
        for entity in entities.iter().take_while(|_| scene_number() == scene) {
            construct(Entity::in_scene(entity.id, scene), entity.kind);
        }
    }
}

pub fn note_despawned(ids: &[u32]) {
    MIRROR.with_borrow_mut(|mirror| {
        mirror.despawned.extend(ids);
        for id in ids {
            if let Some(record) = mirror.records.find(*id) {
                record.despawned = true;
            }
        }
    });
}

#[inline]
pub fn is_in_world() -> bool {
    MIRROR.with_borrow(|mirror| mirror.is_in_world)
}

pub fn note_world_loaded() {
    MIRROR.with_borrow_mut(|mirror| mirror.is_in_world = true);
}

pub fn note_scene_loaded() {
    let _dropped = MIRROR.with_borrow_mut(|mirror| {
        mirror.scene += 1;
        mirror.is_in_world = false;
        mirror.despawned.clear();
        std::mem::replace(&mut mirror.records, Records::new())
    });
}
