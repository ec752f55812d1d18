//! The map that a run has, with its cells as the game has painted them.

use std::borrow::Cow;
use std::sync::Arc;

pub use vitrine_assets::tilemap::MapShape;
use vitrine_assets::tilemap::{Cell, Cells, Map, cell_tags};
use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Aabb, Scene, TileMap};

use crate::content::Content;
use crate::failure::unknown;

/// The cells of the largest map, in all its layers.
const MOST_CELLS: usize = 16 << 20;
/// A changed cell in a snapshot file.
const STORED_CELL_BYTES: u64 = 7;

/// Clones share the cells until they are painted.
#[derive(Clone)]
pub struct CurrentMap {
    name: Arc<str>,
    pub map: Arc<Map>,
    pub cells: Cells,
}

impl CurrentMap {
    /// The most that a map adds to a snapshot file.
    pub const MOST_STORED_BYTES: u64 = MOST_CELLS as u64 * STORED_CELL_BYTES;

    /// A map as its file has it. The error is for the game to read.
    pub fn find(content: &Content, name: &str) -> Result<Self, String> {
        let known = content.project.maps.keys().map(String::as_str);
        let map = content.assets.map(name);
        let map = map.ok_or_else(|| unknown("map", name, known))?;
        Ok(Self {
            name: name.into(),
            cells: map.cells(),
            map: map.clone(),
        })
    }

    /// The map that a scene names, if it does.
    pub fn of_scene(content: &Content, scene: &Scene) -> Result<Option<Self>, String> {
        let name = scene.map.as_ref();
        name.map(|name| Self::find(content, name)).transpose()
    }

    /// Its file, in the content that it was found in.
    pub fn file<'a>(&self, content: &'a Content) -> &'a TileMap {
        &content.project.maps[&*self.name]
    }

    /// A cell's terrain, unless it is empty or off the map.
    pub fn terrain(&self, layer: u32, at: [i32; 2]) -> Option<u32> {
        self.cells.get(layer as usize, at)?.terrain()
    }

    /// The tags of one of a layer's own cells: its terrain's, and then the layer's.
    pub fn tags<'a>(&self, file: &'a TileMap, layer: u32, at: [i32; 2]) -> Cow<'a, [String]> {
        let tags = |terrain| cell_tags(file, layer as usize, terrain);
        self.terrain(layer, at).map(tags).unwrap_or_default()
    }

    /// The tags that each layer has at a cell of the map. A layer with a grid of its own is asked
    /// under that cell's centre.
    pub fn tags_by_layer<'a>(
        &'a self,
        file: &'a TileMap,
        at: [i32; 2],
    ) -> impl Iterator<Item = Cow<'a, [String]>> {
        (0..file.layers.len()).map(move |layer| {
            let own_grid = file.pixels.as_ref().and_then(|it| it.layers[layer].grid);
            let at = own_grid.map_or(at, |_| self.map.cell_in(Some(layer), self.map.center(at)));
            self.tags(file, layer as u32, at)
        })
    }

    /// The cells on the map that share a side with one: up to 4, or 6 among hexagons.
    pub fn neighbours(&self, column: i32, row: i32) -> impl Iterator<Item = [i32; 2]> + use<> {
        self.map.neighbours([column, row])
    }

    /// Visits, in a fixed order, each shape that may touch an area: its least x and y, and then its
    /// greatest. Returns how many cells and shapes it looked at.
    pub fn each_shape(
        &self,
        content: &Content,
        area: [f32; 4],
        visit: &mut dyn FnMut(MapShape),
    ) -> u64 {
        let map = (self.file(content), &self.cells, &content.kinds);
        self.map.each_shape(map, area, visit)
    }

    /// No less than what [`each_shape`](Self::each_shape) returns for an area.
    pub fn shape_work(&self, content: &Content, area: [f32; 4]) -> u64 {
        self.map.shape_work(self.file(content), area)
    }

    /// The box around its layers.
    pub fn bounds(&self, content: &Content) -> Aabb {
        let file = self.file(content);
        let [left, top, z] = file.origin;
        let [width, height] = match &file.pixels {
            Some(map) => map.extent.map(|side| side as f32 / map.pixels_per_unit),
            None => file.size.map(|cells| cells as f32 * file.tile),
        };
        let depths = file.layers.iter().map(|layer| z + layer.z);
        let depths = depths.chain(file.layers.is_empty().then_some(z));
        Aabb {
            min: [left, top - height, depths.clone().fold(f32::MAX, f32::min)],
            max: [left + width, top, depths.fold(f32::MIN, f32::max)],
        }
    }

    /// No less than the memory that painting has added, with its copy in a snapshot file.
    pub fn held_bytes(&self) -> u64 {
        3 * self.cells.held_bytes()
    }

    /// Writes the name, and the cells that differ from the file.
    pub fn write(&self, out: &mut Writer) {
        let Self { name, cells, map } = self;
        out.text(name);
        out.u32(cells.changes().count() as u32);
        for change in cells.changes() {
            out.u8(change.layer as u8);
            change.at.into_iter().for_each(|at| out.u16(at as u16));
            let value = change.cell.terrain().map_or(0, |index| index + 1);
            match map.scenery() {
                Some(_) => out.u16(value as u16),
                None => out.u8(value as u8),
            }
        }
    }

    pub fn read(from: &mut Reader, content: &Content) -> Result<Self, Malformed> {
        let mut read = Self::find(content, from.text()?).map_err(Malformed)?;
        let terrains = read.file(content).terrains.len();
        from.list(("painted cells", MOST_CELLS), |from| {
            let layer = from.u8()?.into();
            let at = [from.u16()?, from.u16()?].map(i32::from);
            let value = match read.map.scenery() {
                Some(_) => from.u16()?,
                None => from.u8()?.into(),
            };
            let cell = u32::from(value)
                .checked_sub(1)
                .map_or(Cell::EMPTY, Cell::of);
            let is_change =
                usize::from(value) <= terrains && read.cells.set(layer, at, cell) == Some(true);
            Malformed::unless(is_change, "a painted cell does not fit its map")
        })?;
        Ok(read)
    }
}
