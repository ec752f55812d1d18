//! The plainest triangles with a bilinear texture: drawn first, and textured afterwards.

use super::geometry::{COLOR, UV};
use super::raster::{Block, Surface, Visitor};
use super::sampler::{Footing, Sampler};
use super::tile::{BLOCKS, BlockSet, Tile, pack, put, put_floats, to_byte, unpack};
use super::waiting::{Owner, Waiting};
use crate::simd::{Floats, Ints, Kernel};

/// The blocks that go through each step together. One block's steps wait for one another, and
/// those of several overlap.
const BATCH: usize = 16;

/// Keeps a triangle's depths, and what it takes to texture its pixels.
pub struct Sketcher<'a> {
    pub owner: Owner<'a>,
    pub tile: &'a mut Tile,
    pub fragments: u64,
}

impl<F: Floats> Visitor<F> for Sketcher<'_> {
    #[inline(always)]
    fn visit(&mut self, surface: &Surface, block: Block<F>) {
        let (tile, index) = (&mut *self.tile, block.index);
        let depth = surface.depth(block.weights);
        let mask = block.covered & depth.less(F::load(&tile.depth[index]));
        if mask.signs() == 0 {
            return;
        }
        self.fragments += u64::from(mask.signs().count_ones());
        self.owner.claim(&mut tile.owners, index, mask);
        put_floats(&mut tile.depth[index], mask, depth);
        let weights = surface.in_perspective(block.weights);
        for (axis, lanes) in tile.uvs[index].iter_mut().enumerate() {
            put_floats(lanes, mask, surface.attribute(weights, UV + axis));
        }
        for (channel, lanes) in tile.linear[index][..3].iter_mut().enumerate() {
            put_floats(lanes, mask, surface.attribute(weights, COLOR + channel));
        }
    }
}

/// Gives every waiting pixel its colour.
pub struct Texture<'a, 's>(pub &'a mut Waiting<Sampler<'s>>, pub &'a mut Tile);

impl Kernel for Texture<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(self) {
        let (Self(waiting, tile), mut list) = (self, [[0; 2]; BLOCKS]);
        let mut footings = [Footing::<F::Ints>::first(); BATCH];
        let mut texels = [F::Ints::splat(0); BATCH];
        for (sampler, mut owner) in waiting.samplers() {
            let blocks = owner.release::<F::Ints>(&mut tile.owners, &BlockSet::ALL, &mut list);
            for batch in blocks.chunks(BATCH) {
                for (&[index, lanes], footing) in batch.iter().zip(&mut footings) {
                    let [u, v] = &tile.uvs[usize::from(index)];
                    *footing = sampler.footing(F::load(u), F::load(v));
                    footing.keep(F::Ints::from_signs(lanes.into()));
                }
                for (footing, texel) in footings[..batch.len()].iter().zip(&mut texels) {
                    *texel = sampler.filtered::<F>(footing);
                }
                for (&[index, lanes], &texel) in batch.iter().zip(&texels) {
                    let (index, [r, g, b, _]) = (usize::from(index), unpack(texel));
                    let tint = &tile.linear[index];
                    let color = pack([
                        to_byte(F::from_ints(r) * F::load(&tint[0])),
                        to_byte(F::from_ints(g) * F::load(&tint[1])),
                        to_byte(F::from_ints(b) * F::load(&tint[2])),
                        F::Ints::splat(255),
                    ]);
                    put(
                        &mut tile.bytes[index],
                        F::Ints::from_signs(lanes.into()),
                        color,
                    );
                }
            }
        }
        waiting.clear();
    }
}
