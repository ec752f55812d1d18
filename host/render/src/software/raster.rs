//! Walks the blocks of a tile that a triangle covers, by the top-left rule in fixed point.

use super::cell::Cell;
use super::geometry::{Attributes, Chunk, SUBPIXELS, Triangle, Vertex};
use super::tile::{
    BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS_ACROSS, LANE_X, LANE_Y, TILE_HEIGHT, TILE_WIDTH,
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

impl<'a> Surface<'a> {
    #[inline(always)]
    pub fn new(chunk: &'a Chunk, index: u32) -> Self {
        let triangle = &chunk.triangles[index as usize];
        let corner = |index: usize| &chunk.vertices[usize::from(triangle.corners[index])];
        let [a, b, c] = [corner(0), corner(1), corner(2)];
        let ([bx, by], [cx, cy]) = (
            [b.at[0] - a.at[0], b.at[1] - a.at[1]],
            [c.at[0] - a.at[0], c.at[1] - a.at[1]],
        );
        let area = (i64::from(bx) * i64::from(cy) - i64::from(by) * i64::from(cx)) as f32;
        let scale = 1.0 / area;
        let mut deltas = [b.attributes, c.attributes];
        for delta in &mut deltas {
            for (value, first) in delta.iter_mut().zip(&a.attributes) {
                *value -= first;
            }
        }
        let slopes = [
            [cy as f32 * scale, -cx as f32 * scale],
            [-by as f32 * scale, bx as f32 * scale],
        ];
        Self {
            triangle,
            corners: [a, b, c],
            second_uvs: &chunk.second_uvs,
            cell: chunk.cells.get(usize::from(triangle.cell)),
            area,
            slopes,
            deltas,
        }
    }

    #[inline(always)]
    pub fn depth<F: Floats>(&self, [second, third]: [F; 2]) -> F {
        let [a, b, c] = self.corners;
        (second.scaled(b.depth - a.depth) + third.scaled(c.depth - a.depth)).plus(a.depth)
    }

    /// Turns weights on the screen into weights in space.
    #[inline(always)]
    pub fn in_perspective<F: Floats>(&self, [second, third]: [F; 2]) -> [F; 2] {
        let [a, b, c] = self.corners;
        let sum = (second.scaled(b.inverse_w - a.inverse_w)
            + third.scaled(c.inverse_w - a.inverse_w))
        .plus(a.inverse_w);
        let w = F::splat(1.0) / sum;
        [
            second.scaled(b.inverse_w) * w,
            third.scaled(c.inverse_w) * w,
        ]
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
        let (width, height) = (BLOCK_WIDTH as i32, BLOCK_HEIGHT as i32);
        let pixels = self.triangle.pixels;
        let left = i32::from(pixels[0]).max(origin[0]) & -width;
        let top = i32::from(pixels[1]).max(origin[1]) & -height;
        let right = i32::from(pixels[2]).min(origin[0] + TILE_WIDTH as i32 - 1);
        let bottom = i32::from(pixels[3]).min(origin[1] + TILE_HEIGHT as i32 - 1);

        let start = [
            left * SUBPIXELS + SUBPIXELS / 2,
            top * SUBPIXELS + SUBPIXELS / 2,
        ];
        let [a, b, c] = self.corners;
        let mut edges: [Edge<F::Ints>; 3] = [
            Edge::new(b, c, start),
            Edge::new(c, a, start),
            Edge::new(a, b, start),
        ];
        let first_x =
            F::from_ints(F::Ints::load(&LANE_X).shl(4) + F::Ints::splat(start[0] - a.at[0]));
        let mut down =
            F::from_ints(F::Ints::load(&LANE_Y).shl(4) + F::Ints::splat(start[1] - a.at[1]));

        let mut y = top;
        while y <= bottom {
            let mut values = [edges[0].row, edges[1].row, edges[2].row];
            let row_weights = [
                down.scaled(self.slopes[0][1]),
                down.scaled(self.slopes[1][1]),
            ];
            let mut index = ((y - origin[1]) / height) as usize * BLOCKS_ACROSS
                + ((left - origin[0]) / width) as usize;
            let (mut x, mut across) = (left, first_x);
            while x <= right {
                let outside = values[0] | values[1] | values[2];
                if outside.signs() != 0xff {
                    let weights = [
                        across.scaled(self.slopes[0][0]) + row_weights[0],
                        across.scaled(self.slopes[1][0]) + row_weights[1],
                    ];
                    visitor.visit(
                        self,
                        Block {
                            index,
                            at: [x, y],
                            covered: outside.greater(F::Ints::splat(-1)),
                            weights,
                        },
                    );
                }
                values = [
                    values[0] + edges[0].across,
                    values[1] + edges[1].across,
                    values[2] + edges[2].across,
                ];
                (x, index, across) = (
                    x + width,
                    index + 1,
                    across.plus((width * SUBPIXELS) as f32),
                );
            }
            for edge in &mut edges {
                edge.row = edge.row + edge.down;
            }
            (y, down) = (y + height, down.plus((height * SUBPIXELS) as f32));
        }
    }
}

/// A function of the pixel that is negative outside an edge.
struct Edge<I> {
    /// At the first block of the current row.
    row: I,
    /// Its steps to the next block and to the next row of blocks.
    across: I,
    down: I,
}

impl<I: Ints> Edge<I> {
    #[inline(always)]
    fn new(from: &Vertex, to: &Vertex, start: [i32; 2]) -> Self {
        // No tile changes the function by this much, so clamping to it keeps every sign.
        const FAR: i64 = 1 << 29;
        let (across, down) = (from.at[1] - to.at[1], to.at[0] - from.at[0]);
        let is_top_left = (across > 0) | ((across == 0) & (down > 0));
        let value = i64::from(across) * i64::from(start[0] - from.at[0])
            + i64::from(down) * i64::from(start[1] - from.at[1]);
        let value = (value - i64::from(!is_top_left)).clamp(-FAR, FAR) as i32;
        let (across, down) = (across * SUBPIXELS, down * SUBPIXELS);
        Self {
            row: I::splat(value)
                + I::load(&LANE_X) * I::splat(across)
                + I::load(&LANE_Y) * I::splat(down),
            across: I::splat(across * BLOCK_WIDTH as i32),
            down: I::splat(down * BLOCK_HEIGHT as i32),
        }
    }
}
