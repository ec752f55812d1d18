//! Draws and reads the sun's shadow maps.

use vitrine_assets::Alpha;

use super::super::band::origin;
use super::super::geometry::Chunk;
use super::super::pass::Job;
use super::super::raster::{Block, Surface, Visitor};
use super::super::sampler::Sampler;
use super::super::shading::{opacity, texel};
use super::super::tile::{TILE_HEIGHT, TILE_WIDTH};
use super::super::workers::Workers;
use crate::simd::{Floats, Ints, Kernel, LANES, Triple};
use crate::vector::axes;
use crate::{Cascade, VectorPath};

const SIDE: usize = Cascade::SIDE as usize;
const TILE: usize = TILE_WIDTH * TILE_HEIGHT;
const FAR: u32 = 1f32.to_bits();

/// Depths as bits, tile by tile and block by block, so that they are drawn in place.
#[derive(Default)]
pub struct ShadowMap {
    depths: Vec<u32>,
    /// For each tile, whether anything is drawn in it. The others need no clearing.
    used: Vec<bool>,
}

impl ShadowMap {
    pub fn draw(&mut self, job: &Job, chunks: &[Chunk], workers: &Workers, path: VectorPath) {
        self.depths.resize(SIDE * SIDE, FAR);
        self.used.resize(SIDE * SIDE / TILE, false);
        let depths = self.depths.chunks_mut(SIDE * TILE_HEIGHT);
        let rows = depths.zip(self.used.chunks_mut(job.columns)).enumerate();
        workers.sum(rows, |(row, (depths, used))| {
            path.run(ShadowBand {
                job,
                chunks,
                row,
                depths,
                used,
            });
            0
        });
    }

    /// The share of the sun that reaches points whose normals meet it at the cosine `facing`.
    #[inline(always)]
    pub fn sun_shadow<F: Floats>(
        &self,
        cascade: &Cascade,
        (position, normal): (Triple<F>, Triple<F>),
        facing: F,
    ) -> F {
        let sine = (F::splat(1.0) - facing * facing).max(F::splat(0.0)).sqrt();
        let offset = (sine / facing.max(F::splat(0.05))).plus(1.0);
        let point = position + normal.times(offset.scaled(cascade.texel));
        let [x, y, z, _] = &cascade.to_clip;
        let half = SIDE as f32 / 2.0;
        let across = through(x, point).scaled(half).plus(half);
        let down = through(y, point).scaled(-half).plus(half);
        // The map spans twice as many texels along the light as across it.
        let depth = through(z, point).scaled(0.5).plus(0.5 - 0.5 / SIDE as f32);
        let across = across.clamp(1.0, SIDE as f32 - 2.0).to_ints();
        let down = down.clamp(1.0, SIDE as f32 - 2.0).to_ints();

        let one = F::Ints::splat(1);
        let columns = [column(across - one), column(across), column(across + one)];
        let mut lit = F::Ints::splat(9);
        for row in [row(down - one), row(down), row(down + one)] {
            for column in columns {
                // A mask is −1.
                lit = lit + F::from_bits((row + column).gather(&self.depths)).less(depth);
            }
        }
        F::from_ints(lit).scaled(1.0 / 9.0)
    }
}

#[inline(always)]
fn through<F: Floats>(row: &[f32; 4], point: Triple<F>) -> F {
    point.dot(Triple::splat(axes(row))).plus(row[3])
}

const _: () = assert!(TILE_WIDTH == 64 && TILE_HEIGHT == 32 && SIDE == 2048);

/// What a texel's column adds to its index: its tile, its block and its lane.
#[inline(always)]
fn column<I: Ints>(x: I) -> I {
    x.shr(6).shl(11) | (x & I::splat(60)).shl(1) | (x & I::splat(3))
}

#[inline(always)]
fn row<I: Ints>(y: I) -> I {
    y.shr(5).shl(16) | (y & I::splat(30)).shl(6) | (y & I::splat(1)).shl(2)
}

struct ShadowBand<'a> {
    job: &'a Job<'a>,
    chunks: &'a [Chunk],
    row: usize,
    depths: &'a mut [u32],
    used: &'a mut [bool],
}

impl Kernel for ShadowBand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(self) {
        let tiles = self.depths.chunks_mut(TILE).zip(self.used);
        for (column, (depths, used)) in tiles.enumerate() {
            if std::mem::take(used) {
                depths.fill(FAR);
            }
            let (blocks, _) = depths.as_chunks_mut();
            for chunk in self.chunks {
                for &triangle in chunk.in_tile(self.row * self.job.columns + column) {
                    let surface = Surface::new(chunk, triangle);
                    let material = &self.job.draws[surface.triangle.command as usize].material;
                    let cutout = match material.alpha {
                        Alpha::Cutout(cutoff) => Some((cutoff, Sampler::new(material, &surface))),
                        _ => None,
                    };
                    surface.walk::<F>(origin(column, self.row), &mut Caster { blocks, cutout });
                    *used = true;
                }
            }
        }
    }
}

struct Caster<'a> {
    blocks: &'a mut [[u32; LANES]],
    cutout: Option<(f32, Option<Sampler<'a>>)>,
}

impl<F: Floats> Visitor<F> for Caster<'_> {
    #[inline(always)]
    fn visit(&mut self, surface: &Surface, block: Block<F>) {
        let mut mask = block.covered;
        if let Some((cutoff, sampler)) = self.cutout {
            let texel = texel(sampler, surface, block.weights);
            let is_hole = opacity(texel, surface, block.weights).less(F::splat(cutoff * 255.0));
            mask = is_hole.select(F::Ints::splat(0), mask);
        }
        let lanes = &mut self.blocks[block.index];
        let old = F::from_bits(F::Ints::load_unsigned(lanes));
        let new = F::select(mask, surface.depth(block.weights).min(old), old);
        *lanes = new.to_bits().to_unsigned();
    }
}
