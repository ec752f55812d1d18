//! The host's own rotation and trigonometry functions.
//!
//! All arithmetic in a game repeats exactly, the standard library's included. Use these where a
//! result must equal the host's to the bit, such as a rotation that a scene file also gives.

use glam::{Quat, Vec3};
pub use vitrine_math::{acos, asin, atan2, cos, exp, ln, pow, sin, tan};

/// The rotation that a scene file's `rotation_deg` means: Ry · Rx · Rz.
pub fn rotation_from_degrees(degrees: Vec3) -> Quat {
    Quat::from_array(vitrine_math::quat_from_degrees(degrees.to_array()))
}

/// The `rotation_deg` that the trace prints for a rotation.
pub fn rotation_to_degrees(rotation: Quat) -> Vec3 {
    Vec3::from_array(vitrine_math::quat_to_degrees(rotation.to_array()))
}

/// The rotation `b` followed by `a`, multiplied in the host's order of operations.
pub fn compose(a: Quat, b: Quat) -> Quat {
    Quat::from_array(vitrine_math::quat_mul(a.to_array(), b.to_array()))
}
