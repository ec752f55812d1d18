//! Lights points of surfaces, and puts fog and air before them.

use super::super::tile::BLOCKS;
use super::atmosphere::Air;
use super::brdf::{Brdf, Points};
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
    /// From near to far, or none of them.
    pub shadows: &'a [Option<ShadowMap<'a>>; Cascade::COUNT],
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

/// The blocks that go through each step together. One block's steps wait for one another, and
/// those of several overlap.
pub const BATCH: usize = 16;

/// What one step of lighting a block leaves for the next.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Lit {
    view: Lanes3,
    normal: Lanes3,
    depth: [f32; LANES],
    radial: [f32; LANES],
    /// The share of the sun that no shadow takes.
    sun: [f32; LANES],
    mirrored_sky: Lanes3,
    /// The result.
    pub color: Lanes3,
}

/// Lights a batch of a tile's blocks. It is a kernel of its own so that its code exists once.
pub struct Light<'a> {
    pub around: &'a Surroundings<'a>,
    pub points: &'a [Points; BLOCKS],
    /// Each block's index, and its lanes that matter.
    pub blocks: &'a [[u8; 2]],
    pub lit: &'a mut [Lit; BATCH],
}

impl Kernel for Light<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(self) {
        let around = self.around;
        // A macro, since a closure could miss the vector instructions.
        macro_rules! for_each_block {
            ($step:ident) => {
                for (&[index, lanes], lit) in self.blocks.iter().zip(&mut *self.lit) {
                    let points = &self.points[usize::from(index)];
                    let is_pbr = F::Ints::load(&points.is_pbr) & F::Ints::from_signs(lanes.into());
                    $step::<F>(around, (points, is_pbr), lit);
                }
            };
        }
        for_each_block!(find_directions);
        for_each_block!(find_shadow);
        for_each_block!(mirror_sky);
        for_each_block!(light_by_sky);
        for_each_block!(light_directly);
        for_each_block!(veil);
    }
}

/// Some points, and a mask of those that are PBR.
type Wanted<'a, F> = (&'a Points, <F as Floats>::Ints);

#[inline(always)]
fn position_of<F: Floats>(around: &Surroundings, points: &Points) -> Triple<F> {
    Triple::splat(around.frame.view.camera.position) - Triple::load(&points.to_eye)
}

#[inline(always)]
fn find_directions<F: Floats>(around: &Surroundings, (points, _): Wanted<F>, lit: &mut Lit) {
    let (view, to_eye) = (&around.frame.view, Triple::<F>::load(&points.to_eye));
    let back = Triple::splat(axes(&view.to_eye[2]));
    let radial = to_eye.dot(to_eye).max(F::splat(1e-30)).sqrt();
    lit.view = match view.is_orthographic() {
        true => back.to_arrays(),
        false => to_eye.times(F::splat(1.0) / radial).to_arrays(),
    };
    (lit.depth, lit.radial) = (to_eye.dot(back).to_array(), radial.to_array());
    lit.normal = Triple::<F>::load(&points.normal).unit().to_arrays();
}

#[inline(always)]
fn find_shadow<F: Floats>(around: &Surroundings, (points, is_pbr): Wanted<F>, lit: &mut Lit) {
    let (to_sun, mut normal) = (Triple::splat(around.to_sun), Triple::<F>::load(&lit.normal));
    let mut facing = normal.dot(to_sun).clamp(0.0, 1.0);
    let (mut left, mut sun) = (is_pbr & F::splat(0.0).less(facing), F::splat(1.0));
    // A shadow falls on the mesh itself, whatever a map does to its normal.
    if around.has_maps {
        normal = Triple::load(&points.mesh_normal).unit();
        facing = normal.dot(to_sun).clamp(0.0, 1.0);
    }
    for map in around.shadows.iter().flatten() {
        let is_beyond = F::splat(map.cascade.end).less(F::load(&lit.depth));
        let here = is_beyond.select(F::Ints::splat(0), left);
        if any(here) {
            let share = map.sun_shadow((position_of(around, points), normal), facing, here);
            sun = F::select(here, share, sun);
        }
        left = left & is_beyond;
    }
    lit.sun = sun.to_array();
}

