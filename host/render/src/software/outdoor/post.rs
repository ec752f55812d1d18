//! Bloom and tone mapping.

use std::array::from_fn;

use vitrine_assets::Image;

use super::super::tile::{SRGB, TILE_HEIGHT, TILE_WIDTH, pack};
use super::super::workers::Workers;
use super::fxaa::{Fxaa, luma};
use super::light::BRIGHTEST;
use crate::simd::{Floats, Ints, Kernel, LANES, Triple};
use crate::{Post, VectorPath};

/// Nine taps 1.5 texels apart, as the weights of whole texels from the centre out.
const BLUR: [f32; 7] = [
    0.227_027,
    0.194_595 / 2.0,
    0.194_595 / 2.0,
    0.121_622,
    0.054_054 / 2.0,
    0.054_054 / 2.0,
    0.016_216,
];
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
        let y = y.clamp(0, self.size[1] as isize - 1) as usize;
        &self.values[(y * 3 + channel) * self.stride..][..self.size[0]]
    }
}

/// `N` values from `start` on. Those past an end repeat it.
#[inline(always)]
pub fn run_at<T: Copy, const N: usize>(row: &[T], start: isize) -> [T; N] {
    match row.get(start as usize..).and_then(<[T]>::first_chunk) {
        Some(run) => *run,
        None => from_fn(|at| row[(start + at as isize).clamp(0, row.len() as isize - 1) as usize]),
    }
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
            run(Step::Blur([1, 0]), bloom, spare);
            run(Step::Blur([0, 1]), spare, bloom);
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
    /// Blurs along this direction.
    Blur([isize; 2]),
}

/// One step from an image to some rows, given with the first one's number and their stride.
struct Bloom<'a>(Step, &'a Planes, (usize, usize), &'a mut [f32]);

impl Kernel for Bloom<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(self) {
        let Self(step, source, (first, stride), rows) = self;
        for (y, row) in (first as isize..).zip(rows.chunks_mut(stride * 3)) {
            for x in (0..stride).step_by(LANES) {
                let at = [x as isize, y];
                let color: Triple<F> = match step {
                    Step::Brighten(threshold) => bright_part(halved(source, at), threshold),
                    Step::Blur(way) => blur(source, at, way),
                };
                for (channel, lanes) in color.to_arrays().into_iter().enumerate() {
                    store(&mut row[channel * stride + x..], lanes);
                }
            }
        }
    }
}

#[inline(always)]
fn halved<F: Floats>(source: &Planes, [x, y]: [isize; 2]) -> Triple<F> {
    let mut sum = [F::splat(0.0); 3];
    for (channel, sum) in sum.iter_mut().enumerate() {
        for y in [2 * y, 2 * y + 1] {
            let run: [f32; 2 * LANES] = run_at(source.row(y, channel), 2 * x);
            *sum = *sum + F::load(&from_fn(|lane| run[2 * lane] + run[2 * lane + 1]));
        }
    }
    Triple(sum).times(F::splat(0.25)).clamp(0.0, BRIGHTEST)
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
fn blur<F: Floats>(source: &Planes, [x, y]: [isize; 2], [across, down]: [isize; 2]) -> Triple<F> {
    let mut sum = [F::splat(0.0); 3];
    for (channel, sum) in sum.iter_mut().enumerate() {
        for tap in -6isize..7 {
            let run = run_at(source.row(y + tap * down, channel), x + tap * across);
            *sum = *sum + F::load(&run).scaled(BLUR[tap.unsigned_abs()]);
        }
    }
    Triple(sum)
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
        for (y, row) in (first as isize..).zip(rows.chunks_mut(scene.size[0])) {
            let planes = [scene.row(y, 0), scene.row(y, 1), scene.row(y, 2)];
            for (x, pixels) in (0..).step_by(LANES).zip(row.chunks_mut(LANES)) {
                let light = [
                    run_at(planes[0], x),
                    run_at(planes[1], x),
                    run_at(planes[2], x),
                ];
                let mut color = Triple::<F>::load(&light).times(F::splat(post.exposure));
                if let Some(bloom) = bloom {
                    color = color + doubled(bloom, [x, y]).times(F::splat(post.bloom));
                }
                let [r, g, b] = grade(post, color).0;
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

/// A half-size image, sampled bilinearly at eight pixels of the full size.
#[inline(always)]
fn doubled<F: Floats>(half: &Planes, [x, y]: [isize; 2]) -> Triple<F> {
    const NEAR: [usize; LANES] = [1, 1, 2, 2, 3, 3, 4, 4];
    const FAR: [usize; LANES] = [0, 2, 1, 3, 2, 4, 3, 5];
    let mut color = [F::splat(0.0); 3];
    for (channel, color) in color.iter_mut().enumerate() {
        let near = F::load(&run_at(half.row(y / 2, channel), x / 2 - 1));
        let far = F::load(&run_at(half.row(y / 2 + y % 2 * 2 - 1, channel), x / 2 - 1));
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
