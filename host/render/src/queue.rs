//! Culls placed models, puts their parts in drawing order, and batches them.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use vitrine_assets::{Alpha, Material, Mesh, Model, Part};

use crate::vector::{Affine, Vec3, axes, dot, placed_box, transform};
use crate::{Draw, Frame, Instance, View, clips};

/// The cells a side of the grid that tells which sprites may cover one another.
const CELLS: usize = 32;

/// A model to draw once.
pub struct Placed<'a> {
    /// The model.
    pub model: &'a Model,
    /// For the parts that have none.
    pub material: Option<&'a Arc<Material>>,
    /// The top three rows of its world matrix.
    pub matrix: Affine,
    /// Multiplies its materials' albedo.
    pub tint: [f32; 4],
    /// The cell of a sprite sheet, or `None` for whatever the texture plays by itself.
    pub cell: Option<u16>,
    /// Lower layers are drawn first.
    pub layer: i32,
    /// Its entity, or 0.
    pub id: u32,
}

/// What became of the models that were added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct SceneCounts {
    /// All of them.
    pub entities: u64,
    /// Those out of view.
    pub culled: u64,
    /// Those past their draw distance.
    pub distant: u64,
    /// Those drawn at a lower level of detail.
    pub reduced: u64,
}

struct Item {
    layer: i32,
    blended: bool,
    /// Along the view axis, for a blended part.
    depth: f32,
    sequence: u32,
    /// An index into [`Queue::pairs`].
    pair: u32,
    batch: u32,
    bounds: (Vec3, Vec3),
    instance: Instance,
}

/// Gathers a frame's models. It keeps its buffers from frame to frame.
#[derive(Default)]
pub struct Queue {
    /// Make one draw of every part, to measure what a draw costs.
    pub unbatched: bool,
    /// What became of the models since the last [`begin`](Self::begin).
    pub counts: SceneCounts,
    /// The tick and the tick rate, for textures that play by themselves.
    clock: (u64, f32),
    triangles: u64,
    default_material: Arc<Material>,
    items: Vec<Item>,
    /// Each mesh and material in use, with the last batch made of them.
    pairs: Vec<(Arc<Mesh>, Arc<Material>, Option<u32>)>,
    pair_indices: HashMap<(usize, usize), u32>,
    last_pair: Option<((usize, usize), u32)>,
}

impl Queue {
    /// Starts a frame of a tick.
    pub fn begin(&mut self, tick: u64, tick_rate: f32) {
        (self.clock, self.counts, self.triangles) = ((tick, tick_rate), SceneCounts::default(), 0);
        self.items.clear();
        self.pairs.clear();
        self.pair_indices.clear();
        self.last_pair = None;
    }

    /// The triangles that are queued. A part without any counts as one.
    pub fn triangles(&self) -> u64 {
        self.triangles
    }

    /// Adds a model, unless `view` does not show it. Ties in the drawing order go to the first added.
    pub fn add(&mut self, view: &View, placed: &Placed) {
        let (model, bounds) = (
            placed.model,
            placed_box(&placed.matrix, &placed.model.bounds),
        );
        self.counts.entities += 1;
        if view.excludes(bounds) {
            self.counts.culled += 1;
            return;
        }
        let mut parts = &model.parts;
        if model.draw_distance.is_some() || !model.levels.is_empty() {
            let distance = view.detail_distance(bounds);
            if model.draw_distance.is_some_and(|most| distance > most) {
                self.counts.distant += 1;
                return;
            }
            if let Some(level) = model
                .levels
                .iter()
                .rfind(|level| level.distance <= distance)
            {
                self.counts.reduced += 1;
                parts = &level.parts;
            }
        }
        for part in parts {
            self.add_part(view, placed, part, bounds);
        }
    }

    fn add_part(&mut self, view: &View, placed: &Placed, part: &Part, bounds: (Vec3, Vec3)) {
        self.triangles += (part.mesh.indices.len() as u64 / 3).max(1);
        let material = part
            .material
            .as_ref()
            .or(placed.material)
            .unwrap_or(&self.default_material);
        let key = (Arc::as_ptr(&part.mesh).addr(), Arc::as_ptr(material).addr());
        let pair = match self.last_pair {
            Some((last, pair)) if last == key => pair,
            _ => *self.pair_indices.entry(key).or_insert_with(|| {
                self.pairs.push((part.mesh.clone(), material.clone(), None));
                self.pairs.len() as u32 - 1
            }),
        };
        self.last_pair = Some((key, pair));
        let blended = material.alpha == Alpha::Blend;
        let uv = cell_uv(
            material,
            placed
                .cell
                .unwrap_or_else(|| playing_cell(material, self.clock)),
        );
        // A NaN's sign differs between CPUs, and would show in the order.
        let depth = Some(view.depth_of(bounds.0) + 0.0).filter(|depth| blended && !depth.is_nan());
        self.items.push(Item {
            layer: placed.layer,
            blended,
            depth: depth.unwrap_or(0.0),
            sequence: self.items.len() as u32,
            pair,
            batch: 0,
            bounds,
            instance: Instance {
                matrix: placed.matrix,
                tint: placed.tint,
                uv,
                id: placed.id,
            },
        });
    }

