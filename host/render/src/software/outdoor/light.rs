//! Lights eight points of surfaces, and puts fog and air before them.

use std::f32::consts::{LN_2, PI};

use super::atmosphere::Air;
use super::{ShadowMap, SkyLight};
use crate::simd::{Floats, Ints, Kernel, LANES, Lanes3, Triple, any, ease, exp};
use crate::vector::axes;
use crate::{Cascade, Frame, Haze, Lamp};

/// The brightest that a channel gets, so that a GPU's half floats can hold it.
pub const BRIGHTEST: f32 = 6e4;

/// All that lights a frame.
pub struct Surroundings<'a> {
    pub frame: &'a Frame,
    pub to_sun: [f32; 3],
    pub sky_light: &'a SkyLight,
    pub shadows: Option<(&'a [Cascade; 3], &'a [ShadowMap; 3])>,
    /// Whether a material has [maps](vitrine_assets::Material::maps).
    pub has_maps: bool,
}

impl Surroundings<'_> {
    #[inline(always)]
    pub(super) fn air(&self) -> Option<Air> {
        let (sky, to_sun) = (self.frame.effects.sky?, self.to_sun);
        Some(Air { sky, to_sun })
    }
}

/// What a block shows, before it is lit.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Points {
    pub to_eye: Lanes3,
    /// The light that they give by themselves, which is all the colour of those not PBR.
    pub glow: Lanes3,
    /// A mask of the PBR lanes. The fields below mean nothing in the others.
    pub is_pbr: [i32; LANES],
    pub albedo: Lanes3,
    pub normal: Lanes3,
    pub roughness: [f32; LANES],
    pub metallic: [f32; LANES],
    /// The normal before a map bent it. This and the next are kept only in a frame that has maps.
    pub mesh_normal: Lanes3,
    /// What occlusion leaves of the ambient light.
    pub ambient_share: [f32; LANES],
}

/// Gives the colours of some points. It is a kernel of its own so that its code exists once.
pub struct Light<'a>(pub &'a Surroundings<'a>, pub &'a Points);

impl Kernel for Light<'_> {
    type Output = Lanes3;

    #[inline(always)]
    fn run<F: Floats>(self) -> Lanes3 {
        let Self(around, points) = self;
        let (frame, to_eye) = (around.frame, Triple::<F>::load(&points.to_eye));
        let position = Triple::splat(frame.view.camera.position) - to_eye;
        let back = Triple::splat(axes(&frame.view.to_eye[2]));
        let depth = to_eye.dot(back);
        let radial = to_eye.dot(to_eye).max(F::splat(1e-30)).sqrt();
        let (view, distance) = match frame.view.is_orthographic() {
            true => (back, depth),
            false => (to_eye.times(F::splat(1.0) / radial), radial),
        };

        let (mut color, is_pbr) = (Triple::load(&points.glow), F::Ints::load(&points.is_pbr));
        if any(is_pbr) {
            let lit = Brdf::new(points, view).shade((around, points), position, (depth, is_pbr));
            color = Triple::select(is_pbr, color + lit, color);
        }
        if let Some(fog) = frame.fog.filter(|fog| fog.end > fog.start) {
            let share = radial.plus(-fog.start).scaled(1.0 / (fog.end - fog.start));
            color = color.mix(Triple::splat(fog.color), share.clamp(0.0, 1.0));
        }
        if let Some(haze) = &frame.effects.haze {
            let share = haze_share(haze, depth, position.0[1]);
            color = color.mix(Triple::splat(haze.color), share);
        }
        if let Some(air) = around.air().filter(|air| air.sky.aerial) {
            color = air.aerial_perspective(color, view.times(F::splat(-1.0)), distance);
        }
        color.clamp(0.0, BRIGHTEST).to_arrays()
    }
}

#[inline(always)]
fn haze_share<F: Floats>(haze: &Haze, depth: F, y: F) -> F {
    let mut share = depth.plus(-haze.start).scaled(haze.slope()).clamp(0.0, 1.0);
    if haze.density != 0.0 {
        let thickness = depth.scaled(haze.density);
        share = share.max(F::splat(1.0) - exp((thickness * thickness).scaled(-1.0)));
    }
    let thinning = y.plus(-haze.height).scaled(-haze.falloff);
    share * exp(thinning.min(F::splat(0.0)))
}

/// How points turn light toward the viewer.
struct Brdf<F> {
    normal: Triple<F>,
    view: Triple<F>,
    /// n · v.
    seen: F,
    diffuse: Triple<F>,
    /// F₀.
    reflectance: Triple<F>,
    roughness: F,
}

#[inline(always)]
fn grazing<F: Floats>(cosine: F) -> F {
    // Held above zero, so that its fifth power is not subnormal.
    let rest = (F::splat(1.0) - cosine).clamp(1e-4, 1.0);
    (rest * rest) * (rest * rest) * rest
}

impl<F: Floats> Brdf<F> {
    #[inline(always)]
    fn new(points: &Points, view: Triple<F>) -> Self {
        let (albedo, metallic) = (Triple::load(&points.albedo), F::load(&points.metallic));
        let normal = Triple::load(&points.normal).unit();
        Self {
            normal,
            view,
            seen: normal.dot(view).clamp(1e-4, 1.0),
            diffuse: albedo.times(F::splat(1.0) - metallic),
            reflectance: Triple::splat([0.04; 3]).mix(albedo, metallic),
            roughness: F::load(&points.roughness).clamp(0.04, 1.0),
        }
    }

