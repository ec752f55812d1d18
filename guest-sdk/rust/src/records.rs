//! What the SDK keeps of each entity, in one array.

use std::any::Any;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use glam::Vec3;

pub const TRANSFORM_WORDS: usize = 10;

#[derive(Clone, Copy)]
pub struct Transform {
    pub position: Vec3,
    /// A `Quat` would pad the record.
    pub rotation: [f32; 4],
    pub scale: Vec3,
}

pub struct Record {
    pub id: u32,
    pub transform: Transform,
    /// The parts of the transform that the host has not seen.
    pub unsent: u8,
    pub despawned: bool,
    pub kind: u16,
    /// Absent for an entity without a behaviour, and while the behaviour is running.
    pub state: Option<Box<dyn Any>>,
}

impl Record {
    /// `words` are a transform, as `read-transforms` gives it.
    pub fn new(id: u32, words: &[u32]) -> Self {
        let float = |at: usize| f32::from_bits(words[at]);
        Self {
            id,
            transform: Transform {
                position: [0, 1, 2].map(float).into(),
                rotation: [3, 4, 5, 6].map(float),
                scale: [7, 8, 9].map(float).into(),
            },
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

/// Games mostly ask for the entity that they last asked for, or the next. Those need no hashing.
pub struct Records {
    /// An index holds until the next [`remove`](Self::remove).
    pub list: Vec<Record>,
    indexes: HashMap<u32, usize, BuildHasherDefault<IdHasher>>,
    recent: usize,
}

impl Records {
    pub const fn new() -> Self {
        Self {
            list: Vec::new(),
            indexes: HashMap::with_hasher(BuildHasherDefault::new()),
            recent: 0,
        }
    }

    /// The record that was last found, with its index, if it is that of `id`.
    #[inline]
    pub fn recent(&mut self, id: u32) -> Option<(usize, &mut Record)> {
        let record = self.list.get_mut(self.recent)?;
        (record.id == id).then_some((self.recent, record))
    }

    #[inline]
    pub fn find(&mut self, id: u32) -> Option<&mut Record> {
        let next = self.recent + 1;
        self.recent = match self.list.get(next) {
            Some(record) if record.id == id => next,
            _ => self.look_up(id)?,
        };
        self.list.get_mut(self.recent)
    }

    #[inline(never)]
    fn look_up(&self, id: u32) -> Option<usize> {
        self.indexes.get(&id).copied()
    }

    /// Adds the record of an entity that has none, and makes it the recent one.
    pub fn add(&mut self, record: Record) {
        self.recent = self.list.len();
        self.indexes.insert(record.id, self.recent);
        self.list.push(record);
    }

    pub fn remove(&mut self, id: u32) -> Option<Record> {
        let index = self.indexes.remove(&id)?;
        let record = self.list.swap_remove(index);
        if let Some(moved) = self.list.get(index) {
            self.indexes.insert(moved.id, index);
        }
        Some(record)
    }
}
