//! The game's copy of what it reads and writes most, so that the boundary is crossed rarely.
//!
//! Only the game changes a local transform, so a copy never goes stale. Changes go to the host in
//! one list, before any import that could see them and before an export returns.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use glam::{Quat, Vec3};

use crate::game::Kind;
use crate::host::input::PadState;
use crate::host::types::Newborn;
use crate::{Entity, host};

/// A part of a transform, as `write-transforms` numbers it.
pub const POSITION: u8 = 1;
pub const ROTATION: u8 = 2;
pub const SCALE: u8 = 4;
const TRANSFORM_WORDS: usize = 10;

#[derive(Clone, Copy)]
pub struct Transform {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    fn from_bits(words: &[u32]) -> Self {
        let floats: [f32; TRANSFORM_WORDS] = std::array::from_fn(|at| f32::from_bits(words[at]));
        Self {
            position: Vec3::from_slice(&floats),
            rotation: Quat::from_slice(&floats[3..]),
            scale: Vec3::from_slice(&floats[7..]),
        }
    }
}

struct Record {
    transform: Transform,
    unsent: u8,
    despawned: bool,
    kind: usize,
    /// Absent for an entity without a behaviour, and while the behaviour is running.
    state: Option<Box<dyn Any>>,
}

impl Record {
    fn new(transform: Transform) -> Self {
        Self {
            transform,
            unsent: 0,
            despawned: false,
            kind: 0,
            state: None,
        }
    }
}

/// Keeps neighbouring ids in neighbouring buckets, and spreads the top bits that the table probes.
#[derive(Default)]
struct IdHasher(u32);

impl Hasher for IdHasher {
    fn write(&mut self, _bytes: &[u8]) {
        unreachable!("ids are hashed as u32");
    }

    #[inline]
    fn write_u32(&mut self, id: u32) {
        self.0 = id ^ (id.wrapping_mul(0x9e37_79b9) & 0xfe00_0000);
    }

