//! Tests, shades and blends the pixels of a triangle.

use vitrine_assets::{Alpha, Glow, Material, Shading};

use super::debug_shading;
use super::geometry::{COLOR, NORMAL, TO_EYE, UV};
use super::maps::MapSampler;
use super::outdoor::{SplatSamplers, color_of};
use super::pass::{Job, Pass};
use super::raster::{Block, Surface, Visitor};
use super::sampler::Sampler;
use super::tile::{Srgb, Tile, pack, put, put_floats, to_byte, unpack};
use crate::Mode;
use crate::simd::{Floats, Ints, LANES, Triple};

/// Paints one triangle. With `PLAIN`, the compiler may leave out all but the commonest case:
/// opaque, lit at the vertices or not at all, in direct colour, without fog or details.
pub struct Painter<'a, const PLAIN: bool> {
    pub job: &'a Job<'a>,
    pub pass: Pass,
    pub material: &'a Material,
    pub sampler: Option<Sampler<'a>>,
    pub glow_map: Option<MapSampler<'a>>,
    pub splat: Option<SplatSamplers<'a>>,
    /// The tables, if the pass is in linear light.
    pub linear: Option<&'a Srgb>,
    pub tile: &'a mut Tile,
    pub fragments: u64,
}

#[inline(always)]
pub fn is_plain(job: &Job, material: &Material) -> bool {
    let simple_frame = job.mode == Mode::Color && !job.detailed && job.fog.is_none();
    let simple_material =
        material.alpha == Alpha::Opaque && material.shading != Shading::BlinnPhong;
    let is_special = material.splat.is_some()
        || material.on_top
        || material.emission != 0.0
        || material.glow.get().is_some();
    simple_frame
        && simple_material
        && !is_special
        && job.space == vitrine_format::ColorSpace::Direct
}

impl<F: Floats, const PLAIN: bool> Visitor<F> for Painter<'_, PLAIN> {
    #[inline(always)]
    fn visit(&mut self, surface: &Surface, block: Block<F>) {
        let mode = if PLAIN || self.pass == Pass::Overlay {
            Mode::Color
        } else {
            self.job.mode
        };
        let alpha_rule = if PLAIN {
            Alpha::Opaque
        } else {
            self.material.alpha
        };
        let (index, depth, mut mask) = (block.index, surface.depth(block.weights), block.covered);
        let on_top = !PLAIN && self.material.on_top;
        if PLAIN || (self.pass == Pass::Scene && mode != Mode::Overdraw && !on_top) {
            mask = mask & depth.less(F::load(&self.tile.depth[index]));
            if mask.signs() == 0 {
                return;
            }
        }
        let weights = surface.in_perspective(block.weights);
        let texel = texel(self.sampler, surface, weights);
        let mut alpha = F::splat(255.0);
        if alpha_rule != Alpha::Opaque {
            alpha = opacity(texel, surface, weights);
            if let Alpha::Cutout(cutoff) = alpha_rule {
                mask = alpha
                    .less(F::splat(cutoff * 255.0))
                    .select(F::Ints::splat(0), mask);
            }
        }
        self.fragments += u64::from(mask.signs().count_ones());

        if mode.is_shaded() {
            let texel = if mode == Mode::UvChecker {
                debug_shading::checker(surface, weights)
            } else {
                texel
            };
            let mut color = self.shade(surface, weights, texel);
            if mode == Mode::Collision {
                let (full, half) = match self.linear {
                    Some(_) => (1.0, debug_shading::HALF_BRIGHT_LINEAR),
                    None => (255.0, 0.5),
                };
                for value in &mut color {
                    *value = value.clamp(0.0, full).scaled(half);
                }
            }
            self.write(index, mask, color, (alpha_rule, alpha));
        } else if mode != Mode::Ids || !alpha_rule.is_blended() {
            debug_shading::paint(
                self.job,
                surface,
                Block {
                    covered: mask,
                    ..block
                },
                &mut self.tile.bytes[index],
            );
        }
        // A hard-edged sprite writes no depth, but `query` must still find it.
        if !alpha_rule.is_blended()
            && (!on_top || (alpha_rule != Alpha::Opaque && surface.triangle.id != 0))
        {
            if !on_top {
                put_floats(&mut self.tile.depth[index], mask, depth);
            }
            if !PLAIN && self.job.detailed {
                put(
                    &mut self.tile.ids[index],
                    mask,
                    F::Ints::splat(surface.triangle.id as i32),
                );
                put(
                    &mut self.tile.normals[index],
                    mask,
                    debug_shading::normal_color(unit(surface.vector(weights, NORMAL))),
                );
            }
        }
    }
}

