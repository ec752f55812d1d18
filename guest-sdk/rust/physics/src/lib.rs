//! Keeps rapier's bodies in step with a Vitrine scene, for the Rust SDK and for Lua.
//!
//! The feature `2d` gives `planar::World`, and `3d` gives `spatial::World`. Both are compiled from
//! `world/`, and both take and give `Vec3`: in 2D a vector has no z, and a spin has only z. A world
//! reaches the host through a [`Scene`], so this crate needs no bindings.

#![cfg_attr(
    not(any(feature = "2d", feature = "3d")),
    allow(dead_code, reason = "only a world uses the checks and the readers")
)]

mod declaration;
mod error;
mod findings;
mod json;
mod scene;

#[cfg(feature = "2d")]
pub mod planar;
#[cfg(feature = "3d")]
pub mod spatial;

pub use declaration::{
    Body, Character, Collider, Drive, Dynamic, Joint, JointKind, Shape, Tether, Vector,
};
pub use error::{Cause, Error};
pub use findings::{Contact, Filter, Hit, Impact, JointId, Walk};
pub use json::Declaration;
pub use scene::Scene;
