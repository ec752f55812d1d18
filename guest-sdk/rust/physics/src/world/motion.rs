//! Reads and changes how bodies move.

use glam::Vec3;

use super::rapier::prelude::RigidBody;
use super::{World, space};
use crate::error::{Cause, Error, bounded};

const DEGREE: f32 = std::f32::consts::PI / 180.0;

impl World {
    /// In units a second.
    pub fn velocity(&mut self, id: u32) -> Result<Vec3, Error> {
        self.about(id, |world| Ok(space::vec3(world.body(id)?.linvel())))
    }

    /// In degrees a second about each axis.
    pub fn spin(&mut self, id: u32) -> Result<Vec3, Error> {
        self.about(id, |world| {
            Ok(space::spin(world.body(id)?.angvel()) / DEGREE)
        })
    }

    /// Sets a dynamic body's velocity.
    pub fn set_velocity(&mut self, id: u32, velocity: Vec3) -> Result<(), Error> {
        self.about(id, |world| {
            let velocity = space::vector(bounded("the velocity", velocity)?);
            world.dynamic_body(id)?.set_linvel(velocity, true);
            Ok(())
        })
    }

    /// Sets a dynamic body's spin.
    pub fn set_spin(&mut self, id: u32, spin: Vec3) -> Result<(), Error> {
        self.about(id, |world| {
            let spin = space::angular(bounded("the spin", spin)? * DEGREE);
            world.dynamic_body(id)?.set_angvel(spin, true);
            Ok(())
        })
    }

    /// Adds momentum to a dynamic body, at a point in the world or else at its centre of mass.
    pub fn impulse(&mut self, id: u32, impulse: Vec3, point: Option<Vec3>) -> Result<(), Error> {
        self.about(id, |world| {
            let impulse = space::vector(bounded("the impulse", impulse)?);
            let point = point.map(|it| bounded("the point", it)).transpose()?;
            let body = world.dynamic_body(id)?;
            match point {
                Some(point) => body.apply_impulse_at_point(impulse, space::vector(point), true),
                None => body.apply_impulse(impulse, true),
            }
            Ok(())
        })
    }

    fn body(&self, id: u32) -> Result<&RigidBody, Cause> {
        (self.rapier.bodies.get(self.owner(id).handle)).ok_or(Cause::NoBody)
    }

    fn dynamic_body(&mut self, id: u32) -> Result<&mut RigidBody, Cause> {
        if !self.body(id)?.is_dynamic() {
            return Err(Cause::Needs("a dynamic body that has no parent"));
        }
        let handle = self.owner(id).handle;
        Ok(&mut self.rapier.bodies[handle])
    }
}
