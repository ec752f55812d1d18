//! Culls placed models, puts their parts in drawing order, and batches them.

mod batch;
mod facing;
mod grid;
mod lettering;
mod order;
mod posed;
mod sprites;
mod upgrade;

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use vitrine_assets::{Alpha, Material, Mesh, Model, Part};
use vitrine_format::Aabb;

use crate::vector::{Affine, Vec3, largest_scale, placed_box};
use crate::{Cascade, Draw, Frame, Instance, View, clips, impostor};
use batch::Batcher;
use facing::Quads;
pub use facing::{Billboard, Label, Look};
pub use lettering::LabelText;
use order::Sorter;
use posed::QueuedPoses;
pub use sprites::Sprite;
use sprites::Sprites;
use upgrade::Upgrade;

/// The memory of a queued mesh apart from its instance: its items, its box and its draws.
const ITEM_BYTES: u64 = 160;
const INSTANCE_BYTES: u64 = 84;
/// A mesh and material in use, with a material made for the occasion.
const PAIR_BYTES: u64 = 384;

/// No game chooses these keys, so a quick hash will do.
type ByAddress<K, V> = HashMap<K, V, foldhash::fast::FixedState>;
type Pair<'a> = (&'a Arc<Mesh>, &'a Arc<Material>);
/// A box as its centre and half extents, and whether it is in view.
type Place = ((Vec3, Vec3), bool);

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
    /// The cell of a sprite sheet, which wraps around it; or `None` for whatever the texture plays.
    pub cell: Option<i32>,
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

/// What a frame takes to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawCounts {
    /// Batches, those of the shadow maps included.
    pub draws: u64,
    /// Meshes that the camera sees.
    pub instances: u64,
    /// Meshes outside its view.
    pub culled: u64,
}

/// The order of drawing within a layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Solid,
    Blended,
    OnTop,
}

#[derive(Clone, Copy)]
struct Item {
    layer: i32,
    phase: Phase,
    /// Along the view axis, for a part that is not solid.
    depth: f32,
    /// Among those at one depth the higher go first. Only a sprite that sorts by y has its own.
    height: f32,
    /// An index into [`Queue::pairs`].
    pair: u32,
    /// An index into [`Queue::instances`] and [`Queue::bounds`], which are not moved by sorting.
    index: u32,
}

/// Gathers a frame's models. It keeps its buffers from frame to frame.
#[derive(Default)]
pub struct Queue {
    /// Make one draw of every part, to measure what a draw costs.
    pub unbatched: bool,
    /// Keep what is out of view too, since it may cast a shadow into it.
    pub keeps_casters: bool,
    /// Draws as PBR what would be lit at its vertices.
    pub upgrade: Upgrade,
    /// What became of the models since the last [`begin`](Self::begin).
    pub counts: SceneCounts,
    /// The tick and the tick rate, for textures that play by themselves.
    clock: (u64, f32),
    triangles: u64,
    default_material: Arc<Material>,
    instances: Vec<Instance>,
    bounds: Vec<(Vec3, Vec3)>,
    items: Vec<Item>,
    /// Holds `items` while they are counted.
    spare: Vec<Item>,
    sorter: Sorter,
    batcher: Batcher,
    /// Solid parts that are out of view.
    unseen: Vec<Item>,
    culled_meshes: u64,
    /// One cascade's casters: each one's pair, its place among `items` and then `unseen`, and its index.
    casters: Vec<(u32, u32, u32)>,
    quads: Quads,
    sprites: Sprites,
    posed: QueuedPoses,
    /// Each mesh and material in use.
    pairs: Vec<(Arc<Mesh>, Arc<Material>)>,
    pair_indices: ByAddress<(usize, usize), u32>,
    last_pair: Option<((usize, usize), u32)>,
}

