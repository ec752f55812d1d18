//! Mixes a frame's visible layers into one picture.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::iter::successors;
use std::ops::Range;
use std::rc::Rc;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use vitrine_format::quote;

use super::blend::{Rgba, scaled};
use super::document::{Cel, Colors, Document, Layer, TileBits, Tileset};
use super::fault::{Budget, Fault, area, check_pixels};

const CLEAR: Rgba = [0; 4];
/// The work of any cel, however small, in pixels.
const CEL_WORK: u64 = 256;

/// A cel, and the index of its layer.
type Layered<'a> = (usize, &'a Cel<'a>);

/// Gives a document's frames in order.
pub struct Flattener<'a> {
    document: &'a Document<'a>,
    budget: &'a mut Budget,
    /// The frame that is being flattened, or comes next.
    frame: usize,
    palette: [Rgba; 256],
    /// The tilesets that have been inflated, and their pixels in all.
    tilesets: BTreeMap<u32, Rc<[u8]>>,
    tileset_pixels: u64,
}

impl<'a> Flattener<'a> {
    pub fn new(document: &'a Document<'a>, budget: &'a mut Budget) -> Self {
        Self {
            document,
            budget,
            frame: 0,
            palette: [CLEAR; 256],
            tilesets: BTreeMap::new(),
            tileset_pixels: 0,
        }
    }

    /// The pixels of the next frame, of which there must be one.
    pub fn next_frame(&mut self) -> Result<Vec<Rgba>, Fault> {
        let document = self.document;
        let frame = &document.frames[self.frame];
        for (&index, &color) in &frame.palette {
            self.palette[usize::from(index)] = color;
        }
        let cels = frame.cels.iter().map(|(&layer, cel)| (layer, cel));
        let shown: Vec<_> = cels.filter(|it| document.layers[it.0].is_shown).collect();
        let pixels = self.group(None, &shown, 0)?;
        self.frame += 1;
        Ok(pixels)
    }

