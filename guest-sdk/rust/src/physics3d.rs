//! Rigid bodies in space, with the feature `physics-3d`. `docs/physics.md` has the rules.
//!
//! Bodies that scene files declare need no code. Angles are in degrees. A function fails if a
//! number is out of range, or if an entity is dead or lacks the kind of body that it needs.
//!
//! ```no_run
//! # use vitrine_sdk::prelude::*;
//! use vitrine_sdk::physics3d::{self as physics, Body, Collider};
//!
//! let ball = Spawn::new("static").at(vec3(0.0, 5.0, 0.0)).spawn();
//! physics::add(ball, Body::dynamic(), &[Collider::ball(0.5)])?;
//! physics::impulse(ball, Vec3::X * 2.0)?;
//! # Result::Ok(())
//! ```

#[path = "physics/functions.rs"]
mod functions;

use glam::Vec3;
use vitrine_physics::spatial::World;
pub use vitrine_physics::spatial::rapier;

pub use self::functions::*;

/// A point or a direction.
pub type Vector = glam::Vec3;
/// Degrees a second about each axis.
pub type Spin = Vec3;

fn narrow(vector: Vec3) -> Vector {
    vector
}

fn narrow_spin(spin: Vec3) -> Spin {
    spin
}

fn widen_spin(spin: Spin) -> Vec3 {
    spin
}
