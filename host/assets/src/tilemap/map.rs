//! A map that is ready to be painted and drawn.

use std::sync::Arc;

use vitrine_format::{FileError, FileErrors, Grid, Location, PixelMap, Project, TileMap};

use super::{
    boxes::Boxes,
    cells::{CHUNK_BYTES, CHUNK_SIDE, Cells, Patch, TABLE_BYTES},
    look::{Look, Looks},
    picture::Canvas,
    pieces::{self, Piece},
    scenery::{Scenery, Survey},
    shapes::Shapes,
};
use crate::{
    AssetLimits, Image, Material, Model, Part, Texture,
    assets::Named,
    budget::{Budget, OverBudget, area},
    quads::{Corner, Quads},
};

/// How far a border lies above its layer, for each step of its rank.
const RANK_HEIGHT: f32 = 0.001;

/// A tile map's geometry, its terrains' materials, and its cells as its file has them.
#[derive(Debug)]
pub struct Map {
    size: [u32; 2],
    tile: f32,
    origin: [f32; 3],
    /// Each layer's z and its place among the entities' layers.
    layers: Vec<(f32, i32)>,
    draw_order: Vec<usize>,
    looks: Vec<Look>,
    /// The terrains that have an edge, by rising rank.
    ranked: Vec<usize>,
    cells: Cells,
    /// How an editor's map is drawn. It then has no looks, and no models.
    scenery: Option<Scenery>,
    pub(super) shapes: Shapes,
}

/// Pieces of one material, and how far above their layer they lie.
type Batch<'a> = (&'a Arc<Material>, Vec<Piece>, f32);

impl Map {
    /// Its cells as its file has them. This copies none.
    pub fn cells(&self) -> Cells {
        self.cells.clone()
    }

    /// How it is drawn, if it comes from an editor.
    pub fn scenery(&self) -> Option<&Scenery> {
        self.scenery.as_ref()
    }

    /// The column and row of a point, which may be off the map. NaN counts as 0.
    pub fn cell_at(&self, x: f32, y: f32) -> [i32; 2] {
        self.cell_in(None, [x, y])
    }

    /// The x and y of a cell's centre, also for one off the map.
    pub fn center(&self, cell: [i32; 2]) -> [f32; 2] {
        self.center_in(None, cell)
    }

    /// As [`cell_at`](Self::cell_at), with the grid and the offset of a layer that the map has.
    pub fn cell_in(&self, layer: Option<usize>, [x, y]: [f32; 2]) -> [i32; 2] {
        if let Some((map, grid, offset)) = self.grid(layer) {
            let [x, y] = map.to_pixels([x, y]);
            return grid.cell_at([x - offset[0], y - offset[1]]);
        }
        let offsets = [x - self.origin[0], self.origin[1] - y];
        offsets.map(|metres| libm::floorf(metres / self.tile) as i32)
    }

    /// As [`center`](Self::center), with those of a layer.
    pub fn center_in(&self, layer: Option<usize>, cell: [i32; 2]) -> [f32; 2] {
        if let Some((map, grid, offset)) = self.grid(layer) {
            let [x, y] = grid.center(cell);
            return map.to_world([x + offset[0], y + offset[1]]);
        }
        self.point(cell.map(|at| at as f32 + 0.5))
    }

    /// The cells on the map that share a side with one.
    pub fn neighbours(&self, cell: [i32; 2]) -> impl Iterator<Item = [i32; 2]> + use<> {
        let grid = self.grid(None).map_or_else(Grid::default, |it| *it.1);
        let [columns, rows] = self.size;
        let all = grid.neighbours(cell);
        all.filter(move |&[column, row]| (column as u32) < columns && (row as u32) < rows)
    }

    fn grid(&self, layer: Option<usize>) -> Option<(&PixelMap, &Grid, [f64; 2])> {
        let map = self.scenery.as_ref()?.map();
        Some(match layer.map(|index| &map.layers[index]) {
            Some(layer) => (map, map.grid_of(layer), layer.offset.map(f64::from)),
            None => (map, &map.grid, [0.0; 2]),
        })
    }

    /// The indices of the layers in the order that their chunks are queued: the greatest z first.
    pub fn draw_order(&self) -> &[usize] {
        &self.draw_order
    }

