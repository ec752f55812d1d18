//! A camera that follows and shakes, particles, and easing. None of it is traced, and a scene load
//! ends it.
//!
//! ```no_run
//! use vitrine_sdk::feel::{Curve, Ease, Follow};
//! use vitrine_sdk::prelude::*;
//!
//! fn land(hero: Entity) {
//!     feel::follow(hero, Follow { lag: 0.3, ..Follow::default() });
//!     feel::shake(4.0, 0.25);
//!     feel::emit("dust", hero.position(), 0.0);
//!     hero.set_scale(Vec3::splat(Ease::Out(Curve::Back).at(0.5)));
//! }
//! ```

use glam::{Vec2, Vec3};
pub use vitrine_math::{Curve, Ease};

use crate::host::feel as host;
use crate::{Aabb, Entity};

/// How the camera [follows](follow).
#[derive(Clone, Copy, Debug)]
pub struct Follow {
    /// The seconds by which it trails a steady mover: 0 to 60, and by default 0.15.
    pub lag: f32,
    /// How far the target may be from the middle before the camera moves.
    pub slack: Vec2,
    /// Added to the target's position.
    pub offset: Vec2,
    /// The least and the greatest corner that it may show; by default the map's.
    pub bounds: Option<[Vec2; 2]>,
}

impl Default for Follow {
    fn default() -> Self {
        Self {
            lag: 0.15,
            slack: Vec2::ZERO,
            offset: Vec2::ZERO,
            bounds: None,
        }
    }
}

/// From now on, moves the camera toward an entity at the end of each tick. It begins there at once,
/// unless it is following already.
pub fn follow(target: Entity, how: Follow) {
    let bounds = how.bounds.map(|corners| {
        let [min, max] = corners.map(|corner| corner.extend(0.0));
        Aabb { min, max }.into()
    });
    host::follow(
        target.checked(),
        how.lag,
        how.slack.into(),
        how.offset.into(),
        bounds,
    );
}

/// Leaves the camera where it is.
pub fn unfollow() {
    host::unfollow();
}

/// Shakes the picture by up to `strength` units, dying away in up to 60 seconds.
pub fn shake(strength: f32, seconds: f32) {
    host::shake(strength, seconds);
}

/// Starts the effect `assets/particles/<name>` at a point, turned anticlockwise by `degrees`.
pub fn emit(name: &str, position: Vec3, degrees: f32) -> Emitter {
    Emitter(host::emit(name, position.into(), degrees))
}

/// In `draw`, how far the frame lies from the tick before to this one, from 0 to 1.
pub fn between() -> f32 {
    host::between()
}

/// An effect that was started. Stopping one that has ended does nothing, and so does the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Emitter(u64);

impl Emitter {
    /// Lets it make no more particles.
    pub fn stop(self) {
        host::stop_emitting(self.0);
    }
}
