//! The scene that a map stands for, and the entities that its objects become.

use std::collections::BTreeSet;

use super::{Flips, ObjectLook, PixelMap, PixelObject};
use crate::{
    color::Color,
    entity::SceneEntity,
    geometry::Aabb,
    manifest::Manifest,
    scene::{Camera, ColorSpace, Light, Projection, Scene},
    sprite::SpriteStyle,
};

/// Half the depth of an object's hitbox. The layers lie closer than this, so all objects can meet.
const HALF_DEPTH: f32 = 10.0;
/// In the middle of a camera's default range.
const CAMERA_Z: f32 = 100.0;

impl PixelMap {
    /// A scene of this map alone, which shows its top left pixel for pixel.
    pub(crate) fn scene(&self, name: &str, file: &str, manifest: &Manifest) -> Scene {
        let [x, y] = self.to_world(manifest.resolution.map(|side| f64::from(side) / 2.0));
        let color = |[r, g, b]: [u8; 3]| Color::rgb(r, g, b);
        Scene {
            name: name.to_owned(),
            file: file.to_owned(),
            camera: Camera {
                projection: Projection::Orthographic { size: -2.0 * y },
                position: [x, y, CAMERA_Z],
                look_at: [x, y, 0.0],
                ..Camera::default()
            },
            light: Light::default(),
            background: self.background.map_or(Scene::DEFAULT_BACKGROUND, color),
            color_space: ColorSpace::Direct,
            fog: None,
            effects: None,
            entities: Vec::new(),
            map: Some(name.to_owned()),
        }
    }

    /// The objects whose class is one of `kinds`.
    pub fn objects_of<'a>(
        &'a self,
        kinds: &'a BTreeSet<String>,
    ) -> impl Iterator<Item = &'a PixelObject> {
        self.objects.iter().filter(|it| it.is_of(kinds))
    }

    /// Adds those objects to a scene's entities. One whose name is taken gets a number after it.
    pub fn add_entities(&self, kinds: &BTreeSet<String>, scene: &mut Scene) {
        let mut taken: BTreeSet<_> = scene.entities.iter().map(|it| it.name.clone()).collect();
        let mut number = 1;
        for object in self.objects_of(kinds) {
            let mut name = object.name.clone();
            while !taken.insert(name.clone()) {
                number += 1;
                name = format!("{:.50}-{number}", object.name);
            }
            scene.entities.push(self.entity(object, name));
        }
    }

    fn entity(&self, object: &PixelObject, name: String) -> SceneEntity {
        let layer = &self.layers[object.layer as usize];
        let [x, y] = self.to_world(object.center.map(f64::from));
        let [right, top] = object.size.map(|side| side / 2.0 / self.pixels_per_unit);
        let hitbox = Aabb {
            min: [0.0 - right, 0.0 - top, -HALF_DEPTH],
            max: [right, top, HALF_DEPTH],
        };
        let mut entity = SceneEntity {
            position: [x, y, layer.z],
            rotation_deg: [0.0, 0.0, 0.0 - object.rotation],
            tags: object.tags.clone(),
            visible: !object.hidden,
            hitbox: (object.size != [0.0; 2]).then_some(hitbox),
            props: object.props.clone(),
            ..SceneEntity::plain(name, object.class.clone().unwrap_or_default())
        };
        if let Some(look) = &object.look
            && let Some((sprite, style)) = self.sprite(look)
        {
            let [r, g, b, a] = layer.tint;
            let [r, g, b, a] = [r, g, b, a * look.opacity].map(|it| (it * 255.0 + 0.5) as u8);
            entity.sprite = Some(sprite);
            entity.style = SpriteStyle {
                adds: layer.adds,
                ..style
            };
            entity.tint = Color { r, g, b, a };
        }
        entity
    }

    /// The texture and the style that show an object's tile, unless it has no picture.
    fn sprite(&self, look: &ObjectLook) -> Option<(String, SpriteStyle)> {
        let cutting = self.tiles[look.tile as usize].cutting?;
        let flips = [Flips::X, Flips::Y].map(|it| look.flips.has(it));
        let pivot = |axis: usize| {
            let share = look.offset[axis] / look.size[axis];
            if flips[axis] {
                0.5 + share
            } else {
                0.5 - share
            }
        };
        let style = SpriteStyle {
            size: Some(look.size),
            pivot: [0, 1].map(pivot),
            region: Some(cutting.region.map(|it| it as u32)),
            flips,
            ..SpriteStyle::default()
        };
        let texture = &self.textures[cutting.texture as usize];
        style.is_valid().then(|| (texture.clone(), style))
    }
}

impl PixelObject {
    /// Whether its class is one of `kinds`, so that it is an entity and no part of the map.
    pub fn is_of(&self, kinds: &BTreeSet<String>) -> bool {
        self.class.as_ref().is_some_and(|it| kinds.contains(it))
    }
}
