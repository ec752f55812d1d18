//! Single scattering in the air. Lengths are in thicknesses of the atmosphere.

use std::f32::consts::PI;

use crate::Sky;
use crate::simd::{Floats, Triple, any, ease, exp};
use crate::vector::Vec3;

const RADIUS: f32 = 100.0;
/// A point's `lift` is its squared distance from the planet's centre, less the radius's square.
/// Unlike the distance itself, it keeps its precision near the ground.
const TOP_LIFT: f32 = 2.0 * RADIUS + 1.0;
const RAYLEIGH: Vec3 = [5.8 * 0.06, 13.5 * 0.06, 33.1 * 0.06];
const MIE: f32 = 21.0 * 0.06;
const SUN_RADIUS: f32 = 0.0047;

/// The air as the viewer sees it.
#[derive(Clone, Copy)]
pub struct Air {
    pub sky: Sky,
    pub to_sun: Vec3,
}

pub struct Scattered<F> {
    pub radiance: Triple<F>,
    pub transmittance: Triple<F>,
}

/// Rayleigh's e^(−7.5y) and Mie's e^(−50y), as powers of one exponential.
#[inline(always)]
fn density<F: Floats>(lift: F) -> [F; 2] {
    let flat = lift.clamp(0.0, TOP_LIFT).scaled(0.5 / RADIUS);
    let height = flat - (flat * flat).scaled(0.5 / RADIUS);
    let root = exp(height.scaled(-2.5));
    let third = root * root * root;
    let fifth = third * root * root;
    let tenth = fifth * fifth;
    [third, tenth * tenth]
}

#[inline(always)]
fn extinction<F: Floats>([rayleigh, mie]: [F; 2]) -> Triple<F> {
    Triple::all(mie.scaled(1.1 * MIE)) + Triple::splat(RAYLEIGH).times(rayleigh)
}

#[inline(always)]
fn transmittance<F: Floats>(depths: [F; 2]) -> Triple<F> {
    extinction(depths).times(F::splat(-1.0)).exp()
}

/// Dimming a step's light by all of its own extinction τ would turn the horizon mustard, since
/// steps there are nearly opaque to blue. This factor holds that dimming to 0.95 / (1 + τ).
#[inline(always)]
fn thick_step<F: Floats>(own: Triple<F>) -> Triple<F> {
    let one = Triple::splat([1.0; 3]);
    if !any(F::splat(0.3).less(own.0[2])) {
        return one;
    }
    (own.exp().times(F::splat(0.95)) / (one + own)).max(one)
}

/// `rise` is the dot product of the ray's direction with its start, seen from the planet's centre.
#[inline(always)]
fn length_to_top<F: Floats>(lift: F, rise: F) -> F {
    let square = (rise * rise - lift).plus(TOP_LIFT);
    square.max(F::splat(0.0)).sqrt() - rise
}

#[inline(always)]
fn lift_along<F: Floats>(lift: F, rise: F, length: F) -> F {
    lift + (rise + rise + length) * length
}

impl Air {
    /// The viewer's lift, and distance from the planet's centre.
    #[inline(always)]
    fn viewer(&self) -> (f32, f32) {
        let height = self.sky.height();
        (height * (2.0 * RADIUS + height), RADIUS + height)
    }

