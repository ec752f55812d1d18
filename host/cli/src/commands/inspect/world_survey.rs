//! Counts and pictures the chunks around a cell.

use std::collections::BTreeMap;

use serde_json::json;
use vitrine_format::{Location, Project, StreamedWorld};
use vitrine_host::assets::streamed::{Chunk, Generator, MAX_WORK, Placement, WorldError};
use vitrine_host::assets::{Assets, Image, Material};

use super::findings::{Findings, Problems, number};
use super::model::triangles;
use super::paint::{self, BLACK, WHITE};

/// The picture reaches about this many cells each way.
const REACH: u32 = 96;
/// The pixels a side of a cell.
const CELL: i64 = 4;
/// A few seconds of generating.
const MOST_WORK: u64 = 16 * MAX_WORK;
const WATER: u32 = 0xff3b_76b0;
const SITE: u32 = 0xffff_d030;
const PLACE: u32 = 0xffff_30ff;

pub struct Survey<'a> {
    /// Of the chunks that are loaded around the cell.
    pub triangles: u64,
    project: &'a Project,
    assets: &'a Assets,
    file: &'a StreamedWorld,
    world: &'a Generator,
    at: [i32; 2],
    /// The cell at the picture's top left.
    corner: [i32; 2],
    picture: Image,
    /// The mean colour of each biome's ground, and its cells.
    biomes: Vec<(u32, u64)>,
    chunks: u64,
    wet_cells: u64,
    heights: [i32; 2],
    plants: BTreeMap<String, usize>,
    scattered: BTreeMap<String, usize>,
    structures: BTreeMap<String, Placement>,
}

impl<'a> Survey<'a> {
    pub fn take(
        (project, assets): (&'a Project, &'a Assets),
        (file, world): (&'a StreamedWorld, &'a Generator),
        at: [i32; 2],
        problems: &mut Problems,
    ) -> Self {
        let middle = world.chunk_of(at);
        let reach = REACH.div_ceil(file.chunk).max(file.view) as i32;
        let extent = file.extent as i32;
        let first = middle.map(|at| (at - reach).max(-extent));
        let end = middle.map(|at| (at + reach + 1).min(extent));
        let size = [0, 1].map(|axis| (end[axis] - first[axis]) as u32 * file.chunk * CELL as u32);
        let ground = |name| mean_color(assets.material(name).map(|it| &**it));
        let mut survey = Self {
            triangles: 0,
            project,
            assets,
            file,
            world,
            at,
            corner: first.map(|at| at * file.chunk as i32),
            picture: paint::image(size, |_, _| BLACK),
            biomes: file
                .biomes
                .iter()
                .map(|it| (ground(&it.ground), 0))
                .collect(),
            chunks: 0,
            wet_cells: 0,
            heights: [i32::MAX, i32::MIN],
            plants: BTreeMap::new(),
            scattered: BTreeMap::new(),
            structures: BTreeMap::new(),
        };
        let rows = (first[1]..end[1]).map(|z| (first[0]..end[0]).map(move |x| [x, z]));
        let mut chunks: Vec<_> = rows.flatten().collect();
        let distance = |[x, z]: [i32; 2]| x.abs_diff(middle[0]).max(z.abs_diff(middle[1]));
        chunks.sort_by_key(|&chunk| distance(chunk));
        let mut work = 0;
        for at in chunks {
            if work > MOST_WORK {
                problems.warn(
                    Location::START,
                    "its chunks are so slow to make that only the nearest are shown",
                );
                break;
            }
            match world.chunk(at) {
                Ok(chunk) => {
                    work += chunk.work;
                    survey.add(&chunk, distance(at) <= file.view);
                }
                Err(WorldError::TooHeavy(error)) => {
                    problems.add_error(error);
                    break;
                }
                Err(other) => problems.error(Location::START, other),
            }
        }
        survey
    }

    pub fn finish(mut self) -> Findings {
        let mut structures = BTreeMap::new();
        for (key, placed) in std::mem::take(&mut self.structures) {
            let color = if key.starts_with("place_") {
                PLACE
            } else {
                SITE
            };
            self.outline(placed.corner, placed.size, color);
            *structures.entry(placed.prefab.to_string()).or_insert(0) += 1;
        }
        let file = self.file;
        let first = self
            .world
            .chunk_of(self.at)
            .map(|at| (at - file.view as i32) * file.chunk as i32);
        self.outline(first, [(2 * file.view + 1) * file.chunk; 2], WHITE);
        self.outline(self.at.map(|at| at - 1), [3, 3], WHITE);
        let biomes = file.biomes.iter().zip(&self.biomes);
        let biomes: BTreeMap<_, _> = biomes.map(|(it, (_, cells))| (&it.name, cells)).collect();
        let heights = self.heights.map(|mm| number(mm as f32 / 1000.0));
        let counts = json!({
            "at": self.at,
            "biomes": biomes,
            "chunks": self.chunks,
            "corner": self.corner,
            "features": file.features.len(),
            "heights": (self.chunks > 0).then_some(heights),
            "places": file.places.len(),
            "plants": self.plants,
            "scattered": self.scattered,
            "structures": structures,
            "triangles": self.triangles,
            "water": self.wet_cells,
        });
        let picture = self.picture;
        Findings { counts, picture }
    }

