//! Cheaper stand-ins for models that are far away.

use crate::effects::Sky;
use crate::host::assets as host;
use crate::tags::assets_bake_impostor as tag;
use crate::view::Light;

/// Models from fine to coarse, for [`draw::lod`](crate::draw::lod).
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// const ROCK: draw::Lod = draw::Lod { models: &["rock", "pebble", ""], limits: &[25.0, 70.0] };
/// draw::lod(ROCK).at(vec3(4.0, 0.0, -30.0)).draw();
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lod<'a> {
    /// From 1 to 16. An empty name draws nothing.
    pub models: &'a [&'a str],
    /// The rising distances at which each model but the last ends.
    pub limits: &'a [f32],
}

/// A model, and the pictures of it that [`draw::impostor`](crate::draw::impostor) shows far away.
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// const PINE: draw::Impostor = draw::Impostor { distance: 30.0, ..draw::Impostor::new("pine", "far:pine") };
/// PINE.bake(view::light(), None); // in `init`
/// draw::impostor(&PINE).at(vec3(4.0, 0.0, -50.0)).draw(); // in `draw`
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Impostor<'a> {
    /// The model.
    pub model: &'a str,
    /// For the parts that name none.
    pub material: &'a str,
    /// The name of the made texture that holds the pictures.
    pub texture: &'a str,
    /// How many go round the model, from 1 to 64.
    pub views: u32,
    /// The side of each, from 8 to 1024.
    pub pixels: u32,
    /// How far the model's top is tipped toward the camera, in radians.
    pub pitch: f32,
    /// Nearer than this, the model itself is drawn.
    pub distance: f32,
}

impl<'a> Impostor<'a> {
    /// Eight views of 128 pixels from 15° above, shown at any distance.
    pub const fn new(model: &'a str, texture: &'a str) -> Self {
        Self {
            model,
            material: "",
            texture,
            views: 8,
            pixels: 128,
            pitch: 15f32.to_radians(),
            distance: 0.0,
        }
    }

    /// Makes the texture, in `init` or an update. The light is fixed to a camera that looks along −Z.
    pub fn bake(&self, light: Light, sky: Option<Sky>) {
        let mut words = sky.map_or(Vec::new(), |sky| sky.words(tag::SKY));
        words.push(tag::LIGHT);
        let floats = [
            light.direction.to_array(),
            light.color.to_rgb(),
            light.ambient.to_rgb(),
        ];
        words.extend(floats.as_flattened().iter().map(|value| value.to_bits()));
        host::bake_impostor(
            self.texture,
            self.model,
            self.material,
            self.views,
            self.pixels,
            self.pitch,
            &words,
        );
    }
}
