//! Physics in the XY plane.

pub use rapier2d as rapier;
pub use world::World;

#[path = "map_shape.rs"]
mod map_shape;
#[allow(clippy::duplicate_mod, reason = "it is compiled for each dimension")]
#[path = "world/mod.rs"]
mod world;

/// What `world/` needs to know of the dimension.
mod space {
    use glam::{Quat, Vec3};
    use rapier2d::prelude::{AngVector, Pose, Rotation, SharedShape, Vector};

    pub use super::map_shape::map;

    pub const IS_3D: bool = false;

    pub fn vector(vector: Vec3) -> Vector {
        Vector::new(vector.x, vector.y)
    }

    pub fn vec3(vector: Vector) -> Vec3 {
        Vec3::new(vector.x, vector.y, 0.0)
    }

    /// As `vec3`, for an entity that was at `old`, and keeps its depth.
    pub fn lift(position: Vector, old: Vec3) -> Vec3 {
        vec3(position).with_z(old.z)
    }

    pub fn angular(spin: Vec3) -> AngVector {
        spin.z
    }

    pub fn spin(angular: AngVector) -> Vec3 {
        Vec3::new(0.0, 0.0, angular)
    }

    /// By where its Y axis points, so that an entity which is turned to face left stays upright.
    pub fn rotation(turn: Quat) -> Rotation {
        let up = turn * Vec3::Y;
        Rotation::new((-up.x).atan2(up.y))
    }

    pub fn quat(rotation: Rotation) -> Quat {
        Quat::from_rotation_z(rotation.angle())
    }

    pub fn cuboid(half: Vec3) -> SharedShape {
        SharedShape::cuboid(half.x, half.y)
    }

    pub fn cylinder(_half_height: f32, _radius: f32) -> Option<SharedShape> {
        None
    }

    pub fn mesh(points: Vec<Vector>, triangles: Vec<[u32; 3]>) -> Option<SharedShape> {
        SharedShape::trimesh(points, triangles).ok()
    }

    pub fn terrain(_words: &[u32]) -> Option<(Pose, SharedShape)> {
        None
    }
}