#[inline(always)]
fn mirror_sky<F: Floats>(around: &Surroundings, (_, is_pbr): Wanted<F>, lit: &mut Lit) {
    if any(is_pbr) {
        let (normal, view) = (Triple::<F>::load(&lit.normal), Triple::load(&lit.view));
        let mirrored = normal.times(normal.dot(view).scaled(2.0)) - view;
        lit.mirrored_sky = around.sky_light.reflected_sky(mirrored).to_arrays();
    }
}

#[inline(always)]
fn light_by_sky<F: Floats>(around: &Surroundings, (points, is_pbr): Wanted<F>, lit: &mut Lit) {
    if any(is_pbr) {
        let mirrored = Triple::load(&lit.mirrored_sky);
        let mut color = Brdf::<F>::new(points, [&lit.normal, &lit.view])
            .ambient_light(around.sky_light, mirrored);
        if around.has_maps {
            color = color.times(F::load(&points.ambient_share));
        }
        lit.color = color.to_arrays();
    }
}

/// Adds the sun, the lamps and the points' own glow.
#[inline(always)]
fn light_directly<F: Floats>(around: &Surroundings, (points, is_pbr): Wanted<F>, lit: &mut Lit) {
    if !any(is_pbr) {
        lit.color = points.glow;
        return;
    }
    let (frame, brdf) = (
        around.frame,
        Brdf::<F>::new(points, [&lit.normal, &lit.view]),
    );
    let sunlight = Triple::splat(frame.lighting.color).times(F::load(&lit.sun));
    let mut color =
        Triple::load(&lit.color) + brdf.direct_light(Triple::splat(around.to_sun)) * sunlight;
    for lamp in frame.effects.lamps() {
        let to_lamp = Triple::splat(lamp.position) - position_of(around, points);
        let square: F = to_lamp.dot(to_lamp);
        if any(is_pbr & square.less(F::splat(lamp.range * lamp.range))) {
            let way = to_lamp.unit();
            let strength = lamp_strength(lamp, way, square);
            if any(is_pbr & F::splat(0.0).less(strength)) {
                let light = Triple::splat(lamp.color).times(strength);
                color = color + brdf.direct_light(way) * light;
            }
        }
    }
    let glow = Triple::load(&points.glow);
    lit.color = Triple::select(is_pbr, glow + color, glow).to_arrays();
}

/// Puts fog, haze and air before the points.
#[inline(always)]
fn veil<F: Floats>(around: &Surroundings, (points, _): Wanted<F>, lit: &mut Lit) {
    let (frame, mut color) = (around.frame, Triple::<F>::load(&lit.color));
    let (depth, radial) = (F::load(&lit.depth), F::load(&lit.radial));
    if let Some(fog) = frame.fog.filter(|fog| fog.end > fog.start) {
        let share = radial.plus(-fog.start).scaled(1.0 / (fog.end - fog.start));
        color = color.mix(Triple::splat(fog.color), share.clamp(0.0, 1.0));
    }
    if let Some(haze) = &frame.effects.haze {
        let share = haze_share(haze, depth, position_of::<F>(around, points).0[1]);
        color = color.mix(Triple::splat(haze.color), share);
    }
    if let Some(air) = around.air().filter(|air| air.sky.aerial) {
        let distance = if frame.view.is_orthographic() {
            depth
        } else {
            radial
        };
        let way = Triple::load(&lit.view).times(F::splat(-1.0));
        color = air.aerial_perspective(color, way, distance);
    }
    lit.color = color.clamp(0.0, BRIGHTEST).to_arrays();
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

#[inline(always)]
fn lamp_strength<F: Floats>(lamp: &Lamp, to_lamp: Triple<F>, square: F) -> F {
    let window = square.scaled(-1.0 / (lamp.range * lamp.range)).plus(1.0);
    let window = window.clamp(0.0, 1.0);
    let inside = F::splat(-lamp.cone[0]) - to_lamp.dot(Triple::splat(lamp.axis));
    window * window * ease(inside.scaled(lamp.cone[1])) / square.max(F::splat(0.001))
}