impl Queue {
    /// Starts a frame of a tick.
    pub fn begin(&mut self, tick: u64, tick_rate: f32) {
        (self.clock, self.counts, self.triangles) = ((tick, tick_rate), SceneCounts::default(), 0);
        self.instances.clear();
        self.bounds.clear();
        self.items.clear();
        self.unseen.clear();
        self.culled_meshes = 0;
        self.quads.begin();
        self.sprites.begin();
        self.upgrade.begin();
        self.posed.begin();
        self.pairs.clear();
        self.pair_indices.clear();
        self.last_pair = None;
    }

    /// The triangles that are queued. A part counts as at least one, or as four if it may be
    /// drawn into the shadow maps too. A deformed part adds [its work](crate::InstancePose::work),
    /// and one for each of its joints and morph targets.
    pub fn triangles(&self) -> u64 {
        self.triangles + 2 * self.quads.glyphs.len() as u64
    }

    /// No less than the memory that it and the frame take for what is queued, once it is finished.
    #[inline]
    pub fn held_bytes(&self) -> u64 {
        // An instance is here, in the frame, and there again for each cascade that it shades.
        let copies = 2 + u64::from(self.keeps_casters) * Cascade::COUNT as u64;
        self.items() as u64 * (ITEM_BYTES + copies * INSTANCE_BYTES)
            + self.pairs.len() as u64 * PAIR_BYTES
            + self.posed.held_bytes
    }

    /// Adds a model, unless `view` does not show it. Ties in the drawing order go to the first added.
    pub fn add(&mut self, view: &View, placed: &Placed) {
        let model = placed.model;
        let Some((bounds, is_seen)) = self.cull(view, placed, &model.bounds, || model.parts.len())
        else {
            return;
        };
        let mut parts = &model.parts;
        if model.draw_distance.is_some() || !model.levels.is_empty() {
            let distance = view.detail_distance(bounds);
            if model.draw_distance.is_some_and(|most| distance > most) {
                self.counts.distant += u64::from(is_seen);
                return;
            }
            if let Some(level) = model
                .levels
                .iter()
                .rfind(|level| level.distance <= distance)
            {
                self.counts.reduced += u64::from(is_seen);
                parts = &level.parts;
            }
        }
        for part in parts {
            self.add_part(view, placed, (part, false), (bounds, is_seen));
        }
    }

    /// Counts a model that lies within `local`, and places it unless it is of no use to the frame.
    #[inline(always)]
    fn cull(
        &mut self,
        view: &View,
        placed: &Placed,
        local: &Aabb,
        parts: impl FnOnce() -> usize,
    ) -> Option<Place> {
        let bounds = placed_box(&placed.matrix, local);
        self.counts.entities += 1;
        let is_seen = match placed.id {
            0 => sphere_is_seen(view, (&placed.matrix, local), bounds.0),
            _ => !view.excludes(bounds),
        };
        if !is_seen {
            self.counts.culled += 1;
            self.culled_meshes += parts() as u64;
        }
        (is_seen || self.keeps_casters).then_some((bounds, is_seen))
    }

    /// Adds one instance of a mesh, unless `view` does not show it.
    #[inline(always)]
    pub fn add_mesh(&mut self, view: &View, pair: Pair, layer: i32, instance: Instance) {
        let bounds = placed_box(&instance.matrix, &pair.0.bounds);
        let is_seen = sphere_is_seen(view, (&instance.matrix, &pair.0.bounds), bounds.0);
        self.culled_meshes += u64::from(!is_seen);
        self.push(view, (pair, false), (layer, instance), (bounds, is_seen));
    }

    #[inline(always)]
    fn add_part(
        &mut self,
        view: &View,
        placed: &Placed,
        (part, is_deformed): (&Part, bool),
        place: Place,
    ) {
        let plain;
        let material = match part.material.as_ref().or(placed.material) {
            Some(material) => material,
            None => {
                plain = self.default_material.clone();
                &plain
            }
        };
        let playing = || playing_cell(material, self.clock).into();
        let instance = Instance {
            matrix: placed.matrix,
            tint: placed.tint,
            uv: cell_uv(material, placed.cell.unwrap_or_else(playing)),
            id: placed.id,
        };
        self.push(
            view,
            ((&part.mesh, material), is_deformed),
            (placed.layer, instance),
            place,
        );
    }

