//! The pixels of a tile that wait to be textured.
//!
//! Small triangles leave most blocks half empty. If texturing waits until its neighbours have been
//! drawn, a block is textured once and not for each of them, and hidden pixels not at all.

use super::tile::{BLOCKS, BlockSet, put};
use crate::simd::{Ints, LANES};

const MOST_SAMPLERS: usize = 16;

/// For each pixel of a tile, the bit of the sampler that it waits for, or 0.
pub type Owners = [[i32; LANES]; BLOCKS];

/// The samplers `S` that pixels wait for, each with the blocks in which some may.
pub struct Waiting<S> {
    samplers: [Option<(S, BlockSet)>; MOST_SAMPLERS],
    count: usize,
}

/// One sampler's share of a tile.
pub struct Owner<'a> {
    pub bit: i32,
    blocks: &'a mut BlockSet,
}

impl<S: PartialEq> Waiting<S> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            samplers: [const { None }; MOST_SAMPLERS],
            count: 0,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.count == MOST_SAMPLERS
    }

    /// There must be room for another.
    #[inline(always)]
    pub fn owner(&mut self, sampler: S) -> Owner<'_> {
        let is_it = |known: &Option<(S, _)>| known.as_ref().is_some_and(|it| it.0 == sampler);
        let place = self.samplers[..self.count].iter().rposition(is_it);
        let place = place.unwrap_or_else(|| {
            self.samplers[self.count] = None;
            self.count += 1;
            self.count - 1
        });
        let (_, blocks) = self.samplers[place].get_or_insert((sampler, BlockSet::EMPTY));
        let bit = 1 << place;
        Owner { bit, blocks }
    }

    #[inline(always)]
    pub fn samplers(&mut self) -> impl Iterator<Item = (&S, Owner<'_>)> {
        let known = self.samplers[..self.count].iter_mut().flatten();
        (known.enumerate()).map(|(place, (sampler, blocks))| {
            let bit = 1 << place;
            (&*sampler, Owner { bit, blocks })
        })
    }

    /// No pixel may be waiting.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }
}

impl Owner<'_> {
    /// Has the lanes of `mask` wait for this sampler.
    #[inline(always)]
    pub fn claim<I: Ints>(&mut self, owners: &mut Owners, block: usize, mask: I) {
        self.blocks.insert(block);
        put(&mut owners[block], mask, I::splat(self.bit));
    }

    /// Ends the wait of its pixels in some blocks. Lists each block that had any, with its lanes.
    #[inline(always)]
    pub fn release<'l, I: Ints>(
        &mut self,
        owners: &mut Owners,
        among: &BlockSet,
        list: &'l mut [[u8; 2]; BLOCKS],
    ) -> &'l [[u8; 2]] {
        let (mut count, zero) = (0, I::splat(0));
        for block in self.blocks.take(among) {
            let mask = (I::load(&owners[block]) & I::splat(self.bit)).greater(zero);
            put(&mut owners[block], mask, zero);
            list[count % BLOCKS] = [block as u8, mask.signs() as u8];
            count += usize::from(mask.signs() != 0);
        }
        &list[..count]
    }
}
