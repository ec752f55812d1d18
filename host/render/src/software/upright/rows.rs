//! Draws a band that has quads in it, straight into the picture's rows.

use std::ops::Range;

use bytemuck::{Pod, cast_slice_mut};

use super::blit::Brush;
use crate::VectorPath;
use crate::simd::{Floats, Ints, Kernel, LANES};
use crate::software::band::{Details, Triangles, background, origin};
use crate::software::geometry::{Chunk, QUAD};
use crate::software::pass::{Job, Pass};
use crate::software::tile::{
    BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS, BLOCKS_ACROSS, TILE_HEIGHT, TILE_WIDTH, Tile,
};

/// Draws its chunks, which are binned to rows, and returns the fragments written.
pub struct Rows<'a> {
    pub job: &'a Job<'a>,
    pub path: VectorPath,
    pub chunks: &'a [Chunk],
    pub row: usize,
    pub colors: &'a mut [u32],
    /// To draw the scene too. Its ids and normals are empty unless the picture is detailed.
    pub scene: Option<Details<'a>>,
}

/// A band's rows. Those that are not kept are empty.
pub struct Canvas<'a> {
    /// Its first row in the frame.
    pub top: usize,
    pub width: usize,
    pub colors: &'a mut [u32],
    pub depth: &'a mut [f32],
    pub ids: &'a mut [u32],
    pub normals: &'a mut [u32],
}

impl Kernel for Rows<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<F: Floats>(self) -> u64 {
        let job = self.job;
        if self.scene.is_some() {
            self.colors.fill(background::<F>(job)[0].cast_unsigned());
        }
        let Details {
            depth,
            ids,
            normals,
        } = self.scene.unwrap_or_default();
        depth.fill(1.0);
        ids.fill(0);
        normals.fill(0);
        let mut canvas = Canvas {
            top: self.row * TILE_HEIGHT,
            width: job.size[0] as usize,
            colors: self.colors,
            depth,
            ids,
            normals,
        };
        let (mut fragments, mut lines, mut tile) = (0, Default::default(), None);
        for chunk in self.chunks {
            let (mut last, mut in_lanes) = (None, F::Ints::splat(0));
            for &entry in chunk.in_tile(self.row) {
                if entry & QUAD == 0 {
                    let tile = tile.get_or_insert_with(empty_tile);
                    fragments += canvas.draw_triangle((job, self.path), (chunk, entry), tile);
                    continue;
                }
                let quad = &chunk.quads[(entry - QUAD) as usize];
                last.take_if(|(command, _)| *command != quad.command);
                let (_, brush) = last.get_or_insert_with(|| {
                    let material = chunk.pass.material(job.frame, quad.command as usize);
                    (quad.command, Brush::new(material, chunk.pass, job.detailed))
                });
                in_lanes = in_lanes + brush.draw::<F>(quad, &mut canvas, &mut lines);
            }
            fragments += in_lanes
                .to_unsigned()
                .into_iter()
                .map(u64::from)
                .sum::<u64>();
        }
        fragments
    }
}

/// Most bands have no triangle, and are spared the clearing of a tile.
#[cold]
fn empty_tile() -> Tile {
    Tile::EMPTY
}

impl Canvas<'_> {
    /// Its own rows from the frame's row `first` to `last`.
    #[inline(always)]
    pub fn rows_within(&self, first: usize, last: usize) -> Range<usize> {
        first.saturating_sub(self.top)..(last + 1 - self.top).min(TILE_HEIGHT)
    }

    /// Lends the pixels around a triangle to a tile, and takes them back once it is drawn there.
    fn draw_triangle(
        &mut self,
        (job, path): (&Job, VectorPath),
        (chunk, triangle): (&Chunk, u32),
        tile: &mut Tile,
    ) -> u64 {
        let [left, top, right, bottom] = chunk.triangles[triangle as usize].pixels.map(usize::from);
        let mut fragments = 0;
        for column in left / TILE_WIDTH..=right / TILE_WIDTH {
            let start = (left / BLOCK_WIDTH * BLOCK_WIDTH).max(column * TILE_WIDTH);
            let end = (right + 1)
                .next_multiple_of(BLOCK_WIDTH)
                .min((column + 1) * TILE_WIDTH);
            let area = [start..end.min(self.width), self.rows_within(top, bottom)];
            self.swap(tile, &area, chunk.pass);
            let triangles = Triangles {
                job,
                chunk,
                list: &[triangle],
                origin: origin(column, self.top / TILE_HEIGHT),
                tile,
            };
            fragments += triangles.draw(path);
            self.swap(tile, &area, chunk.pass);
        }
        fragments
    }

    fn swap(&mut self, tile: &mut Tile, area: &[Range<usize>; 2], pass: Pass) {
        swap(&mut tile.bytes, self.colors, self.width, area);
        if pass == Pass::Scene {
            swap(&mut tile.depth, self.depth, self.width, area);
            swap(&mut tile.ids, self.ids, self.width, area);
            swap(&mut tile.normals, self.normals, self.width, area);
        }
    }
}

/// Swaps some columns and rows of a band with their place in a tile. They start at a block's left.
fn swap<T: Pod, U: Pod>(
    blocks: &mut [[T; LANES]; BLOCKS],
    band: &mut [U],
    width: usize,
    [columns, rows]: &[Range<usize>; 2],
) {
    if band.is_empty() {
        return;
    }
    let band: &mut [T] = cast_slice_mut(band);
    for y in rows.clone() {
        let first = y / BLOCK_HEIGHT * BLOCKS_ACROSS + columns.start % TILE_WIDTH / BLOCK_WIDTH;
        let (blocks, lane) = (&mut blocks[first..], y % BLOCK_HEIGHT * BLOCK_WIDTH);
        let (whole, rest) = band[y * width..][columns.clone()].as_chunks_mut::<BLOCK_WIDTH>();
        for (pixels, block) in whole.iter_mut().zip(blocks.iter_mut()) {
            pixels.swap_with_slice(&mut block[lane..lane + BLOCK_WIDTH]);
        }
        if !rest.is_empty() {
            rest.swap_with_slice(&mut blocks[whole.len()][lane..lane + rest.len()]);
        }
    }
}
