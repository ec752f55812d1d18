//! Version 2 of the map file, which editors' maps are converted to.
//!
//! Its lengths are pixels from the map's top left, with +Y down. Programs write it, so one set of
//! structs both writes and reads it.

mod cells;
mod check;
mod grid;
mod read;
mod scenes;

use serde::{Deserialize, Serialize};

pub use self::cells::{CellText, Flips, PlacedTile};
pub use self::grid::{Grid, GridShape};
pub(crate) use self::read::{is_version_2, read};
use crate::props::Props;

/// A map of tiles that are cut from textures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PixelMap {
    /// [`TAG`](Self::TAG).
    pub vitrine: String,
    /// The path of the editor's file.
    pub source: String,
    /// How many pixels make a unit of the world.
    pub pixels_per_unit: f32,
    /// Columns and rows.
    pub size: [u32; 2],
    /// Where the cells lie.
    pub grid: Grid,
    /// Its width and height.
    pub extent: [u32; 2],
    /// What its picture adds to the left, the top, the right and the bottom.
    pub margins: [u32; 4],
    /// Red, green and blue.
    pub background: Option<[u8; 3]>,
    /// For the game.
    pub props: Props,
    /// The names of the textures that it shows.
    pub textures: Vec<String>,
    /// Its terrains.
    pub tiles: Vec<PixelTile>,
    /// Those with cells come first.
    pub layers: Vec<PixelLayer>,
    /// In the editor's order.
    pub objects: Vec<PixelObject>,
}

/// A part of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cutting {
    /// An index into [`PixelMap::textures`].
    pub texture: u32,
    /// Left, top, width and height, in texels.
    pub region: [f32; 4],
}

/// What a cell is painted with, or an object shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PixelTile {
    /// Unique among the tiles.
    pub name: String,
    /// The editor's number for it.
    pub value: u32,
    /// Its picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cutting: Option<Cutting>,
    /// The red, green and blue that it has in place of a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[u8; 3]>,
    /// How large it is in a cell.
    pub size: [f32; 2],
    /// Where its middle is, from the cell's [anchor](Grid::anchor).
    pub center: [f32; 2],
    /// The pictures that it shows in turn, each with its milliseconds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<(Cutting, u32)>,
    /// Convex outlines and segments, from its middle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<Vec<[f32; 2]>>,
    /// For the game to ask about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// For the game.
    #[serde(skip_serializing_if = "Props::is_empty")]
    pub props: Props,
}

/// A layer of cells, of objects, or of one image.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PixelLayer {
    /// Unique among the layers.
    pub name: String,
    /// In units of the world.
    pub z: f32,
    /// A hidden layer still has its tags and shapes.
    pub visible: bool,
    /// Red, green, blue and opacity, from 0 to 1.
    pub tint: [f32; 4],
    /// Whether its light is added to what lies behind it.
    pub adds: bool,
    /// Moves its cells, stamps and image.
    pub offset: [f32; 2],
    /// How fast it passes the camera; 1 is with the map.
    pub parallax: [f32; 2],
    /// The view's middle at which parallax moves it by nothing.
    pub parallax_origin: [f32; 2],
    /// How a camera sees it enlarged, about the map's top left.
    pub parallax_scale: f32,
    /// Columns and rows; none if it has no cells.
    pub size: [u32; 2],
    /// Where its cells lie, if not as the map's.
    pub grid: Option<Grid>,
    /// Its cells, by rows.
    pub cells: CellText,
    /// If it has these, they are drawn in place of the cells that have not been painted.
    pub stamps: Option<Vec<Stamp>>,
    /// Its image.
    pub image: Option<LayerImage>,
    /// Each of its painted cells has these.
    pub tags: Vec<String>,
    /// For the game.
    pub props: Props,
}

/// A tile that lies anywhere: its index, its flips, its top left, its opacity, and the column and
/// row of the cell with which it goes when that is painted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp(pub u32, pub Flips, pub [f32; 2], pub f32, pub [i32; 2]);