    #[inline(always)]
    fn shade(
        &self,
        (around, points): (&Surroundings, &Points),
        position: Triple<F>,
        (depth, wanted): (F, F::Ints),
    ) -> Triple<F> {
        let (zero, to_sun) = (F::splat(0.0), Triple::splat(around.to_sun));
        let mut color = self.ambient_light(around.sky_light);
        let facing = self.normal.dot(to_sun).clamp(0.0, 1.0);
        // A shadow falls on the mesh itself, whatever a map does to its normal.
        let mut mesh_normal = self.normal;
        let mut mesh_facing = facing;
        if around.has_maps {
            color = color.times(F::load(&points.ambient_share));
            mesh_normal = Triple::load(&points.mesh_normal).unit();
            mesh_facing = mesh_normal.dot(to_sun).clamp(0.0, 1.0);
        }
        let (mut left, mut sun) = (wanted & zero.less(facing), F::splat(1.0));
        if let Some((cascades, maps)) = around.shadows {
            for (cascade, map) in cascades.iter().zip(maps) {
                let is_beyond = F::splat(cascade.end).less(depth);
                let here = is_beyond.select(F::Ints::splat(0), left);
                if any(here) {
                    let share = map.sun_shadow(cascade, (position, mesh_normal), mesh_facing);
                    sun = F::select(here, share, sun);
                }
                left = left & is_beyond;
            }
        }
        let sunlight = Triple::splat(around.frame.lighting.color).times(sun);
        color = color + self.direct_light(to_sun) * sunlight;
        for lamp in around.frame.effects.lamps() {
            let to_lamp = Triple::splat(lamp.position) - position;
            let square = to_lamp.dot(to_lamp);
            if any(wanted & square.less(F::splat(lamp.range * lamp.range))) {
                let way = to_lamp.unit();
                let strength = lamp_strength(lamp, way, square);
                if any(wanted & zero.less(strength)) {
                    let light = Triple::splat(lamp.color).times(strength);
                    color = color + self.direct_light(way) * light;
                }
            }
        }
        color
    }

    /// What a white light in a unit direction adds.
    #[inline(always)]
    fn direct_light(&self, to_light: Triple<F>) -> Triple<F> {
        let (one, halfway) = (F::splat(1.0), (to_light + self.view).unit());
        let facing = self.normal.dot(to_light).clamp(0.0, 1.0);
        let aligned = self.normal.dot(halfway).clamp(0.0, 1.0);
        let q = (self.roughness * self.roughness) * (self.roughness * self.roughness);
        let fresnel = (self.reflectance).mix(Triple::all(one), grazing(self.view.dot(halfway)));
        let spread = (one - aligned * aligned) + aligned * aligned * q;
        let hidden = facing * (self.seen * self.seen * (one - q) + q).sqrt()
            + self.seen * (facing * facing * (one - q) + q).sqrt();
        let gloss = q.scaled(0.5) / (spread * spread * hidden);
        let color = (Triple::all(one) - fresnel) * self.diffuse + fresnel.times(gloss);
        color.times(facing.scaled(1.0 / PI))
    }

    #[inline(always)]
    fn ambient_light(&self, sky: &SkyLight) -> Triple<F> {
        let one = F::splat(1.0);
        let at_edge = Triple::all(one - self.roughness).max(self.reflectance);
        let fresnel = self.reflectance.mix(at_edge, grazing(self.seen));
        let diffuse = (Triple::all(one) - fresnel) * self.diffuse * sky.irradiance(self.normal);
        let mirrored = self.normal.times(self.normal.dot(self.view).scaled(2.0)) - self.view;
        let mean = Triple::splat(sky.harmonics[0]);
        let blurred = (sky.reflected_sky(mirrored)).mix(mean, self.roughness.scaled(0.8));
        diffuse + blurred * self.environment_brdf()
    }

    /// Karis's analytic fit.
    #[inline(always)]
    fn environment_brdf(&self) -> Triple<F> {
        let (rough, smooth) = (self.roughness, F::splat(1.0) - self.roughness);
        let edge = (smooth * smooth).min(exp(self.seen.scaled(-9.28 * LN_2))) * smooth
            + rough.scaled(-0.0275).plus(0.0425);
        let scale = edge.scaled(-1.04) + rough.scaled(-0.572).plus(1.04);
        let bias = edge.scaled(1.04) + rough.scaled(0.022).plus(-0.04);
        self.reflectance.times(scale) + Triple::all(bias)
    }
}

#[inline(always)]
fn lamp_strength<F: Floats>(lamp: &Lamp, to_lamp: Triple<F>, square: F) -> F {
    let window = square.scaled(-1.0 / (lamp.range * lamp.range)).plus(1.0);
    let window = window.clamp(0.0, 1.0);
    let inside = F::splat(-lamp.cone[0]) - to_lamp.dot(Triple::splat(lamp.axis));
    window * window * ease(inside.scaled(lamp.cone[1])) / square.max(F::splat(0.001))
}
