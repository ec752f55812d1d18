//! Describes an entity and adds it to the scene.

use glam::{Quat, Vec3};

use crate::host::scene::{self as host, Template};
use crate::{Aabb, Entity, mirror};

/// An entity to be spawned.
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// let coin = Spawn::new("coin").model("quad").at(vec3(3.0, 0.0, 0.0)).tag("loot").spawn();
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is added until `spawn` is called"]
pub struct Spawn(Template);

impl Spawn {
    /// A visible entity of a kind, at the origin, named `<kind>_<id>`.
    pub fn new(kind: &str) -> Self {
        Self(Template {
            kind: kind.into(),
            name: String::new(),
            model: String::new(),
            material: String::new(),
            position: Vec3::ZERO.into(),
            rotation: Quat::IDENTITY.into(),
            scale: Vec3::ONE.into(),
            parent: None,
            tags: Vec::new(),
            visible: true,
            hitbox: None,
        })
    }

    /// Names it. A name that is taken gets `#<id>` appended.
    pub fn name(self, name: &str) -> Self {
        Self(Template {
            name: name.into(),
            ..self.0
        })
    }

    /// Gives it a model.
    pub fn model(self, model: &str) -> Self {
        Self(Template {
            model: model.into(),
            ..self.0
        })
    }

    /// Gives it a material, for the parts that name none.
    pub fn material(self, material: &str) -> Self {
        Self(Template {
            material: material.into(),
            ..self.0
        })
    }

    /// Places it, relative to its parent.
    pub fn at(self, position: Vec3) -> Self {
        Self(Template {
            position: position.into(),
            ..self.0
        })
    }

    /// Turns it.
    pub fn rotation(self, rotation: Quat) -> Self {
        Self(Template {
            rotation: rotation.into(),
            ..self.0
        })
    }

    /// Scales it.
    pub fn scale(self, scale: Vec3) -> Self {
        Self(Template {
            scale: scale.into(),
            ..self.0
        })
    }

    /// Makes it a child, if the parent is alive.
    pub fn parent(self, parent: Entity) -> Self {
        Self(Template {
            parent: parent.id_in(mirror::scene_number()),
            ..self.0
        })
    }

    /// Adds a tag.
    pub fn tag(mut self, tag: &str) -> Self {
        self.0.tags.push(tag.into());
        self
    }

    /// Hides it.
    pub fn hidden(self) -> Self {
        Self(Template {
            visible: false,
            ..self.0
        })
    }

    /// Gives it local bounds that replace its model's.
    pub fn hitbox(self, hitbox: Aabb) -> Self {
        Self(Template {
            hitbox: Some(hitbox.into()),
            ..self.0
        })
    }

    /// Adds it to the scene and starts its behaviour. Its first update is in the next tick.
    pub fn spawn(&self) -> Entity {
        mirror::flush();
        let (id, kind) = host::spawn(&self.0);
        let entity = Entity::current(id);
        if let Some(kind) = kind {
            mirror::construct(entity, kind);
        }
        entity
    }
}
