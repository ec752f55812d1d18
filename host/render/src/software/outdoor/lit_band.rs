//! Draws a row of tiles by collecting the nearest surfaces and lighting them afterwards.

use super::super::band::{Details, origin};
use super::super::geometry::Chunk;
use super::super::pass::Job;
use super::super::raster::Surface;
use super::super::tile::{
    BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS, BLOCKS_ACROSS, TILE_WIDTH, Tile, copy_out,
};
use super::super::waiting::Waiting;
use super::brdf::Points;
use super::canvas::{Canvas, POINTS, finish_all};
use super::collect::{Fragments, draw};
use super::light::Surroundings;
use crate::simd::{Floats, Kernel};

/// Where a band's colours go.
pub enum Output<'a> {
    /// Its rows of the picture.
    Encoded(&'a mut [u32]),
    /// For each of its rows, the reds, the greens and the blues.
    Light(&'a mut [f32]),
}

/// Draws its tiles, and returns the fragments written.
pub struct LitBand<'a> {
    pub job: &'a Job<'a>,
    pub around: &'a Surroundings<'a>,
    pub chunks: &'a [Chunk],
    pub row: usize,
    pub output: Output<'a>,
    pub details: Option<Details<'a>>,
}

impl Kernel for LitBand<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<F: Floats>(mut self) -> u64 {
        let (job, frame, mut fragments) = (self.job, self.job.frame, 0);
        let mut points = POINTS.take().unwrap_or_else(|| {
            let points = vec![Points::default(); BLOCKS].into_boxed_slice();
            points.try_into().ok().expect("there are as many as blocks")
        });
        let mut canvas = Canvas::new(job, self.around, &mut points);
        let (mut splats, mut shown) = (Waiting::new(), [Fragments::<F>::none(); BLOCKS]);
        for column in 0..job.columns {
            canvas.begin(origin(column, self.row));
            for chunk in self.chunks {
                for &triangle in chunk.in_tile(self.row * job.columns + column) {
                    let surface = Surface::new(chunk, triangle);
                    let material = &*job.draws[surface.triangle.command as usize].material;
                    fragments += draw(&mut canvas, &mut splats, (material, &surface), &mut shown);
                }
            }
            finish_all(&mut canvas, &mut splats);
            let place = (column * TILE_WIDTH, frame.width as usize);
            match &mut self.output {
                Output::Encoded(colors) => {
                    canvas.tile.encode_linear::<F>();
                    copy_out(&canvas.tile.bytes, colors, place, i32::cast_unsigned);
                }
                Output::Light(rows) => copy_light(&canvas.tile, rows, column, job.columns),
            }
            if let Some(details) = &mut self.details {
                details.copy_from(&canvas.tile, place);
            }
        }
        POINTS.set(Some(points));
        fragments
    }
}

#[inline(always)]
fn copy_light(tile: &Tile, rows: &mut [f32], column: usize, columns: usize) {
    for (index, plane) in rows.chunks_exact_mut(columns * TILE_WIDTH).enumerate() {
        let (y, channel) = (index / 3, index % 3);
        let blocks = &tile.linear[y / BLOCK_HEIGHT * BLOCKS_ACROSS..][..BLOCKS_ACROSS];
        let (runs, _) = plane[column * TILE_WIDTH..].as_chunks_mut::<BLOCK_WIDTH>();
        for (run, block) in runs.iter_mut().zip(blocks) {
            *run = block[channel].as_chunks().0[y % BLOCK_HEIGHT];
        }
    }
}
