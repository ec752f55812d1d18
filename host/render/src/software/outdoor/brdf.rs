//! Points of surfaces, and how the PBR ones turn light toward the viewer.

use std::f32::consts::{LN_2, PI};

use super::SkyLight;
use crate::simd::{Floats, LANES, Lanes3, Triple, exp};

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

/// How points turn light toward the viewer.
pub struct Brdf<F> {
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
    pub fn new(points: &Points, [normal, view]: [&Lanes3; 2]) -> Self {
        let (albedo, metallic) = (Triple::load(&points.albedo), F::load(&points.metallic));
        let (normal, view) = (Triple::load(normal), Triple::load(view));
        Self {
            normal,
            view,
            seen: normal.dot(view).clamp(1e-4, 1.0),
            diffuse: albedo.times(F::splat(1.0) - metallic),
            reflectance: Triple::splat([0.04; 3]).mix(albedo, metallic),
            roughness: F::load(&points.roughness).clamp(0.04, 1.0),
        }
    }

    /// What a white light in a unit direction adds.
    #[inline(always)]
    pub fn direct_light(&self, to_light: Triple<F>) -> Triple<F> {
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
    pub fn ambient_light(&self, sky: &SkyLight, mirrored: Triple<F>) -> Triple<F> {
        let one = F::splat(1.0);
        let at_edge = Triple::all(one - self.roughness).max(self.reflectance);
        let fresnel = self.reflectance.mix(at_edge, grazing(self.seen));
        let diffuse = (Triple::all(one) - fresnel) * self.diffuse * sky.irradiance(self.normal);
        let mean = Triple::splat(sky.harmonics[0]);
        let blurred = mirrored.mix(mean, self.roughness.scaled(0.8));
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
