//! The sun, the sky, the fog and the grading of the picture.

use vitrine_sdk::effects::{Haze, Post, Sky};
use vitrine_sdk::prelude::*;
use vitrine_sdk::view::Light;

use crate::controls::Feature;

pub const SUN: Light = Light {
    direction: vec3(-0.6, -0.3, -0.4),
    color: Color::rgb(1.0, 0.95, 0.85),
    // The sky gives the ambient light.
    ambient: Color::BLACK,
};

pub fn sky_from(altitude: f32) -> Sky {
    Sky {
        thickness: 3000.0,
        altitude,
        ground: Color::rgb(0.3, 0.32, 0.25),
        // Air this thick would lay more light over a tree 50 m away than the tree gives back.
        aerial: false,
        ..Sky::default()
    }
}

pub fn draw(off: Option<Feature>) {
    effects::sky(sky_from(draw::camera().position.y.max(0.0)));
    if off != Some(Feature::Shadows) {
        effects::shadows(90.0);
    }
    if off != Some(Feature::Fog) {
        effects::haze(Haze {
            color: Color::rgb(0.78, 0.75, 0.68),
            start: 45.0,
            end: 200.0,
            density: 0.0,
            height: 0.8,
            falloff: 0.4,
        });
    }
    effects::post(Post {
        bloom: if off == Some(Feature::Bloom) {
            0.0
        } else {
            0.15
        },
        threshold: 0.0,
        saturation: 1.05,
        ..Post::default()
    });
}
