//! Queues models in a pose.

use std::sync::Arc;

use vitrine_assets::{Pose, PosedPart};

use super::{Placed, Queue};
use crate::vector::{Affine, placed_box, product};
use crate::{Cascade, Frame, InstancePose, Morph, Poses, View};

/// The memory of a deformed part's pose, each time that it is held.
const POSE_BYTES: u64 = 80;
/// These are here, in the frame, and on the way to a GPU.
const JOINT_BYTES: u64 = 3 * 48;
const MORPH_BYTES: u64 = 32;

/// The poses of a queue's deformed parts.
#[derive(Default)]
pub struct QueuedPoses {
    poses: Poses,
    /// For each of those, its place among the queue's instances. They rise.
    owners: Vec<u32>,
    /// No less than their memory, here and in the frame.
    pub held_bytes: u64,
}

impl QueuedPoses {
    pub fn begin(&mut self) {
        self.poses.clear();
        self.owners.clear();
        self.held_bytes = 0;
    }

    /// Poses the last draw of `frame`, whose instances are the queue's at `indices`, if they are
    /// deformed. A batch is deformed throughout or not at all.
    #[inline]
    pub fn pose_last_draw(&self, frame: &mut Frame, indices: impl Iterator<Item = u32>) {
        if self.owners.is_empty() {
            return;
        }
        let joints = frame.poses.joints.len();
        let morphs = frame.poses.morphs.len();
        let pose = |index| {
            let own = &self.poses.instances[self.owners.binary_search(&index).ok()?];
            Some(InstancePose {
                first_joint: joints + own.first_joint,
                morphs: morphs + own.morphs.start..morphs + own.morphs.end,
                ..own.clone()
            })
        };
        let mut poses = indices.map_while(pose).peekable();
        if poses.peek().is_some() {
            frame.pose_last_draw(poses);
        }
    }

    /// Gives `frame` the joints and morphs that its draws' poses name.
    pub fn finish(&self, frame: &mut Frame) {
        frame.poses.joints.extend_from_slice(&self.poses.joints);
        frame.poses.morphs.extend_from_slice(&self.poses.morphs);
    }
}

impl Queue {
    /// Adds a model as `pose` has it, unless `view` does not show that. The pose must be of the
    /// model's rig. Parts of the same mesh and material are one draw, whatever their poses.
    ///
    /// ```
    /// # use vitrine_assets::{Mix, Pose};
    /// # use vitrine_render::{Frame, Placed, Queue};
    /// fn draw(queue: &mut Queue, frame: &Frame, placed: &Placed, mix: &Mix, pose: &mut Pose) {
    ///     if let Some(rig) = &placed.model.rig {
    ///         pose.set(rig, mix);
    ///         queue.add_posed(&frame.view, placed, pose);
    ///     }
    /// }
    /// ```
    pub fn add_posed(&mut self, view: &View, placed: &Placed, pose: &Pose) {
        let bounds = pose.bounds();
        let Some(place) = self.cull(view, placed, &bounds, || pose.parts().count()) else {
            return;
        };
        let mut skin = (&[][..], 0);
        for posed in pose.parts() {
            let own = Placed {
                matrix: product(&placed.matrix, &posed.matrix),
                ..*placed
            };
            let index = self.instances.len();
            let is_deformed = posed.deformation.is_some();
            self.add_part(view, &own, (posed.part, is_deformed), place);
            // What is neither seen nor solid has not been kept.
            if self.instances.len() > index {
                self.add_pose(&posed, (&placed.matrix, place.1), &mut skin);
            }
        }
    }

    /// Keeps the pose of the last instance. `skin` is the last list of joints that was copied,
    /// with its place.
    fn add_pose<'a>(
        &mut self,
        posed: &PosedPart<'a>,
        (matrix, is_seen): (&Affine, bool),
        skin: &mut (&'a [Affine], usize),
    ) {
        let Some(deformation) = posed.deformation else {
            return;
        };
        let Poses {
            instances,
            joints,
            morphs,
        } = &mut self.posed.poses;
        let mut new_joints = 0;
        if !std::ptr::eq(skin.0, posed.joints) {
            *skin = (posed.joints, joints.len());
            joints.extend_from_slice(posed.joints);
            new_joints = posed.joints.len() as u64;
        }
        let first_morph = morphs.len();
        let all = (0..)
            .zip(posed.weights)
            .map(|(target, &weight)| Morph { target, weight });
        morphs.extend(all.filter(|morph| morph.weight != 0.0));
        let pose = InstancePose {
            deformation: Arc::clone(deformation),
            first_joint: skin.1,
            morphs: first_morph..morphs.len(),
            bounds: placed_box(matrix, &posed.bounds),
        };

        self.triangles += new_joints + posed.weights.len() as u64;
        // The shadow maps hold what is out of view to the limit themselves.
        if is_seen {
            self.triangles += pose.work(posed.part.mesh.indices.len() as u64 / 3);
        }
        let copies = 2 + u64::from(self.keeps_casters) * Cascade::COUNT as u64;
        self.posed.held_bytes +=
            copies * POSE_BYTES + new_joints * JOINT_BYTES + pose.morphs.len() as u64 * MORPH_BYTES;
        instances.push(pose);
        self.posed.owners.push(self.instances.len() as u32 - 1);
    }
}