    /// Appends the draws to `frame`.
    pub fn finish(&mut self, frame: &mut Frame) {
        self.items.sort_unstable_by(|a, b| {
            let by_pass = (a.layer, a.blended).cmp(&(b.layer, b.blended));
            by_pass
                .then(b.depth.total_cmp(&a.depth))
                .then(a.sequence.cmp(&b.sequence))
        });
        self.assign_batches(&frame.view);
        self.items
            .sort_unstable_by_key(|item| (item.batch, item.sequence));
        for batch in self.items.chunk_by(|a, b| a.batch == b.batch) {
            let (mesh, material, _) = &self.pairs[batch[0].pair as usize];
            let start = frame.instances.len();
            frame
                .instances
                .extend(batch.iter().map(|item| item.instance));
            let instances = start..frame.instances.len();
            frame.draws.push(Draw {
                mesh: mesh.clone(),
                material: material.clone(),
                instances,
            });
        }
    }

    /// A part joins the last batch of its mesh and material unless being drawn that early could
    /// show. It cannot for opaque parts of one layer, where depth decides, except under a 2D camera,
    /// where sprites tie in depth all the time.
    fn assign_batches(&mut self, view: &View) {
        let mut last_batch_over = [[0; CELLS]; CELLS];
        let (mut batches, mut first_of_pass, mut pass) = (0u32, 0, None);
        for (sequence, item) in (0..).zip(&mut self.items) {
            if pass.replace((item.layer, item.blended)) != Some((item.layer, item.blended)) {
                first_of_pass = batches;
            }
            let cells = view
                .is_orthographic()
                .then(|| cells_under(view, item.bounds));
            let earliest = match &cells {
                Some([columns, rows]) => {
                    let covered = last_batch_over[rows.clone()]
                        .iter()
                        .flat_map(|row| &row[columns.clone()]);
                    covered.copied().max().unwrap_or(0)
                }
                None if item.blended => batches.saturating_sub(1),
                None => first_of_pass.min(batches.saturating_sub(1)),
            };
            let last = &mut self.pairs[item.pair as usize].2;
            item.batch = last
                .filter(|&batch| batch >= earliest && !self.unbatched)
                .unwrap_or(batches);
            batches = batches.max(item.batch + 1);
            (*last, item.sequence) = (Some(item.batch), sequence);
            if let Some([columns, rows]) = cells {
                last_batch_over[rows]
                    .iter_mut()
                    .for_each(|row| row[columns.clone()].fill(item.batch));
            }
        }
    }
}

/// The columns and rows of the grid that a box covers under an orthographic camera.
fn cells_under(view: &View, (center, half): (Vec3, Vec3)) -> [std::ops::Range<usize>; 2] {
    [0, 1].map(|axis| {
        let row = view.to_clip[axis];
        let (middle, reach) = (
            transform(&[row], center)[0],
            dot(axes(&row).map(f32::abs), half),
        );
        let cell = |at: f32| (((at + 1.0) * (CELLS / 2) as f32) as usize).min(CELLS - 1);
        cell(middle - reach).min(cell(middle + reach))..cell(middle + reach) + 1
    })
}

fn playing_cell(material: &Material, (tick, tick_rate): (u64, f32)) -> u16 {
    material
        .texture
        .as_ref()
        .and_then(|texture| clips::playing(texture, tick, tick_rate))
        .unwrap_or(0)
}

fn cell_uv(material: &Material, cell: u16) -> [f32; 4] {
    let [columns, rows] = material.grid.map(|count| count.max(1));
    let (column, row) = (u32::from(cell) % columns, u32::from(cell) / columns % rows);
    let (columns, rows) = (columns as f32, rows as f32);
    [
        1.0 / columns,
        1.0 / rows,
        column as f32 / columns,
        row as f32 / rows,
    ]
}