    #[inline]
    fn finish(&self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

/// Answers that stay the same for a whole tick.
#[derive(Default)]
pub struct TickCache {
    pub tick: Option<u64>,
    pub dt: Option<f32>,
    pub pads: [Option<PadState>; 4],
}

#[derive(Default)]
struct Mirror {
    /// How many scenes the game has loaded, which tells an old handle from a new one.
    scene: u32,
    records: HashMap<u32, Record, BuildHasherDefault<IdHasher>>,
    unsent: Vec<u32>,
    words: Vec<u32>,
    despawned: Vec<u32>,
    kinds: Vec<Kind>,
    cache: TickCache,
}

thread_local! {
    static MIRROR: RefCell<Mirror> = RefCell::default();
}

impl Mirror {
    #[inline]
    fn record(&mut self, id: u32) -> &mut Record {
        let fetch = || Record::new(Transform::from_bits(&host::scene::read_transforms(&[id])));
        self.records.entry(id).or_insert_with(fetch)
    }
}

pub fn set_kinds(kinds: Vec<Kind>) {
    MIRROR.with_borrow_mut(|mirror| mirror.kinds = kinds);
}

#[inline]
pub fn scene_number() -> u32 {
    MIRROR.with_borrow(|mirror| mirror.scene)
}

#[inline]
pub fn cached<R>(ask: impl FnOnce(&mut TickCache) -> R) -> R {
    MIRROR.with_borrow_mut(|mirror| ask(&mut mirror.cache))
}

pub fn begin_tick() {
    // A behaviour's `Drop` may use the SDK, so records are dropped outside the borrow.
    let _dropped: Vec<Record> = MIRROR.with_borrow_mut(|mirror| {
        mirror.cache = TickCache {
            dt: mirror.cache.dt,
            ..TickCache::default()
        };
        mirror
            .despawned
            .drain(..)
            .filter_map(|id| mirror.records.remove(&id))
            .collect()
    });
}

#[inline]
pub fn transform(id: u32) -> Transform {
    MIRROR.with_borrow_mut(|mirror| mirror.record(id).transform)
}

/// Changes the `part` of an entity's transform.
#[inline]
pub fn change(id: u32, part: u8, change: impl FnOnce(&mut Transform)) {
    MIRROR.with_borrow_mut(|mirror| {
        let record = mirror.record(id);
        change(&mut record.transform);
        let first_change = record.unsent == 0;
        record.unsent |= part;
        if first_change {
            mirror.unsent.push(id);
        }
    });
}

/// Sends the host every change that it has not seen.
pub fn flush() {
    MIRROR.with_borrow_mut(
        |Mirror {
             unsent,
             records,
             words,
             ..
         }| {
            if unsent.is_empty() {
                return;
            }
            words.clear();
            for id in unsent.drain(..) {
                let Some(record) = records.get_mut(&id) else {
                    continue;
                };
                let (parts, transform) = (std::mem::take(&mut record.unsent), &record.transform);
                words.extend([id, parts.into()]);
                if parts & POSITION != 0 {
                    words.extend(transform.position.to_array().map(f32::to_bits));
                }
                if parts & ROTATION != 0 {
                    words.extend(transform.rotation.to_array().map(f32::to_bits));
                }
                if parts & SCALE != 0 {
                    words.extend(transform.scale.to_array().map(f32::to_bits));
                }
            }
            host::scene::write_transforms(words);
        },
    );
}

/// Runs `visit` on a live entity's behaviour, with its kind, unless that is already running.
#[inline]
pub fn lend_behaviour<R>(me: Entity, visit: impl FnOnce(usize, &mut dyn Any) -> R) -> Option<R> {
    let (kind, mut state) = MIRROR.with_borrow_mut(|mirror| {
        let record = mirror.records.get_mut(&me.id_in(mirror.scene)?)?;
        let state = if record.despawned {
            None
        } else {
            record.state.take()
        };
        Some((record.kind, state?))
    })?;
    let result = visit(kind, &mut *state);
    give_behaviour(me, kind, state);
    Some(result)
}

#[inline]
fn give_behaviour(me: Entity, kind: usize, state: Box<dyn Any>) {
    let _left_over = MIRROR.with_borrow_mut(|mirror| match me.id_in(mirror.scene) {
        Some(id) => {
            let record = mirror.record(id);
            record.kind = kind;
            record.state.replace(state)
        }
        None => Some(state),
    });
}

pub fn construct(me: Entity, kind: u32) {
    let kind = kind as usize;
    let construct = MIRROR.with_borrow(|mirror| mirror.kinds[kind].construct);
    give_behaviour(me, kind, construct(me));
}

/// Constructs a scene's behaviours, stopping if one of them loads another scene.
pub fn construct_all(entities: &[Newborn]) {
    let ids: Vec<u32> = entities.iter().map(|entity| entity.id).collect();
    let words = host::scene::read_transforms(&ids);
    let records = words
        .chunks(TRANSFORM_WORDS)
        .map(Transform::from_bits)
        .map(Record::new);
    MIRROR.with_borrow_mut(|mirror| mirror.records.extend(ids.into_iter().zip(records)));
    let scene = scene_number();
    for entity in entities.iter().take_while(|_| scene_number() == scene) {
        construct(Entity::in_scene(entity.id, scene), entity.kind);
    }
}

pub fn note_despawned(ids: &[u32]) {
    MIRROR.with_borrow_mut(|mirror| {
        mirror.despawned.extend(ids);
        for id in ids {
            if let Some(record) = mirror.records.get_mut(id) {
                record.despawned = true;
            }
        }
    });
}

pub fn note_scene_loaded() {
    let _dropped = MIRROR.with_borrow_mut(|mirror| {
        mirror.scene += 1;
        mirror.despawned.clear();
        std::mem::take(&mut mirror.records)
    });
}
