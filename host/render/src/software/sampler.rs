//! Reads a texture, at one mip level for each triangle.

use vitrine_assets::{Filter, Image, Material, Texture, Wrap};

use super::geometry::{SUBPIXELS, UV};
use super::raster::Surface;
use crate::simd::{Floats, Ints};

#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    image: &'a Image,
    wrap: [Wrap; 2],
    filter: Filter,
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    pub fn new(material: &'a Material, surface: &Surface) -> Option<Self> {
        let texture = material.texture.as_deref()?;
        let how = (texture.wrap, material.filter);
        Self::at_level(texture, how, surface.area_in([UV, UV + 1]), surface)
    }

    /// Samples an image bilinearly, clamped to its edges.
    #[inline(always)]
    pub fn smooth(image: &'a Image) -> Self {
        Self {
            image,
            wrap: [Wrap::Clamp; 2],
            filter: Filter::Bilinear,
        }
    }

    /// The level is ⌊log₄(texels ÷ pixels)⌋, within the chain. `area` is twice the triangle's in UV.
    #[inline(always)]
    pub fn at_level(
        texture: &'a Texture,
        (wrap, filter): ([Wrap; 2], Filter),
        area: f32,
        surface: &Surface,
    ) -> Option<Self> {
        let full = texture.levels.first()?;
        let texels = area * (full.width * full.height) as f32;
        let ratio = texels * (SUBPIXELS * SUBPIXELS) as f32 / surface.area;
        let level = if ratio >= 4.0 {
            ((ratio.to_bits() >> 23) - 127) as usize / 2
        } else {
            0
        };
        let image = &texture.levels[level.min(texture.levels.len() - 1)];
        Some(Self {
            image,
            wrap,
            filter,
        })
    }

    /// The texels, as `0xAARRGGBB`.
    #[inline(always)]
    pub fn sample<F: Floats>(&self, u: F, v: F) -> F::Ints {
        let Image {
            width,
            height,
            pixels,
        } = self.image;
        let (u, v) = (within_one(u, self.wrap[0]), within_one(v, self.wrap[1]));
        let stride = F::Ints::splat(*width as i32);
        if self.filter == Filter::Nearest {
            return (nearest(v, *height) * stride + nearest(u, *width)).gather(pixels);
        }
        let (left, right, across) = neighbours(u, *width, self.wrap[0]);
        let (top, bottom, down) = neighbours(v, *height, self.wrap[1]);
        let (top, bottom) = (top * stride, bottom * stride);
        let upper = mix(
            (top + left).gather(pixels),
            (top + right).gather(pixels),
            across,
        );
        let lower = mix(
            (bottom + left).gather(pixels),
            (bottom + right).gather(pixels),
            across,
        );
        mix(upper, lower, down)
    }
}

#[inline(always)]
fn within_one<F: Floats>(value: F, wrap: Wrap) -> F {
    let wrapped = match wrap {
        Wrap::Clamp => value,
        Wrap::Repeat => value - value.floor(),
        Wrap::Mirror => {
            let rising = value - value.scaled(0.5).floor().scaled(2.0);
            rising.min(F::splat(2.0) - rising)
        }
    };
    wrapped.clamp(0.0, 1.0)
}

#[inline(always)]
fn nearest<F: Floats>(share: F, size: u32) -> F::Ints {
    share
        .scaled(size as f32)
        .to_ints()
        .min(F::Ints::splat(size as i32 - 1))
}

/// The texels on either side, and the second's weight in 256ths.
#[inline(always)]
fn neighbours<F: Floats>(share: F, size: u32, wrap: Wrap) -> (F::Ints, F::Ints, F::Ints) {
    let (zero, last) = (F::Ints::splat(0), F::Ints::splat(size as i32 - 1));
    // Half a texel on from the place itself, so that it is never negative.
    let fixed = share.scaled((size * 256) as f32).to_ints() + F::Ints::splat(128);
    let (second, weight) = (fixed.shr(8), fixed & F::Ints::splat(0xff));
    let first = second - F::Ints::splat(1);
    match wrap {
        Wrap::Repeat => (
            zero.greater(first).select(last, first),
            second.greater(last).select(zero, second),
            weight,
        ),
        Wrap::Clamp | Wrap::Mirror => (first.max(zero), second.min(last), weight),
    }
}

/// Mixes all four channels, two at a time, and truncates.
#[inline(always)]
pub fn mix<I: Ints>(first: I, second: I, weight: I) -> I {
    let (even, rest) = (I::splat(0x00ff_00ff), I::splat(256) - weight);
    let red_blue = (first & even) * rest + (second & even) * weight;
    let alpha_green = (first.shr(8) & even) * rest + (second.shr(8) & even) * weight;
    (red_blue.shr(8) & even) | (alpha_green & even.shl(8))
}
