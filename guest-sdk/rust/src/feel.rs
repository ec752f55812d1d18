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
use crate::motion::prepare;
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

/// How the camera [chases](chase).
#[derive(Clone, Copy, Debug)]
pub struct Chase<'a> {
    /// How far back it is while nothing is in the way; by default 6.
    pub distance: f32,
    /// How far above the target it looks; by default 1.5.
    pub height: f32,
    /// How far to the target's right in the picture it looks.
    pub shoulder: f32,
    /// The seconds by which it trails a steady mover: 0 to 60, and by default 0.1.
    pub lag: f32,
    /// The least and the greatest pitch, within ±89 degrees; by default −30 and 75.
    pub pitches: [f32; 2],
    /// What is in its way, beside the ground; by default all that is visible.
    pub tags: &'a [&'a str],
}

impl Default for Chase<'_> {
    fn default() -> Self {
        Self {
            distance: 6.0,
            height: 1.5,
            shoulder: 0.0,
            lag: 0.1,
            pitches: [-30.0, 75.0],
            tags: &[],
        }
    }
}

/// From now on, keeps the camera behind an entity in 3D, and in front of walls.
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// # fn steer(hero: Entity, look: Vec2, stick: Vec2) {
/// feel::chase(hero, feel::Chase::default());
/// feel::turn(look * 180.0 * dt());
/// hero.translate(feel::relative(stick) * 5.0 * dt());
/// # }
/// ```
pub fn chase(target: Entity, how: Chase) {
    let offset = (how.shoulder, how.height);
    let tags = prepare(how.tags);
    host::chase(
        target.checked(),
        how.distance,
        offset,
        how.lag,
        how.pitches.into(),
        &tags,
    );
}

/// Where the camera is from what it looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Angles {
    /// In degrees. At 0 it looks along −Z, and at 90 along −X.
    pub yaw: f32,
    /// In degrees. Above 0 it looks down.
    pub pitch: f32,
    /// While chasing, the one that it has when nothing is in the way.
    pub distance: f32,
}

/// Those of the camera; while chasing, those that it is to have.
pub fn angles() -> Angles {
    let (yaw, pitch, distance) = host::angles();
    Angles {
        yaw,
        pitch,
        distance,
    }
}

/// Sets those of a chasing camera.
pub fn aim(angles: Angles) {
    host::aim(angles.yaw, angles.pitch, angles.distance);
}

/// Has a chasing camera look further right and further up, by degrees.
pub fn turn(by: Vec2) {
    host::turn(by.x, by.y);
}

/// The level direction of a stick, whose y is forward, as the camera sees it. It is no longer than 1.
pub fn relative(stick: Vec2) -> Vec3 {
    host::relative(stick.x, stick.y).into()
}

/// Ends [`follow`] or [`chase`], and leaves the camera where it is.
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

/// As [`emit`], in a direction that replaces that of a 3D effect's file.
pub fn emit_toward(name: &str, position: Vec3, direction: Vec3) -> Emitter {
    Emitter(host::emit_toward(name, position.into(), direction.into()))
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
