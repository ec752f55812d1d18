//! A world's loaded chunks and structures, with the ids of their entities.

use std::collections::BTreeMap;
use std::sync::Arc;

use vitrine_assets::streamed::Chunk;

/// An id in a list that a snapshot file may hold.
const ID_BYTES: u64 = 8;

/// Ids in the order of their spawning. Some may be dead by now.
pub type Ids = Arc<[u32]>;

#[derive(Clone)]
struct Structure {
    ids: Ids,
    /// How many loaded chunks touch it.
    holders: u32,
}

#[derive(Clone, Default)]
pub struct Loaded {
    /// By z and then x, which is the order of a pass. The ids leave out those of structures.
    chunks: BTreeMap<[i32; 2], (Arc<Chunk>, Ids)>,
    structures: BTreeMap<Arc<str>, Structure>,
    held_bytes: u64,
}

impl Loaded {
    pub fn chunk(&self, [x, z]: [i32; 2]) -> Option<&Arc<Chunk>> {
        self.chunks.get(&[z, x]).map(|(chunk, _)| chunk)
    }

    /// The x and z of each chunk, by z and then x.
    pub fn places(&self) -> impl ExactSizeIterator<Item = [i32; 2]> {
        self.chunks.keys().map(|&[z, x]| [x, z])
    }

    /// Each chunk with its own entities, in the same order.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = &(Arc<Chunk>, Ids)> {
        self.chunks.values()
    }

    /// Each structure's key and entities, by key.
    pub fn structures(&self) -> impl ExactSizeIterator<Item = (&str, &Ids)> {
        self.structures.iter().map(|(key, it)| (&**key, &it.ids))
    }

    /// No less than the memory of all this, with the chunks' models.
    pub fn held_bytes(&self) -> u64 {
        self.held_bytes
    }

    /// Adds a chunk, or replaces its ids. Its structures are [held](Self::hold) apart from this.
    pub fn put_chunk(&mut self, chunk: Arc<Chunk>, ids: Ids) {
        let [x, z] = chunk.at;
        self.held_bytes += chunk.held_bytes + bytes_of(&ids);
        if let Some((old, old_ids)) = self.chunks.insert([z, x], (chunk, ids)) {
            self.held_bytes -= old.held_bytes + bytes_of(&old_ids);
        }
    }

    /// Notes that one more chunk touches a structure, if that is there. Returns whether it is.
    pub fn hold(&mut self, key: &str) -> bool {
        let structure = self.structures.get_mut(key);
        structure.map(|it| it.holders += 1).is_some()
    }

    /// Adds a structure that is not there, and that one chunk touches.
    pub fn add_structure(&mut self, key: &str, ids: Ids) {
        self.held_bytes += bytes_of(&ids);
        (self.structures).insert(key.into(), Structure { ids, holders: 1 });
    }

    /// Removes a chunk, and the structures that no other touches. Returns all their entities.
    pub fn remove_chunk(&mut self, [x, z]: [i32; 2]) -> Vec<u32> {
        let Some((chunk, ids)) = self.chunks.remove(&[z, x]) else {
            return Vec::new();
        };
        let mut ids = ids.to_vec();
        for key in chunk.ground.structures.iter().map(|it| it.key.as_str()) {
            if let Some(structure) = self.structures.get_mut(key) {
                structure.holders -= 1;
                if structure.holders == 0 {
                    ids.extend_from_slice(&structure.ids);
                    self.structures.remove(key);
                }
            }
        }
        self.held_bytes -= chunk.held_bytes + bytes_of(&ids);
        ids
    }
}

fn bytes_of(ids: &[u32]) -> u64 {
    ids.len() as u64 * ID_BYTES
}