/// The one picture of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayerImage {
    /// The texture repeats where the region leaves it.
    pub cutting: Cutting,
    /// How large it is drawn.
    pub size: [f32; 2],
    /// Whether it repeats without end, across and down.
    pub repeats: [bool; 2],
    /// Whether it is the map's ground, as the background colour is.
    pub is_ground: bool,
}

/// Something that lies anywhere on the map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PixelObject {
    /// Unique among the objects.
    pub name: String,
    /// The kind that it spawns as, if the game has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// An index into [`PixelMap::layers`].
    pub layer: u32,
    /// Its middle.
    pub center: [f32; 2],
    /// Its width and height, before it is turned.
    pub size: [f32; 2],
    /// Degrees clockwise.
    pub rotation: f32,
    /// Whether it is not drawn.
    pub hidden: bool,
    /// What it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<ObjectLook>,
    /// The convex outlines and segments with which it stops movers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<Vec<[f32; 2]>>,
    /// Names to find it by.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// For the game.
    #[serde(skip_serializing_if = "Props::is_empty")]
    pub props: Props,
}

/// The tile that an object shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectLook {
    /// An index into [`PixelMap::tiles`].
    pub tile: u32,
    /// How it is mirrored.
    pub flips: Flips,
    /// Its middle, from the object's and before that is turned.
    pub offset: [f32; 2],
    /// How large it is drawn.
    pub size: [f32; 2],
    /// From 0 to 1.
    pub opacity: f32,
    /// In its layer, a greater one is drawn later.
    pub order: f32,
}

impl Default for PixelLayer {
    fn default() -> Self {
        Self {
            name: String::new(),
            z: 0.0,
            visible: true,
            tint: [1.0; 4],
            adds: false,
            offset: [0.0; 2],
            parallax: [1.0; 2],
            parallax_origin: [0.0; 2],
            parallax_scale: 1.0,
            size: [0; 2],
            grid: None,
            cells: CellText::default(),
            stamps: None,
            image: None,
            tags: Vec::new(),
            props: Props::default(),
        }
    }
}

impl PixelMap {
    /// The kind of file and its version.
    pub const TAG: &str = "map/2";
    /// The most columns, and the most rows.
    pub const MAX_SIDE: u32 = 8192;
    /// The most cells in all layers together.
    pub const MAX_CELLS: u64 = 16 << 20;
    /// The most layers.
    pub const MAX_LAYERS: usize = 255;
    /// The most tiles, and the most objects.
    pub const MAX_ITEMS: usize = 65_535;
    /// The most corners of a shape.
    pub const MAX_CORNERS: usize = 16;

    /// The grid of one of its layers.
    pub fn grid_of<'a>(&'a self, layer: &'a PixelLayer) -> &'a Grid {
        layer.grid.as_ref().unwrap_or(&self.grid)
    }

    /// The x and y in the world of a pixel.
    #[inline]
    pub fn to_world(&self, [x, y]: [f64; 2]) -> [f32; 2] {
        [x, 0.0 - y].map(|at| (at / f64::from(self.pixels_per_unit)) as f32)
    }

    /// The pixel of an x and a y in the world.
    #[inline]
    pub fn to_pixels(&self, [x, y]: [f32; 2]) -> [f64; 2] {
        [x, -y].map(|at| f64::from(at) * f64::from(self.pixels_per_unit))
    }
}

impl PixelObject {
    /// A vector of its own, as it lies on the map.
    pub fn turn(&self, vector: [f64; 2]) -> [f64; 2] {
        cells::rotated(vector, self.rotation.into())
    }

    /// The left, top, right and bottom of the box around it.
    pub fn bounds(&self) -> [f64; 4] {
        let [x, y] = self.center.map(f64::from);
        let [width, height] = self.size.map(|side| f64::from(side) / 2.0);
        let across = self.turn([width, 0.0]);
        let down = self.turn([0.0, height]);
        let [wide, high] = [0, 1].map(|axis| across[axis].abs() + down[axis].abs());
        [x - wide, y - high, x + wide, y + high]
    }
}
