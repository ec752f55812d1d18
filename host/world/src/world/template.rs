//! The one way to make an entity, for scenes, prefabs and a game's own spawns.

use vitrine_format::{Aabb, ColorSpace, SceneEntity, SpriteStyle};
use vitrine_math::quat_from_degrees;

use super::edit::check_hitbox;
use crate::entities::{Clip, EntityId, Record};
use crate::error::WorldError;
use crate::names::{Name, NameCache, Naming};
use crate::posing::{Mount, Posing};
use crate::properties::Properties;
use crate::sprite::Sprite;
use crate::transform::Transform;

/// An entity to make.
#[derive(Clone, Copy, Debug)]
pub struct Template<'a> {
    /// If empty, `<kind>_<id>`. If taken, `#<id>` is added.
    pub name: &'a str,
    /// An unknown kind has no behaviour, and is reported by an `error` event.
    pub kind: &'a str,
    /// A rotation or scale of all zeros becomes the identity.
    pub transform: Transform,
    /// Dropped unless it is alive.
    pub parent: Option<EntityId>,
    /// The name of its model.
    pub model: Option<&'a str>,
    /// The name of its material.
    pub material: Option<&'a str>,
    /// The name of the texture that it shows in place of a model.
    pub sprite: Option<&'a str>,
    /// How that is shown.
    pub style: SpriteStyle,
    /// The name of its clip, which begins at once.
    pub anim: Option<&'a str>,
    /// Whether that clip loops, if it is a model's.
    pub anim_loop: bool,
    /// The nodes of its model that are not drawn. They are distinct labels, and not too many.
    pub hidden_nodes: &'a [String],
    /// The label of the node of its parent's model that it hangs on.
    pub parent_node: Option<&'a str>,
    /// Its tags; repeats are dropped.
    pub tags: &'a [String],
    /// A local box that replaces the model's bounds.
    pub hitbox: Option<Aabb>,
    /// Its plain values.
    pub properties: Properties,
}

impl<'a> Template<'a> {
    /// An unnamed, visible entity at the origin.
    pub fn of_kind(kind: &'a str) -> Self {
        Self {
            name: "",
            kind,
            transform: Transform::default(),
            parent: None,
            model: None,
            material: None,
            sprite: None,
            style: SpriteStyle::default(),
            anim: None,
            anim_loop: true,
            hidden_nodes: &[],
            parent_node: None,
            tags: &[],
            hitbox: None,
            properties: Properties::default(),
        }
    }

    /// An entity of a scene or a prefab, without its parent, in a scene of this colour space.
    pub(super) fn of_entity(entity: &'a SceneEntity, space: ColorSpace) -> Self {
        Self {
            name: &entity.name,
            kind: &entity.kind,
            transform: Transform {
                position: entity.position,
                rotation: quat_from_degrees(entity.rotation_deg),
                scale: entity.scale,
            },
            parent: None,
            model: entity.model.as_deref(),
            material: entity.material.as_deref(),
            sprite: entity.sprite.as_deref(),
            style: entity.style,
            anim: entity.anim.as_deref(),
            anim_loop: entity.anim_loop,
            hidden_nodes: &entity.hidden_nodes,
            parent_node: entity.parent_node.as_deref(),
            tags: &entity.tags,
            hitbox: entity.hitbox,
            properties: Properties::of(entity, space),
        }
    }

    /// Checks what a game has given. The readers of scenes have done so already.
    pub(super) fn checked(&self, naming: Naming) -> Result<Self, WorldError> {
        for tag in self.tags {
            naming.check("tag", tag)?;
        }
        naming.check("kind", self.kind)?;
        if !self.name.is_empty() {
            naming.check("entity name", self.name)?;
        }
        Sprite::check(self.sprite, &self.style)?;
        Ok(Self {
            model: naming.check_asset("model name", self.model)?,
            material: naming.check_asset("material name", self.material)?,
            anim: naming.check_clip(self.anim)?,
            hitbox: check_hitbox(self.hitbox)?,
            properties: self.properties.checked(naming)?,
            ..*self
        })
    }

    /// Makes the entity, at a time on the clock. Its id and its name are free, and its parent exists.
    pub(super) fn make(
        &self,
        id: EntityId,
        name: Name,
        clock: u64,
        names: &mut NameCache,
    ) -> (Record, Transform) {
        let mut tags = Vec::with_capacity(self.tags.len());
        for tag in self.tags {
            let tag = names.share(tag);
            if !tags.contains(&tag) {
                tags.push(tag);
            }
        }
        let record = Record {
            id,
            name,
            kind: names.share(self.kind),
            parent: self.parent,
            model: self.model.map(|name| names.share(name)),
            material: self.material.map(|name| names.share(name)),
            sprite: Sprite::new(self.sprite, self.style, names),
            clip: self.anim.map(|name| Clip::new(names.share(name), clock)),
            posing: self.posing(names).shared(),
            tags,
            hitbox: self.hitbox,
            properties: self.properties,
        };
        (record, self.local_transform())
    }

    fn posing(&self, names: &mut NameCache) -> Posing {
        let mut posing = Posing::default();
        posing.manner.is_once = !self.anim_loop;
        (posing.hidden).extend(self.hidden_nodes.iter().map(|node| names.share(node)));
        posing.hidden.sort_unstable();
        posing.mount = self.parent_node.map(|node| Mount::new(names.share(node)));
        posing
    }

    fn local_transform(&self) -> Transform {
        let Transform {
            position,
            rotation,
            scale,
        } = self.transform.canonical();
        let identity = Transform::default();
        Transform {
            position,
            rotation: if rotation == [0.0; 4] {
                identity.rotation
            } else {
                rotation
            },
            scale: if scale == [0.0; 3] {
                identity.scale
            } else {
                scale
            },
        }
    }
}
