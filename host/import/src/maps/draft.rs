//! A map while it is put together.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use vitrine_format::{Cutting, MAX_JSON_BYTES, PixelLayer, PixelMap, PixelTile, Props};

use super::Result;
use super::document::Node;
use super::names::Names;
use super::outline::{Outline, Point, narrow};
use super::textures::Texture;

pub const TOO_LARGE: &str =
    "the map holds too much; split it, or give it fewer objects, corners and properties";

/// From one layer to the next, unless there are so many that they would take more than `DEPTH`.
const STEP: f32 = 0.1;
const DEPTH: f32 = 8.0;

pub struct Draft {
    /// Its layers are bottom first until it is finished.
    pub map: PixelMap,
    layer_names: Names,
    tile_names: Names,
    textures: BTreeMap<String, u32>,
    /// The topmost layer of objects.
    actors: Option<usize>,
    cells: u64,
    spent: u64,
}

impl Draft {
    pub fn new(source: &str, pixels_per_unit: f32) -> Self {
        Self {
            map: PixelMap {
                vitrine: PixelMap::TAG.into(),
                source: source.into(),
                pixels_per_unit,
                ..PixelMap::default()
            },
            layer_names: Names::default(),
            tile_names: Names::default(),
            textures: BTreeMap::new(),
            actors: None,
            cells: 0,
            spent: 0,
        }
    }

    /// Counts bytes that are made, or steps that are taken. Templates and classes can make a small
    /// file stand for any number of them.
    pub fn spend(&mut self, by: Node, amount: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(amount as u64);
        if self.spent > MAX_JSON_BYTES {
            return Err(by.error(TOO_LARGE));
        }
        Ok(())
    }

    /// Makes room for a layer's cells, and returns how many they are.
    pub fn count_cells(&mut self, by: Node, [columns, rows]: [u32; 2]) -> Result<usize> {
        let count = u64::from(columns) * u64::from(rows);
        self.cells = self.cells.saturating_add(count);
        if columns.max(rows) > PixelMap::MAX_SIDE || self.cells > PixelMap::MAX_CELLS {
            return Err(by.error(format_args!(
                "a layer of {columns} by {rows} cells is too large; the most is {} a side, and {} in all layers",
                PixelMap::MAX_SIDE,
                PixelMap::MAX_CELLS
            )));
        }
        Ok(count as usize)
    }

    pub fn props(&mut self, by: Node, members: Map<String, Value>) -> Result<Props> {
        let props = Props::from(members);
        if props.json().len() > Props::MAX_BYTES {
            return Err(by.error(format_args!(
                "its properties take more than the {} bytes allowed",
                Props::MAX_BYTES
            )));
        }
        self.spend(by, props.json().len())?;
        Ok(props)
    }

    /// A pixel as a property: a point in the world.
    pub fn point(&self, pixel: Point) -> Value {
        // Through text, since widening would turn 0.1 into 0.10000000149011612.
        let plain = |it: f32| it.to_string().parse::<f64>().unwrap_or_default();
        let [x, y] = self.map.to_world(pixel).map(plain);
        json!({"x": x, "y": y})
    }

    pub fn pieces(&mut self, by: Node, outline: Outline) -> Result<Vec<Vec<[f32; 2]>>> {
        let corners = outline.points.len();
        self.spend(
            by,
            corners.saturating_mul(if outline.is_open { 32 } else { corners }),
        )?;
        Ok(outline.pieces())
    }

    pub fn cutting(&mut self, texture: &Texture, region: [f64; 4]) -> Cutting {
        let names = &mut self.map.textures;
        let index = self
            .textures
            .entry(texture.name.clone())
            .or_insert_with(|| {
                names.push(texture.name.clone());
                names.len() as u32 - 1
            });
        Cutting {
            texture: *index,
            region: narrow(region),
        }
    }

    /// Gives a tile a name of its own, and returns its index.
    pub fn add_tile(&mut self, by: Node, mut tile: PixelTile) -> Result<u32> {
        within(
            by,
            self.map.tiles.len(),
            PixelMap::MAX_ITEMS,
            "kinds of tile",
        )?;
        tile.name = self.tile_names.take(&tile.name, "tile");
        self.map.tiles.push(tile);
        Ok(self.map.tiles.len() as u32 - 1)
    }

    /// Puts a layer on top, with a name of its own, and returns its index.
    pub fn add_layer(&mut self, by: Node, mut layer: PixelLayer, has_objects: bool) -> Result<u32> {
        let index = self.map.layers.len();
        within(by, index, PixelMap::MAX_LAYERS, "layers")?;
        layer.name = self.layer_names.take(&layer.name, "layer");
        self.map.layers.push(layer);
        if has_objects {
            self.actors = Some(index);
        }
        Ok(index as u32)
    }

    /// Gives the layers their z, and puts those with cells first. What a game spawns is at z = 0
    /// unless it says otherwise, so that is the topmost layer of objects, or else the topmost.
    pub fn finish(self) -> PixelMap {
        let mut map = self.map;
        let count = map.layers.len();
        let step = STEP.min(DEPTH / count as f32);
        let zero = self.actors.unwrap_or(count.saturating_sub(1));
        let mut layers: Vec<_> = map.layers.into_iter().enumerate().collect();
        layers.sort_by_key(|(_, layer)| layer.size.contains(&0));
        let mut places = vec![0; count];
        for (place, (index, layer)) in (0..).zip(&mut layers) {
            layer.z = (*index as f32 - zero as f32) * step;
            places[*index] = place;
        }
        for object in &mut map.objects {
            object.layer = places[object.layer as usize];
        }
        map.layers = layers.into_iter().map(|(_, layer)| layer).collect();
        map
    }
}

/// Refuses one more of something, if there are the most already.
pub fn within(by: Node, count: usize, most: usize, what: &str) -> Result<()> {
    if count >= most {
        return Err(by.error(format_args!(
            "the map has more than the {most} {what} allowed"
        )));
    }
    Ok(())
}
