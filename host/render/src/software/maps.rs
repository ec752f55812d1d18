//! Reads a material's maps, each with its own UVs.

use vitrine_assets::{Material, SurfaceMap};

use super::geometry::UV;
use super::raster::Surface;
use super::sampler::Sampler;
use crate::simd::Floats;

/// A map, at its level and with its UVs for one triangle.
#[derive(Clone, Copy)]
pub struct MapSampler<'a> {
    sampler: Sampler<'a>,
    /// The first corner's UVs.
    origin: [f32; 2],
    /// The second and third corner's, less the first's.
    pub deltas: [[f32; 2]; 2],
}

impl<'a> MapSampler<'a> {
    #[inline(never)]
    pub fn new(map: &'a SurfaceMap, surface: &Surface) -> Option<Self> {
        let [origin, second, third] = [0, 1, 2].map(|corner| {
            let attributes = &surface.corners[corner].attributes;
            let [u, v] = if map.uses_second_uvs {
                surface.second_uvs[usize::from(surface.triangle.corners[corner])]
            } else {
                [attributes[UV], attributes[UV + 1]]
            };
            map.transform.map(|row| row[0] * u + row[1] * v + row[2])
        });
        let deltas @ [b, c] = [second, third].map(|[u, v]| [u - origin[0], v - origin[1]]);
        let area = (b[0] * c[1] - b[1] * c[0]).abs();
        let how = (map.texture.wrap, map.filter);
        Some(Self {
            sampler: Sampler::at_level(&map.texture, how, area, surface)?,
            origin,
            deltas,
        })
    }

    /// For the map of a material's glow.
    #[inline(always)]
    pub fn of_glow(material: &'a Material, surface: &Surface) -> Option<Self> {
        Self::new(material.glow.get()?.map.as_ref()?, surface)
    }

    /// The texels, as `0xAARRGGBB`.
    #[inline(always)]
    pub fn sample<F: Floats>(&self, [second, third]: [F; 2]) -> F::Ints {
        let [b, c] = self.deltas;
        self.sampler.sample(
            (second.scaled(b[0]) + third.scaled(c[0])).plus(self.origin[0]),
            (second.scaled(b[1]) + third.scaled(c[1])).plus(self.origin[1]),
        )
    }
}
