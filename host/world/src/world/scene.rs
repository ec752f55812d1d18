//! Loading a scene, and the settings that come with one.

use std::{iter::successors, ops::RangeInclusive};

use vitrine_format::{Camera, Projection, Scene};
use vitrine_math::quat_from_degrees;

use super::World;
use crate::{
    EntityId, Transform, WorldError,
    entities::Record,
    json::print::Scalar::{Count, Text},
    limits::within,
    transform::{canonical, canonical_all},
};

/// The scene's one directional light, with colours as a game gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where the light travels.
    pub direction: [f32; 3],
    /// Its colour.
    pub color: [f32; 4],
    /// The light that reaches every surface.
    pub ambient: [f32; 4],
}

impl From<vitrine_format::Light> for Light {
    fn from(light: vitrine_format::Light) -> Self {
        Self {
            direction: light.direction,
            color: light.color.to_f32(),
            ambient: light.ambient.to_f32(),
        }
    }
}

impl World {
    /// Replaces every entity with those of `scene`, placed at once, and returns their ids: 1 to n.
    /// Run their constructors, then call [`finish_scene_load`](Self::finish_scene_load).
    ///
    /// # Errors
    /// If the scene has an unknown kind or passes a limit. Nothing has then changed.
    pub fn begin_scene_load(
        &mut self,
        scene: &Scene,
    ) -> Result<RangeInclusive<EntityId>, WorldError> {
        self.check_scene(scene)?;
        let names = &mut self.names;
        self.entities
            .load(scene.entities.iter().zip(1..).map(|(entity, id)| {
                let mut share = |name: &String| names.share(name);
                let record = Record {
                    id,
                    name: entity.name.as_str().into(),
                    kind: share(&entity.kind),
                    parent: entity.parent.map(|index| index as EntityId + 1),
                    model: entity.model.as_ref().map(&mut share),
                    material: entity.material.as_ref().map(&mut share),
                    anim: entity.anim.as_ref().map(&mut share),
                    tags: entity.tags.iter().map(share).collect(),
                    hitbox: entity.hitbox,
                    visible: entity.visible,
                    layer: entity.layer,
                    frame: entity.frame,
                    tint: entity.tint.to_f32(),
                };
                let rotation = quat_from_degrees(entity.rotation_deg);
                (
                    record,
                    Transform {
                        position: entity.position,
                        rotation,
                        scale: entity.scale,
                    },
                )
            }));
        self.invariants.reset();
        self.loading = true;
        let globals = &mut self.globals;
        globals.scene = self.names.share(&scene.name);
        globals.last_id = scene.entities.len() as EntityId;
        (globals.camera, globals.light) = (scene.camera, scene.light.into());
        globals.background = scene.background.to_f32();
        Ok(1..=globals.last_id)
    }

    fn check_scene(&self, scene: &Scene) -> Result<(), WorldError> {
        // Wording the errors costs as much as the game has kinds, which a load must not.
        if !scene
            .entities
            .iter()
            .all(|entity| self.entities.is_known_kind(&entity.kind))
        {
            scene
                .check_kinds(&self.kinds)
                .map_err(WorldError::UnknownKinds)?;
        }
        within!(self.limits, entities, scene.entities.len())?;
        scene.entities.iter().try_for_each(|entity| {
            within!(self.limits, tags_per_entity, entity.tags.len())?;
            let ancestors = successors(entity.parent, |&index| scene.entities[index].parent);
            within!(self.limits, hierarchy_depth, ancestors.count())
        })
    }

    /// Places what the constructors changed, with no collisions for the overlaps now present, and
    /// emits `scene_load`. Does nothing if no load has begun, as when a constructor has loaded
    /// another scene.
    pub fn finish_scene_load(&mut self) -> Result<(), WorldError> {
        if !std::mem::take(&mut self.loading) {
            return Ok(());
        }
        self.entities.place_quietly();
        let event = [
            ("entities", Count(self.entities.iter().len() as u64)),
            ("event", Text("scene_load")),
            ("scene", Text(&self.globals.scene)),
        ];
        self.events.builtin(&event, &self.limits)
    }

    /// The name of the current scene; empty before the first.
    pub fn scene(&self) -> &str {
        &self.globals.scene
    }

    /// The view.
    pub fn camera(&self) -> Camera {
        self.globals.camera
    }

    /// Replaces the view. It is not traced, and any values are taken.
    pub fn set_camera(&mut self, mut camera: Camera) {
        let (Projection::Perspective { fov_deg: extent }
        | Projection::Orthographic { size: extent }) = &mut camera.projection;
        for value in [extent, &mut camera.near, &mut camera.far] {
            *value = canonical(*value);
        }
        camera.position = canonical_all(camera.position);
        camera.look_at = canonical_all(camera.look_at);
        self.globals.camera = camera;
    }

    /// The light.
    pub fn light(&self) -> Light {
        self.globals.light
    }

    /// Replaces the light. It is not traced, and any values are taken.
    pub fn set_light(&mut self, mut light: Light) {
        light.direction = canonical_all(light.direction);
        light.color = canonical_all(light.color);
        light.ambient = canonical_all(light.ambient);
        self.globals.light = light;
    }

    /// The colour of empty pixels.
    pub fn background(&self) -> [f32; 4] {
        self.globals.background
    }

    /// Replaces the colour of empty pixels. It is not traced.
    pub fn set_background(&mut self, background: [f32; 4]) {
        self.globals.background = background.map(canonical);
    }
}