    /// Chunks that are loaded come first.
    fn add(&mut self, chunk: &Chunk, is_loaded: bool) {
        let side = self.file.chunk as i32;
        self.chunks += 1;
        for index in 0..side * side {
            let cell = [
                chunk.at[0] * side + index % side,
                chunk.at[1] * side + index / side,
            ];
            self.add_cell(chunk, cell);
        }
        let mut drawn = 0;
        for flora in &chunk.flora {
            *self.plants.entry(flora.model_name.to_string()).or_default() += flora.plants.len();
            drawn += flora.plants.len() as u64 * self.triangles_of(&flora.model_name);
            let corner = self.pixel(chunk.at.map(|at| at * side));
            for plant in &flora.plants {
                let within =
                    [0, 2].map(|it| (plant.position[it] / self.file.cell * CELL as f32) as i64);
                let at = [corner[0] + within[0], corner[1] + within[1]];
                paint::fill(&mut self.picture, at, [1, 1], 0xffd8_f0a0);
            }
        }
        for placed in &chunk.scattered {
            *self.scattered.entry(placed.prefab.to_string()).or_default() += 1;
            let at = self.pixel(placed.corner).map(|at| at + 1);
            paint::fill(&mut self.picture, at, [CELL - 1; 2], 0xff20_2018);
        }
        let is_new = |it: &&Placement| {
            self.structures
                .insert(it.key.clone(), (*it).clone())
                .is_none()
        };
        let new: Vec<_> = chunk.ground.structures.iter().filter(is_new).collect();
        if is_loaded {
            let prefabs = chunk.scattered.iter().chain(new);
            let entities = prefabs.flat_map(|it| &self.project.prefabs[&*it.prefab].entities);
            let models = entities.filter_map(|entity| entity.model.as_deref());
            drawn += models.map(|name| self.triangles_of(name)).sum::<u64>();
            self.triangles += drawn + triangles(&chunk.ground_model().parts);
        }
    }

    fn add_cell(&mut self, chunk: &Chunk, [x, z]: [i32; 2]) {
        let corners = [[x, z], [x + 1, z + 1]].map(|at| chunk.ground.vertex(at));
        let [Some(near), Some(far)] = corners else {
            return;
        };
        self.heights = [
            self.heights[0].min(near.height),
            self.heights[1].max(near.height),
        ];
        let (ground, cells) = &mut self.biomes[self.world.biome([x, z])];
        *cells += 1;
        // Lit from the top left.
        let rise = (far.height as f32 - near.height as f32) / (1000.0 * self.file.cell);
        let mut color = paint::mix(BLACK, *ground, 1.0 + rise.clamp(-0.6, 0.6));
        let [x_metres, z_metres] = [x, z].map(|at| (at as f32 + 0.5) * self.file.cell);
        if let Some(level) = chunk.ground.water(x_metres, z_metres) {
            let depth = level - chunk.ground.height(x_metres, z_metres);
            color = paint::mix(WATER, BLACK, (depth / 16.0).min(0.5));
            self.wet_cells += 1;
        }
        let at = self.pixel([x, z]);
        paint::fill(&mut self.picture, at, [CELL; 2], color);
    }

    fn triangles_of(&self, model: &str) -> u64 {
        self.assets
            .model(model)
            .map_or(0, |it| triangles(&it.parts))
    }

    fn pixel(&self, cell: [i32; 2]) -> [i64; 2] {
        [0, 1].map(|axis| i64::from(cell[axis] - self.corner[axis]) * CELL)
    }

    fn outline(&mut self, cell: [i32; 2], size: [u32; 2], color: u32) {
        let corner = self.pixel(cell);
        let size = size.map(|side| i64::from(side) * CELL);
        paint::outline(&mut self.picture, corner, size, color);
    }
}

fn mean_color(material: Option<&Material>) -> u32 {
    let Some(material) = material else {
        return WHITE;
    };
    let smallest = material.texture.as_ref().and_then(|it| it.levels.last());
    let texel = smallest.map_or(WHITE, |image| image.resized([1, 1]).pixels[0]);
    let [_, channels @ ..] = texel.to_be_bytes();
    let [red, green, blue] =
        [0, 1, 2].map(|it| (f32::from(channels[it]) * material.albedo.direct[it]) as u8);
    u32::from_be_bytes([255, red, green, blue])
}