impl<const PLAIN: bool> Painter<'_, PLAIN> {
    /// The colour, from 0 to 255 in direct colour and from 0 to 1 in linear light.
    #[inline(always)]
    fn shade<F: Floats>(&self, surface: &Surface, weights: [F; 2], texel: F::Ints) -> [F; 3] {
        let [r, g, b, _] = unpack(texel);
        let (mut base, full) = match self.linear {
            Some(_) if !PLAIN && self.sampler.is_none() && self.job.mode != Mode::UvChecker => {
                ([F::splat(1.0); 3], 1.0)
            }
            Some(srgb) if !PLAIN => ([srgb.decode(r), srgb.decode(g), srgb.decode(b)], 1.0),
            _ => ([F::from_ints(r), F::from_ints(g), F::from_ints(b)], 255.0),
        };
        if !PLAIN && let Some(splat) = &self.splat {
            base = scaled(
                splat.splat(surface, weights, self.linear).0.0,
                F::splat(full),
            );
        }
        if !PLAIN && self.material.shading == Shading::Unlit {
            for value in &mut base {
                *value = value.plus(self.material.emission * full);
            }
        }
        let tint = surface.vector(weights, COLOR);
        let mut color = [base[0] * tint[0], base[1] * tint[1], base[2] * tint[2]];
        if !PLAIN && let Some(glow) = self.material.glow.get() {
            let light = glow_of((glow, self.glow_map.as_ref()), self.linear, weights);
            color = (Triple(color) + light.times(F::splat(full))).0;
        }
        let is_glossy = self.material.shading == Shading::BlinnPhong;
        if PLAIN || self.pass == Pass::Overlay || !(is_glossy || self.job.fog.is_some()) {
            return color;
        }
        let to_eye = surface.vector(weights, TO_EYE);
        let distance = dot(to_eye, to_eye).sqrt();
        if is_glossy {
            let normal = unit(surface.vector(weights, NORMAL));
            let normal = scaled(
                normal,
                F::splat(if surface.triangle.is_back { -1.0 } else { 1.0 }),
            );
            let ways = [normal, scaled(to_eye, F::splat(1.0) / distance)];
            color = blinn_phong((self.job, self.material), color, ways, full);
        }
        if let Some(fog) = self.job.fog.filter(|_| self.material.fogged) {
            let thickness = distance
                .plus(-fog.start)
                .scaled(1.0 / (fog.end - fog.start))
                .clamp(0.0, 1.0);
            // What lies behind an added surface has the fog's colour already.
            let is_added = self.material.alpha == Alpha::Add;
            let haze = if is_added { [0.0; 3] } else { fog.color };
            for (value, fog) in color.iter_mut().zip(haze) {
                *value = *value + (F::splat(fog * full) - *value) * thickness;
            }
        }
        color
    }

    #[inline(always)]
    fn write<F: Floats>(
        &mut self,
        index: usize,
        mask: F::Ints,
        color: [F; 3],
        (rule, alpha): (Alpha, F),
    ) {
        if !PLAIN && self.linear.is_some() {
            return write_linear(&mut self.tile.linear[index], mask, color, (rule, alpha));
        }
        let pixels = &mut self.tile.bytes[index];
        let [r, g, b] = [to_byte(color[0]), to_byte(color[1]), to_byte(color[2])];
        let new = if rule.is_blended() {
            let color = pack([r, g, b, to_byte(alpha)]);
            blend(color, F::Ints::load(pixels), rule == Alpha::Add)
        } else {
            pack([r, g, b, F::Ints::splat(255)])
        };
        put(pixels, mask, new);
    }
}

/// Mixes a colour with straight alpha into the `old` one, or adds it, two channels at a time.
#[inline(always)]
pub fn blend<I: Ints>(color: I, old: I, is_added: bool) -> I {
    let (even, alpha) = (I::splat(0x00ff_00ff), color.shr(24));
    let (red_blue, green) = (color & even, color.shr(8) & I::splat(0xff));
    let (old_red_blue, old_alpha_green) = (old & even, old.shr(8) & even);
    if is_added {
        let red_blue = saturated(old_red_blue + over_255(red_blue * alpha));
        return red_blue | saturated(old_alpha_green + over_255(green * alpha)).shl(8);
    }
    let (alpha_green, rest) = (green | I::splat(0xff << 16), I::splat(255) - alpha);
    over_255(red_blue * alpha + old_red_blue * rest)
        | over_255(alpha_green * alpha + old_alpha_green * rest).shl(8)
}

