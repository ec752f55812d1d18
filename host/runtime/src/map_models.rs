//! The models of a map's chunks, built when they come into view and kept for later frames.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use vitrine_assets::tilemap::{Map, Patch};
use vitrine_assets::{AssetLimits, Model};

use crate::map::CurrentMap;

/// What is kept of chunks that have left the view.
const SPARE_BYTES: u64 = 4 << 20;
/// A chunk's entry, with the cells that its model was made of.
const CHUNK_BYTES: u64 = 3072;

struct Built {
    patch: Patch,
    model: Option<Model>,
    bytes: u64,
    /// The last frame that used it.
    frame: u64,
}

/// A cache that no run owns. A model depends only on its map and its patch, so any run may use it.
#[derive(Default)]
pub struct MapModels {
    /// Weak, so that its address is not reused while the models are of it.
    map: Weak<Map>,
    /// By layer and chunk. Nothing depends on its order.
    built: HashMap<(usize, [u32; 2]), Built>,
    built_bytes: u64,
    frame: u64,
    frame_bytes: u64,
}

impl MapModels {
    /// Starts a frame that shows this map, and drops what has long been out of view.
    pub fn begin(&mut self, map: Option<&CurrentMap>) {
        let map = map.map_or_else(Weak::new, |it| Arc::downgrade(&it.map));
        if !self.map.ptr_eq(&map) {
            *self = Self {
                map,
                ..Self::default()
            };
        } else if self.built_bytes > self.frame_bytes + SPARE_BYTES {
            self.built.retain(|_, built| built.frame == self.frame);
            self.built.shrink_to(2 * self.built.len());
            self.built_bytes = self.frame_bytes;
        }
        self.frame += 1;
        self.frame_bytes = 0;
    }

    /// The model of a chunk, unless it shows nothing. Ask for each at most once in a frame.
    pub fn get(&mut self, map: &CurrentMap, layer: usize, chunk: [u32; 2]) -> Option<&Model> {
        let patch = map.cells.patch(layer, chunk);
        let key = (layer, chunk);
        if self.built.get(&key).is_none_or(|it| it.patch != patch) {
            let built = Built::of(&map.map, patch);
            self.built_bytes += built.bytes;
            self.built_bytes -= self.built.insert(key, built).map_or(0, |old| old.bytes);
        }
        let built = self.built.get_mut(&key)?;
        built.frame = self.frame;
        self.frame_bytes += built.bytes;
        built.model.as_ref()
    }

    /// No less than the memory of this frame's models, whether or not they were built for it. They
    /// count twice, since those of the last frame are still here.
    #[inline]
    pub fn held_bytes(&self) -> u64 {
        2 * self.frame_bytes
    }
}

impl Built {
    fn of(map: &Map, patch: Patch) -> Self {
        let model = map.model(&patch);
        let parts = model.iter().flat_map(|model| &model.parts);
        let vertices = parts.map(|part| part.mesh.positions.len() as u64);
        let bytes = vertices.map(|it| AssetLimits::ASSET_BYTES + it * AssetLimits::VERTEX_BYTES);
        Self {
            bytes: CHUNK_BYTES + bytes.sum::<u64>(),
            patch,
            model,
            frame: 0,
        }
    }
}
