//! The bodies of the current scene, in the dimension that `space` describes.

mod character;
mod contacts;
mod joints;
mod motion;
mod nodes;
mod outlines;
mod queries;
mod shapes;
mod step;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use self::rapier::prelude::{PhysicsWorld, RigidBodyHandle, Vector};
#[allow(unused_imports, reason = "only 2D has a map")]
pub(super) use self::shapes::hull;
use super::{rapier, space};
use crate::error::{Cause, Error, bounded, within};
use crate::findings::JointId;
use crate::scene::Scene;

const GRAVITY: f32 = 9.81;

/// rapier's world, and what ties it to a scene's entities, which go by their ids.
///
/// Call [`step`](Self::step) as each tick begins, and [`catch_up`](Self::catch_up) before each
/// export returns. The other methods are those of `docs/physics.md`; each that returns an error
/// has then changed nothing.
pub struct World {
    /// A scene load replaces it. A body's and a collider's `user_data` is its entity's id, or 0.
    pub rapier: PhysicsWorld,
    scene: &'static dyn Scene,
    nodes: BTreeMap<u32, nodes::Node>,
    /// The kinematic bodies and characters that have somewhere to go.
    steered: BTreeSet<u32>,
    /// The impulses of characters that push with all their force, to spread over the next steps.
    pushes: Vec<(RigidBodyHandle, Vector)>,
    /// Why colliders could not be made. The game has until the next step to make what they name.
    unbuilt: BTreeMap<u32, Cause>,
    models: shapes::Models,
    links: BTreeMap<JointId, joints::Link>,
    last_joint: u32,
    /// The body that stands for the world in joints.
    earth: Option<RigidBodyHandle>,
    contacts: contacts::Contacts,
    gravity: Option<Vec3>,
    meter: f32,
}

impl World {
    /// An empty world.
    pub fn new(scene: &'static dyn Scene) -> Self {
        Self {
            rapier: PhysicsWorld::new(),
            scene,
            nodes: BTreeMap::new(),
            steered: BTreeSet::new(),
            pushes: Vec::new(),
            unbuilt: BTreeMap::new(),
            models: shapes::Models::default(),
            links: BTreeMap::new(),
            last_joint: 0,
            earth: None,
            contacts: contacts::Contacts::default(),
            gravity: None,
            meter: 1.0,
        }
    }

    /// Sets gravity, or how many units make a metre, or both.
    pub fn configure(&mut self, gravity: Option<Vec3>, meter: Option<f32>) -> Result<(), Error> {
        let gravity = gravity.map(|it| bounded("gravity", it)).transpose()?;
        let meter = (meter.map(|it| within("meter", it, [1e-3, 1e4]))).transpose()?;
        self.gravity = gravity.or(self.gravity);
        self.meter = meter.unwrap_or(self.meter);
        self.apply_settings();
        Ok(())
    }

    fn apply_settings(&mut self) {
        let usual = Vec3::NEG_Y * GRAVITY * self.meter;
        let gravity = space::vector(self.gravity.unwrap_or(usual));
        if std::mem::replace(&mut self.rapier.gravity, gravity) != gravity {
            self.rapier.wake_up_all(true);
        }
        self.rapier.integration_parameters.length_unit = self.meter;
    }

    fn leave_scene(&mut self) {
        *self = Self {
            last_joint: self.last_joint,
            gravity: self.gravity,
            meter: self.meter,
            ..Self::new(self.scene)
        };
        self.apply_settings();
    }

    /// Names the entity that a cause is about.
    fn blame(&self, id: u32, cause: Cause) -> Error {
        Error {
            entity: self.scene.is_alive(id).then(|| self.scene.name(id)),
            cause,
        }
    }

    /// Runs a request about an entity that has a body, once that is where the game has put it.
    fn about<T>(
        &mut self,
        id: u32,
        request: impl FnOnce(&mut Self) -> Result<T, Cause>,
    ) -> Result<T, Error> {
        self.catch_up()?;
        let answer = self.refresh(id).and_then(|()| request(self));
        answer.map_err(|cause| self.blame(id, cause))
    }
}
