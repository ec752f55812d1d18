//! Draws a small square of a shadow map.

use vitrine_assets::Alpha;

use super::super::casters::{Caster, RUN};
use super::super::geometry::{CASTER, Chunk, SUBPIXELS, twice_the_area};
use super::super::pass::Job;
use super::super::raster::{Edge, Surface, depth_at, slopes_of};
use super::super::sampler::Sampler;
use super::super::shading::{opacity, texel};
use super::super::tile::{TILE_HEIGHT, TILE_WIDTH, put_floats};
use crate::simd::{Floats, Ints, Kernel, LANES, any};

pub const PATCH_SIDE: usize = 16;
const TEXELS: usize = PATCH_SIDE * PATCH_SIDE;
/// From a texel to the fourth of the row that is two below it.
const NEAR: usize = 2 * PATCH_SIDE + 4;
const COLUMNS: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];

/// Depths by rows, and room to read what is near the last.
#[repr(align(32))]
pub struct Patch([f32; TEXELS + LANES]);

impl Default for Patch {
    fn default() -> Self {
        Self([1.0; _])
    }
}

impl Patch {
    pub const NEAR_NOTHING: &[f32; NEAR] = &[1.0; NEAR];

    /// The depths from a texel on, which must have two rows below it and two columns to its right.
    #[inline(always)]
    pub fn near(&self, texel: u8) -> &[f32; NEAR] {
        let first = usize::from(texel).min(self.0.len() - NEAR);
        self.0[first..].first_chunk().unwrap_or(Self::NEAR_NOTHING)
    }
}

/// Draws the patch whose top left texel is `origin`.
pub struct DrawPatch<'a> {
    pub job: &'a Job<'a>,
    pub chunks: &'a [Chunk],
    pub origin: [i32; 2],
    pub patch: &'a mut Patch,
}

impl Kernel for DrawPatch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(mut self) {
        self.patch.0.fill(1.0);
        let (job, [left, top]) = (self.job, self.origin.map(|at| at as u16));
        let last = |first: u16| (first + PATCH_SIDE as u16).min(job.size[0] as u16) - 1;
        let own = [left, top, last(left), last(top)];
        let [width, height] = [TILE_WIDTH as u16, TILE_HEIGHT as u16];
        for chunk in self.chunks {
            if !meet(chunk.reach, own) {
                continue;
            }
            for row in own[1] / height..own[3] / height + 1 {
                for column in own[0] / width..own[2] / width + 1 {
                    // What also lies in the tile before has been drawn from there.
                    let from = |edge: u16, own: u16| if edge > own { edge } else { 0 };
                    let from = [from(column * width, left), from(row * height, top)];
                    let tile = usize::from(row) * job.columns + usize::from(column);
                    for &entry in chunk.in_tile(tile) {
                        let pixels = chunk.pixels_of(entry);
                        if meet(pixels, own) & (pixels[0] >= from[0]) & (pixels[1] >= from[1]) {
                            match entry.checked_sub(CASTER) {
                                Some(run) => self.draw_run::<F>(chunk, run, own),
                                None => self.draw_cutout::<F>(chunk, entry),
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Whether two rectangles, each with its last column and row, share a pixel.
#[inline(always)]
fn meet(a: [u16; 4], b: [u16; 4]) -> bool {
    (a[0] <= b[2]) & (a[1] <= b[3]) & (b[0] <= a[2]) & (b[1] <= a[3])
}

/// A cutout's triangle, with its cutoff and its texture.
type Holes<'a> = (&'a Surface<'a>, f32, Option<Sampler<'a>>);

impl DrawPatch<'_> {
    #[inline(always)]
    fn draw_run<F: Floats>(&mut self, chunk: &Chunk, run: u32, own: [u16; 4]) {
        let casters = chunk.casters.of(&chunk.casters.runs[run as usize]);
        let mut here = 0u32;
        for (bit, caster) in (0..RUN).zip(casters) {
            here |= u32::from(meet(caster.pixels, own)) << bit;
        }
        while here != 0 {
            self.cover::<F>(&casters[here.trailing_zeros() as usize], None);
            here &= here - 1;
        }
    }

    #[inline(always)]
    fn draw_cutout<F: Floats>(&mut self, chunk: &Chunk, entry: u32) {
        let surface = Surface::new(chunk, entry);
        let material = &self.job.draws[surface.triangle.command as usize].material;
        let cutoff = match material.alpha {
            Alpha::Cutout(cutoff) => cutoff * 255.0,
            _ => f32::NEG_INFINITY,
        };
        let caster = Caster {
            at: (surface.corners).map(|corner| corner.at.map(|subpixels| subpixels as u16)),
            depths: surface.corners.map(|corner| corner.depth),
            pixels: surface.triangle.pixels,
        };
        let holes = (&surface, cutoff, Sampler::new(material, &surface));
        self.cover::<F>(&caster, Some(holes));
    }

    #[inline(always)]
    fn cover<F: Floats>(&mut self, caster: &Caster, holes: Option<Holes>) {
        let (mut at, mut depths) = (caster.at.map(|at| at.map(i32::from)), caster.depths);
        if twice_the_area(at) < 0 {
            at.swap(1, 2);
            depths.swap(1, 2);
        }
        let ([a, b, c], (_, slopes), [left, top]) = (at, slopes_of(at), self.origin);
        let within = |pixel: u16, first: i32| (i32::from(pixel) - first).clamp(0, 15) as usize;
        let rows = within(caster.pixels[1], top)..within(caster.pixels[3], top) + 1;
        let halves =
            within(caster.pixels[0], left) / LANES..within(caster.pixels[2], left) / LANES + 1;
        let (lines, _) = self.patch.0[..TEXELS].as_chunks_mut::<PATCH_SIDE>();
        let lanes = [F::Ints::load(&COLUMNS), F::Ints::splat(0)];
        for half in halves {
            let first = [left + (half * LANES) as i32, top + rows.start as i32];
            let start = first.map(|texel| texel * SUBPIXELS + SUBPIXELS / 2);
            let mut edges = [
                Edge::new([b, c], start, lanes, [0, 1]),
                Edge::new([c, a], start, lanes, [0, 1]),
                Edge::new([a, b], start, lanes, [0, 1]),
            ];
            let across = F::from_ints(lanes[0].shl(4) + F::Ints::splat(start[0] - a[0]));
            let across = [across.scaled(slopes[0][0]), across.scaled(slopes[1][0])];
            let mut down = F::splat((start[1] - a[1]) as f32);
            for line in &mut lines[rows.clone()] {
                let weights = [
                    across[0] + down.scaled(slopes[0][1]),
                    across[1] + down.scaled(slopes[1][1]),
                ];
                let texels = &mut line.as_chunks_mut().0[half % 2];
                let (old, new) = (F::load(texels), depth_at(depths, weights));
                let outside = edges[0].row | edges[1].row | edges[2].row;
                let mut mask = outside.greater(F::Ints::splat(-1)) & new.less(old);
                if let Some((surface, cutoff, sampler)) = holes
                    && any(mask)
                {
                    let alpha = opacity(texel(sampler, surface, weights), surface, weights);
                    mask = alpha.less(F::splat(cutoff)).select(F::Ints::splat(0), mask);
                }
                put_floats(texels, mask, new);
                for edge in &mut edges {
                    edge.row = edge.row + edge.down;
                }
                down = down.plus(SUBPIXELS as f32);
            }
        }
    }
}
