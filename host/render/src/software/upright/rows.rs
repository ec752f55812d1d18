//! Draws a band that has quads in it, straight into the picture's rows.

use std::ops::Range;

use bytemuck::{Pod, cast_slice_mut};

use super::blit::Brush;
use crate::simd::{Floats, Ints, Kernel, LANES};
use crate::software::band::{Details, Triangles, background, origin};
use crate::software::geometry::{Chunk, QUAD};
use crate::software::pass::{Job, Pass};
use crate::software::tile::{
    BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS, BLOCKS_ACROSS, TILE_HEIGHT, TILE_WIDTH, Tile, around_both,
};

/// Draws its chunks, which are binned to rows, and returns the fragments written.
pub struct Rows<'a> {
    pub job: &'a Job<'a>,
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
            for run in chunk.in_tile(self.row).chunk_by(|a, b| (a | b) & QUAD == 0) {
                let entry = run[0];
                if entry & QUAD == 0 {
                    let tile = tile.get_or_insert_with(empty_tile);
                    fragments += canvas.draw_triangles(job, (chunk, run), tile);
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

    /// Lends the pixels around some triangles to each tile in turn, and takes them back once they
    /// are drawn there.
    fn draw_triangles(
        &mut self,
        job: &Job,
        (chunk, run): (&Chunk, &[u32]),
        tile: &mut Tile,
    ) -> u64 {
        let pixels = |triangle: &u32| chunk.triangles[*triangle as usize].pixels;
        let Some([first, _, last, _]) = around(run.iter().map(pixels)) else {
            return 0;
        };
        let mut fragments = 0;
        for column in first / TILE_WIDTH..=last / TILE_WIDTH {
            let inside = run.iter().filter(|&triangle| {
                let [left, _, right, _] = pixels(triangle);
                usize::from(left) / TILE_WIDTH <= column
                    && column <= usize::from(right) / TILE_WIDTH
            });
            let Some([left, top, right, bottom]) = around(inside.clone().map(pixels)) else {
                continue;
            };
            let start = (left / BLOCK_WIDTH * BLOCK_WIDTH).max(column * TILE_WIDTH);
            let end = (right + 1).next_multiple_of(BLOCK_WIDTH);
            let end = end.min((column + 1) * TILE_WIDTH).min(self.width);
            let area = [start..end, self.rows_within(top, bottom)];
            self.copy::<true>(tile, &area, chunk.pass);
            for &triangle in inside {
                let triangles = Triangles {
                    job,
                    chunk,
                    list: &[triangle],
                    origin: origin(column, self.top / TILE_HEIGHT),
                    tile,
                };
                fragments += triangles.draw();
            }
            self.copy::<false>(tile, &area, chunk.pass);
        }
        fragments
    }

    fn copy<const TO_TILE: bool>(&mut self, tile: &mut Tile, area: &[Range<usize>; 2], pass: Pass) {
        copy::<_, _, TO_TILE>(&mut tile.bytes, self.colors, self.width, area);
        if pass == Pass::Scene {
            copy::<_, _, TO_TILE>(&mut tile.depth, self.depth, self.width, area);
            copy::<_, _, TO_TILE>(&mut tile.ids, self.ids, self.width, area);
            copy::<_, _, TO_TILE>(&mut tile.normals, self.normals, self.width, area);
        }
    }
}

/// The first and last column and row of any of these rectangles.
fn around(rectangles: impl Iterator<Item = [u16; 4]>) -> Option<[usize; 4]> {
    Some(rectangles.reduce(around_both)?.map(usize::from))
}

/// Copies some columns and rows of a band to their place in a tile, or back. They start at a
/// block's left.
fn copy<T: Pod, U: Pod, const TO_TILE: bool>(
    blocks: &mut [[T; LANES]; BLOCKS],
    band: &mut [U],
    width: usize,
    [columns, rows]: &[Range<usize>; 2],
) {
    if band.is_empty() {
        return;
    }
    let band: &mut [T] = cast_slice_mut(band);
    let pass_on = |pixels: &mut [T], lanes: &mut [T]| {
        if TO_TILE {
            lanes.copy_from_slice(pixels);
        } else {
            pixels.copy_from_slice(lanes);
        }
    };
    for y in rows.clone() {
        let first = y / BLOCK_HEIGHT * BLOCKS_ACROSS + columns.start % TILE_WIDTH / BLOCK_WIDTH;
        let (blocks, lane) = (&mut blocks[first..], y % BLOCK_HEIGHT * BLOCK_WIDTH);
        let (whole, rest) = band[y * width..][columns.clone()].as_chunks_mut::<BLOCK_WIDTH>();
        for (pixels, block) in whole.iter_mut().zip(blocks.iter_mut()) {
            pass_on(pixels.as_mut_slice(), &mut block[lane..lane + BLOCK_WIDTH]);
        }
        if !rest.is_empty() {
            let lanes = &mut blocks[whole.len()][lane..lane + rest.len()];
            pass_on(rest, lanes);
        }
    }
}
