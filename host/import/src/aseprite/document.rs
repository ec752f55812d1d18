//! What a file holds, with its pixels still packed.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::blend::{Mode, Rgba};

pub struct Document<'a> {
    pub size: [u32; 2],
    pub colors: Colors,
    /// Whether each group is flattened first, and then mixed with its own opacity and mode.
    pub mixes_groups: bool,
    /// Bottom first, each group before its members.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<Slice<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colors {
    Rgba,
    Grey,
    /// With the index that is clear in all layers but the background.
    Indexed(u8),
}

impl Colors {
    pub fn pixel_bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed(_) => 1,
        }
    }
}

pub struct Layer {
    /// False too for a reference layer, and within a hidden group.
    pub is_shown: bool,
    pub is_background: bool,
    pub parent: Option<usize>,
    pub mode: Mode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

#[derive(Default)]
pub struct Frame<'a> {
    pub ms: u16,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// The entries of the palette that change here.
    pub palette: BTreeMap<u8, Rgba>,
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub position: [i16; 2],
    pub opacity: u8,
    /// How many layers later it is drawn.
    pub z_index: i16,
    pub grid: Grid<'a>,
}

/// Rows of pixels, or of tiles.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub size: [u32; 2],
    pub bytes: &'a [u8],
    pub is_packed: bool,
    pub tiles: Option<TileBits>,
}

/// How a tile is stored.
#[derive(Clone, Copy)]
pub struct TileBits {
    pub bytes: usize,
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub diagonal: u32,
}

pub struct Tileset<'a> {
    pub name: Cow<'a, str>,
    pub tile_size: [u32; 2],
    pub count: u32,
    pub first_is_empty: bool,
    /// Its tiles in a column, unless they are in another file.
    pub packed: Option<&'a [u8]>,
}

pub struct Tag<'a> {
    pub name: Cow<'a, str>,
    pub frames: RangeInclusive<u16>,
    pub is_reversed: bool,
    pub bounces: bool,
    /// 0 for ever. One that bounces counts each way.
    pub repeats: u16,
}

pub struct Slice<'a> {
    pub name: Cow<'a, str>,
    /// By the frame from which each holds.
    pub keys: BTreeMap<u16, SliceKey>,
}

pub struct SliceKey {
    pub rect: [i32; 4],
    pub center: Option<[i32; 4]>,
    pub pivot: Option<[i32; 2]>,
}