    /// Flattens the cels within a group, or those of the whole frame.
    fn group(
        &mut self,
        group: Option<usize>,
        cels: &[Layered<'a>],
        depth: u64,
    ) -> Result<Vec<Rgba>, Fault> {
        let document = self.document;
        let layers = &document.layers;
        let pixels = area(document.size);
        check_pixels("its groups", depth * pixels)?;
        self.budget.work(pixels)?;
        // The layer or the group, directly within this one, that holds a layer.
        let member = |layer: usize| {
            let lineage = successors(Some(layer), |&it| layers[it].parent);
            let within = lineage.take_while(|&it| Some(it) != group);
            within
                .last()
                .filter(|_| document.mixes_groups)
                .unwrap_or(layer)
        };
        let mut members: Vec<_> = (cels.chunk_by(|a, b| member(a.0) == member(b.0)))
            .map(|cels| (member(cels[0].0), cels))
            .collect();
        members.sort_by_key(|&(layer, cels)| {
            let z_index = match cels {
                [(own, cel)] if *own == layer => i64::from(cel.z_index),
                _ => 0,
            };
            (layer as i64 + z_index, z_index)
        });
        let mut canvas = vec![CLEAR; pixels as usize];
        for (index, cels) in members {
            let layer = &layers[index];
            match cels {
                [(own, cel)] if *own == index => self.cel(&mut canvas, layer, cel)?,
                _ => {
                    let inner = self.group(Some(index), cels, depth + 1)?;
                    for (below, above) in canvas.iter_mut().zip(inner) {
                        *below = layer.mode.mix(*below, above, layer.opacity);
                    }
                }
            }
        }
        Ok(canvas)
    }

    fn cel(&mut self, canvas: &mut [Rgba], layer: &Layer, cel: &Cel<'a>) -> Result<(), Fault> {
        let grid = cel.grid;
        let count = area(grid.size);
        check_pixels("its cels", count)?;
        self.budget.work(CEL_WORK + count)?;
        let pixel_bytes = self.document.colors.pixel_bytes();
        let length = count as usize * grid.tiles.map_or(pixel_bytes, |bits| bits.bytes);
        let bytes = if grid.is_packed {
            Cow::Owned(self.inflate(grid.bytes, length)?)
        } else {
            Cow::Borrowed(grid.bytes.get(..length).ok_or_else(|| self.bad_pixels())?)
        };
        let width = grid.size[0] as usize;
        let Some(bits) = grid.tiles else {
            let pixel = |x, y| Some(y * width + x);
            return self.paint(canvas, (layer, cel), (&bytes, [1, 1]), pixel);
        };
        let (tileset, tiles) = self.tileset(layer)?;
        let [across, down] = tileset.tile_size.map(|side| side as usize);
        let pixel = |x: usize, y: usize| {
            let stored = &bytes[(y / down * width + x / across) * bits.bytes..][..bits.bytes];
            let tile = (stored.iter().rev()).fold(0, |tile, &byte| tile << 8 | u32::from(byte));
            tile_pixel(tileset, bits, tile, [x % across, y % down])
        };
        self.paint(canvas, (layer, cel), (&tiles, tileset.tile_size), pixel)
    }

    /// Mixes a cel whose grid has cells of `cell_size` into the canvas. `pixel` gives the index in
    /// `stored` of the pixel at a place in the cel.
    fn paint(
        &mut self,
        canvas: &mut [Rgba],
        (layer, cel): (&Layer, &Cel),
        (stored, cell_size): (&[u8], [u32; 2]),
        pixel: impl Fn(usize, usize) -> Option<usize>,
    ) -> Result<(), Fault> {
        let size = self.document.size;
        let start = cel.position.map(i64::from);
        let [columns, rows]: [Range<i64>; 2] = [0, 1].map(|axis| {
            let end = start[axis] + i64::from(cel.grid.size[axis]) * i64::from(cell_size[axis]);
            start[axis].max(0)..end.min(size[axis].into())
        });
        let covered = columns.clone().count().max(1) * rows.clone().count();
        self.budget.work(covered as u64)?;
        let opacity = scaled(cel.opacity, layer.opacity);
        for y in rows {
            for x in columns.clone() {
                if let Some(index) = pixel((x - start[0]) as usize, (y - start[1]) as usize) {
                    let below = &mut canvas[(y * i64::from(size[0]) + x) as usize];
                    *below = (layer.mode).mix(*below, self.color(stored, index, layer), opacity);
                }
            }
        }
        Ok(())
    }

    fn color(&self, stored: &[u8], index: usize, layer: &Layer) -> Rgba {
        match self.document.colors {
            Colors::Rgba => stored.as_chunks::<4>().0[index],
            Colors::Grey => {
                let [value, alpha] = stored.as_chunks::<2>().0[index];
                [value, value, value, alpha]
            }
            Colors::Indexed(clear) if stored[index] == clear && !layer.is_background => CLEAR,
            Colors::Indexed(_) => self.palette[usize::from(stored[index])],
        }
    }

    /// A layer's tileset, and its pixels.
    fn tileset(&mut self, layer: &Layer) -> Result<(&'a Tileset<'a>, Rc<[u8]>), Fault> {
        let document = self.document;
        let found = layer
            .tileset
            .and_then(|id| document.tilesets.get_key_value(&id));
        let (&id, tileset) =
            found.ok_or_else(|| Fault::Damaged("a layer's tileset is missing".into()))?;
        if let Some(tiles) = self.tilesets.get(&id) {
            return Ok((tileset, tiles.clone()));
        }
        let external = || Fault::ExternalTileset(quote(&tileset.name));
        let packed = tileset.packed.ok_or_else(external)?;
        let pixels = area(tileset.tile_size) * u64::from(tileset.count);
        self.tileset_pixels = self.tileset_pixels.saturating_add(pixels);
        check_pixels("its tilesets", self.tileset_pixels)?;
        self.budget.work(pixels)?;
        let length = pixels as usize * document.colors.pixel_bytes();
        let tiles: Rc<[u8]> = self.inflate(packed, length)?.into();
        self.tilesets.insert(id, tiles.clone());
        Ok((tileset, tiles))
    }

    fn inflate(&mut self, packed: &[u8], length: usize) -> Result<Vec<u8>, Fault> {
        if length == 0 {
            return Ok(Vec::new());
        }
        // A linked cel is inflated again, and a long stream may give few bytes.
        self.budget.work(packed.len() as u64 / 2)?;
        let bytes = decompress_to_vec_zlib_with_limit(packed, length).ok();
        let whole = bytes.filter(|bytes| bytes.len() == length);
        whole.ok_or_else(|| self.bad_pixels())
    }

    fn bad_pixels(&self) -> Fault {
        let frame = self.frame;
        Fault::Damaged(format!("the pixels of frame {frame} cannot be unpacked"))
    }
}

/// The index among a tileset's pixels of the one that a placed tile shows at a place within it.
fn tile_pixel(tileset: &Tileset, bits: TileBits, tile: u32, [x, y]: [usize; 2]) -> Option<usize> {
    let id = (tile & bits.id).unbounded_shr(bits.id.trailing_zeros());
    if id >= tileset.count || (id == 0 && tileset.first_is_empty) {
        return None;
    }
    let [width, height] = tileset.tile_size.map(|side| side as usize);
    let x = if tile & bits.flip_x == 0 {
        x
    } else {
        width - 1 - x
    };
    let y = if tile & bits.flip_y == 0 {
        y
    } else {
        height - 1 - y
    };
    let [x, y] = if tile & bits.diagonal == 0 {
        [x, y]
    } else {
        [y, x]
    };
    (x < width && y < height).then(|| (id as usize * height + y) * width + x)
}
