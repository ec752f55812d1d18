//! Smooths edges by blurring along them.

use vitrine_assets::Image;

use super::super::sampler::{Sampler, mix};
use super::post::{run_at, store};
use crate::simd::{Floats, Ints, Kernel, LANES, any};

/// From an image whose alpha is its luma to some rows, given with the first one's number.
pub struct Fxaa<'a>(pub &'a Image, pub usize, pub &'a mut [u32]);

#[inline(always)]
pub fn luma<I: Ints>([r, g, b]: [I; 3]) -> I {
    (r * I::splat(77) + g * I::splat(150) + b * I::splat(29) + I::splat(128)).shr(8)
}

impl Kernel for Fxaa<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(self) {
        let Self(source, first, rows) = self;
        let (width, last) = (source.width as usize, source.height as usize - 1);
        for (y, row) in (first..).zip(rows.chunks_mut(width)) {
            let near = [y.saturating_sub(1), y, last.min(y + 1)]
                .map(|y| &source.pixels[y * width..][..width]);
            for (x, pixels) in (0..).step_by(LANES).zip(row.chunks_mut(LANES)) {
                let opaque = fxaa::<F>(source, near, (x, y)) | F::Ints::splat(0xff << 24);
                store(pixels, opaque.to_unsigned());
            }
        }
    }
}

#[inline(always)]
fn luma_of<F: Floats>(pixels: F::Ints) -> F {
    F::from_ints(pixels.shr(24))
}

#[inline(always)]
fn luma_at<F: Floats>(row: &[u32], x: isize) -> F {
    luma_of(F::Ints::load_unsigned(&run_at(row, x)))
}

#[inline(always)]
fn fxaa<F: Floats>(
    source: &Image,
    [above, row, below]: [&[u32]; 3],
    (x, y): (isize, usize),
) -> F::Ints {
    let center = F::Ints::load_unsigned(&run_at(row, x));
    let (north_west, north_east): (F, F) = (luma_at(above, x - 1), luma_at(above, x + 1));
    let (south_west, south_east): (F, F) = (luma_at(below, x - 1), luma_at(below, x + 1));
    let least = (north_west.min(north_east)).min(south_west.min(south_east));
    let most = (north_west.max(north_east)).max(south_west.max(south_east));
    let (least, most) = (least.min(luma_of(center)), most.max(luma_of(center)));
    let is_edge = most.scaled(0.125).max(F::splat(16.0)).less(most - least);
    if !any(is_edge) {
        return center;
    }

    let across = (south_west + south_east) - (north_west + north_east);
    let down = (north_west + south_west) - (north_east + south_east);
    let sum = (north_west + north_east) + (south_west + south_east);
    let shorter = (across.max(across.scaled(-1.0))).min(down.max(down.scaled(-1.0)));
    let scale = F::splat(1.0) / (shorter + sum.scaled(1.0 / 32.0).max(F::splat(2.0)));
    let way = [
        (across * scale).clamp(-8.0, 8.0),
        (down * scale).clamp(-8.0, 8.0),
    ];
    let lanes = F::load(&[0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]);
    let at = [lanes.plus(x as f32), F::splat(y as f32 + 0.5)];

    let narrow = both_ways(source, at, way, 1.0 / 6.0);
    let wide = mix(narrow, both_ways(source, at, way, 0.5), F::Ints::splat(128));
    let strays = luma_of::<F>(wide).less(least) | most.less(luma_of(wide));
    is_edge.select(strays.select(narrow, wide), center)
}

#[inline(always)]
fn both_ways<F: Floats>(source: &Image, [x, y]: [F; 2], way: [F; 2], reach: f32) -> F::Ints {
    let sampler = Sampler::smooth(source);
    let (across, down) = (way[0].scaled(reach), way[1].scaled(reach));
    let (u, v) = (1.0 / source.width as f32, 1.0 / source.height as f32);
    let ahead = sampler.sample((x + across).scaled(u), (y + down).scaled(v));
    let behind = sampler.sample((x - across).scaled(u), (y - down).scaled(v));
    mix(ahead, behind, F::Ints::splat(128))
}
