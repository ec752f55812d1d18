//! Rigid bodies in the XY plane, with the feature `physics-2d`. `docs/physics.md` has the rules.
//!
//! Bodies that scene files declare need no code. Angles are in degrees. A function fails if a
//! number is out of range, or if an entity is dead or lacks the kind of body that it needs.
//!
//! ```no_run
//! # use vitrine_sdk::prelude::*;
//! use vitrine_sdk::physics2d::{self as physics, Body, Collider};
//!
//! let ball = Spawn::new("static").at(vec3(0.0, 5.0, 0.0)).spawn();
//! physics::add(ball, Body::dynamic(), &[Collider::ball(0.5)])?;
//! physics::impulse(ball, Vec2::X * 2.0)?;
//! # Result::Ok(())
//! ```

#[allow(clippy::duplicate_mod, reason = "it is compiled for each dimension")]
#[path = "physics/functions.rs"]
mod functions;

use glam::Vec3;
use vitrine_physics::planar::World;
pub use vitrine_physics::planar::rapier;

pub use self::functions::*;

/// A point or a direction.
pub type Vector = glam::Vec2;
/// Degrees a second, anticlockwise.
pub type Spin = f32;

fn narrow(vector: Vec3) -> Vector {
    vector.truncate()
}

fn narrow_spin(spin: Vec3) -> Spin {
    spin.z
}

fn widen_spin(spin: Spin) -> Vec3 {
    Vec3::new(0.0, 0.0, spin)
}
