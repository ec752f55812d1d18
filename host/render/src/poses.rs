//! What moves the vertices of a frame's skinned and morphed meshes.

use std::ops::Range;
use std::sync::Arc;

use vitrine_assets::Deformation;

use crate::vector::{Affine, Vec3};

/// The poses of a frame's deformed instances.
#[derive(Clone, Default)]
pub struct Poses {
    /// One for each instance of each draw that [has them](crate::Draw::first_pose).
    pub instances: Vec<InstancePose>,
    /// The matrices of the joints. The parts of one skin share theirs.
    pub joints: Vec<Affine>,
    /// The morph targets whose weights are not zero.
    pub morphs: Vec<Morph>,
}

/// How one instance's vertices are morphed and then skinned, before its matrix places them.
#[derive(Clone)]
pub struct InstancePose {
    /// What holds and moves each vertex of its mesh. It is the same throughout a draw.
    pub deformation: Arc<Deformation>,
    /// Which of [`Poses::joints`] its influences call joint 0.
    pub first_joint: usize,
    /// Which of [`Poses::morphs`] it has.
    pub morphs: Range<usize>,
    /// The centre and half extents of a box in the world that holds it.
    pub bounds: (Vec3, Vec3),
}

/// A morph target in use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Morph {
    /// Which of the deformation's targets.
    pub target: u32,
    /// Multiplies what the target adds.
    pub weight: f32,
}

impl Poses {
    /// Empties it, keeping its buffers.
    pub fn clear(&mut self) {
        self.instances.clear();
        self.joints.clear();
        self.morphs.clear();
    }
}

impl InstancePose {
    /// What deforming this many triangles counts toward the limit on triangles, beyond themselves:
    /// a quarter of them for each set of four joints and for each morph.
    pub fn work(&self, triangles: u64) -> u64 {
        (triangles * (self.deformation.sets + self.morphs.len()) as u64).div_ceil(4)
    }
}
