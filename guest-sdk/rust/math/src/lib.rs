//! The rotation and trigonometry functions that Vitrine's host and games share.
//!
//! They give the same bits on every machine: each operation is rounded on its own, in the order
//! written, and trigonometry comes from `libm`, never from the system. Traces depend on that
//! order, down to the signs of zeros, so do not simplify the arithmetic.
//!
//! Quaternions are `[x, y, z, w]`. Angles in degrees are `[x, y, z]` and mean Ry·Rx·Rz.
//!
//! ```
//! use vitrine_math::{quat_from_degrees, quat_to_degrees};
//!
//! assert_eq!(quat_to_degrees(quat_from_degrees([10.0, 20.0, 30.0])), [9.999999, 20.0, 29.999998]);
//! ```
#![no_std]

mod ease;

use core::f64::consts::PI;

pub use ease::{Curve, Ease};
pub use libm::{acos, asin, atan2, cos, exp, log as ln, pow, sin, tan};

/// The quaternion that turns nothing.
pub const QUAT_IDENTITY: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// The rotation that turns about Z, then X, then Y.
pub fn quat_from_degrees(degrees: [f32; 3]) -> [f32; 4] {
    let x = about_axis([1.0, 0.0, 0.0], degrees[0]);
    let y = about_axis([0.0, 1.0, 0.0], degrees[1]);
    let z = about_axis([0.0, 0.0, 1.0], degrees[2]);
    quat_mul(quat_mul(y, x), z)
}

fn about_axis([x, y, z]: [f32; 3], degrees: f32) -> [f32; 4] {
    let radians = (f64::from(degrees) * (PI / 180.0)) as f32;
    let half = f64::from(radians / 2.0);
    let sine = sin(half) as f32;
    [x * sine, y * sine, z * sine, cos(half) as f32]
}

/// The angles of a rotation, as a trace shows them: x within ±90, y and z within ±180.
/// `quat` need not have unit length.
pub fn quat_to_degrees(quat: [f32; 4]) -> [f32; 3] {
    let [x, y, z, w] = quat;
    let inverse_length = 1.0 / libm::sqrtf(x * x + y * y + z * z + w * w);
    let r = rotation_matrix(quat.map(|part| part * inverse_length)).map(|row| row.map(f64::from));
    let sine = (-r[1][2]).clamp(-1.0, 1.0);
    let about_x = atan2(sine, libm::sqrt((1.0 - sine) * (1.0 + sine)));
    let (about_y, about_z) = if sine.abs() < 0.999_999_9 {
        (atan2(r[0][2], r[2][2]), atan2(r[1][0], r[1][1]))
    } else {
        // Looking straight up or down, Y and Z turn about one line; Y takes it all.
        (atan2(-r[2][0], r[0][0]), 0.0)
    };
    [about_x, about_y, about_z].map(|radians| (radians * (180.0 / PI)) as f32)
}

/// The rotation that applies `b`, then `a`.
#[inline]
pub fn quat_mul(a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
    let ([ax, ay, az, aw], [bx, by, bz, bw]) = (a, b);
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

/// The matrix of a quaternion, by rows. The quaternion is not normalised first.
#[inline]
pub fn rotation_matrix([x, y, z, w]: [f32; 4]) -> [[f32; 3]; 3] {
    let (xx, yy, zz) = (x * x, y * y, z * z);
    let (xy, xz, yz) = (x * y, x * z, y * z);
    let (wx, wy, wz) = (w * x, w * y, w * z);
    [
        [1.0 - 2.0 * (yy + zz), 2.0 * (xy - wz), 2.0 * (xz + wy)],
        [2.0 * (xy + wz), 1.0 - 2.0 * (xx + zz), 2.0 * (yz - wx)],
        [2.0 * (xz - wy), 2.0 * (yz + wx), 1.0 - 2.0 * (xx + yy)],
    ]
}
