//! Vector arithmetic in f64, with the same bits on every machine.

use std::f64::consts::PI;

use vitrine_math::{cos, sin};

pub(crate) type Vector = [f64; 3];

#[inline]
pub(crate) fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline]
pub(crate) fn sub(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub(crate) fn scale(a: Vector, factor: f64) -> Vector {
    [a[0] * factor, a[1] * factor, a[2] * factor]
}

#[inline]
pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
pub(crate) fn cross(a: Vector, b: Vector) -> Vector {
    [
        a[1] * b[2] - a[2] * b[1],
        a[2] * b[0] - a[0] * b[2],
        a[0] * b[1] - a[1] * b[0],
    ]
}

pub(crate) fn length(a: Vector) -> f64 {
    libm::sqrt(dot(a, a))
}

/// `a` at unit length, unless it has no direction.
pub(crate) fn unit(a: Vector) -> Option<Vector> {
    let length = length(a);
    length
        .is_normal()
        .then(|| [a[0] / length, a[1] / length, a[2] / length])
}

/// The unit normal of a counter-clockwise triangle, unless it has no area.
pub(crate) fn face_normal([a, b, c]: [Vector; 3]) -> Option<Vector> {
    unit(cross(sub(b, a), sub(c, a)))
}

/// Stands in for a normal that has no direction.
pub(crate) const UP: Vector = [0.0, 1.0, 0.0];

/// Rounds to f32. Adding 0 clears the sign of a zero, which would depend on the order of vertices.
pub(crate) fn narrow<const N: usize>(a: [f64; N]) -> [f32; N] {
    a.map(|value| value as f32 + 0.0)
}

/// The least and the greatest coordinates.
pub(crate) fn extremes(points: impl IntoIterator<Item = Vector>) -> (Vector, Vector) {
    let (mut min, mut max) = ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);
    for point in points {
        for axis in 0..3 {
            // Unlike `f64::min`, comparisons pick the same zero on every CPU.
            if point[axis] < min[axis] {
                min[axis] = point[axis];
            }
            if point[axis] > max[axis] {
                max[axis] = point[axis];
            }
        }
    }
    (min, max)
}

/// Exact for quarter turns, so that a plane stood upright is still flat.
pub(crate) fn sine_and_cosine(degrees: f32) -> (f64, f64) {
    let degrees = f64::from(degrees);
    match libm::fmod(degrees, 360.0) {
        0.0 => (0.0, 1.0),
        90.0 | -270.0 => (1.0, 0.0),
        180.0 | -180.0 => (0.0, -1.0),
        270.0 | -90.0 => (-1.0, 0.0),
        _ => (sin(degrees * (PI / 180.0)), cos(degrees * (PI / 180.0))),
    }
}
