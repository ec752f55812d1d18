//! Joints between entities.

use glam::Vec3;

use super::rapier::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, Pose, RigidBodyBuilder, RopeJoint,
    SpringJoint, Vector,
};
use super::{World, space};
use crate::declaration::{Drive, Joint, JointKind, Tether};
use crate::error::{Cause, Error};
use crate::findings::JointId;

/// So firm that a motor holds its speed unless it lacks the force.
const MOTOR_GAIN: f32 = 1e6;

pub struct Link {
    entity: u32,
    other: Option<u32>,
    joint: Joint,
    /// None until the next step.
    handle: Option<ImpulseJointHandle>,
}

impl Link {
    fn is_driven(&self) -> bool {
        let (JointKind::Hinge(drive) | JointKind::Slider(drive)) = self.joint.kind else {
            return false;
        };
        drive.speed.is_some_and(|speed| speed != 0.0)
    }

    fn involves(&self, id: u32) -> bool {
        self.entity == id || self.other == Some(id)
    }
}

impl World {
    /// Ties an entity to another, or else to the world.
    pub fn join(&mut self, id: u32, other: Option<u32>, joint: Joint) -> Result<JointId, Error> {
        if let Some(other) = other {
            self.about(other, |_| Ok(()))?;
        }
        self.about(id, |world| {
            joint.check()?;
            if other.is_some_and(|it| world.owner(it).handle == world.owner(id).handle) {
                return Err(Cause::rule("a joint needs two different bodies"));
            }
            Ok(world.link(id, other, joint))
        })
    }

    pub(super) fn link(&mut self, entity: u32, other: Option<u32>, joint: Joint) -> JointId {
        self.last_joint += 1;
        let link = Link {
            entity,
            other,
            joint,
            handle: None,
        };
        self.links.insert(JointId(self.last_joint), link);
        JointId(self.last_joint)
    }

    /// The joints that an entity is at either end of, oldest first.
    pub fn joints(&mut self, id: u32) -> Result<Vec<JointId>, Error> {
        self.about(id, |world| {
            let own = world.links.iter().filter(|(_, link)| link.involves(id));
            Ok(own.map(|(&number, _)| number).collect())
        })
    }

    /// Removes a joint, if it is still there.
    pub fn unjoin(&mut self, number: JointId) -> Result<(), Error> {
        self.catch_up()?;
        if let Some(handle) = self.links.remove(&number).and_then(|link| link.handle) {
            self.rapier.remove_impulse_joint(handle);
        }
        Ok(())
    }

    pub(super) fn unlink_all(&mut self, id: u32) {
        for (_, link) in self.links.extract_if(.., |_, link| link.involves(id)) {
            (link.handle).and_then(|handle| self.rapier.remove_impulse_joint(handle));
        }
    }

    /// rapier's joint, from the step after it was declared.
    pub fn joint_handle(&self, number: JointId) -> Option<ImpulseJointHandle> {
        self.links.get(&number)?.handle
    }

    /// Runs the motor of a hinge or a slider.
    pub fn set_motor(
        &mut self,
        number: JointId,
        speed: f32,
        force: Option<f32>,
    ) -> Result<(), Error> {
        self.catch_up()?;
        let link = (self.links.get_mut(&number)).ok_or(Cause::UnknownJoint(number.0))?;
        let mut joint = link.joint;
        let (JointKind::Hinge(drive) | JointKind::Slider(drive)) = &mut joint.kind else {
            return Err(Cause::Needs("a hinge or a slider").into());
        };
        drive.speed = Some(speed);
        drive.force = force;
        joint.check()?;
        link.joint = joint;
        let joints = &mut self.rapier.impulse_joints;
        if let Some(made) = link.handle.and_then(|handle| joints.get_mut(handle, true)) {
            apply_drive(&mut made.data, joint.kind);
        }
        Ok(())
    }

    /// Makes the joints that have been declared since the last step.
    pub(super) fn make_joints(&mut self) {
        let mut links = std::mem::take(&mut self.links);
        links.retain(|_, link| {
            link.handle = link.handle.or_else(|| self.make_joint(link));
            link.handle.is_some()
        });
        // A slow motor would otherwise fall asleep.
        for link in links.values().filter(|link| link.is_driven()) {
            let joint = link
                .handle
                .and_then(|it| self.rapier.impulse_joints.get(it));
            for body in joint
                .map(|it| [it.body1(), it.body2()])
                .into_iter()
                .flatten()
            {
                self.rapier.wake_up(body, true);
            }
        }
        self.links = links;
    }

    /// None if one of its ends is gone.
    fn make_joint(&mut self, link: &Link) -> Option<ImpulseJointHandle> {
        // An end's body, the entity's pose and scale, and the body's pose.
        let end = |world: &Self, id| {
            let node = world.nodes.get(&id)?;
            let owner = world.owner(id);
            Some((owner.handle, node.pose(), node.place.scale, owner.pose()))
        };
        let (body, pose, scale, body_pose) = end(self, link.entity)?;
        let (other, other_pose, other_scale, other_body_pose) = match link.other {
            Some(other) => end(self, other).filter(|it| it.0 != body)?,
            None => {
                let new = || self.rapier.insert_body(RigidBodyBuilder::fixed());
                let earth = *self.earth.get_or_insert_with(new);
                (earth, Pose::IDENTITY, Vec3::ONE, Pose::IDENTITY)
            }
        };

        let kind = link.joint.kind;
        let mut near = pose * Pose::from_translation(space::vector(link.joint.anchor * scale));
        if let JointKind::Hinge(drive) | JointKind::Slider(drive) = kind {
            let axis = space::vector(drive.axis * scale.signum()).try_normalize();
            near.rotation *= GenericJoint::complete_ang_frame(axis.unwrap_or(Vector::Y));
        }
        let mut far = near;
        let mut length_of = |tether: Tether| {
            far.translation = other_pose * space::vector(tether.to_anchor * other_scale);
            (tether.length).unwrap_or(far.translation.distance(near.translation))
        };
        let mut joint = match kind {
            JointKind::Fixed => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
            JointKind::Ball => GenericJoint::new(JointAxesMask::LIN_AXES),
            JointKind::Hinge(_) => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
            JointKind::Slider(_) => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
            JointKind::Rope(tether) => RopeJoint::new(length_of(tether)).data,
            JointKind::Spring {
                tether,
                stiffness,
                damping,
            } => SpringJoint::new(length_of(tether), stiffness, damping).data,
        };
        joint.set_local_frame1(other_body_pose.inv_mul(&far));
        joint.set_local_frame2(body_pose.inv_mul(&near));
        joint.set_contacts_enabled(link.joint.collide);
        apply_drive(&mut joint, kind);
        Some(self.rapier.insert_impulse_joint(other, body, joint))
    }
}

fn apply_drive(joint: &mut GenericJoint, kind: JointKind) {
    let (axis, unit, drive): (_, f32, Drive) = match kind {
        JointKind::Hinge(drive) => (JointAxis::AngX, 1f32.to_radians(), drive),
        JointKind::Slider(drive) => (JointAxis::LinX, 1.0, drive),
        _ => return,
    };
    if let Some(limits) = drive.limits {
        joint.set_limits(axis, limits.map(|limit| limit * unit));
    }
    if let Some(speed) = drive.speed {
        joint.set_motor_velocity(axis, speed * unit, MOTOR_GAIN);
        joint.set_motor_max_force(axis, drive.force.unwrap_or(f32::MAX));
    }
}
