//! The colours of the modes that show something other than the shaded scene.

use super::geometry::{NORMAL, SUBPIXELS, TO_EYE, UV};
use super::pass::Job;
use super::raster::{Block, Surface};
use super::shading::{dot, unit};
use super::tile::{LANE_X, LANE_Y, pack, put, to_byte};
use crate::simd::{Floats, Ints, LANES};
use crate::{Mode, Picture, View, id_color};

/// The share of linear light that looks half as bright.
pub const HALF_BRIGHT_LINEAR: f32 = 0.218;
pub const BLACK: u32 = 0xff00_0000;
/// For no fragment, and for one to six or more.
pub const OVERDRAW: [u32; 7] = [
    BLACK,
    0xff1f_3b8f,
    0xff2f_a84f,
    0xffe8_d33f,
    0xfff0_8a24,
    0xffd7_263d,
    0xffff_66ff,
];

#[inline(always)]
fn opaque<I: Ints>(rgb: u32) -> I {
    I::splat((BLACK | rgb) as i32)
}

#[inline(always)]
pub fn paint<F: Floats>(job: &Job, surface: &Surface, block: Block<F>, pixels: &mut [i32; LANES]) {
    let color = match job.mode {
        Mode::Wireframe => {
            near_edge(surface, block.weights).select(opaque(0xe8e8e8), opaque(0x262a33))
        }
        Mode::Normals => normals(&job.frame.view, surface, block),
        Mode::Ids => {
            let [r, g, b] = id_color(surface.triangle.id);
            opaque(u32::from_be_bytes([0, r, g, b]))
        }
        // The count becomes a colour when the tile is done.
        Mode::Overdraw => F::Ints::load(pixels) + F::Ints::splat(1),
        _ => opaque(0xffffff),
    };
    put(pixels, block.covered, color);
}

#[inline(always)]
fn near_edge<F: Floats>(surface: &Surface, [second, third]: [F; 2]) -> F::Ints {
    let mut near = F::Ints::splat(0);
    for (corner, weight) in [F::splat(1.0) - second - third, second, third]
        .into_iter()
        .enumerate()
    {
        let (from, to) = (
            surface.corners[(corner + 1) % 3].at,
            surface.corners[(corner + 2) % 3].at,
        );
        let (across, down) = ((to[0] - from[0]) as f32, (to[1] - from[1]) as f32);
        let height = surface.area / (across * across + down * down).sqrt() / SUBPIXELS as f32;
        if surface.triangle.real_edges[corner] {
            near = near | weight.scaled(height).less(F::splat(1.0));
        }
    }
    near
}

#[inline(always)]
pub fn normal_color<F: Floats>([x, y, z]: [F; 3]) -> F::Ints {
    let [x, y, z] = [
        x.scaled(127.5).plus(127.5),
        y.scaled(127.5).plus(127.5),
        z.scaled(127.5).plus(127.5),
    ];
    pack([to_byte(x), to_byte(y), to_byte(z), F::Ints::splat(255)])
}

#[inline(always)]
fn normals<F: Floats>(view: &View, surface: &Surface, block: Block<F>) -> F::Ints {
    let diagonal =
        F::Ints::load(&LANE_X) + F::Ints::load(&LANE_Y) + F::Ints::splat(block.at[0] + block.at[1]);
    let is_gap = (diagonal & F::Ints::splat(4)).greater(F::Ints::splat(0));
    if surface.triangle.is_back {
        return is_gap.select(opaque(0x200020), opaque(0xff00ff));
    }
    let weights = surface.in_perspective(block.weights);
    let normal = unit(surface.vector(weights, NORMAL));
    let back = view.to_eye[2];
    let to_eye = match view.is_orthographic() {
        true => [F::splat(back[0]), F::splat(back[1]), F::splat(back[2])],
        false => unit(surface.vector(weights, TO_EYE)),
    };
    let hatched = is_gap.select(opaque(0x200020), opaque(0xff8800));
    dot(normal, to_eye)
        .less(F::splat(-0.25))
        .select(hatched, normal_color(normal))
}

#[inline(always)]
pub fn checker<F: Floats>(surface: &Surface, weights: [F; 2]) -> F::Ints {
    let (u, v) = (
        surface.attribute(weights, UV),
        surface.attribute(weights, UV + 1),
    );
    let (u, v) = (
        (u - u.floor()).clamp(0.0, 1.0),
        (v - v.floor()).clamp(0.0, 1.0),
    );
    let cell = (u.scaled(8.0).to_ints() + v.scaled(8.0).to_ints()) & F::Ints::splat(1);
    let level = F::select(
        cell.greater(F::Ints::splat(0)),
        F::splat(120.0),
        F::splat(235.0),
    );
    let (red, green) = (
        level * u.scaled(0.55).plus(0.45),
        level * v.scaled(0.55).plus(0.45),
    );
    pack([
        to_byte(red),
        to_byte(green),
        to_byte(level.scaled(0.75)),
        F::Ints::splat(255),
    ])
}

/// Greys the picture from its nearest to its farthest pixel.
pub fn paint_depth(picture: &mut Picture, view: &View) {
    let seen = || picture.depth.iter().copied().filter(|&depth| depth < 1.0);
    let [nearest, farthest] = [seen().fold(1.0, f32::min), seen().fold(0.0, f32::max)]
        .map(|depth| view.linear_depth(depth));
    for (pixel, &depth) in picture.image.pixels.iter_mut().zip(&picture.depth) {
        let share = if farthest > nearest {
            (view.linear_depth(depth) - nearest) / (farthest - nearest)
        } else {
            0.0
        };
        let grey = if depth < 1.0 {
            255 - ((200.0 * share + 0.5) as u32).min(200)
        } else {
            0
        };
        *pixel = BLACK | (grey * 0x01_0101);
    }
}