    #[inline(always)]
    fn push(
        &mut self,
        view: &View,
        ((mesh, material), is_deformed): (Pair, bool),
        (layer, instance): (i32, Instance),
        (bounds, is_seen): Place,
    ) {
        let phase = match material.alpha {
            _ if material.on_top => Phase::OnTop,
            Alpha::Blend | Alpha::Add => Phase::Blended,
            Alpha::Opaque | Alpha::Cutout(_) => Phase::Solid,
        };
        let may_cast = self.keeps_casters && phase == Phase::Solid;
        let least = if may_cast { 4 } else { 1 };
        self.triangles += match is_seen {
            true => (mesh.indices.len() as u64 / 3).max(least),
            false => least,
        };
        if !is_seen && !may_cast {
            return;
        }
        let pair = self.index_of_either((mesh, material), is_deformed);
        self.push_item(view, (pair, phase), (layer, instance), (bounds, is_seen));
    }

    /// A mesh and material's place in [`Self::pairs`].
    #[inline(always)]
    fn index_of(&mut self, pair: Pair) -> u32 {
        self.index_of_either(pair, false)
    }

    /// A deformed mesh has a place of its own, so that it shares no batch with one that is not.
    #[inline(always)]
    fn index_of_either(&mut self, (mesh, material): Pair, is_deformed: bool) -> u32 {
        let key = (
            Arc::as_ptr(mesh).addr() + usize::from(is_deformed),
            Arc::as_ptr(material).addr(),
        );
        let pair = match self.last_pair {
            Some((last, pair)) if last == key => pair,
            _ => match self.pair_indices.get(&key) {
                Some(&pair) => pair,
                None => self.add_pair(key, (mesh, material)),
            },
        };
        self.last_pair = Some((key, pair));
        pair
    }

    #[cold]
    fn add_pair(&mut self, key: (usize, usize), (mesh, material): Pair) -> u32 {
        let index = self.pairs.len() as u32;
        self.pairs.push((mesh.clone(), self.upgrade.of(material)));
        self.pair_indices.insert(key, index);
        index
    }

    #[inline(always)]
    fn push_item(
        &mut self,
        view: &View,
        (pair, phase): (u32, Phase),
        (layer, instance): (i32, Instance),
        (bounds, is_seen): Place,
    ) {
        // A NaN's sign differs between CPUs, and would show in the order.
        let depth = (phase != Phase::Solid).then(|| view.depth_of(bounds.0) + 0.0);
        let depth = depth.filter(|depth| !depth.is_nan());
        let list = match is_seen {
            true => &mut self.items,
            false => &mut self.unseen,
        };
        list.push(Item {
            layer,
            phase,
            depth: depth.unwrap_or(0.0),
            height: f32::INFINITY,
            pair,
            index: self.instances.len() as u32,
        });
        self.instances.push(instance);
        self.bounds.push(bounds);
    }

    /// What `frame`, which must have no draws yet, would take if it were finished now. Asking
    /// changes nothing that is drawn.
    pub fn count(&mut self, frame: &mut Frame) -> DrawCounts {
        let mut before = std::mem::take(&mut self.spare);
        before.clone_from(&self.items);
        let (tallies, placed) = ((self.triangles, self.culled_meshes), self.instances.len());
        self.append(frame, false);
        let draws = frame.commands() - frame.overlay.batches().len() as u64;
        frame.clear_draws();
        let counts = DrawCounts {
            draws,
            instances: self.items.len() as u64,
            culled: self.culled_meshes,
        };
        self.spare = std::mem::replace(&mut self.items, before);
        (self.triangles, self.culled_meshes) = tallies;
        self.instances.truncate(placed);
        self.bounds.truncate(placed);
        counts
    }

