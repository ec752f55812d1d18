//! Walks the blocks of a tile that a triangle covers, by the top-left rule in fixed point.

use super::cell::Cell;
use super::geometry::{Attributes, Chunk, SUBPIXELS, Triangle, Vertex, twice_the_area};
use super::tile::{
    BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS, BLOCKS_ACROSS, LANE_X, LANE_Y, TILE_HEIGHT, TILE_WIDTH,
};
use crate::simd::{Floats, Ints};

/// A triangle, made ready to be interpolated.
pub struct Surface<'a> {
    pub triangle: &'a Triangle,
    pub corners: [&'a Vertex; 3],
    /// Its chunk's. They hold its corners' only if its material takes them.
    pub second_uvs: &'a [[f32; 2]],
    /// What it may show of its material's texture, unless that is all of it.
    pub cell: Option<&'a Cell>,
    /// Twice its area, in square subpixels.
    pub area: f32,
    /// How the weights of the second and third corner change with each subpixel across and down.
    slopes: [[f32; 2]; 2],
    depths: [f32; 3],
    inverse_ws: [f32; 3],
    /// The second and third corner's attributes less the first's.
    deltas: [Attributes; 2],
}

/// Eight pixels, some of which the triangle covers.
#[derive(Clone, Copy)]
pub struct Block<F: Floats> {
    /// Among the tile's blocks.
    pub index: usize,
    /// Its top left pixel in the frame.
    pub at: [i32; 2],
    pub covered: F::Ints,
    /// The weights of the second and third corner on the screen.
    pub weights: [F; 2],
}

/// What is done with each block. A trait, since a closure could miss the vector instructions.
pub trait Visitor<F: Floats> {
    fn visit(&mut self, surface: &Surface, block: Block<F>);
}

/// Twice a clockwise triangle's area, and its [slopes](Surface::slopes).
#[inline(always)]
pub fn slopes_of(corners @ [a, b, c]: [[i32; 2]; 3]) -> (f32, [[f32; 2]; 2]) {
    let ([bx, by], [cx, cy]) = ([b[0] - a[0], b[1] - a[1]], [c[0] - a[0], c[1] - a[1]]);
    let area = twice_the_area(corners) as f32;
    let scale = 1.0 / area;
    let slopes = [
        [cy as f32 * scale, -cx as f32 * scale],
        [-by as f32 * scale, bx as f32 * scale],
    ];
    (area, slopes)
}

/// The depth between three corners, by the weights of the second and the third.
#[inline(always)]
pub fn depth_at<F: Floats>([a, b, c]: [f32; 3], [second, third]: [F; 2]) -> F {
    (second.scaled(b - a) + third.scaled(c - a)).plus(a)
}

impl<'a> Surface<'a> {
    #[inline(always)]
    pub fn new(chunk: &'a Chunk, index: u32) -> Self {
        let triangle = &chunk.triangles[index as usize];
        let corner = |index: usize| &chunk.vertices[usize::from(triangle.corners[index])];
        let [a, b, c] = [corner(0), corner(1), corner(2)];
        let (area, slopes) = slopes_of([a.at, b.at, c.at]);
        let mut deltas = [b.attributes, c.attributes];
        for delta in &mut deltas {
            for (value, first) in delta.iter_mut().zip(&a.attributes) {
                *value -= first;
            }
        }
        Self {
            triangle,
            corners: [a, b, c],
            second_uvs: &chunk.second_uvs,
            cell: chunk.cells.get(usize::from(triangle.cell)),
            area,
            slopes,
            depths: [a.depth, b.depth, c.depth],
            inverse_ws: [a.inverse_w, b.inverse_w, c.inverse_w],
            deltas,
        }
    }

    #[inline(always)]
    pub fn depth<F: Floats>(&self, weights: [F; 2]) -> F {
        depth_at(self.depths, weights)
    }

    /// Turns weights on the screen into weights in space.
    #[inline(always)]
    pub fn in_perspective<F: Floats>(&self, [second, third]: [F; 2]) -> [F; 2] {
        let [a, b, c] = self.inverse_ws;
        let w = F::splat(1.0) / (second.scaled(b - a) + third.scaled(c - a)).plus(a);
        [second.scaled(b) * w, third.scaled(c) * w]
    }

    /// A value that is the same at all corners comes out exactly.
    #[inline(always)]
    pub fn attribute<F: Floats>(&self, [second, third]: [F; 2], at: usize) -> F {
        (second.scaled(self.deltas[0][at]) + third.scaled(self.deltas[1][at]))
            .plus(self.corners[0].attributes[at])
    }

    #[inline(always)]
    pub fn vector<F: Floats>(&self, weights: [F; 2], at: usize) -> [F; 3] {
        [
            self.attribute(weights, at),
            self.attribute(weights, at + 1),
            self.attribute(weights, at + 2),
        ]
    }

    /// How an attribute changes on the screen with a subpixel across and one down.
    #[inline(always)]
    pub fn diagonal_slope(&self, at: usize) -> f32 {
        let [second, third] = self.slopes.map(|[across, down]| across + down);
        second * self.deltas[0][at] + third * self.deltas[1][at]
    }

