//! A tile whose pixels get their colours only once their nearest surface is known.

use std::cell::Cell;

use vitrine_assets::Alpha;

use super::super::pass::Job;
use super::super::shading::write_linear;
use super::super::tile::{
    BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS, BLOCKS_ACROSS, BlockSet, LANE_X, LANE_Y, SRGB, Tile,
    put_floats,
};
use super::super::waiting::Waiting;
use super::brdf::Points;
use super::light::{BATCH, BRIGHTEST, Light, Lit, Surroundings};
use super::splat::SplatSamplers;
use crate::simd::{Floats, Ints, Kernel, LANES, Lanes3, Triple};
use crate::vector::axes;

/// A thread's points, which are too large for a stack.
pub type AllPoints = Box<[Points; BLOCKS]>;

thread_local! {
    pub static POINTS: Cell<Option<AllPoints>> = const { Cell::new(None) };
}

/// A tile, some of whose pixels have no colour yet.
pub struct Canvas<'a> {
    pub job: &'a Job<'a>,
    pub around: &'a Surroundings<'a>,
    pub origin: [i32; 2],
    pub tile: Tile,
    pub points: &'a mut [Points; BLOCKS],
    pub lit: [Lit; BATCH],
    /// For each block, the lanes whose `points` are still to be lit, and those that show the sky.
    unlit: [u8; BLOCKS],
    empty: [u8; BLOCKS],
    /// The blocks that may have either.
    unfinished: BlockSet,
}

impl<'a> Canvas<'a> {
    #[inline(always)]
    pub fn new(job: &'a Job, around: &'a Surroundings, points: &'a mut [Points; BLOCKS]) -> Self {
        Self {
            job,
            around,
            origin: [0; 2],
            tile: Tile::EMPTY,
            points,
            lit: [Lit::default(); BATCH],
            unlit: [0; BLOCKS],
            empty: [0; BLOCKS],
            unfinished: BlockSet::EMPTY,
        }
    }

    /// Makes it the empty tile whose top left pixel is `origin`.
    #[inline(always)]
    pub fn begin(&mut self, origin: [i32; 2]) {
        let frame = self.job.frame;
        self.origin = origin;
        let background = frame.background.map(|value| [value; LANES]);
        self.tile.linear.fill(background);
        self.tile.depth.fill([1.0; LANES]);
        if frame.effects.sky.is_some_and(|sky| sky.backdrop) {
            for index in 0..BLOCKS {
                let [x, y] = self.place_of(index).map(i32::cast_unsigned);
                self.empty[index] = u8::MAX * u8::from(x < frame.width && y < frame.height);
            }
            self.unfinished = BlockSet::ALL;
        }
        if self.job.detailed {
            self.tile.ids.fill([0; LANES]);
            self.tile.normals.fill([0; LANES]);
        }
    }

    /// A block's top left pixel in the frame.
    #[inline(always)]
    fn place_of(&self, index: usize) -> [i32; 2] {
        [
            self.origin[0] + (index % BLOCKS_ACROSS * BLOCK_WIDTH) as i32,
            self.origin[1] + (index / BLOCKS_ACROSS * BLOCK_HEIGHT) as i32,
        ]
    }

    /// Notes that some lanes of a block have new points.
    #[inline(always)]
    pub fn light_later(&mut self, index: usize, lanes: u8) {
        self.unlit[index] |= lanes;
        self.empty[index] &= !lanes;
        self.unfinished.insert(index);
    }

    /// Puts the colours of some lanes of at most [`BATCH`] blocks in `lit`.
    #[inline(always)]
    pub fn light(&mut self, blocks: &[[u8; 2]]) {
        self.job.path.run(Light {
            around: self.around,
            points: self.points,
            blocks,
            lit: &mut self.lit,
        });
    }
}

#[inline(always)]
pub fn finish_all(canvas: &mut Canvas, splats: &mut Waiting<SplatSamplers>) {
    canvas.job.path.run(Finish {
        canvas,
        splats,
        blocks: &BlockSet::ALL,
    });
    splats.clear();
}

