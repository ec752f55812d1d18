//! Puts the effects of a scene's file, and the lights of its entities, on a stage.

use vitrine_format::{self as format, Color};
use vitrine_render::{Haze, Lamp, Post, Sky};
use vitrine_world::Matrix;

use super::between::Moment;
use crate::host::Host;
use crate::stage::Stage;
use crate::words::BRIGHTNESS;

/// Those of the scene or the world that a run is in. No game changes them, so they are no state.
pub fn of_file(host: &Host) -> Option<format::Effects> {
    let project = &host.content.project;
    match &host.state.streamed {
        Some(world) => project.worlds.get(&*world.name)?.scene.effects,
        None => project.scenes.get(host.world.scene())?.effects,
    }
}

fn linear(color: Color) -> [f32; 3] {
    let [r, g, b, _] = color.to_linear();
    [r, g, b]
}

impl Stage {
    pub(super) fn add_effects(&mut self, file: format::Effects) {
        let effects = &mut self.frame.effects;
        effects.sky = file.sky.map(|sky| Sky {
            thickness: sky.thickness,
            altitude: sky.altitude,
            ground: linear(sky.ground),
            backdrop: sky.backdrop,
            aerial: sky.aerial,
        });
        effects.haze = file.haze.filter(|_| !self.is_clear).map(|haze| Haze {
            color: linear(haze.color),
            start: haze.start,
            end: haze.end.unwrap_or(haze.start),
            density: haze.density,
            height: haze.height,
            falloff: haze.falloff,
        });
        effects.shadow_distance = file.shadows.map(|shadows| shadows.distance);
        effects.post = file.post.map(|post| Post {
            exposure: post.exposure,
            bloom: post.bloom,
            threshold: post.threshold,
            saturation: post.saturation,
            contrast: post.contrast,
            fxaa: post.fxaa,
        });
    }

    /// Keeps the lights that reach into the view, the nearest to the eye first.
    pub(super) fn add_lamps(&mut self, host: &Host, moment: &Moment) {
        let view = &self.frame.view;
        let distance = |lamp: &Lamp| -> f32 {
            let away = [0, 1, 2].map(|axis| lamp.position[axis] - view.camera.position[axis]);
            away.iter().map(|part| part * part).sum()
        };
        for entity in host.world.entities().filter(|entity| entity.visible()) {
            let Some(light) = &entity.properties().light else {
                continue;
            };
            let lamp = lamp(light, &moment.matrix(host, entity), entity.tint());
            if !view.excludes_sphere(lamp.position, lamp.range) && distance(&lamp).is_finite() {
                let lamps = &mut self.lamps;
                let place = lamps.partition_point(|other| distance(other) <= distance(&lamp));
                lamps.insert(place, lamp);
                lamps.truncate(Lamp::MOST);
            }
        }
    }
}

fn lamp(light: &format::Lamp, matrix: &Matrix, tint: [f32; 4]) -> Lamp {
    let color = linear(light.color);
    // A game may set any tint, and a NaN would spread through the bloom.
    let color = [0, 1, 2].map(
        |channel| match color[channel] * light.intensity * tint[channel] {
            value if value > 0.0 => value.min(*BRIGHTNESS.end()),
            _ => 0.0,
        },
    );
    let lamp = Lamp::point(matrix.map(|row| row[3]), color, light.range);
    light.spot.map_or(lamp, |spot| {
        let [x, y, z] = spot.direction;
        let [inner, outer] = spot.degrees.map(f32::to_radians);
        lamp.aimed(
            matrix.map(|row| row[0] * x + row[1] * y + row[2] * z),
            inner,
            outer,
        )
    })
}
