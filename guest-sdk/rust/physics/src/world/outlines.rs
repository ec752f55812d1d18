//! The edges of colliders, for a game to draw while it is being made.

use glam::Vec3;

use super::rapier::pipeline::{
    DebugColor, DebugRenderBackend, DebugRenderObject, DebugRenderPipeline,
};
use super::rapier::prelude::{Collider, ShapeType, Vector};
use super::{World, space};
use crate::error::Error;

const SENSOR: [f32; 3] = [1.0, 1.0, 0.0];
const DYNAMIC: [f32; 3] = [1.0, 0.0, 0.0];
const STEERED: [f32; 3] = [0.0, 1.0, 0.0];
const FIXED: [f32; 3] = [0.0, 1.0, 1.0];

impl World {
    /// Gives `line` the ends and the colour of each edge of the colliders, as casts see them.
    pub fn outline(&mut self, line: impl FnMut([Vec3; 2], [f32; 3])) -> Result<(), Error> {
        self.catch_up()?;
        let mut pen = Pen { world: self, line };
        let (bodies, colliders) = (&self.rapier.bodies, &self.rapier.colliders);
        DebugRenderPipeline::default().render_colliders(&mut pen, bodies, colliders);
        Ok(())
    }

    fn is_outlined(&self, collider: &Collider) -> bool {
        // Lines show through everything, so those of a whole level would hide the rest.
        let is_dense = matches!(
            collider.shape().shape_type(),
            ShapeType::TriMesh | ShapeType::HeightField
        );
        let id = collider.user_data as u32;
        !is_dense && (id == 0 || self.scene.is_alive(id))
    }

    fn color(&self, collider: &Collider) -> [f32; 3] {
        match collider.parent().map(|it| &self.rapier.bodies[it]) {
            _ if collider.is_sensor() => SENSOR,
            Some(body) if body.is_dynamic() => DYNAMIC,
            Some(body) if body.is_kinematic() => STEERED,
            _ => FIXED,
        }
    }
}

struct Pen<'a, F> {
    world: &'a World,
    line: F,
}

impl<F: FnMut([Vec3; 2], [f32; 3])> DebugRenderBackend for Pen<'_, F> {
    fn filter_object(&self, object: DebugRenderObject) -> bool {
        matches!(object, DebugRenderObject::Collider(_, it) if self.world.is_outlined(it))
    }

    fn draw_line(&mut self, object: DebugRenderObject, from: Vector, to: Vector, _: DebugColor) {
        if let DebugRenderObject::Collider(_, collider) = object {
            (self.line)([from, to].map(space::vec3), self.world.color(collider));
        }
    }
}