/// Gives every lane of some blocks its colour. It is a kernel of its own so that its code exists
/// once.
pub struct Finish<'a, 'c, 's> {
    pub canvas: &'a mut Canvas<'c>,
    pub splats: &'a mut Waiting<SplatSamplers<'s>>,
    pub blocks: &'a BlockSet,
}

impl Kernel for Finish<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(self) {
        let (canvas, mut list) = (self.canvas, [[0; 2]; BLOCKS]);
        for (splat, mut owner) in self.splats.samplers() {
            let blocks = owner.release::<F::Ints>(&mut canvas.tile.owners, self.blocks, &mut list);
            for batch in blocks.chunks(BATCH) {
                apply_splat::<F>(canvas, splat, batch);
            }
        }
        let (mut count, opaque) = (0, (Alpha::Opaque, F::splat(255.0)));
        for index in canvas.unfinished.take(self.blocks) {
            let unlit = std::mem::take(&mut canvas.unlit[index]);
            list[count % BLOCKS] = [index as u8, unlit];
            count += usize::from(unlit != 0);
            let empty = std::mem::take(&mut canvas.empty[index]);
            if empty != 0 {
                let sky = Backdrop(canvas.around, canvas.place_of(index));
                let color = Triple::<F>::load(&canvas.job.path.run(sky));
                let mask = F::Ints::from_signs(empty.into());
                write_linear(&mut canvas.tile.linear[index], mask, color.0, opaque);
            }
        }
        for batch in list[..count].chunks(BATCH) {
            canvas.light(batch);
            for (&[index, lanes], lit) in batch.iter().zip(&canvas.lit) {
                let (mask, color) = (F::Ints::from_signs(lanes.into()), Triple::load(&lit.color));
                write_linear(
                    &mut canvas.tile.linear[usize::from(index)],
                    mask,
                    color.0,
                    opaque,
                );
            }
        }
    }
}

#[inline(always)]
fn apply_splat<F: Floats>(canvas: &mut Canvas, splat: &SplatSamplers, batch: &[[u8; 2]]) {
    let (mut shares, srgb) = ([F::Ints::splat(0); BATCH], Some(&*SRGB));
    for (&[index, lanes], shares) in batch.iter().zip(&mut shares) {
        let [u, v] = &canvas.tile.uvs[usize::from(index)];
        *shares = splat.shares([F::load(u), F::load(v)]) & F::Ints::from_signs(lanes.into());
    }
    for (&[index, lanes], shares) in batch.iter().zip(shares) {
        let (points, mask) = (
            &mut canvas.points[usize::from(index)],
            F::Ints::from_signs(lanes.into()),
        );
        let to_eye = [F::load(&points.to_eye[0]), F::load(&points.to_eye[2])];
        let (layers, roughness) = splat.mix(shares, to_eye, srgb);
        put_floats(&mut points.roughness, mask, roughness);
        for (lanes, factor) in points.albedo.iter_mut().zip(layers.0) {
            put_floats(lanes, mask, F::load(lanes) * factor);
        }
    }
}

/// The sky behind the block whose top left pixel this is.
struct Backdrop<'a>(&'a Surroundings<'a>, [i32; 2]);

impl Kernel for Backdrop<'_> {
    type Output = Lanes3;

    #[inline(always)]
    fn run<F: Floats>(self) -> Lanes3 {
        let Self(around, [x, y]) = self;
        let Some(air) = around.air() else {
            return Lanes3::default();
        };
        let (frame, [right, up, back]) = (around.frame, &around.frame.view.to_eye);
        let [across, down] = frame.view.spread();
        let x = F::from_ints(F::Ints::load(&LANE_X)).plus(x as f32 + 0.5);
        let y = F::from_ints(F::Ints::load(&LANE_Y)).plus(y as f32 + 0.5);
        let x = x.scaled(2.0 / frame.width as f32).plus(-1.0).scaled(across);
        let y = y.scaled(-2.0 / frame.height as f32).plus(1.0).scaled(down);
        let way = Triple::splat(axes(right)).times(x) + Triple::splat(axes(up)).times(y)
            - Triple::splat(axes(back));
        let color = air.backdrop(way.unit(), frame.lighting.color);
        color.clamp(0.0, BRIGHTEST).to_arrays()
    }
}
