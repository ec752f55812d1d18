//! Plays the files in `assets/sounds`. Nothing about playback can be read, so sound cannot change
//! a run.
//!
//! ```no_run
//! use vitrine_sdk::prelude::*;
//!
//! sound::play("coin");
//! Sound::new("step").volume(0.5).pan(-0.3).play();
//!
//! let engine = sound::start_loop("engine");
//! engine.set_pitch(1.5);
//! engine.stop();
//! ```

use glam::Vec3;

use crate::host::sound as host;
use crate::{Entity, mirror};

/// Where in the world a sound is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// At a point.
    Point(Vec3),
    /// At a point of an entity's own space. A loop ends with the entity.
    On(Entity, Vec3),
}

impl From<Vec3> for Place {
    fn from(point: Vec3) -> Self {
        Self::Point(point)
    }
}

impl From<Entity> for Place {
    fn from(entity: Entity) -> Self {
        Self::On(entity, Vec3::ZERO)
    }
}

impl Place {
    /// The entity or 0, and the point. The host is about to ask where the entity is.
    fn prepare(self) -> (u32, Vec3) {
        match self {
            Self::Point(point) => (0, point),
            Self::On(entity, point) => {
                mirror::flush();
                (entity.checked(), point)
            }
        }
    }
}

/// Has sounds in the world be heard from an entity, or with `None` from the camera.
pub fn set_listener(listener: Option<Entity>) {
    host::set_listener(listener.map_or(0, Entity::checked));
}

/// Plays a sound once, as it was recorded.
pub fn play(name: &str) -> Voice {
    Sound::new(name).play()
}

/// Repeats a sound, as it was recorded, until it is stopped.
pub fn start_loop(name: &str) -> Voice {
    Sound::new(name).start_loop()
}

/// Fades a loop in as the music, and the music before it out. If it is the music already it plays
/// on, and only its volume fades.
pub fn music(name: &str, volume: f32, seconds: f32) -> Voice {
    Voice(host::music(name, volume, seconds))
}

/// Fades the music out.
pub fn stop_music(seconds: f32) {
    music("", 0.0, seconds);
}

/// Ends every voice.
pub fn stop_all() {
    host::stop_all();
}

/// A sound and how to play it. A number outside its range is moved to the nearest end.
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is heard until `play` or `start_loop`"]
pub struct Sound<'a> {
    name: &'a str,
    volume: f32,
    pitch: f32,
    pan: f32,
    place: Option<Place>,
    range: (f32, f32),
}

impl<'a> Sound<'a> {
    /// The sound `assets/sounds/<name>`. If there is none, it is silent and the host logs a warning.
    pub const fn new(name: &'a str) -> Self {
        Self {
            name,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            place: None,
            range: (5.0, 50.0),
        }
    }

    /// Multiplies the samples: 0 to 4.
    pub const fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Multiplies the speed: 0.125 to 8, and 2 is an octave up.
    pub const fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Places it between −1, the left, and 1, the right.
    pub const fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Puts it in the world, at a point or on an entity. That decides its pan, and how much of its
    /// volume is heard.
    pub fn at(self, place: impl Into<Place>) -> Self {
        Self {
            place: Some(place.into()),
            ..self
        }
    }

    /// In the world it is at full volume out to `near`, and silent from `far`; by default 5 and 50.
    pub const fn range(self, near: f32, far: f32) -> Self {
        Self {
            range: (near, far),
            ..self
        }
    }

    /// Plays it once.
    pub fn play(self) -> Voice {
        self.start(false)
    }

    /// Repeats it until it is stopped. One without a place goes on across scene loads.
    pub fn start_loop(self) -> Voice {
        self.start(true)
    }

    fn start(self, loops: bool) -> Voice {
        let Self {
            name,
            volume,
            pitch,
            pan,
            place,
            range,
        } = self;
        Voice(match place.map(Place::prepare) {
            Some((on, point)) => host::play_at(name, volume, pitch, on, point.into(), range, loops),
            None if loops => host::start_loop(name, volume, pitch, pan),
            None => host::play(name, volume, pitch, pan),
        })
    }
}

/// One playing of a sound. Using one that has ended does nothing, and so does using the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Voice(u64);

impl Voice {
    /// Ends it.
    pub fn stop(self) {
        host::stop(self.0);
    }

    /// Changes its [volume](Sound::volume).
    pub fn set_volume(self, volume: f32) {
        host::set_volume(self.0, volume);
    }

    /// Takes a loop's volume evenly to another.
    pub fn fade(self, volume: f32, seconds: f32) {
        host::fade(self.0, volume, seconds, false);
    }

    /// Takes a loop's volume evenly to 0, and ends it.
    pub fn fade_out(self, seconds: f32) {
        host::fade(self.0, 0.0, seconds, true);
    }

    /// Changes its [pitch](Sound::pitch).
    pub fn set_pitch(self, pitch: f32) {
        host::set_pitch(self.0, pitch);
    }

    /// Moves one that has a [place](Sound::at).
    pub fn set_place(self, place: impl Into<Place>) {
        let (on, point) = place.into().prepare();
        host::set_place(self.0, on, point.into());
    }

    /// Changes its [pan](Sound::pan).
    pub fn set_pan(self, pan: f32) {
        host::set_pan(self.0, pan);
    }
}
