//! The triangles of each shape, before a part is placed.

use std::{collections::BTreeMap, f64::consts::PI};

use vitrine_format::Shape;
use vitrine_math::{cos, sin};

use super::ears;
use crate::vector::Vector;

/// Triangles with counter-clockwise fronts. Corners at one position share one point.
pub(super) struct Surface {
    pub points: Vec<Vector>,
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// The shape with its segments and rings halved `level` times.
    pub fn of(shape: &Shape, level: u32) -> Self {
        let side =
            |size: f32, positive: u32| f64::from(size) * if positive == 0 { -0.5 } else { 0.5 };
        let (segments, rings) = steps(shape, level);
        match *shape {
            Shape::Box { size: [x, y, z] } => Self {
                points: (0..8)
                    .map(|i| [side(x, i & 1), side(y, i & 2), side(z, i & 4)])
                    .collect(),
                triangles: BOX_FACES.into_iter().flat_map(quad).collect(),
            },
            Shape::Plane { size: [x, z] } => Self {
                points: (0..4)
                    .map(|i| [side(x, i & 1), 0.0, side(z, i & 2)])
                    .collect(),
                triangles: quad([2, 3, 1, 0]).into(),
            },
            Shape::Cylinder { radius, height, .. } => {
                let (radius, top) = (f64::from(radius), f64::from(height) / 2.0);
                lathe(
                    vec![[0.0, -top], [radius, -top], [radius, top], [0.0, top]],
                    segments,
                )
            }
            Shape::Sphere { radius, .. } => lathe(
                (0..=rings)
                    .map(|ring| meridian(radius.into(), ring, rings))
                    .collect(),
                segments,
            ),
            Shape::Lathe { ref profile, .. } => lathe(widen(profile), segments),
            Shape::Extrude { ref profile, depth } => extrude(widen(profile), side(depth, 1)),
        }
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Vector; 3] {
        triangle.map(|point| self.points[point as usize])
    }

    pub fn turn_inside_out(&mut self) {
        self.triangles
            .iter_mut()
            .for_each(|triangle| triangle.swap(1, 2));
    }
}

/// +X, −X, +Y, −Y, +Z, −Z. A point's index has a bit for each axis, set on the positive side.
const BOX_FACES: [[u32; 4]; 6] = [
    [5, 1, 3, 7],
    [0, 4, 6, 2],
    [6, 7, 3, 2],
    [0, 1, 5, 4],
    [4, 5, 7, 6],
    [1, 0, 2, 3],
];

/// The segments and rings at a level of detail; the same at every level for a shape without them.
pub(super) fn steps(shape: &Shape, level: u32) -> (u32, u32) {
    let halve = |count: u32, least: u32| ((count + (1 << level) / 2) >> level).max(least);
    match *shape {
        Shape::Cylinder { segments, .. } | Shape::Lathe { segments, .. } => (halve(segments, 3), 0),
        Shape::Sphere {
            segments, rings, ..
        } => (halve(segments, 3), halve(rings, 2)),
        Shape::Box { .. } | Shape::Plane { .. } | Shape::Extrude { .. } => (0, 0),
    }
}

/// How many triangles [`Surface::of`] makes.
pub(super) fn triangle_count(shape: &Shape, level: u32) -> u64 {
    let (segments, rings) = steps(shape, level);
    u64::from(match shape {
        Shape::Box { .. } => 12,
        Shape::Plane { .. } => 2,
        Shape::Cylinder { .. } => 4 * segments,
        Shape::Sphere { .. } => 2 * segments * (rings - 1),
        Shape::Lathe { profile, .. } => {
            let ends = profile.windows(2).flatten();
            segments * ends.filter(|[radius, _]| *radius > 0.0).count() as u32
        }
        Shape::Extrude { profile, .. } => 4 * profile.len() as u32 - 4,
    })
}

/// The work of [`Surface::of`].
pub(super) fn work(shape: &Shape, level: u32) -> u64 {
    let for_profile = match shape {
        Shape::Extrude { profile, .. } => 2 * profile.len() * profile.len(),
        Shape::Lathe { profile, .. } => 32 * profile.len(),
        _ => 0,
    };
    for_profile as u64 + 8 * triangle_count(shape, level)
}

fn quad([a, b, c, d]: [u32; 4]) -> [[u32; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

fn widen(profile: &[[f32; 2]]) -> Vec<[f64; 2]> {
    profile
        .iter()
        .map(|point| point.map(|value| f64::from(value) + 0.0))
        .collect()
}

fn is_clockwise(outline: &[[f64; 2]]) -> bool {
    let turns = outline
        .windows(2)
        .map(|edge| ears::turn(outline[0], edge[0], edge[1]));
    turns.sum::<f64>() < 0.0
}

fn meridian(radius: f64, ring: u32, rings: u32) -> [f64; 2] {
    // The sine of π is not quite 0, and the pole must be exact.
    if ring == rings {
        return [0.0, radius];
    }
    let angle = PI * f64::from(ring) / f64::from(rings);
    [radius * sin(angle), -radius * cos(angle)]
}

fn lathe(mut profile: Vec<[f64; 2]>, segments: u32) -> Surface {
    let (first, last) = (profile[0], profile[profile.len() - 1]);
    let is_closed = first == last || (first[0] == 0.0 && last[0] == 0.0);
    if is_closed && is_clockwise(&profile) {
        profile.reverse();
    }
    let directions: Vec<_> = (0..segments)
        .map(|step| 2.0 * PI * f64::from(step) / f64::from(segments))
        .map(|angle| (sin(angle), cos(angle)))
        .collect();
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    let mut ring_starts = BTreeMap::new();
    for edge in profile
        .windows(2)
        .filter(|edge| edge[0][0] > 0.0 || edge[1][0] > 0.0)
    {
        let [a, b] = [edge[0], edge[1]].map(|[radius, y]| {
            let count = if radius > 0.0 { segments } else { 1 };
            let start = *ring_starts
                .entry([radius.to_bits(), y.to_bits()])
                .or_insert_with(|| {
                    let ring = directions[..count as usize].iter();
                    points.extend(ring.map(|(x, z)| [radius * x, y, radius * z]));
                    points.len() as u32 - count
                });
            move |step: u32| start + step % count
        });
        for step in 0..segments {
            let halves = [
                [a(step), a(step + 1), b(step)],
                [a(step + 1), b(step + 1), b(step)],
            ];
            // On the axis a ring is one point, which leaves one half without area.
            triangles.extend(halves.into_iter().filter(|[p, q, r]| p != q && q != r));
        }
    }
    Surface { points, triangles }
}

fn extrude(mut outline: Vec<[f64; 2]>, front: f64) -> Surface {
    if is_clockwise(&outline) {
        outline.reverse();
    }
    let count = outline.len() as u32;
    let cap = ears::triangulate(&outline);
    let front_cap = cap
        .iter()
        .map(|triangle| triangle.map(|point| point + count));
    let back_cap = cap.iter().map(|&[a, b, c]| [a, c, b]);
    let walls = (0..count).flat_map(|from| {
        let to = (from + 1) % count;
        quad([from, to, to + count, from + count])
    });
    let at_depth = |z| outline.iter().map(move |&[x, y]| [x, y, z]);
    Surface {
        points: at_depth(-front).chain(at_depth(front)).collect(),
        triangles: front_cap.chain(back_cap).chain(walls).collect(),
    }
}