    /// The model of a chunk, in the world's coordinates, unless it shows nothing. Its parts are its
    /// borders by falling rank, and then its cells by terrain.
    pub fn model(&self, patch: &Patch) -> Option<Model> {
        let (z, _) = self.layers.get(patch.layer)?;
        let part = |(material, pieces, above): Batch| {
            let mut mesh = Quads::default();
            let z = self.origin[2] + z + above;
            for piece in pieces {
                mesh.add([0, 1, 2, 3].map(|nth| self.corner(patch.chunk, &piece, nth, z)));
            }
            Part {
                mesh: Arc::new(mesh.finish()),
                material: Some(material.clone()),
            }
        };
        let parts: Vec<_> = self.batches(patch).into_iter().map(part).collect();
        (!parts.is_empty()).then(|| Model::new(parts))
    }

    /// The longest side, in texels, of its terrains' frames and tiles.
    pub fn cell_texels(&self) -> u32 {
        self.looks.iter().map(|look| look.texels).fold(1, u32::max)
    }

    /// The whole map at `cell` pixels a cell, or fewer if a side would pass [`Image::MAX_SIDE`].
    /// It is clear where nothing is painted. `frame_of` picks the frame of each sheet.
    pub fn picture(&self, cells: &Cells, cell: u32, frame_of: &dyn Fn(&Texture) -> u16) -> Image {
        let cell = cell.clamp(1, Image::MAX_SIDE / self.size[0].max(self.size[1]));
        let [width, height] = self.size.map(|side| side * cell);
        let pixels = vec![0; (width * height) as usize];
        let image = Image {
            width,
            height,
            pixels,
        };
        let mut canvas = Canvas {
            image,
            cell,
            frame_of,
        };
        let mut order: Vec<_> = self.layers.iter().enumerate().collect();
        order.sort_by(|(_, a), (_, b)| a.1.cmp(&b.1).then(a.0.total_cmp(&b.0)));
        let [columns, rows] = self.size.map(|side| side.div_ceil(CHUNK_SIDE));
        for (layer, _) in order {
            for chunk in (0..columns * rows).map(|index| [index % columns, index / columns]) {
                let batches = self.batches(&cells.patch(layer, chunk));
                for (material, pieces, _) in batches.iter().rev() {
                    canvas.paint(material, pieces, chunk.map(|at| at * CHUNK_SIDE));
                }
            }
        }
        canvas.image
    }

    fn batches(&self, patch: &Patch) -> Vec<Batch<'_>> {
        let mut batches = Vec::new();
        if patch.is_empty() || self.scenery.is_some() {
            return batches;
        }
        if !self.ranked.is_empty() {
            let mut borders = pieces::borders(patch, &self.looks);
            for (index, terrain) in self.ranked.iter().enumerate().rev() {
                let found = borders
                    .remove(terrain)
                    .zip(self.looks[*terrain].border.as_ref());
                let above = RANK_HEIGHT * (index + 1) as f32;
                batches.extend(found.map(|(pieces, (_, material))| (material, pieces, above)));
            }
        }
        for (terrain, pieces) in pieces::fills(patch, &self.looks) {
            batches.push((&self.looks[terrain].material, pieces, 0.0));
        }
        batches
    }

    pub(super) fn point(&self, [column, row]: [f32; 2]) -> [f32; 2] {
        let [x, y, _] = self.origin;
        [x + column * self.tile, y - row * self.tile]
    }

    /// One of a piece's corners, which are counted by rows.
    fn corner(&self, chunk: [u32; 2], piece: &Piece, nth: usize, z: f32) -> Corner {
        let far = [nth % 2, nth / 2];
        let halves = |axis: usize| 2 * CHUNK_SIDE * chunk[axis] + piece.corners[far[axis]][axis];
        let [x, y] = self.point([0, 1].map(|axis| halves(axis) as f32 / 2.0));
        Corner {
            // A mesh must stay finite, however large a tile is.
            position: [x, y, z].map(|at| at.clamp(f32::MIN, f32::MAX)),
            normal: [0.0, 0.0, 1.0],
            uv: [0, 1].map(|axis| piece.uvs[far[axis]][axis]),
        }
    }

    fn new<'a>(
        file: &'a TileMap,
        (looks, survey): (&mut Looks<'a>, &mut Survey<'a>),
        budget: &mut Budget,
    ) -> Result<Self, FileError> {
        let refusal = |over| FileError::new(&file.file, Location::START, format!("the map {over}"));
        pay(file, budget).map_err(refusal)?;
        let pixels = file.pixels.as_ref();
        let scenery = pixels.map(|map| Scenery::new(map, survey, budget));
        let scenery = scenery.transpose().map_err(refusal)?;
        let plain = file.terrains.iter().filter(|_| pixels.is_none());
        let looks = plain.map(|it| looks.of(it, budget));
        let looks = looks.collect::<Result<Vec<_>, _>>()?;
        let mut ranked: Vec<_> = (0..looks.len()).collect();
        ranked.retain(|&terrain| looks[terrain].border.is_some());
        ranked.sort_by_key(|&terrain| looks[terrain].priority);
        // Adding 0 makes -0 tie with 0.
        let layers: Vec<_> = file
            .layers
            .iter()
            .map(|it| (it.z + 0.0, it.layer))
            .collect();
        let mut draw_order: Vec<_> = (0..layers.len()).collect();
        draw_order.sort_by(|&a, &b| layers[b].0.total_cmp(&layers[a].0));
        Ok(Self {
            size: file.size,
            tile: file.tile,
            origin: file.origin,
            layers,
            draw_order,
            looks,
            ranked,
            cells: Cells::new(file),
            scenery,
            shapes: pixels.map(|map| Shapes::new(map)).unwrap_or_default(),
        })
    }
}

