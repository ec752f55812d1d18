//! The buffers of one tile, in blocks of four by two pixels.

use std::sync::LazyLock;

use vitrine_assets::linear_to_srgb;
use vitrine_format::srgb_to_linear;

use crate::simd::{Floats, Ints, LANES};

pub const TILE_WIDTH: usize = 64;
pub const TILE_HEIGHT: usize = 32;
pub const BLOCK_WIDTH: usize = 4;
pub const BLOCK_HEIGHT: usize = 2;
pub const BLOCKS_ACROSS: usize = TILE_WIDTH / BLOCK_WIDTH;
pub const BLOCKS: usize = BLOCKS_ACROSS * TILE_HEIGHT / BLOCK_HEIGHT;
/// The place of each lane in its block.
pub const LANE_X: [i32; LANES] = [0, 1, 2, 3, 0, 1, 2, 3];
pub const LANE_Y: [i32; LANES] = [0, 0, 0, 0, 1, 1, 1, 1];

const ENCODE_STEPS: usize = 1 << 14;

/// Tables between linear light and sRGB bytes.
pub struct Srgb {
    encode: Vec<u32>,
    /// In units of 2⁻²⁴.
    decode: [u32; 256],
}

pub static SRGB: LazyLock<Srgb> = LazyLock::new(|| {
    let encode =
        |step: usize| (linear_to_srgb(step as f32 / ENCODE_STEPS as f32) * 255.0 + 0.5) as u32;
    Srgb {
        encode: (0..=ENCODE_STEPS).map(encode).collect(),
        decode: std::array::from_fn(|byte| {
            (srgb_to_linear(byte as f32 / 255.0) * (1 << 24) as f32) as u32
        }),
    }
});

impl Srgb {
    #[inline(always)]
    pub fn encode<F: Floats>(&self, linear: F) -> F::Ints {
        linear
            .clamp(0.0, 1.0)
            .scaled(ENCODE_STEPS as f32)
            .plus(0.5)
            .to_ints()
            .gather(&self.encode)
    }

    #[inline(always)]
    pub fn decode<F: Floats>(&self, bytes: F::Ints) -> F {
        F::from_ints(bytes.gather(&self.decode)).scaled(1.0 / (1 << 24) as f32)
    }
}

/// Clamps to a byte and rounds half up.
#[inline(always)]
pub fn to_byte<F: Floats>(value: F) -> F::Ints {
    value.clamp(0.0, 255.0).plus(0.5).to_ints()
}

#[inline(always)]
pub fn pack<I: Ints>([r, g, b, a]: [I; 4]) -> I {
    a.shl(24) | r.shl(16) | g.shl(8) | b
}

#[inline(always)]
pub fn unpack<I: Ints>(pixels: I) -> [I; 4] {
    let byte = I::splat(0xff);
    [
        pixels.shr(16) & byte,
        pixels.shr(8) & byte,
        pixels & byte,
        pixels.shr(24),
    ]
}

/// Some of a tile's blocks.
#[derive(Clone, Copy)]
pub struct BlockSet([u64; BLOCKS / 64]);

impl BlockSet {
    pub const EMPTY: Self = Self([0; _]);
    pub const ALL: Self = Self([u64::MAX; _]);

    #[inline(always)]
    pub fn insert(&mut self, block: usize) {
        self.0[block % BLOCKS / 64] |= 1 << (block % 64);
    }

    /// Removes those that are `among` some others, and goes through them in order.
    #[inline(always)]
    pub fn take(&mut self, among: &Self) -> Blocks {
        let words = std::array::from_fn(|word| self.0[word] & among.0[word]);
        self.0 = std::array::from_fn(|word| self.0[word] & !among.0[word]);
        Blocks {
            words,
            at: 0,
            bits: words[0],
        }
    }
}

/// Goes through a [`BlockSet`].
pub struct Blocks {
    words: [u64; BLOCKS / 64],
    at: usize,
    /// What is left of the word `at`.
    bits: u64,
}

impl Iterator for Blocks {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.bits = *self.words.get(self.at + 1)?;
            self.at += 1;
        }
        let block = self.at * 64 + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(block % BLOCKS)
    }
}

#[repr(align(64))]
pub struct Tile {
    /// Pixels as the picture holds them.
    pub bytes: [[i32; LANES]; BLOCKS],
    pub depth: [[f32; LANES]; BLOCKS],
    /// Red, green, blue and alpha of a scene in linear light, until they become `bytes`. In
    /// direct colour, the tints of the pixels that wait to be textured.
    pub linear: [[[f32; LANES]; 4]; BLOCKS],
    pub ids: [[i32; LANES]; BLOCKS],
    pub normals: [[i32; LANES]; BLOCKS],
    /// For the pixels that [wait to be textured](super::waiting).
    pub owners: [[i32; LANES]; BLOCKS],
    pub uvs: [[[f32; LANES]; 2]; BLOCKS],
}

