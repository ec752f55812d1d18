//! The part of a texture that a sprite or a tile may show.

use vitrine_assets::Image;

use crate::vector::floor;

/// Along u and along v, its first texel and the one after its last. `None` stands for all that
/// the texture's wrapping reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(pub [Option<[u16; 2]>; 2]);

impl Cell {
    /// The texels of `image` whose centres lie in the range of an [instance's UVs](crate::Instance::uv).
    #[inline(always)]
    pub fn new(image: &Image, [width, height, u, v]: [f32; 4]) -> Self {
        Self([span(u, width, image.width), span(v, height, image.height)])
    }

    /// Whether each side has a texel of the mip level that is made of the cell's texels alone.
    #[inline(always)]
    pub fn survives(&self, level: usize) -> bool {
        let mut spans = self.0.iter().flatten().map(|&span| at_level(span, level));
        spans.all(|[first, last]| first <= last)
    }
}

/// The first and last texel of a mip level that lie wholly inside a span.
#[inline(always)]
pub fn at_level([first, end]: [u16; 2], level: usize) -> [i32; 2] {
    [
        (i32::from(first) + (1 << level) - 1) >> level,
        (i32::from(end) >> level) - 1,
    ]
}

#[inline(always)]
fn span(start: f32, length: f32, size: u32) -> Option<[u16; 2]> {
    let place = |share: f32| share * size as f32 + 0.5;
    let (from, to) = (place(start), place(start + length));
    // An end that is no number is taken to be the other.
    let (low, high) = (from.min(to), from.max(to));
    // A range that leaves the texture asks for it to be wrapped.
    if !(low >= 0.0 && high < size as f32 + 1.0) {
        return None;
    }
    let (first, end, size) = (floor(low), floor(high), size as i32);
    let is_a_part = end - first < size;
    let first = first.min(size - 1);
    is_a_part.then(|| [first as u16, end.max(first + 1) as u16])
}
