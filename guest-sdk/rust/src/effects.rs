//! The sky, haze, shadows, lights and post-processing of a scene whose `color_space` is `linear`.
//!
//! Each lasts one frame, so call them from [`Game::draw`](crate::Game::draw). It replaces what the
//! scene's file gives, but for lights, which add to those of the entities.
//!
//! ```no_run
//! # use vitrine_sdk::prelude::*;
//! effects::sky(effects::Sky::default());
//! effects::shadows(60.0);
//! effects::point_light(vec3(0.0, 1.0, 0.0), Color::rgb(4.0, 2.2, 0.8), 12.0);
//! effects::post(effects::Post { bloom: 0.15, ..Default::default() });
//! ```

use glam::Vec3;

use crate::Color;
use crate::host::draw as host;
use crate::tags::draw_effects as tag;

fn record(tag: u32, floats: &[&[f32]], last: Option<u32>) -> Vec<u32> {
    let bits = floats
        .iter()
        .copied()
        .flatten()
        .map(|value| value.to_bits());
    [tag].into_iter().chain(bits).chain(last).collect()
}

/// An atmosphere lit by the scene's light. It lights PBR surfaces in place of the ambient colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// From the ground to the top of the air; 3000 by default.
    pub thickness: f32,
    /// The viewer's height over the ground.
    pub altitude: f32,
    /// The colour straight down.
    pub ground: Color,
    /// Whether it is drawn in place of the background, as by default.
    pub backdrop: bool,
    /// Whether the air tints what is far away, as by default.
    pub aerial: bool,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            thickness: 3000.0,
            altitude: 0.0,
            ground: Color::rgb(0.3, 0.3, 0.3),
            backdrop: true,
            aerial: true,
        }
    }
}

impl Sky {
    pub(crate) fn words(self, tag: u32) -> Vec<u32> {
        let options = u32::from(self.backdrop) | u32::from(self.aerial) << 1;
        record(
            tag,
            &[&[self.thickness, self.altitude], &self.ground.to_rgb()],
            Some(options),
        )
    }
}

/// Gives this frame a sky.
pub fn sky(sky: Sky) {
    host::effects(&sky.words(tag::SKY));
}

/// Fog that thickens with depth and thins with height. The default is white, and none at all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haze {
    /// Its colour.
    pub color: Color,
    /// The depth at which its ramp begins.
    pub start: f32,
    /// The depth at which the ramp is complete. There is none unless this is past `start`.
    pub end: f32,
    /// For fog of 1 − exp(−(depth · density)²), where that is more than the ramp.
    pub density: f32,
    /// Above this y it thins.
    pub height: f32,
    /// How quickly: by exp(−(y − height) · falloff).
    pub falloff: f32,
}

impl Default for Haze {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            start: 0.0,
            end: 0.0,
            density: 0.0,
            height: 0.0,
            falloff: 0.0,
        }
    }
}

/// Gives this frame haze.
pub fn haze(haze: Haze) {
    let shape = [
        haze.start,
        haze.end,
        haze.density,
        haze.height,
        haze.falloff,
    ];
    host::effects(&record(tag::HAZE, &[&haze.color.to_rgb(), &shape], None));
}

/// Has the scene's light cast shadows on PBR surfaces, out to a depth.
pub fn shadows(distance: f32) {
    host::effects(&record(tag::SHADOWS, &[&[distance]], None));
}

/// Bloom, tone mapping and FXAA.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    /// Multiplies the scene; 1 by default.
    pub exposure: f32,
    /// How much bloom is added; 0.25 by default.
    pub bloom: f32,
    /// The brightness about which things begin to bloom; 1 by default.
    pub threshold: f32,
    /// 0 is grey; 1 by default.
    pub saturation: f32,
    /// About the middle grey; 1 by default.
    pub contrast: f32,
    /// Whether edges are smoothed, as by default.
    pub fxaa: bool,
}

impl Default for Post {
    fn default() -> Self {
        Self {
            exposure: 1.0,
            bloom: 0.25,
            threshold: 1.0,
            saturation: 1.0,
            contrast: 1.0,
            fxaa: true,
        }
    }
}

/// Post-processes this frame.
pub fn post(post: Post) {
    let floats = [
        post.exposure,
        post.bloom,
        post.threshold,
        post.saturation,
        post.contrast,
    ];
    host::effects(&record(tag::POST, &[&floats], Some(post.fxaa.into())));
}

/// Lights PBR surfaces within `range`. `color` is the light at a distance of 1. A frame holds 64
/// lights.
pub fn point_light(position: Vec3, color: Color, range: f32) {
    host::effects(&record(
        tag::POINT_LIGHT,
        &[&position.to_array(), &color.to_rgb(), &[range]],
        None,
    ));
}

/// A point light narrowed to a cone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// Where it is.
    pub position: Vec3,
    /// Where it shines; down by default.
    pub direction: Vec3,
    /// Its light at a distance of 1.
    pub color: Color,
    /// Where its light ends; 10 by default.
    pub range: f32,
    /// The full width of the cone of full light, in radians; 0 by default.
    pub inner: f32,
    /// The full width of the cone of any light; 45° by default.
    pub outer: f32,
}

impl Default for Spot {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            direction: Vec3::NEG_Y,
            color: Color::WHITE,
            range: 10.0,
            inner: 0.0,
            outer: 45f32.to_radians(),
        }
    }
}

/// Adds a spot light to this frame.
pub fn spot_light(spot: Spot) {
    let Spot {
        position,
        direction,
        color,
        range,
        inner,
        outer,
    } = spot;
    let floats: [&[f32]; 5] = [
        &position.to_array(),
        &color.to_rgb(),
        &[range],
        &direction.to_array(),
        &[inner, outer],
    ];
    host::effects(&record(tag::SPOT_LIGHT, &floats, None));
}

/// Drops this frame's effects so far, with those of the scene's file and the entities' lights.
pub fn clear() {
    host::effects(&[tag::CLEAR]);
}
