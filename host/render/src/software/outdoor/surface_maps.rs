//! Changes points of a PBR surface by its normal, metallic-roughness and occlusion maps.

use std::array::from_fn;

use vitrine_assets::SurfaceMaps;

use super::super::geometry::TO_EYE;
use super::super::maps::MapSampler;
use super::super::raster::Surface;
use super::super::tile::put_floats;
use super::brdf::Points;
use super::splat::color_of;
use crate::simd::{Floats, Ints, Kernel, LANES, Triple};
use crate::vector::Vec3;

/// A material's maps, made ready for one triangle.
pub struct MapSamplers<'a> {
    maps: &'a SurfaceMaps,
    /// With the directions in the world of the map's right and its top, at any length.
    normal: Option<(MapSampler<'a>, [Vec3; 2])>,
    metallic_roughness: Option<MapSampler<'a>>,
    occlusion: Option<MapSampler<'a>>,
    is_back: bool,
}

impl<'a> MapSamplers<'a> {
    #[inline(never)]
    pub fn new(maps: &'a SurfaceMaps, surface: &Surface) -> Self {
        let [normal, metallic_roughness, occlusion] =
            maps.all().map(|map| MapSampler::new(map?, surface));
        Self {
            maps,
            normal: normal.map(|map| (map, map_axes(map.deltas, surface))),
            metallic_roughness,
            occlusion,
            is_back: surface.triangle.is_back,
        }
    }
}

/// The ways that u rises and v falls across a triangle. Both are zero if its UVs lie in a line.
fn map_axes([b, c]: [[f32; 2]; 2], surface: &Surface) -> [Vec3; 2] {
    let [first, second, third] = surface.corners.map(|corner| &corner.attributes[TO_EYE..]);
    let area = b[0] * c[1] - b[1] * c[0];
    let sign = f32::from(i8::from(area > 0.0) - i8::from(area < 0.0));
    [[c[1], b[1]], [c[0], b[0]]].map(|[of_second, of_third]| {
        from_fn(|axis| {
            let to_second = first[axis] - second[axis];
            let to_third = first[axis] - third[axis];
            (to_second * of_second - to_third * of_third) * sign
        })
    })
}

/// Changes the lanes of `mask`. It is a kernel of its own, so that other surfaces do not pay for it.
pub struct ApplyMaps<'a> {
    pub samplers: &'a MapSamplers<'a>,
    pub weights: [[f32; LANES]; 2],
    pub mask: [i32; LANES],
    pub points: &'a mut Points,
}

impl Kernel for ApplyMaps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(self) {
        let Self {
            samplers, points, ..
        } = self;
        let weights = [F::load(&self.weights[0]), F::load(&self.weights[1])];
        let mask = F::Ints::load(&self.mask);
        if let Some(map) = &samplers.metallic_roughness {
            let [_, green, blue] = color_of::<F>(map.sample(weights), None).0;
            let roughness = F::load(&points.roughness) * green;
            let metallic = F::load(&points.metallic) * blue;
            put_floats(&mut points.roughness, mask, roughness);
            put_floats(&mut points.metallic, mask, metallic);
        }
        if let Some(map) = &samplers.occlusion {
            let [red, _, _] = color_of::<F>(map.sample(weights), None).0;
            let share = red.plus(-1.0).scaled(samplers.maps.occlusion_strength);
            put_floats(&mut points.ambient_share, mask, share.plus(1.0));
        }
        if let Some((map, axes)) = &samplers.normal {
            let scale = samplers.maps.normal_scale;
            let stored = color_of::<F>(map.sample(weights), None).times(F::splat(2.0));
            let slope = (stored - Triple::splat([1.0; 3])) * Triple::splat([scale, scale, 1.0]);
            let old = Triple::load(&points.normal);
            // A back face has the front's normal, bent and then turned round.
            let side = F::splat(if samplers.is_back { -1.0 } else { 1.0 });
            let new = bent_normal(old.times(side).unit(), axes, slope).times(side);
            points.normal = Triple::select(mask, new, old).to_arrays();
        }
    }
}

#[inline(always)]
fn bent_normal<F: Floats>(
    normal: Triple<F>,
    [right, top]: &[Vec3; 2],
    slope: Triple<F>,
) -> Triple<F> {
    let right = Triple::splat(*right);
    let tangent = (right - normal.times(normal.dot(right))).unit();
    let bitangent = normal.cross(tangent);
    let [x, y, z] = slope.0;
    let is_mirrored = bitangent.dot(Triple::splat(*top)).less(F::splat(0.0));
    let y = F::select(is_mirrored, y.scaled(-1.0), y);
    tangent.times(x) + bitangent.times(y) + normal.times(z)
}
