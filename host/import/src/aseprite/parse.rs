//! Reads the header, the frames and their chunks.

use std::collections::BTreeMap;

use vitrine_format::quote;

use super::blend::Mode;
use super::document::{
    Cel, Colors, Document, Frame, Grid, Layer, Slice, SliceKey, Tag, TileBits, Tileset,
};
use super::fault::{Fault, MOST_DEPTH, MOST_SIDE};
use super::reader::Reader;

const FILE_MAGIC: [u8; 2] = [0xe0, 0xa5];
const FRAME_MAGIC: u16 = 0xf1fa;

const OLD_PALETTE: u16 = 0x0004;
const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

struct Parser<'a> {
    document: Document<'a>,
    /// The frame being read.
    frame: Frame<'a>,
    /// The last layer and the groups around it, outermost first.
    lineage: Vec<usize>,
    has_layer_opacity: bool,
    /// Old palettes are then only for old readers.
    has_new_palette: bool,
}

pub fn document(bytes: &[u8]) -> Result<Document<'_>, Fault> {
    if bytes.get(4..6) != Some(&FILE_MAGIC[..]) {
        return Err(Fault::Foreign);
    }
    let mut file = Reader(bytes);
    let mut header = Reader(&file.take(128)?[6..]);
    let frame_count = header.word()?;
    let size = header.size()?;
    let depth = header.word()?;
    let flags = header.dword()?;
    let default_ms = header.word()?;
    header.take(8)?;
    let colors = match depth {
        32 => Colors::Rgba,
        16 => Colors::Grey,
        8 => Colors::Indexed(header.byte()?),
        _ => return Err(Fault::Unknown("colour depth", depth.into())),
    };
    if frame_count == 0 || size.contains(&0) {
        return Err(Fault::Damaged("it has no frames or no size".into()));
    }
    if size.iter().any(|&side| side > MOST_SIDE) {
        return Err(Fault::TooLarge(frame_count.into(), size[0], size[1]));
    }
    let mut parser = Parser {
        document: Document {
            size,
            colors,
            mixes_groups: flags & 2 != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        },
        frame: Frame::default(),
        lineage: Vec::new(),
        has_layer_opacity: flags & 1 != 0,
        has_new_palette: false,
    };
    for index in 0..frame_count {
        let read = parser.frame(file.block()?, default_ms, frame_count - 1);
        read.map_err(|fault| match fault {
            Fault::CutShort => Fault::Damaged(format!("a chunk of frame {index} ends early")),
            other => other,
        })?;
    }
    Ok(parser.document)
}

impl<'a> Parser<'a> {
    fn frame(&mut self, mut from: Reader<'a>, default_ms: u16, last: u16) -> Result<(), Fault> {
        if from.word()? != FRAME_MAGIC {
            return Err(self.damaged("does not start as a frame"));
        }
        let old_count = from.word()?;
        self.frame.ms = match from.word()? {
            0 => default_ms.max(1),
            ms => ms,
        };
        from.take(2)?;
        let count = match from.dword()? {
            0 => old_count.into(),
            count => count,
        };
        for _ in 0..count {
            let mut chunk = from.block()?;
            match chunk.word()? {
                OLD_PALETTE if !self.has_new_palette => self.old_palette(chunk, |it| it)?,
                OLD_SIX_BIT_PALETTE if !self.has_new_palette => {
                    self.old_palette(chunk, |it| it << 2 | it >> 4)?;
                }
                LAYER => self.layer(chunk)?,
                CEL => self.cel(chunk)?,
                TAGS => self.tags(chunk, last)?,
                PALETTE => self.palette(chunk)?,
                SLICE => self.slice(chunk)?,
                TILESET => self.tileset(chunk)?,
                _ => {}
            }
        }
        self.document.frames.push(std::mem::take(&mut self.frame));
        Ok(())
    }

    fn damaged(&self, how: &str) -> Fault {
        Fault::Damaged(format!("frame {} {how}", self.document.frames.len()))
    }

    fn old_palette(&mut self, mut from: Reader, widen: fn(u8) -> u8) -> Result<(), Fault> {
        let mut index = 0_u32;
        for _ in 0..from.word()? {
            index += u32::from(from.byte()?);
            // A count of 0 means 256.
            for _ in 0..=from.byte()?.wrapping_sub(1) {
                let [r, g, b] = from.bytes()?.map(widen);
                self.set_color(index, [r, g, b, 255]);
                index += 1;
            }
        }
        Ok(())
    }

    fn palette(&mut self, mut from: Reader) -> Result<(), Fault> {
        self.has_new_palette = true;
        from.take(4)?;
        let indices = from.dword()?..=from.dword()?;
        from.take(8)?;
        for index in indices {
            let has_name = from.word()? & 1 != 0;
            self.set_color(index, from.bytes()?);
            if has_name {
                from.string()?;
            }
        }
        Ok(())
    }

    /// No pixel can name an entry past 255.
    fn set_color(&mut self, index: u32, color: [u8; 4]) {
        if let Ok(index) = u8::try_from(index) {
            self.frame.palette.insert(index, color);
        }
    }