fn pay(file: &TileMap, budget: &mut Budget) -> Result<(), OverBudget> {
    if let Some(map) = &file.pixels {
        return pay_for_pixels(map, budget);
    }
    let chunks = file.size.map(|side| side.div_ceil(CHUNK_SIDE));
    // A run may copy each table once.
    let tables = 2 * (2 + u64::from(chunks[1]));
    let each_layer = area(chunks) * CHUNK_BYTES + tables * TABLE_BYTES;
    let looks = file.terrains.len() as u64 * AssetLimits::ASSET_BYTES;
    budget.take_bytes(file.layers.len() as u64 * each_layer + looks)
}

fn pay_for_pixels(map: &PixelMap, budget: &mut Budget) -> Result<(), OverBudget> {
    /// A tile or an object, as it is read and as it is made ready.
    const ITEM_BYTES: u64 = 512;
    /// A chunk's place in a table, and in a run's copy of that.
    const PLACE_BYTES: u64 = 32;
    for layer in &map.layers {
        let chunks = layer.size.map(|side| side.div_ceil(CHUNK_SIDE));
        let painted = layer.cells.runs().filter(|it| it.1.is_some());
        let painted = painted.map(|it| u64::from(it.0)).sum::<u64>();
        let stamps = layer.stamps.as_ref().map_or(0, Vec::len) as u64;
        budget.work(area(chunks) + 4 * painted)?;
        budget.take_bytes(
            area(chunks) * PLACE_BYTES
                + area(chunks).min(painted) * CHUNK_BYTES
                + u64::from(4 + chunks[1]) * TABLE_BYTES
                + stamps * Boxes::BYTES,
        )?;
    }
    let shapes = map.objects.iter().map(|it| it.shapes.len() as u64);
    let items = (map.tiles.len() + map.objects.len()) as u64;
    budget.work(items * ITEM_BYTES)?;
    budget.take_bytes(items * ITEM_BYTES + shapes.sum::<u64>() * Boxes::BYTES)
}

/// Readies every map of a project. Those past a limit are added to `errors`.
pub(crate) fn build_all(
    project: &Project,
    (textures, materials): (&Named<Texture>, &Named<Material>),
    budget: &mut Budget,
    errors: &mut FileErrors,
) -> Named<Map> {
    let mut looks = Looks::new(project, textures, materials);
    let mut survey = Survey::new(textures);
    let mut maps = Named::new();
    for (name, file) in &project.maps {
        match Map::new(file, (&mut looks, &mut survey), budget) {
            Ok(map) => drop(maps.insert(name.clone(), Arc::new(map))),
            Err(error) if errors.errors.contains(&error) => {}
            Err(error) => errors.add(|| error),
        }
    }
    maps
}
