//! Reads a texture, at one mip level for each triangle.

use vitrine_assets::{Alpha, Filter, Image, Material, Texture, Wrap};

use super::cell;
use super::geometry::{SUBPIXELS, UV};
use super::raster::Surface;
use super::tile::{pack, to_byte, unpack};
use crate::simd::{Floats, Ints, any};

/// `nearest` looks this many pixels to the right of a pixel's centre and below it. A centre that
/// lies between two texels then goes the same way as one between two triangles, whatever the
/// rounding, so no texel is doubled or dropped.
pub const NUDGE: f32 = 1.0 / 512.0;

#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    image: &'a Image,
    axes: [Axis; 2],
    filter: Filter,
    /// Whether a texel counts by its alpha.
    is_see_through: bool,
    nudge: [f32; 2],
}

/// How a coordinate becomes a column or a row.
#[derive(Clone, Copy, PartialEq)]
struct Axis {
    wrap: Wrap,
    texels: f32,
    first: i32,
    last: i32,
}

impl<'a> Sampler<'a> {
    /// For a material's texture.
    #[inline(always)]
    pub fn new(material: &'a Material, surface: &Surface) -> Option<Self> {
        let (texture, is_see_through) = (
            material.texture.as_deref()?,
            material.alpha != Alpha::Opaque,
        );
        let (full, cell) = (texture.levels.first()?, surface.cell);
        let mut level = level_for(texture, surface.area_in([UV, UV + 1]), surface);
        while cell.is_some_and(|cell| !cell.survives(level)) {
            level -= 1;
        }
        let image = texture.level(level, is_see_through);
        let mut sampler = Self::whole(image, texture.wrap, material.filter);
        sampler.is_see_through = is_see_through;
        if let Some(cell) = cell {
            for (index, size) in [full.width, full.height].into_iter().enumerate() {
                if let Some(span) = cell.0[index] {
                    let [first, last] = cell::at_level(span, level);
                    let texels = size as f32 / (1 << level) as f32;
                    sampler.axes[index] = Axis {
                        wrap: Wrap::Clamp,
                        texels,
                        first,
                        last,
                    };
                }
            }
        }
        if material.filter == Filter::Nearest {
            let step = NUDGE * SUBPIXELS as f32;
            sampler.nudge = [
                surface.diagonal_slope(UV) * step,
                surface.diagonal_slope(UV + 1) * step,
            ];
        }
        Some(sampler)
    }

    /// Samples an image bilinearly, clamped to its edges.
    #[inline(always)]
    pub fn smooth(image: &'a Image) -> Self {
        Self::whole(image, [Wrap::Clamp; 2], Filter::Bilinear)
    }

    /// For all of a texture whose alpha is not opacity. `area` is twice the triangle's in UV.
    #[inline(always)]
    pub fn at_level(
        texture: &'a Texture,
        (wrap, filter): ([Wrap; 2], Filter),
        area: f32,
        surface: &Surface,
    ) -> Option<Self> {
        texture.levels.first()?;
        let image = texture.level(level_for(texture, area, surface), false);
        Some(Self::whole(image, wrap, filter))
    }

    #[inline(always)]
    fn whole(image: &'a Image, wrap: [Wrap; 2], filter: Filter) -> Self {
        let axis = |wrap, size: u32| Axis {
            wrap,
            texels: size as f32,
            first: 0,
            last: size as i32 - 1,
        };
        Self {
            image,
            axes: [axis(wrap[0], image.width), axis(wrap[1], image.height)],
            filter,
            is_see_through: false,
            nudge: [0.0; 2],
        }
    }

    /// The texels, as `0xAARRGGBB`.
    #[inline(always)]
    pub fn sample<F: Floats>(&self, u: F, v: F) -> F::Ints {
        let ([columns, rows], pixels) = (&self.axes, &self.image.pixels);
        let stride = F::Ints::splat(self.image.width as i32);
        if self.filter == Filter::Nearest {
            let (u, v) = (u.plus(self.nudge[0]), v.plus(self.nudge[1]));
            return (rows.nearest(v) * stride + columns.nearest(u)).gather(pixels);
        }
        self.filtered::<F>(&self.footing(u, v))
    }

    #[inline(always)]
    pub fn is_bilinear(&self) -> bool {
        self.filter == Filter::Bilinear
    }

    /// The first half of sampling bilinearly.
    #[inline(always)]
    pub fn footing<F: Floats>(&self, u: F, v: F) -> Footing<F::Ints> {
        let (left, right, across) = self.axes[0].neighbours(u);
        let (top, bottom, down) = self.axes[1].neighbours(v);
        let stride = F::Ints::splat(self.image.width as i32);
        Footing {
            left: [top * stride + left, bottom * stride + left],
            to_right: right - left,
            weights: [across, down],
        }
    }

    /// And the second.
    #[inline(always)]
    pub fn filtered<F: Floats>(&self, footing: &Footing<F::Ints>) -> F::Ints {
        let (pixels, [top, bottom], step) = (&self.image.pixels, footing.left, footing.to_right);
        let one = F::Ints::splat(1);
        let [[a, b], [c, d]] = match any(step.greater(one) | one.greater(step)) {
            false => [top.gather_pairs(pixels), bottom.gather_pairs(pixels)],
            true => [
                [top.gather(pixels), (top + step).gather(pixels)],
                [bottom.gather(pixels), (bottom + step).gather(pixels)],
            ],
        };
        mix_four::<F>([a, b, c, d], footing.weights, self.is_see_through)
    }
}

