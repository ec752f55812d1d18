//! How a sound in the world is heard. None of this reaches a run.

use vitrine_format::Camera;
use vitrine_render::View;

use super::command::SoundSettings;
use super::placed::Source;

pub struct Ear {
    position: [f32; 3],
    right: [f32; 3],
    /// The way in which distance does not count, or zero.
    depth: [f32; 3],
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Ear {
    /// At a listener, or else at the camera. How far back an orthographic one stands means nothing.
    pub fn new(camera: Camera, listener: Option<[f32; 3]>) -> Self {
        let view = View::new(camera, 1.0);
        let [right, _, back] = view.to_eye.map(|[x, y, z, _]| [x, y, z]);
        let is_flat = view.is_orthographic() && listener.is_none();
        Self {
            position: listener.unwrap_or(camera.position),
            right,
            depth: if is_flat { back } else { [0.0; 3] },
        }
    }

    /// The game's settings for a source, as they sound here.
    pub fn hear(&self, source: &Source, settings: SoundSettings) -> SoundSettings {
        let away = [0, 1, 2].map(|axis| source.position[axis] - self.position[axis]);
        let away = [0, 1, 2].map(|axis| away[axis] - self.depth[axis] * dot(away, self.depth));
        let [near, far] = source.range;
        let distance = dot(away, away).sqrt().clamp(near, f32::MAX);
        let gain = near / distance * (far - distance) / (far - near);
        // A listener that is nowhere gives NaN, which this makes silence.
        SoundSettings {
            volume: settings.volume * gain,
            pan: dot(away, self.right) / distance,
            ..settings
        }
        .in_range()
    }
}
