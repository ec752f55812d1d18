//! One tick of physics.

use super::rapier::prelude::{Pose, RigidBodyHandle};
use super::{World, space};
use crate::declaration::Body;
use crate::error::{Cause, Error};

/// The fewest steps a second. Stacks wobble at longer ones.
const LEAST_RATE: f32 = 60.0;

impl World {
    /// Has the bodies follow the entities, runs one tick unless the scene is paused, and has the
    /// entities follow the bodies.
    pub fn step(&mut self) -> Result<(), Error> {
        self.catch_up()?;
        self.contacts.events.clear();
        if self.scene.is_paused() {
            return Ok(());
        }
        self.refresh_all()?;
        while let Some((id, cause)) = self.unbuilt.pop_first() {
            if self.scene.is_alive(id) {
                return Err(self.blame(id, cause));
            }
        }
        self.make_joints();

        let dt = self.scene.dt();
        let steps = (dt * LEAST_RATE - 0.01).ceil().max(1.0);
        self.rapier.integration_parameters.dt = dt / steps;
        let journeys = self.journeys();
        let pushes = std::mem::take(&mut self.pushes);
        for step in 1..=steps as u32 {
            for (handle, from, to) in &journeys {
                let share = step as f32 / steps;
                let next = if share < 1.0 {
                    between(from, to, share)
                } else {
                    *to
                };
                self.rapier.bodies[*handle].set_next_kinematic_position(next);
            }
            for &(handle, impulse) in &pushes {
                if let Some(body) = self.rapier.bodies.get_mut(handle) {
                    body.apply_impulse(impulse / steps, true);
                }
            }
            self.contacts.step(&mut self.rapier);
            if let Some(&handle) = self.rapier.quarantine().bodies().first() {
                let id = self.rapier.bodies[handle].user_data as u32;
                return Err(self.blame(id, Cause::Diverged));
            }
        }
        self.place_entities();
        Ok(())
    }

    /// Where each steered body is, and where it is to go.
    fn journeys(&mut self) -> Vec<(RigidBodyHandle, Pose, Pose)> {
        let journey = |id| {
            let node = self.nodes.get(&id)?;
            let body = self.rapier.bodies.get(node.handle)?;
            Some((node.handle, *body.position(), node.pose()))
        };
        let steered = std::mem::take(&mut self.steered);
        steered.into_iter().filter_map(journey).collect()
    }

    fn place_entities(&mut self) {
        let mut moved = Vec::new();
        for (&id, node) in &mut self.nodes {
            let (Some(Body::Dynamic(settings)), None) = (&node.body, node.place.parent) else {
                continue;
            };
            let pose = self.rapier.bodies[node.handle].position();
            let mut place = node.place;
            place.position = space::lift(pose.translation, place.position);
            // The game may turn an upright body as it likes, even out of the plane.
            if !settings.upright {
                place.rotation = space::quat(pose.rotation);
            }
            if place != node.place {
                node.place = place;
                moved.push((id, place.position, place.rotation));
            }
        }
        self.scene.place(&moved);
    }
}

fn between(from: &Pose, to: &Pose, share: f32) -> Pose {
    let turn = space::quat(from.rotation).slerp(space::quat(to.rotation), share);
    let position = from.translation.lerp(to.translation, share);
    Pose::from_parts(position, space::rotation(turn))
}