    #[inline(always)]
    fn scatter<F: Floats>(&self, way: Triple<F>, length: F, steps: [u8; 2]) -> Scattered<F> {
        let ((start_lift, distance), zero) = (self.viewer(), F::splat(0.0));
        let (rise, mu) = (
            way.0[1].scaled(distance),
            way.dot(Triple::splat(self.to_sun)),
        );
        let step = length.scaled(1.0 / f32::from(steps[0]));
        let (mut seen, mut sums) = ([zero; 2], [Triple::all(zero); 2]);
        for index in 0..steps[0] {
            let along = step.scaled(f32::from(index) + 0.5);
            let lift = lift_along(F::splat(start_lift), rise, along).max(zero);
            let here = density(lift);
            seen = [seen[0] + here[0] * step, seen[1] + here[1] * step];

            let sun_rise = (along * mu).plus(distance * self.to_sun[1]);
            let sun_step = length_to_top(lift, sun_rise).scaled(1.0 / f32::from(steps[1]));
            let mut total = seen;
            for index in 0..steps[1] {
                let along = sun_step.scaled(f32::from(index) + 0.5);
                let there = density(lift_along(lift, sun_rise, along));
                total = [
                    total[0] + there[0] * sun_step,
                    total[1] + there[1] * sun_step,
                ];
            }
            let is_night = sun_rise.less(zero) & lift.less(sun_rise * sun_rise);
            let light = transmittance(total).times(F::select(is_night, zero, step))
                * thick_step(extinction([here[0] * step, here[1] * step]));
            sums = [
                sums[0] + light.times(here[0]),
                sums[1] + light.times(here[1]),
            ];
        }
        const G: f32 = 0.76;
        const MIE_PHASE: f32 = 3.0 * (1.0 - G * G) / (8.0 * PI * (2.0 + G * G));
        let (lobe, peak) = ((mu * mu).plus(1.0), mu.scaled(-2.0 * G).plus(1.0 + G * G));
        let rayleigh = Triple::splat(RAYLEIGH).times(lobe.scaled(22.0 * 3.0 / (16.0 * PI)));
        let mie = lobe.scaled(22.0 * MIE * MIE_PHASE) / (peak * peak.sqrt());
        Scattered {
            radiance: sums[0] * rayleigh + sums[1].times(mie),
            transmittance: transmittance(seen),
        }
    }

    /// The sky in a unit direction, without the sun.
    #[inline(always)]
    pub fn sky_color<F: Floats>(&self, way: Triple<F>) -> Scattered<F> {
        let ([x, y, z], zero) = (way.0, F::splat(0.0));
        let level = Triple([x, y.max(zero), z]).unit();
        let (lift, distance) = self.viewer();
        let length = length_to_top(F::splat(lift), level.0[1].scaled(distance));
        let above = self.scatter(level, length, [8, 4]);
        Scattered {
            radiance: toward_ground(above.radiance, self.sky.ground, y),
            ..above
        }
    }

    /// The sky with the sun in it.
    #[inline(always)]
    pub fn backdrop<F: Floats>(&self, way: Triple<F>, sun_color: Vec3) -> Triple<F> {
        let (sky, zero) = (self.sky_color(way), F::splat(0.0));
        let (to_sun, is_above) = (Triple::splat(self.to_sun), zero.less(way.0[1]));
        if !any(is_above) {
            return sky.radiance;
        }
        // The chord stands for the angle, whose cosine would be too near 1.
        let chord = (way - to_sun).dot(way - to_sun).sqrt();
        let disc = ease(chord.scaled(-4.0 / SUN_RADIUS).plus(5.0));
        let mu = way.dot(to_sun).max(F::splat(0.1));
        let sixth = (mu * mu * mu) * (mu * mu * mu);
        let glow = ((sixth * sixth) * (sixth * sixth)).scaled(0.01);
        let strength = F::select(is_above, (disc + glow).scaled(30.0), zero);
        sky.radiance + (Triple::splat(sun_color) * sky.transmittance).times(strength)
    }

    /// A surface's colour after `distance` of air.
    #[inline(always)]
    pub fn aerial_perspective<F: Floats>(
        &self,
        color: Triple<F>,
        way: Triple<F>,
        distance: F,
    ) -> Triple<F> {
        let air = self.scatter(way, distance.scaled(1.0 / self.sky.thickness), [4, 2]);
        color * air.transmittance + air.radiance
    }
}

#[inline(always)]
pub fn toward_ground<F: Floats>(level: Triple<F>, ground: Vec3, y: F) -> Triple<F> {
    level.mix(Triple::splat(ground), y.scaled(-1.0).clamp(0.0, 1.0).sqrt())
}
