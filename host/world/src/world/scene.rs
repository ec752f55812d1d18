//! Loading a scene, and the settings that come with one.

use std::{iter::successors, ops::RangeInclusive};

use vitrine_format::{Camera, ColorSpace, Projection, Scene};

use super::{Template, World};
use crate::{
    EntityId, WorldError,
    json::print::Scalar::{Count, Text},
    limits::within,
    names::Name,
    properties::in_space,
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

impl Light {
    pub(super) fn of(light: vitrine_format::Light, space: ColorSpace) -> Self {
        let [r, g, b, a] = in_space(light.color, space);
        let [r, g, b] = [r, g, b].map(|value| value * light.intensity);
        Self {
            direction: light.direction,
            color: [r, g, b, a],
            ambient: in_space(light.ambient, space),
        }
    }
}

/// A colour that surfaces fade to with their distance from the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// The colour, in the scene's colour space.
    pub color: [f32; 3],
    /// Where the fade begins.
    pub start: f32,
    /// Where it is complete.
    pub end: f32,
}

impl Fog {
    fn of(fog: vitrine_format::Fog, space: ColorSpace) -> Self {
        let [r, g, b, _] = in_space(fog.color, space);
        Self {
            color: [r, g, b],
            start: fog.start,
            end: fog.end,
        }
    }
}

/// A scene whose constructors are running.
pub(super) struct SceneLoad {
    map: Option<Name>,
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
        let ids = self.replace_scene(scene, None)?;
        let map = scene.map.as_deref().map(|name| self.names.share(name));
        self.loading = Some(SceneLoad { map });
        Ok(ids)
    }

    /// As [`begin_scene_load`](Self::begin_scene_load) for the scene of a streamed world, whose
    /// camera and parentless entities gain `offset`. There is nothing to finish, and no event.
    ///
    /// # Errors
    /// As for that.
    pub fn load_offset_scene(&mut self, scene: &Scene, offset: [f32; 3]) -> Result<(), WorldError> {
        self.replace_scene(scene, Some(offset)).map(drop)
    }

    fn replace_scene(
        &mut self,
        scene: &Scene,
        offset: Option<[f32; 3]>,
    ) -> Result<RangeInclusive<EntityId>, WorldError> {
        self.check_scene(scene)?;
        // Even adding zero would show, by turning −0 into 0.
        let moved = |point: [f32; 3]| {
            offset.map_or(point, |by| {
                std::array::from_fn(|axis| point[axis] + by[axis])
            })
        };
        let space = scene.color_space;
        let clock = self.clock();
        let entities = scene.entities.iter().zip(1..).map(|(entity, id)| {
            let mut template = Template {
                parent: entity.parent.map(|index| index as EntityId + 1),
                ..Template::of_entity(entity, space)
            };
            if entity.parent.is_none() {
                template.transform.position = moved(entity.position);
            }
            template.make(id, template.name.into(), clock, &mut self.names)
        });
        self.entities.load(entities);
        self.invariants.reset();
        self.loading = None;
        self.is_quiet = false;
        let globals = &mut self.globals;
        globals.scene = self.names.share(&scene.name);
        globals.last_id = scene.entities.len() as EntityId;
        globals.is_paused = false;
        globals.color_space = space;
        globals.camera = Camera {
            position: moved(scene.camera.position),
            look_at: moved(scene.camera.look_at),
            ..scene.camera
        };
        globals.light = Light::of(scene.light, space);
        globals.background = in_space(scene.background, space);
        globals.fog = scene.fog.map(|fog| Fog::of(fog, space));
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

    /// Whether a scene load has begun and not finished.
    #[inline]
    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Places what the constructors changed, with no collisions for the overlaps now present, and
    /// emits `scene_load`. Does nothing if no load has begun, as when a constructor has loaded
    /// another scene.
    pub fn finish_scene_load(&mut self) -> Result<(), WorldError> {
        let Some(SceneLoad { map }) = self.loading.take() else {
            return Ok(());
        };
        self.entities.place_quietly();
        let mut event = vec![
            ("entities", Count(self.entities.iter().len() as u64)),
            ("event", Text("scene_load")),
        ];
        event.extend(map.as_deref().map(|map| ("map", Text(map))));
        event.push(("scene", Text(&self.globals.scene)));
        self.events.builtin(&event, &self.limits)
    }

    /// The name of the current scene; empty before the first.
    pub fn scene(&self) -> &str {
        &self.globals.scene
    }

    /// The current scene's colour space, which every colour in the world is in.
    pub fn color_space(&self) -> ColorSpace {
        self.globals.color_space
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

    /// The fog.
    pub fn fog(&self) -> Option<Fog> {
        self.globals.fog
    }

    /// Replaces or clears the fog. It is not traced.
    pub fn set_fog(&mut self, fog: Option<Fog>) {
        self.globals.fog = fog.map(|fog| Fog {
            color: canonical_all(fog.color),
            start: canonical(fog.start),
            end: canonical(fog.end),
        });
    }
}
