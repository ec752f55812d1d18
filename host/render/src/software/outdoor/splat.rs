//! Mixes a terrain's four layers by its splat map.

use vitrine_assets::{Material, Splat, Wrap};

use super::super::geometry::{TO_EYE, UV};
use super::super::raster::Surface;
use super::super::sampler::Sampler;
use super::super::tile::{Srgb, unpack};
use crate::simd::{Floats, Ints, Triple, any};
use crate::vector::Vec3;

/// A splat material's textures, at their levels for one triangle.
#[derive(Clone, Copy)]
pub struct SplatSamplers<'a> {
    splat: &'a Splat,
    map: Option<Sampler<'a>>,
    layers: [Option<Sampler<'a>>; 4],
    eye: Vec3,
}

impl PartialEq for SplatSamplers<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.splat, other.splat)
            && self.map == other.map
            && self.layers == other.layers
    }
}

impl<'a> SplatSamplers<'a> {
    pub fn new(material: &'a Material, surface: &Surface, eye: Vec3) -> Option<Self> {
        let splat = material.splat.as_deref()?;
        let ground = surface.area_in([TO_EYE, TO_EYE + 2]);
        let map = splat.map.as_deref().and_then(|map| {
            let area = surface.area_in([UV, UV + 1]);
            Sampler::at_level(map, ([Wrap::Clamp; 2], splat.map_filter), area, surface)
        });
        let layers = splat.layers.each_ref().map(|layer| {
            let area = ground / (layer.repeat * layer.repeat);
            let how = ([Wrap::Repeat; 2], material.filter);
            Sampler::at_level(layer.texture.as_deref()?, how, area, surface)
        });
        Some(Self {
            splat,
            map,
            layers,
            eye,
        })
    }

    /// The albedo and the roughness. Without the tables, texels are mixed as they are stored.
    #[inline(always)]
    pub fn splat<F: Floats>(
        &self,
        surface: &Surface,
        weights: [F; 2],
        srgb: Option<&Srgb>,
    ) -> (Triple<F>, F) {
        let uv = [
            surface.attribute(weights, UV),
            surface.attribute(weights, UV + 1),
        ];
        let to_eye = [
            surface.attribute(weights, TO_EYE),
            surface.attribute(weights, TO_EYE + 2),
        ];
        self.mix(self.shares(uv), to_eye, srgb)
    }

    /// Each layer's share, as a channel. They are never all 0.
    #[inline(always)]
    pub fn shares<F: Floats>(&self, [u, v]: [F; 2]) -> F::Ints {
        let (zero, first_only) = (F::Ints::splat(0), F::Ints::splat(0x00ff_0000));
        let Some(map) = &self.map else {
            return first_only;
        };
        let shares = map.sample(u, v);
        (shares.greater(zero) | zero.greater(shares)).select(shares, first_only)
    }

    /// As [`splat`](Self::splat), at points from which the eye is this far along x and along z.
    #[inline(always)]
    pub fn mix<F: Floats>(
        &self,
        shares: F::Ints,
        [x, z]: [F; 2],
        srgb: Option<&Srgb>,
    ) -> (Triple<F>, F) {
        let (x, z) = (F::splat(self.eye[0]) - x, F::splat(self.eye[2]) - z);
        let (mut albedo, mut roughness) = (Triple::splat([0.0; 3]), F::splat(0.0));
        let mut total = F::splat(0.0);
        for (index, share) in unpack(shares).into_iter().enumerate() {
            if !any(share.greater(F::Ints::splat(0))) {
                continue;
            }
            let (layer, share) = (&self.splat.layers[index], F::from_ints(share));
            let mut color = Triple::splat([1.0; 3]);
            if let Some(sampler) = &self.layers[index] {
                let scale = 1.0 / layer.repeat;
                color = color_of(sampler.sample(x.scaled(scale), z.scaled(scale)), srgb);
            }
            albedo = albedo + color.times(share);
            (roughness, total) = (roughness + share.scaled(layer.roughness), total + share);
        }
        let scale = F::splat(1.0) / total;
        (albedo.times(scale), roughness * scale)
    }
}

#[inline(always)]
pub fn color_of<F: Floats>(texel: F::Ints, srgb: Option<&Srgb>) -> Triple<F> {
    let [r, g, b, _] = unpack(texel);
    match srgb {
        Some(srgb) => Triple([srgb.decode(r), srgb.decode(g), srgb.decode(b)]),
        None => {
            Triple([F::from_ints(r), F::from_ints(g), F::from_ints(b)]).times(F::splat(1.0 / 255.0))
        }
    }
}
