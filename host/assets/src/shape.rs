//! The points of each shape, before a part is placed.

use std::f64::consts::PI;

use vitrine_format::Shape;
use vitrine_math::{cos, sin};

pub(crate) type Point = [f64; 3];

/// How many points [`points`] makes.
pub(crate) fn point_count(shape: &Shape) -> usize {
    match shape {
        Shape::Box { .. } => 8,
        Shape::Plane { .. } => 4,
        Shape::Cylinder { segments, .. } => 4 * *segments as usize,
        Shape::Sphere {
            segments, rings, ..
        } => (*rings as usize + 1) * *segments as usize,
        Shape::Lathe { profile, segments } => profile.len() * *segments as usize,
        Shape::Extrude { profile, .. } => 2 * profile.len(),
    }
}

/// The shape's points, laid out so that faces can find them by index:
///
/// - a box or plane: a bit of the index for each axis, X lowest, set on the positive side;
/// - a turned shape: a ring of `segments` points for each point of its profile, starting on +Z;
/// - an extrusion: the profile at the back, then at the front.
pub(crate) fn points(shape: &Shape) -> Vec<Point> {
    let side =
        |size: f32, positive: usize| f64::from(size) * if positive == 0 { -0.5 } else { 0.5 };
    match *shape {
        Shape::Box { size: [x, y, z] } => (0..8)
            .map(|i| [side(x, i & 1), side(y, i & 2), side(z, i & 4)])
            .collect(),
        Shape::Plane { size: [x, z] } => (0..4)
            .map(|i| [side(x, i & 1), 0.0, side(z, i & 2)])
            .collect(),
        Shape::Cylinder {
            radius,
            height,
            segments,
        } => {
            let (radius, top) = (f64::from(radius), f64::from(height) / 2.0);
            turn(
                [[0.0, -top], [radius, -top], [radius, top], [0.0, top]],
                segments,
            )
        }
        Shape::Sphere {
            radius,
            segments,
            rings,
        } => turn(
            (0..=rings).map(|ring| meridian(radius.into(), ring, rings)),
            segments,
        ),
        Shape::Lathe {
            ref profile,
            segments,
        } => turn(profile.iter().map(|point| point.map(f64::from)), segments),
        Shape::Extrude { ref profile, depth } => (0..2)
            .flat_map(|end| {
                profile
                    .iter()
                    .map(move |&[x, y]| [x.into(), y.into(), side(depth, end)])
            })
            .collect(),
    }
}

fn meridian(radius: f64, ring: u32, rings: u32) -> [f64; 2] {
    // The sine of π is not quite 0, and the pole must be exact.
    if ring == rings {
        return [0.0, radius];
    }
    let angle = PI * f64::from(ring) / f64::from(rings);
    [radius * sin(angle), -radius * cos(angle)]
}

fn turn(profile: impl IntoIterator<Item = [f64; 2]>, segments: u32) -> Vec<Point> {
    let directions: Vec<_> = (0..segments)
        .map(|step| 2.0 * PI * f64::from(step) / f64::from(segments))
        .map(|angle| (sin(angle), cos(angle)))
        .collect();
    profile
        .into_iter()
        .flat_map(|[radius, y]| {
            directions
                .iter()
                .map(move |(x, z)| [radius * x, y, radius * z])
        })
        .collect()
}
