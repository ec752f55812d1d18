//! Morphs and skins a mesh's vertices. The GPU's `deform.wgsl` is its twin.

use std::array::from_fn;

use vitrine_assets::{Deformation, Influence, Mesh};

use crate::vector::{Affine, Vec3, along, dot, normal_matrix, transform};
use crate::{InstancePose, Morph, Poses};

/// Where an instance's vertices are, before its matrix places them.
pub trait Shape: Copy {
    /// Whether a position takes work to find.
    const IS_COSTLY: bool;

    fn position(&self, index: usize) -> Vec3;
    /// The position, and the normal at any length.
    fn vertex(&self, index: usize) -> [Vec3; 2];
}

impl Shape for &Mesh {
    const IS_COSTLY: bool = false;

    #[inline(always)]
    fn position(&self, index: usize) -> Vec3 {
        self.positions[index]
    }

    #[inline(always)]
    fn vertex(&self, index: usize) -> [Vec3; 2] {
        [self.positions[index], self.normals[index]]
    }
}

/// A mesh in a pose.
#[derive(Clone, Copy)]
pub struct Deformed<'a> {
    mesh: &'a Mesh,
    deformation: &'a Deformation,
    joints: &'a [Affine],
    morphs: &'a [Morph],
}

impl<'a> Deformed<'a> {
    pub fn new(mesh: &'a Mesh, pose: &'a InstancePose, all: &'a Poses) -> Self {
        Self {
            mesh,
            deformation: &pose.deformation,
            joints: &all.joints[pose.first_joint..],
            morphs: &all.morphs[pose.morphs.clone()],
        }
    }

    /// The weighted sum of a vertex's joints, if it has any.
    #[inline(always)]
    fn skin(&self, index: usize) -> Option<Affine> {
        let sets = self.deformation.sets;
        let (first, rest) = self.deformation.influences[index * sets..][..sets].split_first()?;
        // In most characters, most vertices follow one joint.
        if first.weights[0] == 1.0 {
            return Some(self.joints[usize::from(first.joints[0])]);
        }
        let sum = self.add_joints([[0.0; 4]; 3], first);
        Some(rest.iter().fold(sum, |sum, set| self.add_joints(sum, set)))
    }

    #[inline(always)]
    fn add_joints(&self, mut sum: Affine, set: &Influence) -> Affine {
        for (joint, weight) in set.joints.into_iter().zip(set.weights) {
            let joint = &self.joints[usize::from(joint)];
            sum = from_fn(|row| from_fn(|column| sum[row][column] + joint[row][column] * weight));
        }
        sum
    }

    #[inline(always)]
    fn morphed_position(&self, index: usize) -> Vec3 {
        self.morphs
            .iter()
            .fold(self.mesh.positions[index], |sum, morph| {
                let target = &self.deformation.targets[morph.target as usize];
                along(sum, target.positions[index], morph.weight)
            })
    }
}

impl Shape for Deformed<'_> {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn position(&self, index: usize) -> Vec3 {
        let position = self.morphed_position(index);
        match self.skin(index) {
            Some(skin) => transform(&skin, position),
            None => position,
        }
    }

    #[inline(always)]
    fn vertex(&self, index: usize) -> [Vec3; 2] {
        let position = self.morphed_position(index);
        let normal = self
            .morphs
            .iter()
            .fold(self.mesh.normals[index], |sum, morph| {
                let target = &self.deformation.targets[morph.target as usize];
                along(sum, target.normals[index], morph.weight)
            });
        match self.skin(index) {
            Some(skin) => [
                transform(&skin, position),
                normal_matrix(&skin).map(|row| dot(row, normal)),
            ],
            None => [position, normal],
        }
    }
}