    /// The meshes and glyphs that [`count`](Self::count) has to go through.
    pub fn items(&self) -> usize {
        self.items.len() + self.unseen.len() + self.quads.glyphs.len()
    }

    fn add_casters(&mut self, frame: &mut Frame) {
        for (index, cascade) in frame.cascades().iter().flatten().enumerate() {
            let all = (0..).zip(self.items.iter().chain(&self.unseen));
            let casts = |item: &Item| {
                item.phase == Phase::Solid && cascade.is_shaded_by(self.bounds[item.index as usize])
            };
            let casters = all.filter(|(_, item)| casts(item));
            self.casters.clear();
            self.casters
                .extend(casters.map(|(at, item)| (item.pair, at, item.index)));
            self.casters.sort_unstable();
            for batch in self.casters.chunk_by(|a, b| a.0 == b.0 && !self.unbatched) {
                let (mesh, material) = &self.pairs[batch[0].0 as usize];
                let instances = batch
                    .iter()
                    .map(|&(_, _, index)| self.instances[index as usize]);
                frame.add(mesh, material, instances);
                (self.posed).pose_last_draw(frame, batch.iter().map(|&(_, _, index)| index));
                frame.casters[index].extend(frame.draws.pop());
            }
        }
    }

    /// Appends the draws to `frame`, and the casters if it has shadows.
    pub fn finish(&mut self, frame: &mut Frame) {
        self.append(frame, true);
        self.posed.finish(frame);
        self.quads.glyphs.clear();
    }

    /// Unless `is_final`, the queue keeps its instances.
    fn append(&mut self, frame: &mut Frame, is_final: bool) {
        self.place_glyphs(&frame.view);
        self.order_solids_with_sprites(&frame.view);
        self.sorter.sort(&mut self.items);
        let items = (&self.items[..], &self.bounds[..]);
        (self.batcher).group(frame, items, self.pairs.len(), self.unbatched);

        let (members, first) = (self.batcher.members(), frame.instances.len());
        let are_all_in_order = members.len() == self.instances.len() && members.is_sorted();
        let may_cast = frame.effects.shadow_distance.is_some();
        if is_final && first == 0 && are_all_in_order && !may_cast {
            std::mem::swap(&mut frame.instances, &mut self.instances);
            self.instances.reserve(members.len());
        } else {
            let instances = members.iter().map(|&index| self.instances[index as usize]);
            frame.instances.extend(instances);
        }
        for (pair, share) in self.batcher.batches() {
            let (mesh, material) = self.pairs[pair as usize].clone();
            frame.draws.push(Draw {
                mesh,
                material,
                instances: first + share.start..first + share.end,
                first_pose: None,
            });
            (self.posed).pose_last_draw(frame, members[share].iter().copied());
        }
        self.add_casters(frame);
    }
}

/// Entities are culled by their boxes, and all else by the spheres round theirs.
#[inline(always)]
fn sphere_is_seen(view: &View, (matrix, local): (&Affine, &Aabb), center: Vec3) -> bool {
    // Most have their centre in view, and then their size does not matter.
    !view.excludes_sphere(center, 0.0)
        || !view.excludes_sphere(center, impostor::sphere(local).1 * largest_scale(matrix))
}

fn playing_cell(material: &Material, (tick, tick_rate): (u64, f32)) -> u16 {
    material
        .texture
        .as_ref()
        .and_then(|texture| clips::playing(texture, tick, tick_rate))
        .unwrap_or(0)
}

fn cell_uv(material: &Material, cell: i32) -> [f32; 4] {
    let [columns, rows] = material.grid.map(|count| count.max(1));
    let cells = u64::from(columns) * u64::from(rows);
    let cell = i64::from(cell).rem_euclid(cells.min(1 << 32) as i64) as u32;
    let column = cell % columns;
    let row = cell / columns;
    let (columns, rows) = (columns as f32, rows as f32);
    [
        1.0 / columns,
        1.0 / rows,
        column as f32 / columns,
        row as f32 / rows,
    ]
}