    fn layer(&mut self, mut from: Reader) -> Result<(), Fault> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let flags = from.word()?;
        let kind = from.word()?;
        let level = from.word()?.into();
        from.take(4)?;
        let mode = from.word()?;
        let [opacity, ..] = from.bytes::<4>()?;
        from.string()?;
        let tileset = match kind {
            0 | 1 => None,
            2 => Some(from.dword()?),
            _ => return Err(Fault::Unknown("type of layer", kind.into())),
        };
        if level > MOST_DEPTH {
            return Err(Fault::TooDeep);
        }
        let is_background = flags & BACKGROUND != 0;
        let is_mixed = !is_background && (kind != 1 || self.document.mixes_groups);
        let mode = if is_mixed {
            Mode::of(mode, self.document.colors == Colors::Grey)
                .ok_or(Fault::Unknown("blend mode", mode.into()))?
        } else {
            Mode::Normal
        };
        let layers = &mut self.document.layers;
        self.lineage.truncate(level);
        let parent = self.lineage.last().copied();
        self.lineage.push(layers.len());
        layers.push(Layer {
            is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE
                && parent.is_none_or(|group| layers[group].is_shown),
            is_background,
            parent,
            mode,
            opacity: if is_mixed && self.has_layer_opacity {
                opacity
            } else {
                255
            },
            tileset,
        });
        Ok(())
    }

    fn cel(&mut self, mut from: Reader<'a>) -> Result<(), Fault> {
        let layer = usize::from(from.word()?);
        let position = [from.short()?, from.short()?];
        let opacity = from.byte()?;
        let kind = from.word()?;
        let z_index = from.short()?;
        from.take(5)?;
        if layer >= self.document.layers.len() {
            return Err(self.damaged("has a cel in a layer that is missing"));
        }
        let grid = match kind {
            1 => {
                let linked = self.document.frames.get(usize::from(from.word()?));
                let linked = linked.and_then(|frame| frame.cels.get(&layer));
                linked
                    .ok_or_else(|| self.damaged("links to a cel that is missing"))?
                    .grid
            }
            0 | 2 | 3 => Grid {
                size: from.size()?,
                tiles: (kind == 3).then(|| tile_bits(&mut from)).transpose()?,
                is_packed: kind != 0,
                bytes: from.0,
            },
            _ => return Err(Fault::Unknown("type of cel", kind.into())),
        };
        let cel = Cel {
            position,
            opacity,
            z_index,
            grid,
        };
        self.frame.cels.insert(layer, cel);
        Ok(())
    }

    fn tags(&mut self, mut from: Reader<'a>, last: u16) -> Result<(), Fault> {
        let count = from.word()?;
        from.take(8)?;
        for _ in 0..count {
            // Deleting frames can leave a tag that reaches past the last.
            let frames = from.word()?.min(last)..=from.word()?.min(last);
            let direction = from.byte()?;
            let repeats = from.word()?;
            from.take(10)?;
            let name = from.string()?;
            if direction > 3 {
                return Err(Fault::Unknown("direction of tag", direction.into()));
            }
            if frames.is_empty() {
                let how = format!("the tag {} ends before it starts", quote(&name));
                return Err(Fault::Damaged(how));
            }
            self.document.tags.push(Tag {
                name,
                frames,
                is_reversed: direction & 1 != 0,
                bounces: direction & 2 != 0,
                repeats,
            });
        }
        Ok(())
    }

    fn slice(&mut self, mut from: Reader<'a>) -> Result<(), Fault> {
        let count = from.dword()?;
        let flags = from.dword()?;
        from.take(4)?;
        let name = from.string()?;
        let mut keys = BTreeMap::new();
        for _ in 0..count {
            let frame = from.dword()?;
            let key = SliceKey {
                rect: from.longs()?,
                center: (flags & 1 != 0).then(|| from.longs()).transpose()?,
                pivot: (flags & 2 != 0).then(|| from.longs()).transpose()?,
            };
            keys.extend(u16::try_from(frame).ok().map(|frame| (frame, key)));
        }
        self.document.slices.push(Slice { name, keys });
        Ok(())
    }

    fn tileset(&mut self, mut from: Reader<'a>) -> Result<(), Fault> {
        const EXTERNAL: u32 = 1;
        const EMBEDDED: u32 = 2;
        const FIRST_IS_EMPTY: u32 = 4;
        let id = from.dword()?;
        let flags = from.dword()?;
        let count = from.dword()?;
        let tile_size = from.size()?;
        from.take(16)?;
        let name = from.string()?;
        if flags & EXTERNAL != 0 {
            from.take(8)?;
        }
        if tile_size.contains(&0) {
            return Err(self.damaged("has a tileset whose tiles have no size"));
        }
        let packed = || {
            let length = from.dword()?;
            from.take(length as usize)
        };
        let tileset = Tileset {
            name,
            tile_size,
            count,
            first_is_empty: flags & FIRST_IS_EMPTY != 0,
            packed: (flags & EMBEDDED != 0).then(packed).transpose()?,
        };
        self.document.tilesets.insert(id, tileset);
        Ok(())
    }
}

fn tile_bits(from: &mut Reader) -> Result<TileBits, Fault> {
    let bits = TileBits {
        bytes: match from.word()? {
            bits @ (8 | 16 | 32) => usize::from(bits / 8),
            bits => return Err(Fault::Unknown("bits to a tile", bits.into())),
        },
        id: from.dword()?,
        flip_x: from.dword()?,
        flip_y: from.dword()?,
        diagonal: from.dword()?,
    };
    from.take(10)?;
    Ok(bits)
}
