//! Texture coordinates in metres, with v downwards.

use std::f64::consts::{PI, TAU};

use vitrine_format::{Axis, UvMapping};
use vitrine_math::{acos, atan2};

use super::shape::Surface;
use crate::vector::{self, Vector};

/// The coordinates of each corner of a surface that is scaled but not yet turned.
pub(super) fn map(surface: &Surface, faces: &[Vector], mapping: UvMapping) -> Vec<[f32; 2]> {
    let (lo, hi) = vector::extremes(surface.points.iter().copied());
    let thinnest = largest_axis(vector::sub(lo, hi));
    let project = |axis: Axis, positive: bool, [x, y, z]: Vector| match (axis, positive) {
        (Axis::X, true) => [hi[2] - z, hi[1] - y],
        (Axis::X, false) => [z - lo[2], hi[1] - y],
        (Axis::Y, true) => [x - lo[0], z - lo[2]],
        (Axis::Y, false) => [x - lo[0], hi[2] - z],
        (Axis::Z, true) => [x - lo[0], hi[1] - y],
        (Axis::Z, false) => [hi[0] - x, hi[1] - y],
    };
    let polar = |&point: &Vector| match mapping {
        UvMapping::Box | UvMapping::Planar => None,
        UvMapping::Cylindrical => Some(Polar::cylindrical(point, hi[1])),
        UvMapping::Spherical => Some(Polar::spherical(point)),
    };
    let polars: Vec<_> = surface.points.iter().map_while(polar).collect();
    let mut uvs = Vec::with_capacity(3 * faces.len());
    for (&triangle, face) in surface.triangles.iter().zip(faces) {
        let corners = surface.corners(triangle);
        let axis = largest_axis(face.map(f64::abs));
        let mapped = match (mapping, axis) {
            (UvMapping::Planar, _) => corners.map(|point| project(thinnest, true, point)),
            (UvMapping::Box, _) | (UvMapping::Cylindrical, Axis::Y) => {
                corners.map(|point| project(axis, face[axis as usize] > 0.0, point))
            }
            _ => {
                let [x, _, z] = vector::add(vector::add(corners[0], corners[1]), corners[2]);
                let centre = atan2(x, z);
                triangle.map(|point| polars[point as usize].unwrapped(centre))
            }
        };
        uvs.extend(mapped.map(vector::narrow));
    }
    uvs
}

/// Ties go to Y, then Z, then X. The margin keeps rounding from breaking them.
fn largest_axis(values: Vector) -> Axis {
    [Axis::Z, Axis::X].into_iter().fold(Axis::Y, |best, axis| {
        let to_beat = values[best as usize];
        if values[axis as usize] > to_beat + to_beat.abs() * 1e-9 {
            axis
        } else {
            best
        }
    })
}

/// What a point contributes to the two mappings that wrap around Y.
struct Polar {
    /// `None` on the axis.
    longitude: Option<f64>,
    radius: f64,
    v: f64,
}

impl Polar {
    fn cylindrical([x, y, z]: Vector, top: f64) -> Self {
        Self {
            longitude: longitude(x, z),
            radius: vector::length([x, 0.0, z]),
            v: top - y,
        }
    }

    fn spherical([x, y, z]: Vector) -> Self {
        let radius = vector::length([x, y, z]);
        let v = if radius > 0.0 {
            acos((y / radius).clamp(-1.0, 1.0)) * radius
        } else {
            0.0
        };
        Self {
            longitude: longitude(x, z),
            radius,
            v,
        }
    }

    /// The coordinates on the side of the seam where the triangle's `centre` is.
    fn unwrapped(&self, centre: f64) -> [f64; 2] {
        let longitude = match self.longitude.unwrap_or(centre) {
            angle if angle - centre > PI => angle - TAU,
            angle if centre - angle > PI => angle + TAU,
            angle => angle,
        };
        [(longitude + PI) * self.radius, self.v]
    }
}

fn longitude(x: f64, z: f64) -> Option<f64> {
    (x != 0.0 || z != 0.0).then(|| atan2(x, z))
}
