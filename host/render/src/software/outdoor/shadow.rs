//! Reads the sun's shadow maps.
//!
//! A frame looks at only a part of a map, and a small frame at very little. So a map is cut into
//! patches, each of which is drawn when a pixel first looks at it.

use std::sync::{Mutex, MutexGuard, OnceLock};

use super::super::geometry::Chunk;
use super::super::pass::Job;
use super::super::project::through;
use super::patch::{DrawPatch, PATCH_SIDE, Patch};
use crate::Cascade;
use crate::simd::{Floats, Ints, LANES, Triple};

const SIDE: usize = Cascade::SIDE as usize;
/// Patches overlap, so that any three by three texels lie in one.
const STEP: usize = PATCH_SIDE - 2;
const PATCHES_ACROSS: usize = (SIDE - 2).div_ceil(STEP);
/// Texels are divided by [`STEP`] with this factor and a shift by 16.
const PER_STEP: usize = (1usize << 16).div_ceil(STEP);
const _: () = assert!((PER_STEP * STEP - (1 << 16)) * SIDE < 1 << 16);
/// How many patches are allocated at a time.
const GROWTH: usize = 1024;

/// What a shadow map keeps from frame to frame.
#[derive(Default)]
pub struct Patches {
    by_place: Vec<OnceLock<Box<Patch>>>,
    stock: Mutex<Stock>,
}

#[derive(Default)]
struct Stock {
    #[allow(clippy::vec_box, reason = "they move to their places and back")]
    spare: Vec<Box<Patch>>,
    /// The places of those that are drawn.
    in_use: Vec<u32>,
}

impl Patches {
    /// Forgets what is drawn.
    pub fn clear(&mut self) {
        let places = PATCHES_ACROSS * PATCHES_ACROSS;
        self.by_place.resize_with(places, OnceLock::new);
        let Stock { spare, in_use } = &mut *lock(&self.stock);
        let drawn = in_use.drain(..);
        spare.extend(drawn.filter_map(|place| self.by_place[place as usize].take()));
    }

    fn blank_for(&self, place: u32) -> Box<Patch> {
        let Stock { spare, in_use } = &mut *lock(&self.stock);
        if spare.is_empty() {
            spare.reserve_exact(in_use.len() + GROWTH);
            in_use.reserve_exact(GROWTH);
            spare.resize_with(GROWTH, Box::default);
        }
        in_use.push(place);
        spare.pop().unwrap_or_default()
    }
}

fn lock(stock: &Mutex<Stock>) -> MutexGuard<'_, Stock> {
    (stock.lock()).unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// One of a frame's shadow maps.
pub struct ShadowMap<'a> {
    pub cascade: Cascade,
    pub job: &'a Job<'a>,
    pub casters: &'a [Chunk],
    pub patches: &'a Patches,
}

impl ShadowMap<'_> {
    /// The share of the sun that reaches points whose normals meet it at the cosine `facing`. It
    /// is right in the lanes of `wanted`, of which there must be one.
    #[inline(always)]
    pub fn sun_shadow<F: Floats>(
        &self,
        (position, normal): (Triple<F>, Triple<F>),
        facing: F,
        wanted: F::Ints,
    ) -> F {
        let sine = (F::splat(1.0) - facing * facing).max(F::splat(0.0)).sqrt();
        let offset = (sine / facing.max(F::splat(0.05))).plus(1.0);
        let point = position + normal.times(offset.scaled(self.cascade.texel));
        let [x, y, z, _] = &self.cascade.to_clip;
        let half = SIDE as f32 / 2.0;
        let (column, left) = split(through(x, point).scaled(half).plus(half));
        let (row, top) = split(through(y, point).scaled(-half).plus(half));
        // The map spans twice as many texels along the light as across it.
        let depth = through(z, point).scaled(0.5).plus(0.5 - 0.5 / SIDE as f32);

        let places = row * F::Ints::splat(PATCHES_ACROSS as i32) + column;
        let first = places.to_array()[wanted.signs().trailing_zeros() as usize % LANES];
        let places = wanted.select(places, F::Ints::splat(first)).to_unsigned();
        let texels = (top.shl(PATCH_SIDE.ilog2() as i32) + left).to_unsigned();
        let mut near = [Patch::NEAR_NOTHING; LANES];
        for lane in 0..LANES {
            near[lane] = self.patch(places[lane]).near(texels[lane] as u8);
        }
        let mut lit = F::Ints::splat(9);
        for row in 0..3 {
            let [a, b, c, _] = F::columns(near, row * PATCH_SIDE);
            // A mask is −1.
            lit = lit + (a.less(depth) + b.less(depth) + c.less(depth));
        }
        F::from_ints(lit).scaled(1.0 / 9.0)
    }

    #[inline(always)]
    fn patch(&self, place: u32) -> &Patch {
        match self.patches.by_place[place as usize].get() {
            Some(patch) => patch,
            None => self.draw(place),
        }
    }

    #[cold]
    #[inline(never)]
    fn draw(&self, place: u32) -> &Patch {
        self.patches.by_place[place as usize].get_or_init(|| {
            let mut patch = self.patches.blank_for(place);
            let at = [
                place as usize % PATCHES_ACROSS,
                place as usize / PATCHES_ACROSS,
            ];
            self.job.path.run(DrawPatch {
                job: self.job,
                chunks: self.casters,
                origin: at.map(|at| (at * STEP) as i32),
                patch: &mut patch,
            });
            patch
        })
    }
}

/// Along one side: the patch that has the three texels around a place, and the first of them in it.
#[inline(always)]
fn split<F: Floats>(place: F) -> (F::Ints, F::Ints) {
    let first = place.clamp(1.0, SIDE as f32 - 2.0).to_ints() - F::Ints::splat(1);
    let patch = (first * F::Ints::splat(PER_STEP as i32)).shr(16);
    (patch, first - patch * F::Ints::splat(STEP as i32))
}
