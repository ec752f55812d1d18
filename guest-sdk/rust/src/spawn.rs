//! Describes an entity and adds it to the scene.

use glam::{Quat, Vec2, Vec3};

use crate::host::scene::{self as host, Template};
use crate::{Aabb, Entity, SpriteStyle, mirror};

/// An entity to be spawned.
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// let coin = Spawn::new("coin").model("quad").at(vec3(3.0, 0.0, 0.0)).tag("loot").spawn();
/// let torch = Spawn::new("static").sprite("torch").anim("burn").at_xy(vec2(48.0, 8.0)).spawn();
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is added until `spawn` is called"]
pub struct Spawn {
    template: Template,
    // The rest is set after the spawn, since a template has no room for it.
    sprite: String,
    style: SpriteStyle,
    anim: String,
    layer: i32,
}

impl Spawn {
    /// A visible entity of a kind, at the origin, named `<kind>_<id>`.
    pub fn new(kind: &str) -> Self {
        let template = Template {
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
        };
        Self {
            template,
            sprite: String::new(),
            style: SpriteStyle::default(),
            anim: String::new(),
            layer: 0,
        }
    }

    /// Names it. A name that is taken gets `#<id>` appended.
    pub fn name(mut self, name: &str) -> Self {
        self.template.name = name.into();
        self
    }

    /// Gives it a model.
    pub fn model(mut self, model: &str) -> Self {
        self.template.model = model.into();
        self
    }

    /// Gives it a material, for the parts that name none.
    pub fn material(mut self, material: &str) -> Self {
        self.template.material = material.into();
        self
    }

    /// Places it, relative to its parent.
    pub fn at(mut self, position: Vec3) -> Self {
        self.template.position = position.into();
        self
    }

    /// Places it in x and y, keeping its z.
    pub fn at_xy(self, xy: Vec2) -> Self {
        let z = self.template.position.z;
        self.at(xy.extend(z))
    }

    /// Has it show a texture, in place of a model.
    pub fn sprite(mut self, texture: &str) -> Self {
        self.sprite = texture.into();
        self
    }

    /// Says how its sprite is shown.
    pub fn style(self, style: SpriteStyle) -> Self {
        Self { style, ..self }
    }

    /// Has it play a clip.
    pub fn anim(mut self, clip: &str) -> Self {
        self.anim = clip.into();
        self
    }

    /// Puts it in a layer. Higher ones are drawn later.
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Turns it.
    pub fn rotation(mut self, rotation: Quat) -> Self {
        self.template.rotation = rotation.into();
        self
    }

    /// Scales it.
    pub fn scale(mut self, scale: Vec3) -> Self {
        self.template.scale = scale.into();
        self
    }

    /// Makes it a child, if the parent is alive.
    pub fn parent(mut self, parent: Entity) -> Self {
        self.template.parent = parent.id_in(mirror::scene_number());
        self
    }

    /// Adds a tag.
    pub fn tag(mut self, tag: &str) -> Self {
        self.template.tags.push(tag.into());
        self
    }

    /// Hides it.
    pub fn hidden(mut self) -> Self {
        self.template.visible = false;
        self
    }

    /// Gives it local bounds that replace its model's.
    pub fn hitbox(mut self, hitbox: Aabb) -> Self {
        self.template.hitbox = Some(hitbox.into());
        self
    }

    /// Adds it to the scene and starts its behaviour. Its first update is in the next tick.
    pub fn spawn(&self) -> Entity {
        mirror::flush();
        let (id, kind) = host::spawn(&self.template);
        let entity = Entity::current(id);
        if !self.sprite.is_empty() {
            entity.set_sprite(&self.sprite);
        }
        self.style.give_to_new(entity);
        if !self.anim.is_empty() {
            entity.play(&self.anim);
        }
        if self.layer != 0 {
            entity.set_layer(self.layer);
        }
        if let Some(kind) = kind {
            mirror::construct(entity, kind);
        }
        entity
    }
}
