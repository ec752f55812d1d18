//! Bloom and tone mapping.

use std::array::from_fn;

use vitrine_assets::Image;

use super::super::tile::{SRGB, TILE_HEIGHT, TILE_WIDTH, pack};
use super::super::workers::Workers;
use super::fxaa::{Fxaa, luma};
use super::light::BRIGHTEST;
use crate::simd::{Floats, Ints, Kernel, LANES, Triple};
use crate::{Post, VectorPath};

const REACH: usize = 6;
/// Nine taps 1.5 texels apart, as the weights of whole texels from the centre out.
const BLUR: [f32; REACH + 1] = [
    0.227_027,
    0.194_595 / 2.0,
    0.194_595 / 2.0,
    0.121_622,
    0.054_054 / 2.0,
    0.054_054 / 2.0,
    0.016_216,
];
/// The runs of a row that go through each step together.
const BATCH: usize = 16;
/// The rows that a thread takes at a time.
const ROWS: usize = 16;

/// An image in linear light: for each row, its reds, greens and blues, each padded to `stride`.
#[derive(Default)]
struct Planes {
    size: [usize; 2],
    stride: usize,
    values: Vec<f32>,
}

impl Planes {
    fn resize(&mut self, size: [usize; 2]) {
        (self.size, self.stride) = (size, size[0].next_multiple_of(TILE_WIDTH));
        self.values.resize(self.stride * 3 * size[1], 0.0);
    }

    /// Rows past an edge repeat it.
    #[inline(always)]
    fn row(&self, y: isize, channel: usize) -> &[f32] {
        &self.padded_row(y, channel).as_flattened()[..self.size[0]]
    }

    #[inline(always)]
    fn padded_row(&self, y: isize, channel: usize) -> &[[f32; LANES]] {
        let y = y.clamp(0, self.size[1] as isize - 1) as usize;
        (self.values[(y * 3 + channel) * self.stride..][..self.stride].as_chunks()).0
    }
}

/// `N` values from `start` on. Those past an end repeat it, and are put together in `spare`.
#[inline(always)]
pub fn run_at<'a, T: Copy, const N: usize>(
    row: &'a [T],
    start: isize,
    spare: &'a mut [T; N],
) -> &'a [T; N] {
    match row.get(start as usize..).and_then(<[T]>::first_chunk) {
        Some(run) => run,
        None => past_an_end(row, start, spare),
    }
}

#[cold]
fn past_an_end<'a, T: Copy, const N: usize>(
    row: &[T],
    start: isize,
    run: &'a mut [T; N],
) -> &'a [T; N] {
    *run = from_fn(|at| row[(start + at as isize).clamp(0, row.len() as isize - 1) as usize]);
    run
}

/// Writes as many of the lanes as fit.
#[inline(always)]
pub fn store<T: Copy>(pixels: &mut [T], lanes: [T; LANES]) {
    match pixels.first_chunk_mut() {
        Some(whole) => *whole = lanes,
        None => pixels.copy_from_slice(&lanes[..pixels.len()]),
    }
}

/// The images between the scene and the picture.
#[derive(Default)]
pub struct PostBuffers {
    scene: Planes,
    bloom: [Planes; 2],
    /// The picture before FXAA, with its luma as alpha.
    graded: Image,
}

impl PostBuffers {
    /// Makes room for a scene, and gives its bands to draw in.
    pub fn bands(&mut self, size: [u32; 2]) -> impl Iterator<Item = &mut [f32]> + Send {
        self.scene.resize(size.map(|side| side as usize));
        let band = self.scene.stride * 3 * TILE_HEIGHT;
        self.scene.values.chunks_mut(band)
    }

