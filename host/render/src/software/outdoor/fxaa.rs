//! Smooths edges by blurring along them.

use vitrine_assets::Image;

use super::super::sampler::{Sampler, mix};
use super::post::{run_at, store};
use crate::simd::{Floats, Ints, Kernel, LANES};

const OPAQUE: i32 = 0xff << 24;
/// The pixels of a row that are searched for edges at a time.
const SPAN: usize = 1024;

/// For each byte, the places of its ones, and then zeros.
const SET_BITS: [[u8; LANES]; 256] = {
    let (mut table, mut at) = ([[0; LANES]; 256], 0);
    while at < 256 * LANES {
        let (byte, bit) = (at / LANES, at % LANES);
        if byte >> bit & 1 == 1 {
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        }
        at += 1;
    }
    table
};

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
        let mut edges = [0; SPAN + LANES];
        for (y, row) in (first..).zip(rows.chunks_mut(width)) {
            let near = [y.saturating_sub(1), y, last.min(y + 1)]
                .map(|y| &source.pixels[y * width..][..width]);
            for start in (0..width).step_by(SPAN) {
                // Few pixels are on an edge, so those are gathered from all along the span.
                let span = &mut row[start..width.min(start + SPAN)];
                let count = copy_and_find_edges::<F>(near, start, span, &mut edges);
                for at in (0..count).step_by(LANES) {
                    let columns = edges[at..].first_chunk().unwrap_or(&[0; LANES]);
                    let smooth = fxaa::<F>(source, near, (F::Ints::load(columns), y));
                    let smooth = (smooth | F::Ints::splat(OPAQUE)).to_unsigned();
                    for (&x, pixel) in columns.iter().zip(smooth).take(count - at) {
                        row[x as usize] = pixel;
                    }
                }
            }
        }
    }
}

/// Copies the middle row's pixels from `start` on. Lists the columns of those that are on an edge,
/// and returns how many there are.
#[inline(always)]
fn copy_and_find_edges<F: Floats>(
    [above, row, below]: [&[u32]; 3],
    start: usize,
    span: &mut [u32],
    edges: &mut [i32; SPAN + LANES],
) -> usize {
    let (mut count, mut spare) = (0, [0; LANES]);
    for (x, pixels) in (start as isize..)
        .step_by(LANES)
        .zip(span.chunks_mut(LANES))
    {
        let center = F::Ints::load_unsigned(run_at(row, x, &mut spare));
        let mut lumas = [luma_of::<F>(center); 5];
        let corners = [
            (above, x - 1),
            (above, x + 1),
            (below, x - 1),
            (below, x + 1),
        ];
        for (luma, (row, x)) in lumas.iter_mut().zip(corners) {
            *luma = luma_of(F::Ints::load_unsigned(run_at(row, x, &mut spare)));
        }
        let (least, most) = range_of(lumas);
        let is_edge = most.scaled(0.125).max(F::splat(16.0)).less(most - least);
        let lanes = is_edge.signs() as usize & ((1 << pixels.len()) - 1);
        let columns = F::Ints::load(&SET_BITS[lanes].map(i32::from)) + F::Ints::splat(x as i32);
        edges[count..][..LANES].copy_from_slice(&columns.to_array());
        count += lanes.count_ones() as usize;
        store(pixels, (center | F::Ints::splat(OPAQUE)).to_unsigned());
    }
    count
}

#[inline(always)]
fn luma_of<F: Floats>(pixels: F::Ints) -> F {
    F::from_ints(pixels.shr(24))
}

#[inline(always)]
fn range_of<F: Floats>([a, b, c, d, e]: [F; 5]) -> (F, F) {
    (a.min(b).min(c.min(d)).min(e), a.max(b).max(c.max(d)).max(e))
}

/// For some pixels of the middle row that are on an edge.
#[inline(always)]
fn fxaa<F: Floats>(
    source: &Image,
    [above, row, below]: [&[u32]; 3],
    (x, y): (F::Ints, usize),
) -> F::Ints {
    let (west, east) = (
        (x - F::Ints::splat(1)).max(F::Ints::splat(0)),
        x + F::Ints::splat(1),
    );
    let (north_west, north_east): (F, F) =
        (luma_of(west.gather(above)), luma_of(east.gather(above)));
    let (south_west, south_east): (F, F) =
        (luma_of(west.gather(below)), luma_of(east.gather(below)));
    let center = luma_of(x.gather(row));
    let (least, most) = range_of([north_west, north_east, south_west, south_east, center]);

    let across = (south_west + south_east) - (north_west + north_east);
    let down = (north_west + south_west) - (north_east + south_east);
    let sum = (north_west + north_east) + (south_west + south_east);
    let shorter = (across.max(across.scaled(-1.0))).min(down.max(down.scaled(-1.0)));
    let scale = F::splat(1.0) / (shorter + sum.scaled(1.0 / 32.0).max(F::splat(2.0)));
    let way = [
        (across * scale).clamp(-8.0, 8.0),
        (down * scale).clamp(-8.0, 8.0),
    ];
    let at = [F::from_ints(x).plus(0.5), F::splat(y as f32 + 0.5)];

    let narrow = both_ways(source, at, way, 1.0 / 6.0);
    let wide = mix(narrow, both_ways(source, at, way, 0.5), F::Ints::splat(128));
    let strays = luma_of::<F>(wide).less(least) | most.less(luma_of(wide));
    strays.select(narrow, wide)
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
