//! Physics in three dimensions.

pub use rapier3d as rapier;
pub use world::World;

#[path = "world/mod.rs"]
mod world;

/// What `world/` needs to know of the dimension.
mod space {
    use glam::{Quat, Vec3};
    use rapier3d::parry::shape::{HeightFieldFlags, TriMeshFlags};
    use rapier3d::parry::utils::Array2;
    use rapier3d::prelude::{AngVector, Pose, Rotation, SharedShape, Vector};

    pub const IS_3D: bool = true;

    pub fn vector(vector: Vec3) -> Vector {
        Vector::from_array(vector.to_array())
    }

    pub fn vec3(vector: Vector) -> Vec3 {
        Vec3::from_array(vector.to_array())
    }

    /// As `vec3`, for an entity that was at `old`.
    pub fn lift(position: Vector, _old: Vec3) -> Vec3 {
        vec3(position)
    }

    pub fn angular(spin: Vec3) -> AngVector {
        vector(spin)
    }

    pub fn spin(angular: AngVector) -> Vec3 {
        vec3(angular)
    }

    pub fn rotation(turn: Quat) -> Rotation {
        Rotation::from_array(turn.to_array())
    }

    pub fn quat(rotation: Rotation) -> Quat {
        Quat::from_array(rotation.to_array())
    }

    pub fn cuboid(half: Vec3) -> SharedShape {
        SharedShape::cuboid(half.x, half.y, half.z)
    }

    pub fn cylinder(half_height: f32, radius: f32) -> Option<SharedShape> {
        Some(SharedShape::cylinder(half_height, radius))
    }

    pub fn mesh(points: Vec<Vector>, triangles: Vec<[u32; 3]>) -> Option<SharedShape> {
        // Without this, what slides over a floor trips on the edges between its triangles.
        let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
        SharedShape::trimesh_with_flags(points, triangles, flags).ok()
    }

    /// The shape of what `bodies.terrain-grid` gave.
    pub fn terrain(words: &[u32]) -> Option<(Pose, SharedShape)> {
        let (&[columns, rows, spacing, x, y, z], heights) = words.split_first_chunk()?;
        let [spacing, x, y, z] = [spacing, x, y, z].map(f32::from_bits);
        let [columns, rows] = [columns as usize, rows as usize];
        let height = |row: usize, column: usize| f32::from_bits(heights[row * columns + column]);
        let [width, depth] = [columns, rows].map(|samples| (samples - 1) as f32 * spacing);
        let shape = SharedShape::heightfield_with_flags(
            Array2::from_fn(rows, columns, height),
            Vector::new(width, 1.0, depth),
            HeightFieldFlags::FIX_INTERNAL_EDGES,
        );
        Some((Pose::from_translation(Vector::new(x, y, z)), shape))
    }

    pub fn map(_words: &[u32]) -> Option<SharedShape> {
        None
    }
}