    /// Turns the scene into `picture`, which has its size.
    pub fn develop(&mut self, post: &Post, picture: &mut Image, crew: (&Workers, VectorPath)) {
        let (scene, [bloom, spare], (workers, path)) = (&self.scene, &mut self.bloom, crew);
        let half = scene.size.map(|side| side.div_ceil(2));
        let run = |step: Step, source: &Planes, target: &mut Planes| {
            target.resize(half);
            let stride = target.stride;
            let parts = target.values.chunks_mut(stride * 3 * ROWS).enumerate();
            workers.sum(parts, |(part, rows)| {
                path.run(Bloom(step, source, (part * ROWS, stride), rows));
                0
            });
        };
        if post.bloom != 0.0 {
            run(Step::Brighten(post.threshold), scene, bloom);
            run(Step::BlurAcross, bloom, spare);
            run(Step::BlurDown, spare, bloom);
        }
        let bloom = Some(&*bloom).filter(|_| post.bloom != 0.0);

        let (graded, part_size) = (&mut self.graded, scene.size[0] * ROWS);
        let pixels = match post.fxaa {
            true => {
                (graded.width, graded.height) = (picture.width, picture.height);
                graded.pixels.resize(picture.pixels.len(), 0);
                &mut graded.pixels
            }
            false => &mut picture.pixels,
        };
        workers.sum(pixels.chunks_mut(part_size).enumerate(), |(part, rows)| {
            path.run(Grade(post, (scene, bloom), part * ROWS, rows));
            0
        });
        if post.fxaa {
            let parts = picture.pixels.chunks_mut(part_size).enumerate();
            workers.sum(parts, |(part, rows)| {
                path.run(Fxaa(graded, part * ROWS, rows));
                0
            });
        }
    }
}

#[derive(Clone, Copy)]
enum Step {
    /// Halves the scene, and keeps what passes this threshold.
    Brighten(f32),
    BlurAcross,
    BlurDown,
}

/// One step from an image to some rows, given with the first one's number and their stride.
struct Bloom<'a>(Step, &'a Planes, (usize, usize), &'a mut [f32]);