    /// Twice the area that it takes in a pair of attributes.
    #[inline(always)]
    pub fn area_in(&self, [x, y]: [usize; 2]) -> f32 {
        let [b, c] = &self.deltas;
        (b[x] * c[y] - b[y] * c[x]).abs()
    }

    /// Visits the blocks that it covers in the tile whose top left pixel is `origin`.
    #[inline(always)]
    pub fn walk<F: Floats>(&self, origin: [i32; 2], visitor: &mut impl Visitor<F>) {
        let mut list = [[0; 2]; BLOCKS];
        let count = self.find_blocks::<F::Ints>(origin, &mut list);
        let from =
            [0, 1].map(|axis| origin[axis] * SUBPIXELS + SUBPIXELS / 2 - self.corners[0].at[axis]);
        let first_x = F::Ints::load(&LANE_X).shl(4) + F::Ints::splat(from[0]);
        let first_y = F::Ints::load(&LANE_Y).shl(4) + F::Ints::splat(from[1]);
        for &[index, lanes] in &list[..count] {
            let index = usize::from(index);
            let x = (index % BLOCKS_ACROSS * BLOCK_WIDTH) as i32;
            let y = (index / BLOCKS_ACROSS * BLOCK_HEIGHT) as i32;
            let across = F::from_ints(first_x + F::Ints::splat(x * SUBPIXELS));
            let down = F::from_ints(first_y + F::Ints::splat(y * SUBPIXELS));
            let [second, third] = self.slopes;
            let block = Block {
                index,
                at: [origin[0] + x, origin[1] + y],
                covered: F::Ints::from_signs(lanes.into()),
                weights: [
                    across.scaled(second[0]) + down.scaled(second[1]),
                    across.scaled(third[0]) + down.scaled(third[1]),
                ],
            };
            visitor.visit(self, block);
        }
    }

    /// Lists each block that it covers, with its lanes, and returns how many there are. It does
    /// not branch on them, since no branch could predict an edge.
    #[inline(always)]
    fn find_blocks<I: Ints>(&self, origin: [i32; 2], list: &mut [[u8; 2]; BLOCKS]) -> usize {
        let size @ [width, height] = [BLOCK_WIDTH as i32, BLOCK_HEIGHT as i32];
        let pixels = self.triangle.pixels.map(i32::from);
        let left = (pixels[0] - origin[0]).max(0) as usize / BLOCK_WIDTH;
        let top = (pixels[1] - origin[1]).max(0) as usize / BLOCK_HEIGHT;
        let right = (pixels[2] - origin[0]).clamp(0, TILE_WIDTH as i32 - 1) as usize / BLOCK_WIDTH;
        let bottom =
            (pixels[3] - origin[1]).clamp(0, TILE_HEIGHT as i32 - 1) as usize / BLOCK_HEIGHT;

        let first = [
            origin[0] + left as i32 * width,
            origin[1] + top as i32 * height,
        ];
        let start = first.map(|pixel| pixel * SUBPIXELS + SUBPIXELS / 2);
        let ([a, b, c], lanes) = (self.corners, [I::load(&LANE_X), I::load(&LANE_Y)]);
        let mut edges = [
            Edge::new([b.at, c.at], start, lanes, size),
            Edge::new([c.at, a.at], start, lanes, size),
            Edge::new([a.at, b.at], start, lanes, size),
        ];
        let mut count = 0;
        for row in top..bottom + 1 {
            let mut values = [edges[0].row, edges[1].row, edges[2].row];
            for column in left..right + 1 {
                let inside = !(values[0] | values[1] | values[2]).signs() as u8;
                list[count % BLOCKS] = [(row * BLOCKS_ACROSS + column) as u8, inside];
                count += usize::from(inside != 0);
                values = [
                    values[0] + edges[0].across,
                    values[1] + edges[1].across,
                    values[2] + edges[2].across,
                ];
            }
            for edge in &mut edges {
                edge.row = edge.row + edge.down;
            }
        }
        count
    }
}

/// A function of the pixel that is negative outside an edge.
pub struct Edge<I> {
    /// At the first block of the current row.
    pub row: I,
    /// Its steps to the next block and to the next row of blocks.
    across: I,
    pub down: I,
}

impl<I: Ints> Edge<I> {
    /// For blocks of a size, whose lanes have these columns and rows. `start` is the centre of the
    /// first one's top left pixel.
    #[inline(always)]
    pub fn new([from, to]: [[i32; 2]; 2], start: [i32; 2], [x, y]: [I; 2], size: [i32; 2]) -> Self {
        // No tile changes the function by this much, so clamping to it keeps every sign.
        const FAR: i64 = 1 << 29;
        let (across, down) = (from[1] - to[1], to[0] - from[0]);
        let is_top_left = (across > 0) | ((across == 0) & (down > 0));
        let value = i64::from(across) * i64::from(start[0] - from[0])
            + i64::from(down) * i64::from(start[1] - from[1]);
        let value = (value - i64::from(!is_top_left)).clamp(-FAR, FAR) as i32;
        let (across, down) = (across * SUBPIXELS, down * SUBPIXELS);
        Self {
            row: I::splat(value) + x * I::splat(across) + y * I::splat(down),
            across: I::splat(across * size[0]),
            down: I::splat(down * size[1]),
        }
    }
}