impl Tile {
    pub const EMPTY: Self = Self {
        bytes: [[0; LANES]; BLOCKS],
        depth: [[0.0; LANES]; BLOCKS],
        linear: [[[0.0; LANES]; 4]; BLOCKS],
        ids: [[0; LANES]; BLOCKS],
        normals: [[0; LANES]; BLOCKS],
        owners: [[0; LANES]; BLOCKS],
        uvs: [[[0.0; LANES]; 2]; BLOCKS],
    };

    #[inline(always)]
    pub fn encode_linear<F: Floats>(&mut self) {
        let srgb = &*SRGB;
        for (bytes, linear) in self.bytes.iter_mut().zip(&self.linear) {
            *bytes = encode::<F>(srgb, linear).to_array();
        }
    }
}

#[inline(always)]
pub fn encode<F: Floats>(srgb: &Srgb, [r, g, b, a]: &[[f32; LANES]; 4]) -> F::Ints {
    let alpha = to_byte(F::load(a).scaled(255.0));
    pack([
        srgb.encode(F::load(r)),
        srgb.encode(F::load(g)),
        srgb.encode(F::load(b)),
        alpha,
    ])
}

/// Writes the lanes of `mask`.
#[inline(always)]
pub fn put<I: Ints>(lanes: &mut [i32; LANES], mask: I, values: I) {
    *lanes = mask.select(values, I::load_to_change(lanes)).to_array();
}

#[inline(always)]
pub fn put_floats<F: Floats>(lanes: &mut [f32; LANES], mask: F::Ints, values: F) {
    let old = F::from_bits(F::Ints::load_to_change(bytemuck::cast_ref(lanes)));
    *lanes = F::select(mask, values, old).to_array();
}

/// Copies one of a tile's buffers to its place, from `left`, in rows that are `width` long.
#[inline(always)]
pub fn copy_out<T: Copy, U>(
    blocks: &[[T; LANES]; BLOCKS],
    rows: &mut [U],
    (left, width): (usize, usize),
    convert: impl Fn(T) -> U,
) {
    for (y, row) in rows.chunks_exact_mut(width).enumerate() {
        let blocks = &blocks[y / BLOCK_HEIGHT * BLOCKS_ACROSS..][..BLOCKS_ACROSS];
        let first_lane = y % BLOCK_HEIGHT * BLOCK_WIDTH;
        let (whole, rest) = row[left..width.min(left + TILE_WIDTH)].as_chunks_mut::<BLOCK_WIDTH>();
        for (pixels, block) in whole.iter_mut().zip(blocks) {
            *pixels = std::array::from_fn(|x| convert(block[first_lane + x]));
        }
        for (x, pixel) in rest.iter_mut().enumerate() {
            *pixel = convert(blocks[whole.len()][first_lane + x]);
        }
    }
}

/// Fills a tile's bytes from their place in a picture's rows.
pub fn copy_in(blocks: &mut [[i32; LANES]; BLOCKS], rows: &[u32], (left, width): (usize, usize)) {
    for (y, row) in rows.chunks_exact(width).enumerate() {
        for (x, pixel) in row[left..].iter().take(TILE_WIDTH).enumerate() {
            let block = &mut blocks[y / BLOCK_HEIGHT * BLOCKS_ACROSS + x / BLOCK_WIDTH];
            block[y % BLOCK_HEIGHT * BLOCK_WIDTH + x % BLOCK_WIDTH] = pixel.cast_signed();
        }
    }
}

/// How many tiles a rectangle lies in, given its first and last column and row.
#[inline(always)]
pub fn tiles_under(pixels: [u16; 4]) -> usize {
    let [left, top, right, bottom] = pixels.map(usize::from);
    (right / TILE_WIDTH + 1 - left / TILE_WIDTH) * (bottom / TILE_HEIGHT + 1 - top / TILE_HEIGHT)
}

/// The first and last column and row of two rectangles.
#[inline(always)]
pub fn around_both(a: [u16; 4], b: [u16; 4]) -> [u16; 4] {
    [
        a[0].min(b[0]),
        a[1].min(b[1]),
        a[2].max(b[2]),
        a[3].max(b[3]),
    ]
}
