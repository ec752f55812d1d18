//! One part's mesh.

use vitrine_format::Solid;

use super::{placement::Placement, shape::Surface, smoothing, uv};
use crate::{
    Mesh, MeshError,
    vector::{self, UP, Vector},
};

/// The work of [`mesh`] beyond making the surface.
pub(super) const STEPS_PER_TRIANGLE: u64 = 192;

/// The shape at its scale, still facing outwards.
pub(super) fn scaled_surface(solid: &Solid, level: u32) -> Surface {
    let mut surface = Surface::of(&solid.shape, level);
    let [x, y, z] = solid.scale.map(f64::from);
    for point in &mut surface.points {
        *point = [point[0] * x, point[1] * y, point[2] * z];
    }
    if x * y * z < 0.0 {
        surface.turn_inside_out();
    }
    surface
}

/// Fails only if a number overflows f32.
pub(super) fn mesh(
    solid: &Solid,
    level: u32,
    placement: &Placement,
    pivot: Vector,
    smooth_angle_deg: f32,
) -> Result<Mesh, MeshError> {
    let surface = scaled_surface(solid, level);
    let face = |&triangle| vector::face_normal(surface.corners(triangle)).unwrap_or(UP);
    let faces: Vec<_> = surface.triangles.iter().map(face).collect();
    let groups = smoothing::groups(&surface, &faces, smooth_angle_deg);
    let corner_uvs = uv::map(&surface, &faces, solid.uv);

    // Sorting brings together the corners that can share a vertex.
    let keyed = groups.into_iter().zip(corner_uvs).zip(0u32..);
    let mut corners: Vec<_> = keyed
        .map(|((group, uv), corner)| (group, uv.map(f32::to_bits), corner))
        .collect();
    corners.sort_unstable();
    let facing = if solid.flip_normals { -1.0 } else { 1.0 };
    let (mut positions, mut normals, mut uvs) = (Vec::new(), Vec::new(), Vec::new());
    let mut indices = vec![0; corners.len()];
    for group in corners.chunk_by(|a, b| a.0 == b.0) {
        let point = surface.triangles.as_flattened()[group[0].2 as usize];
        let position = vector::sub(placement.point(surface.points[point as usize]), pivot);
        let members = group.iter().map(|&(_, _, corner)| corner as usize);
        let normal = placement.direction(smoothing::mean_normal(&surface, &faces, members));
        for vertex in group.chunk_by(|a, b| a.1 == b.1) {
            for &(_, _, corner) in vertex {
                indices[corner as usize] = positions.len() as u32;
            }
            positions.push(vector::narrow(position));
            normals.push(vector::narrow(vector::scale(normal, facing)));
            uvs.push(vertex[0].1.map(f32::from_bits));
        }
    }
    if placement.reverses_winding() != solid.flip_normals {
        indices
            .chunks_exact_mut(3)
            .for_each(|triangle| triangle.swap(1, 2));
    }
    Mesh::new(positions, normals, uvs, Vec::new(), indices)
}