/// Where the four texels around some points are.
#[derive(Clone, Copy)]
pub struct Footing<I> {
    /// The indices of the top left one and the bottom left one.
    left: [I; 2],
    /// 1, except at an edge.
    to_right: I,
    /// Of the second column and the second row.
    weights: [I; 2],
}

impl<I: Ints> Footing<I> {
    #[inline(always)]
    pub fn first() -> Self {
        Self {
            left: [I::splat(0); 2],
            to_right: I::splat(0),
            weights: [I::splat(0); 2],
        }
    }

    /// Says that only the lanes of `mask`, of which there is one, matter. The others then cannot
    /// make the texels slower to read.
    #[inline(always)]
    pub fn keep(&mut self, mask: I) {
        self.to_right = mask.select(self.to_right, I::splat(1));
        self.left = [self.left[0] & mask, self.left[1] & mask];
    }
}

/// Whether they give the same texels.
impl PartialEq for Sampler<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let rest = |it: &Self| (it.axes, it.filter, it.is_see_through, it.nudge);
        std::ptr::eq(self.image, other.image) && rest(self) == rest(other)
    }
}

/// Mixes two rows of two texels, by the weights of the second column and row.
#[inline(always)]
pub fn mix_four<F: Floats>(
    [a, b, c, d]: [F::Ints; 4],
    [across, down]: [F::Ints; 2],
    is_see_through: bool,
) -> F::Ints {
    let mixed = mix(mix(a, b, across), mix(c, d, across), down);
    if !is_see_through {
        return mixed;
    }
    let is_uneven = (a | b | c | d).shr(24).greater((a & b & c & d).shr(24));
    match any(is_uneven) {
        true => is_uneven.select(
            mix_by_alpha::<F>([a, b, c, d], [across, down], mixed),
            mixed,
        ),
        false => mixed,
    }
}

/// ⌊log₄(texels ÷ pixels)⌋, within the chain.
#[inline(always)]
fn level_for(texture: &Texture, area: f32, surface: &Surface) -> usize {
    let full = &texture.levels[0];
    let texels = area * (full.width * full.height) as f32;
    let ratio = texels * (SUBPIXELS * SUBPIXELS) as f32 / surface.area;
    match ratio >= 4.0 {
        true => (((ratio.to_bits() >> 23) - 127) as usize / 2).min(texture.levels.len() - 1),
        false => 0,
    }
}

impl Axis {
    #[inline(always)]
    fn within_one<F: Floats>(&self, value: F) -> F {
        let wrapped = match self.wrap {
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
    fn nearest<F: Floats>(&self, value: F) -> F::Ints {
        let texel = self.within_one(value).scaled(self.texels).to_ints();
        texel
            .max(F::Ints::splat(self.first))
            .min(F::Ints::splat(self.last))
    }

    /// The texels on either side, and the second's weight in 256ths.
    #[inline(always)]
    fn neighbours<F: Floats>(&self, value: F) -> (F::Ints, F::Ints, F::Ints) {
        let (low, high) = (F::Ints::splat(self.first), F::Ints::splat(self.last));
        // Half a texel on, so that it is never negative, and rounded, so that a texel's centre
        // gives that texel alone.
        let fixed = self
            .within_one(value)
            .scaled(self.texels * 256.0)
            .plus(128.5)
            .to_ints();
        let (second, weight) = (fixed.shr(8), fixed & F::Ints::splat(0xff));
        let first = second - F::Ints::splat(1);
        match self.wrap {
            Wrap::Repeat => (
                low.greater(first).select(high, first),
                second.greater(high).select(low, second),
                weight,
            ),
            Wrap::Clamp | Wrap::Mirror => {
                (first.max(low).min(high), second.max(low).min(high), weight)
            }
        }
    }
}

/// Mixes all four channels, two at a time, and truncates.
#[inline(always)]
pub fn mix<I: Ints>(first: I, second: I, weight: I) -> I {
    // What a half borrows in the difference, it gives back in the sum.
    let (even, odd) = (I::splat(0x00ff_00ff), I::splat(0x00ff_00ff).shl(8));
    let red_blue = (first & even).shl(8) + ((second & even) - (first & even)) * weight;
    let alpha_green = (first & odd) + ((second.shr(8) & even) - (first.shr(8) & even)) * weight;
    (red_blue.shr(8) & even) | (alpha_green & odd)
}

/// Gives `mixed` the mean colour of four texels in which each counts by its alpha, so that clear
/// ones do not darken an edge.
#[inline(always)]
fn mix_by_alpha<F: Floats>(
    texels: [F::Ints; 4],
    [across, down]: [F::Ints; 2],
    mixed: F::Ints,
) -> F::Ints {
    let (back, up) = (F::Ints::splat(256) - across, F::Ints::splat(256) - down);
    let shares = [back * up, across * up, back * down, across * down];
    let mut sums = [F::splat(0.0); 4];
    for (texel, share) in texels.into_iter().zip(shares) {
        let [r, g, b, alpha] = unpack(texel);
        let weight = F::from_ints(share * alpha);
        for (sum, channel) in sums.iter_mut().zip([r, g, b, F::Ints::splat(1)]) {
            *sum = *sum + weight * F::from_ints(channel);
        }
    }
    let scale = F::splat(1.0) / sums[3].max(F::splat(1.0));
    pack([
        to_byte(sums[0] * scale),
        to_byte(sums[1] * scale),
        to_byte(sums[2] * scale),
        mixed.shr(24),
    ])
}
