//! The mesh builders.

use vitrine_sdk::assets::Mesh;
use vitrine_sdk::prelude::*;

/// Checks that faces agree with their unit normals, and gives the triangles and the volume.
fn measure(mesh: &Mesh) -> (usize, f32) {
    let flat = mesh.clone().flat_shaded();
    let mut volume = 0.0;
    for (at, &[a, b, c]) in flat.positions.as_chunks().0.iter().enumerate() {
        let face = (b - a).cross(c - a);
        for corner in at * 3..at * 3 + 3 {
            let normal = mesh.normals[mesh
                .indices
                .get(corner)
                .map_or(corner, |&index| index as usize)];
            assert!(normal.is_normalized());
            assert!(
                face.length() < 1e-7 || face.normalize().dot(normal) > 0.8,
                "triangle {at}"
            );
        }
        volume += a.dot(face) / 6.0;
    }
    (flat.positions.len() / 3, volume)
}

#[test]
fn shapes_have_their_triangles_and_volumes() {
    let pi = std::f32::consts::PI;
    let mirrored =
        Mesh::cylinder(64).transformed(vec3(-2.0, 1.0, 1.0), Quat::from_rotation_z(1.0), Vec3::ONE);
    for (mesh, triangles, volume) in [
        (Mesh::quad(), 2, 0.0),
        (Mesh::plane(3), 18, 0.0),
        (Mesh::sphere(32, 64), 4096, 4.0 / 3.0 * pi),
        (Mesh::sphere(2, 4).flat_shaded(), 16, 4.0 / 3.0),
        (Mesh::cylinder(64), 256, 2.0 * pi),
        (Mesh::cone(64), 128, 2.0 / 3.0 * pi),
        (mirrored, 256, 4.0 * pi),
    ] {
        let got = measure(&mesh);
        assert_eq!(got.0, triangles);
        assert!((got.1 - volume).abs() <= volume * 0.01, "{got:?}");
    }
}

#[test]
fn a_transform_scales_then_turns_then_moves() {
    let turn = Quat::from_rotation_z(90f32.to_radians());
    let mesh = Mesh::quad().transformed(vec3(4.0, 2.0, 1.0), turn, Vec3::X * 10.0);
    // The top left corner goes from (−0.5, 0.5) to (−2, 1), then (−1, −2).
    assert!(mesh.positions[0].abs_diff_eq(vec3(9.0, -2.0, 0.0), 1e-5));
}
