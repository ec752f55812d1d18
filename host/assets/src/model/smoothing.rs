//! Normals that are smooth across shallow edges. Corner 3t + k is the k-th of triangle t.

use std::f64::consts::PI;

use vitrine_math::{atan2, cos};

use super::shape::Surface;
use crate::vector::{self, UP, Vector};

/// Only a profile that retraces itself puts more triangles on one edge, and comparing all of
/// them would take quadratic time.
const MOST_COMPARED: usize = 8;

/// For each corner, the lowest corner of the group that shares its normal.
pub(super) fn groups(surface: &Surface, faces: &[Vector], smooth_angle_deg: f32) -> Vec<u32> {
    let angle = (f64::from(smooth_angle_deg) + 0.001) * (PI / 180.0);
    let least_cosine = if angle < PI {
        cos(angle)
    } else {
        f64::NEG_INFINITY
    };
    let points = surface.triangles.as_flattened();
    let mut edges: Vec<(u64, [u32; 2])> = Vec::with_capacity(points.len());
    for corner in 0..points.len() {
        let mut ends = [corner, corner - corner % 3 + (corner + 1) % 3];
        if points[ends[0]] > points[ends[1]] {
            ends.reverse();
        }
        let key = u64::from(points[ends[0]]) << 32 | u64::from(points[ends[1]]);
        edges.push((key, ends.map(|corner| corner as u32)));
    }
    edges.sort_by_key(|&(key, _)| key);
    let mut parents: Vec<u32> = (0..points.len() as u32).collect();
    let face = |ends: &[u32; 2]| faces[ends[0] as usize / 3];
    for (at, (key, ends)) in edges.iter().enumerate() {
        let sharers = edges[at + 1..].iter().take(MOST_COMPARED);
        for (_, others) in sharers.take_while(|(other, _)| other == key) {
            if vector::dot(face(ends), face(others)) >= least_cosine {
                join(&mut parents, ends[0], others[0]);
                join(&mut parents, ends[1], others[1]);
            }
        }
    }
    // A parent is never above its child, so one pass upwards reaches every root.
    for corner in 0..parents.len() {
        parents[corner] = parents[parents[corner] as usize];
    }
    parents
}

fn join(parents: &mut [u32], a: u32, b: u32) {
    let [a, b] = [a, b].map(|mut corner| {
        while parents[corner as usize] != corner {
            parents[corner as usize] = parents[parents[corner as usize] as usize];
            corner = parents[corner as usize];
        }
        corner
    });
    parents[a.max(b) as usize] = a.min(b);
}

/// The mean of the normals at `corners`, weighted by their angles.
pub(super) fn mean_normal(
    surface: &Surface,
    faces: &[Vector],
    corners: impl Iterator<Item = usize>,
) -> Vector {
    let (mut sum, mut last) = ([0.0; 3], UP);
    for corner in corners {
        let points = surface.corners(surface.triangles[corner / 3]);
        let [a, b] =
            [1, 2].map(|step| vector::sub(points[(corner + step) % 3], points[corner % 3]));
        let angle = atan2(vector::length(vector::cross(a, b)), vector::dot(a, b));
        last = faces[corner / 3];
        sum = vector::add(sum, vector::scale(last, angle));
    }
    vector::unit(sum).unwrap_or(last)
}
