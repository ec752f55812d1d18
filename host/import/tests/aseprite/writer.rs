//! Writes Aseprite files, as the format's specification lays them out.

use miniz_oxide::deflate::compress_to_vec_zlib;

pub const RED: u32 = 0xffff_0000;
pub const GREEN: u32 = 0xff00_ff00;
pub const BLUE: u32 = 0xff00_00ff;

pub type Chunk = Vec<u8>;

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|it| it.to_le_bytes()).collect()
}

pub fn dwords(dwords: &[u32]) -> Vec<u8> {
    dwords.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

pub fn chunk(kind: u16, parts: &[Vec<u8>]) -> Chunk {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

pub fn rgba(pixels: &[u32]) -> Vec<u8> {
    let bytes = pixels.iter().map(|it| it.rotate_left(8).to_be_bytes());
    bytes.flatten().collect()
}

pub struct File {
    pub size: [u16; 2],
    pub depth: u16,
    pub flags: u32,
    pub clear_index: u8,
    /// Each one's milliseconds and chunks.
    pub frames: Vec<(u16, Vec<Chunk>)>,
}

impl File {
    pub fn new(size: [u16; 2], chunks: Vec<Chunk>) -> Self {
        Self {
            size,
            depth: 32,
            flags: 1,
            clear_index: 0,
            frames: vec![(100, chunks)],
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let count = self.frames.len() as u16;
        let [width, height] = self.size;
        let mut bytes = [
            words(&[0, 0, 0xa5e0, count, width, height, self.depth]),
            dwords(&[self.flags]),
            words(&[70, 0, 0, 0, 0, self.clear_index.into()]),
        ]
        .concat();
        bytes.resize(128, 0);
        for (ms, chunks) in &self.frames {
            let body = chunks.concat();
            bytes.extend(dwords(&[body.len() as u32 + 16]));
            bytes.extend(words(&[0xf1fa, chunks.len() as u16, *ms, 0, 0, 0]));
            bytes.extend(body);
        }
        let length = dwords(&[bytes.len() as u32]);
        bytes[..4].copy_from_slice(&length);
        bytes
    }
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub level: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer {
    flags: 1,
    kind: 0,
    level: 0,
    mode: 0,
    opacity: 255,
};
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub const MEMBER: Layer = Layer { level: 1, ..LAYER };
/// It uses the tileset 0.
pub const TILEMAP: Layer = Layer { kind: 2, ..LAYER };

impl Layer {
    pub fn chunk(self) -> Chunk {
        let head = words(&[self.flags, self.kind, self.level, 0, 0, self.mode]);
        let tileset = vec![0; if self.kind == 2 { 4 } else { 0 }];
        chunk(
            0x2004,
            &[
                head,
                dwords(&[self.opacity.into()]),
                string("layer"),
                tileset,
            ],
        )
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub at: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

pub fn cel(layer: u16) -> Cel {
    Cel {
        layer,
        at: [0; 2],
        opacity: 255,
        z_index: 0,
    }
}

impl Cel {
    pub fn chunk(self, kind: u16, rest: &[Vec<u8>]) -> Chunk {
        let place = words(&[self.layer, self.at[0] as u16, self.at[1] as u16]);
        let order = words(&[kind, self.z_index as u16]);
        chunk(
            0x2005,
            &[place, vec![self.opacity], order, vec![0; 5], rest.concat()],
        )
    }

    pub fn packed(self, size: [u16; 2], bytes: &[u8]) -> Chunk {
        self.chunk(2, &[words(&size), compress_to_vec_zlib(bytes, 1)])
    }

    /// One row of colours.
    pub fn row(self, pixels: &[u32]) -> Chunk {
        self.packed([pixels.len() as u16, 1], &rgba(pixels))
    }

    pub fn link(self, frame: u16) -> Chunk {
        self.chunk(1, &[words(&[frame])])
    }

    /// One row of tiles, whose top three bits flip x, y and the diagonal.
    pub fn tiles(self, tiles: &[u32]) -> Chunk {
        let masks = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
        let packed = compress_to_vec_zlib(&dwords(tiles), 1);
        self.chunk(
            3,
            &[
                words(&[tiles.len() as u16, 1, 32]),
                masks,
                vec![0; 10],
                packed,
            ],
        )
    }
}

pub fn tileset(flags: u32, count: u32, size: [u16; 2], pixels: &[u32]) -> Chunk {
    let packed = compress_to_vec_zlib(&rgba(pixels), 1);
    let head = [
        dwords(&[0, flags, count]),
        words(&size),
        vec![0; 16],
        string("ground"),
    ];
    chunk(
        0x2023,
        &[head.concat(), dwords(&[packed.len() as u32]), packed],
    )
}

pub fn palette(first: u32, colors: &[u32]) -> Chunk {
    let last = first + colors.len() as u32 - 1;
    let entries = colors
        .iter()
        .flat_map(|&it| [words(&[0]), rgba(&[it])].concat());
    chunk(
        0x2019,
        &[dwords(&[last + 1, first, last, 0, 0]), entries.collect()],
    )
}

/// Each is a name, its first and last frames, its direction and its repeats.
pub fn tags(tags: &[(&str, [u16; 2], u8, u16)]) -> Chunk {
    let each = tags.iter().flat_map(|&(name, frames, direction, repeats)| {
        [
            words(&frames),
            vec![direction],
            words(&[repeats]),
            vec![0; 10],
            string(name),
        ]
        .concat()
    });
    chunk(
        0x2018,
        &[words(&[tags.len() as u16, 0, 0, 0, 0]), each.collect()],
    )
}

/// Each key is a frame and a rectangle, and then what `flags` promise.
pub fn slice(name: &str, flags: u32, keys: &[&[i32]]) -> Chunk {
    let numbers: Vec<_> = keys.concat().into_iter().map(|it| it as u32).collect();
    chunk(
        0x2022,
        &[
            dwords(&[keys.len() as u32, flags, 0]),
            string(name),
            dwords(&numbers),
        ],
    )
}