impl Kernel for Bloom<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(self) {
        let Self(step, source, (first, stride), rows) = self;
        for (y, row) in (first as isize..).zip(rows.chunks_mut(stride * 3)) {
            let (runs, _) = row.as_chunks_mut();
            let (red, rest) = runs.split_at_mut(stride / LANES);
            let (green, blue) = rest.split_at_mut(stride / LANES);
            let planes = [red, green, blue];
            match step {
                Step::Brighten(threshold) => brighten::<F>(source, y, threshold, planes),
                Step::BlurAcross | Step::BlurDown => {
                    for (channel, plane) in planes.into_iter().enumerate() {
                        let plane = &mut plane[..source.size[0].div_ceil(LANES)];
                        match step {
                            Step::BlurAcross => blur_across::<F>(source.row(y, channel), plane),
                            _ => blur_down::<F>(source, (y, channel), plane),
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn brighten<F: Floats>(scene: &Planes, y: isize, threshold: f32, planes: [&mut [[f32; LANES]]; 3]) {
    let rows = [0, 1, 2].map(|channel| [2 * y, 2 * y + 1].map(|y| scene.row(y, channel)));
    let ([red, green, blue], mut spare) = (planes, [0.0; 2 * LANES]);
    for at in 0..scene.size[0].div_ceil(2 * LANES) {
        let mut sums = [F::splat(0.0); 3];
        for (sum, rows) in sums.iter_mut().zip(&rows) {
            for row in rows {
                let run = run_at(row, (2 * LANES * at) as isize, &mut spare);
                *sum = *sum + F::load(&from_fn(|lane| run[2 * lane] + run[2 * lane + 1]));
            }
        }
        let halved = Triple(sums).times(F::splat(0.25)).clamp(0.0, BRIGHTEST);
        [red[at], green[at], blue[at]] = bright_part(halved, threshold).to_arrays();
    }
}

#[inline(always)]
fn bright_part<F: Floats>(color: Triple<F>, threshold: f32) -> Triple<F> {
    let [r, g, b] = color.0;
    let brightest = r.max(g).max(b);
    let knee = brightest.plus(0.5 - threshold).clamp(0.0, 1.0);
    let kept = (knee * knee).scaled(0.5).max(brightest.plus(-threshold));
    color.times(kept / brightest.max(F::splat(1e-4)))
}

#[inline(always)]
fn blur_across<F: Floats>(row: &[f32], blurred: &mut [[f32; LANES]]) {
    let mut spare = [0.0; LANES + 2 * REACH];
    for (x, lanes) in (0..).step_by(LANES).zip(blurred) {
        let (run, mut sum) = (run_at(row, x - REACH as isize, &mut spare), F::splat(0.0));
        for (tap, run) in run.array_windows().enumerate() {
            sum = sum + F::load(run).scaled(BLUR[tap.abs_diff(REACH)]);
        }
        *lanes = sum.to_array();
    }
}

#[inline(always)]
fn blur_down<F: Floats>(
    source: &Planes,
    (y, channel): (isize, usize),
    blurred: &mut [[f32; LANES]],
) {
    let row = |tap: usize| source.padded_row(y + tap as isize - REACH as isize, channel);
    let rows: [_; 2 * REACH + 1] = from_fn(|tap| &row(tap)[..blurred.len()]);
    for (at, lanes) in blurred.iter_mut().enumerate() {
        let mut sum = F::splat(0.0);
        for (tap, row) in rows.iter().enumerate() {
            sum = sum + F::load(&row[at]).scaled(BLUR[tap.abs_diff(REACH)]);
        }
        *lanes = sum.to_array();
    }
}

/// From the scene and its bloom to some rows of pixels, given with the first one's number.
struct Grade<'a>(
    &'a Post,
    (&'a Planes, Option<&'a Planes>),
    usize,
    &'a mut [u32],
);

impl Kernel for Grade<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(self) {
        let (Self(post, (scene, bloom), first, rows), srgb) = (self, &*SRGB);
        let (mut colors, mut spare) = ([Triple::<F>::splat([0.0; 3]); BATCH], [0.0; LANES]);
        for (y, row) in (first as isize..).zip(rows.chunks_mut(scene.size[0])) {
            let [red, green, blue] = [0, 1, 2].map(|channel| scene.padded_row(y, channel));
            let halves = bloom.map(|bloom| {
                [0, 1, 2]
                    .map(|channel| [y / 2, y / 2 + y % 2 * 2 - 1].map(|y| bloom.row(y, channel)))
            });
            for (first, part) in (0..).step_by(BATCH).zip(row.chunks_mut(BATCH * LANES)) {
                let colors = &mut colors[..part.len().div_ceil(LANES)];
                for (at, color) in (first..).zip(&mut *colors) {
                    let light =
                        Triple([F::load(&red[at]), F::load(&green[at]), F::load(&blue[at])]);
                    *color = light.times(F::splat(post.exposure));
                    if let Some(halves) = &halves {
                        let glow = doubled(halves, (at * LANES) as isize, &mut spare);
                        *color = *color + glow.times(F::splat(post.bloom));
                    }
                }
                for color in &mut *colors {
                    *color = grade(post, *color);
                }
                for (pixels, &mut Triple([r, g, b])) in part.chunks_mut(LANES).zip(colors) {
                    let [r, g, b] = [srgb.encode(r), srgb.encode(g), srgb.encode(b)];
                    let alpha = match post.fxaa {
                        true => luma([r, g, b]),
                        false => F::Ints::splat(255),
                    };
                    store(pixels, pack([r, g, b, alpha]).to_unsigned());
                }
            }
        }
    }
}

/// A half-size image, sampled bilinearly at eight pixels of the full size. Each channel has its
/// nearer row and its farther one.
#[inline(always)]
fn doubled<F: Floats>(half: &[[&[f32]; 2]; 3], x: isize, spare: &mut [f32; LANES]) -> Triple<F> {
    const NEAR: [usize; LANES] = [1, 1, 2, 2, 3, 3, 4, 4];
    const FAR: [usize; LANES] = [0, 2, 1, 3, 2, 4, 3, 5];
    let mut color = [F::splat(0.0); 3];
    for (color, [near, far]) in color.iter_mut().zip(half) {
        let near = F::load(run_at(near, x / 2 - 1, spare));
        let far = F::load(run_at(far, x / 2 - 1, spare));
        let run = (near.scaled(0.75) + far.scaled(0.25)).to_array();
        *color = F::load(&from_fn(|lane| run[NEAR[lane]])).scaled(0.75)
            + F::load(&from_fn(|lane| run[FAR[lane]])).scaled(0.25);
    }
    Triple(color)
}

#[inline(always)]
fn tone_map<F: Floats>(x: F) -> F {
    let x = x.clamp(0.0, BRIGHTEST);
    let curve = x * x.scaled(2.51).plus(0.03) / (x * x.scaled(2.43).plus(0.59)).plus(0.14);
    curve.clamp(0.0, 1.0)
}

#[inline(always)]
fn grade<F: Floats>(post: &Post, Triple([r, g, b]): Triple<F>) -> Triple<F> {
    let (color, middle) = (
        Triple([tone_map(r), tone_map(g), tone_map(b)]),
        Triple::splat([0.5; 3]),
    );
    let grey = Triple::all(color.dot(Triple::splat([0.2126, 0.7152, 0.0722])));
    let color = grey.mix(color, F::splat(post.saturation));
    middle.mix(color, F::splat(post.contrast))
}
