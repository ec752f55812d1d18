//! How far a pass has come. It stops at each entity that the game must construct.
//!
//! No pass is open between ticks, so none of this is in a snapshot.

use std::collections::VecDeque;
use std::sync::Arc;

use vitrine_assets::streamed::{Chunk, Placement};

#[derive(Default)]
pub struct Pass {
    /// The start cell, if this is the pass of a load.
    pub start: Option<[i32; 2]>,
    pub has_begun: bool,
    pub has_changed: bool,
    /// The chunks that are still to be loaded.
    pub missing: VecDeque<[i32; 2]>,
    pub loading: Option<Loading>,
}

/// A chunk whose prefabs are being placed.
pub struct Loading {
    pub chunk: Arc<Chunk>,
    /// Its own entities so far, its ground first.
    pub ids: Vec<u32>,
    /// How many entities its structures have, so far.
    pub shared: usize,
    /// How many of its prefabs are finished: first the scattered ones, and then the structures.
    pub placed: usize,
    /// The entities so far of the next one.
    pub members: Vec<u32>,
}

/// The prefab at an index among a chunk's, and whether it is a structure.
pub fn placement(chunk: &Chunk, index: usize) -> Option<(&Placement, bool)> {
    match index.checked_sub(chunk.scattered.len()) {
        None => Some((&chunk.scattered[index], false)),
        Some(index) => Some((chunk.ground.structures.get(index)?, true)),
    }
}