/// (value + 127) / 255, exactly, in each half of a lane.
#[inline(always)]
fn over_255<I: Ints>(halves: I) -> I {
    let (even, sum) = (I::splat(0x00ff_00ff), halves + I::splat(0x0080_0080));
    (sum + (sum.shr(8) & even)).shr(8) & even
}

/// Holds each half of a lane, which is less than 512, to 255.
#[inline(always)]
fn saturated<I: Ints>(halves: I) -> I {
    let carries = halves & I::splat(0x0100_0100);
    (halves | (carries - carries.shr(8))) & I::splat(0x00ff_00ff)
}

#[inline(always)]
pub fn blinn_phong<F: Floats>(
    (job, material): (&Job, &Material),
    mut color: [F; 3],
    [normal, to_eye]: [[F; 3]; 2],
    full: f32,
) -> [F; 3] {
    let ([x, y, z], zero) = (job.to_light, F::splat(0.0));
    let diffuse = dot(normal, [F::splat(x), F::splat(y), F::splat(z)]).max(zero);
    let halfway = unit([to_eye[0].plus(x), to_eye[1].plus(y), to_eye[2].plus(z)]);
    let gloss =
        power(dot(normal, halfway).max(zero), material.shininess).scaled(material.specular * full);
    let lighting = &job.frame.lighting;
    for (channel, value) in color.iter_mut().enumerate() {
        let light = diffuse
            .scaled(lighting.color[channel])
            .plus(lighting.ambient[channel]);
        *value = (*value * light + gloss).min(F::splat(full));
    }
    color
}

#[inline(always)]
pub fn write_linear<F: Floats>(
    pixels: &mut [[f32; LANES]; 4],
    mask: F::Ints,
    [r, g, b]: [F; 3],
    (rule, alpha): (Alpha, F),
) {
    let cover = F::splat(if rule == Alpha::Add { 0.0 } else { 1.0 });
    for (lanes, mut new) in pixels.iter_mut().zip([r, g, b, cover]) {
        if rule.is_blended() {
            let old = F::load(lanes);
            let change = if rule == Alpha::Add {
                new.max(F::splat(0.0))
            } else {
                new - old
            };
            new = old + change * alpha.scaled(1.0 / 255.0).clamp(0.0, 1.0);
        }
        put_floats(lanes, mask, new);
    }
}

/// White where there is no texture.
#[inline(always)]
pub fn texel<F: Floats>(sampler: Option<Sampler>, surface: &Surface, weights: [F; 2]) -> F::Ints {
    match sampler {
        Some(sampler) => sampler.sample(
            surface.attribute(weights, UV),
            surface.attribute(weights, UV + 1),
        ),
        None => F::Ints::splat(-1),
    }
}

/// The light that a glow adds, with 1 for white.
#[inline(always)]
pub fn glow_of<F: Floats>(
    (glow, map): (&Glow, Option<&MapSampler>),
    linear: Option<&Srgb>,
    weights: [F; 2],
) -> Triple<F> {
    let [r, g, b, _] = if linear.is_some() {
        glow.color.linear
    } else {
        glow.color.direct
    };
    let texel = match map {
        Some(map) => map.sample(weights),
        None => F::Ints::splat(-1),
    };
    Triple([F::splat(r), F::splat(g), F::splat(b)]) * color_of(texel, linear)
}

/// From 0 to 255.
#[inline(always)]
pub fn opacity<F: Floats>(texel: F::Ints, surface: &Surface, weights: [F; 2]) -> F {
    F::from_ints(texel.shr(24)) * surface.attribute(weights, COLOR + 3)
}

#[inline(always)]
pub fn dot<F: Floats>(a: [F; 3], b: [F; 3]) -> F {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn scaled<F: Floats>([x, y, z]: [F; 3], factor: F) -> [F; 3] {
    [x * factor, y * factor, z * factor]
}

#[inline(always)]
pub fn unit<F: Floats>(vector: [F; 3]) -> [F; 3] {
    scaled(vector, F::splat(1.0) / dot(vector, vector).sqrt())
}

/// By squaring. Tiny values are held up, since subnormal ones would be slow.
#[inline(always)]
fn power<F: Floats>(mut base: F, mut exponent: u32) -> F {
    let (mut result, tiny) = (F::splat(1.0), F::splat(1e-12));
    while exponent > 0 {
        base = base.max(tiny);
        if exponent & 1 == 1 {
            result = (result * base).max(tiny);
        }
        (base, exponent) = (base * base, exponent >> 1);
    }
    result
}
