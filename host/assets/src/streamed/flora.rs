//! Plants that are only drawn, merged into one model for each kind in a chunk.

use std::sync::{Arc, OnceLock};

use super::{ground::Ground, plan::Species};
use crate::{AssetLimits, Level, Mesh, Model, Part, mesh::bounds_of, texture::mix};

/// The most memory for the flora of one chunk, with its meshes.
pub const MAX_FLORA_BYTES: u64 = 64 << 20;

/// No less than the memory of a plant in a growing list.
const PLANT_BYTES: u64 = 48;

/// One copy of a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    /// In metres, from its chunk's corner at y = 0.
    pub position: [f32; 3],
    /// Along every axis.
    pub scale: f32,
    /// Quarter turns, each of which takes (x, z) to (z, -x).
    pub turns: u8,
    /// Whether x is negated before it turns.
    pub is_mirrored: bool,
    /// Each level of detail keeps the lower half of the ranks of the one before.
    pub rank: u32,
}

/// The plants of one model in a chunk.
#[derive(Debug)]
pub struct Flora {
    /// The name of the model that each plant is a copy of.
    pub model_name: Arc<str>,
    /// By rule, and then by cell. There is at least one.
    pub plants: Vec<Plant>,
    pub(super) held_bytes: u64,
    source: Arc<Model>,
    merged: OnceLock<Arc<Model>>,
}

impl Plant {
    pub(super) fn new(
        hash: u64,
        cell: [i64; 2],
        scale: [f32; 2],
        ground: &Ground,
        cell_size: f32,
    ) -> Self {
        let hash = mix(hash);
        let bits = |first: usize| f64::from((hash >> first) as u16);
        let within = [0, 1].map(|axis| 0.2 + 0.6 * bits(16 * axis) / 65536.0);
        let from = |first: [i64; 2]| {
            let cells = |axis: usize| (cell[axis] - first[axis]) as f64 + within[axis];
            [0, 1].map(|axis| (cells(axis) * f64::from(cell_size)) as f32)
        };
        let [world_x, world_z] = from([0, 0]);
        let [x, z] = from(ground.cells.min);
        let [least, most] = scale.map(f64::from);
        Self {
            position: [x, ground.height(world_x, world_z), z],
            scale: (least + (most - least) * bits(32) / 65535.0) as f32,
            turns: (hash >> 48) as u8 & 3,
            is_mirrored: hash >> 50 & 1 == 1,
            rank: mix(hash) as u32,
        }
    }

    fn is_kept_at(&self, level: usize) -> bool {
        u64::from(self.rank) < (1 << 32) >> level.min(33)
    }

    fn turn(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let x = if self.is_mirrored { -x } else { x };
        [[x, y, z], [z, y, -x], [-x, y, -z], [-z, y, x]][usize::from(self.turns)]
    }

    fn place(&self, point: [f32; 3]) -> [f32; 3] {
        let turned = self.turn(point);
        // A mesh must stay finite, however large the model is.
        [0, 1, 2]
            .map(|axis| (self.position[axis] + turned[axis] * self.scale).clamp(f32::MIN, f32::MAX))
    }
}

impl Flora {
    /// All its plants as one model, in the space of the chunk's corner. It has the levels of
    /// detail and the draw distance of theirs, and is built when it is first asked for.
    pub fn model(&self) -> &Arc<Model> {
        self.merged.get_or_init(|| {
            let source = &self.source;
            let level = |(index, level): (usize, &Level)| Level {
                distance: level.distance,
                parts: self.merge(&level.parts, index + 1),
            };
            Arc::new(Model {
                levels: source.levels.iter().enumerate().map(level).collect(),
                draw_distance: source.draw_distance,
                ..Model::new(self.merge(&source.parts, 0))
            })
        })
    }

    pub(super) fn new(species: &Species) -> Self {
        Self {
            model_name: species.name.clone(),
            plants: Vec::new(),
            held_bytes: 0,
            source: species.model.clone(),
            merged: OnceLock::new(),
        }
    }

    /// The steps of [`add`](Self::add), beyond those for each plant.
    pub(super) fn work(model: &Model) -> u64 {
        levels_of(model).map(|parts| parts.len() as u64).sum()
    }

    /// Returns the memory that these plants and their share of the meshes take.
    pub(super) fn add(&mut self, plants: &[Plant]) -> u64 {
        let mut bytes = PLANT_BYTES * plants.len() as u64;
        for (level, parts) in levels_of(&self.source).enumerate() {
            let kept = plants.iter().filter(|it| it.is_kept_at(level)).count() as u64;
            let each: u64 = parts.iter().map(|part| mesh_bytes(&part.mesh)).sum();
            bytes += kept * each + parts.len() as u64 * AssetLimits::ASSET_BYTES;
        }
        self.plants.extend(plants);
        self.held_bytes += bytes;
        bytes
    }

    fn merge(&self, parts: &[Part], level: usize) -> Vec<Part> {
        let kept: Vec<_> = self
            .plants
            .iter()
            .filter(|it| it.is_kept_at(level))
            .collect();
        let merged = |part: &Part| Part {
            mesh: Arc::new(copies(&part.mesh, &kept)),
            material: part.material.clone(),
        };
        parts
            .iter()
            .filter(|_| !kept.is_empty())
            .map(merged)
            .collect()
    }
}

fn levels_of(model: &Model) -> impl Iterator<Item = &Vec<Part>> {
    std::iter::once(&model.parts).chain(model.levels.iter().map(|level| &level.parts))
}

/// Even an empty mesh counts, since copying it takes time.
fn mesh_bytes(mesh: &Mesh) -> u64 {
    4 + 32 * (mesh.positions.len() + mesh.colors.len()) as u64
        + 8 * mesh.second_uvs.len() as u64
        + 4 * mesh.indices.len() as u64
}

fn copies(source: &Mesh, plants: &[&Plant]) -> Mesh {
    let mut positions = Vec::with_capacity(plants.len() * source.positions.len());
    let mut normals = Vec::with_capacity(positions.capacity());
    let mut indices = Vec::with_capacity(plants.len() * source.indices.len());
    for plant in plants {
        let first = positions.len() as u32;
        positions.extend(source.positions.iter().map(|&point| plant.place(point)));
        normals.extend(source.normals.iter().map(|&normal| plant.turn(normal)));
        for &[a, b, c] in source.indices.as_chunks().0 {
            let corners = if plant.is_mirrored {
                [a, c, b]
            } else {
                [a, b, c]
            };
            indices.extend(corners.map(|index| first + index));
        }
    }
    Mesh {
        bounds: bounds_of(positions.iter().copied()),
        positions,
        normals,
        uvs: source.uvs.repeat(plants.len()),
        second_uvs: source.second_uvs.repeat(plants.len()),
        colors: source.colors.repeat(plants.len()),
        indices,
        tree: Default::default(),
    }
}
