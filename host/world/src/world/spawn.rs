//! Making and removing entities.

use vitrine_format::Aabb;

use super::{
    World,
    edit::{check_hitbox, check_layer},
};
use crate::{
    EntityId, Transform, WorldError,
    entities::Record,
    json::print::Scalar::{self, Count, Text},
    limits::within,
    names::{Name, check_name},
    transform::canonical,
};

/// An entity to spawn.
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
    /// The name of its clip.
    pub anim: Option<&'a str>,
    /// Its tags; repeats are dropped.
    pub tags: &'a [String],
    /// A local box that replaces the model's bounds.
    pub hitbox: Option<Aabb>,
    /// Whether it is drawn.
    pub visible: bool,
    /// The draw order, from -1000 to 1000.
    pub layer: i32,
    /// The cell of a sprite sheet.
    pub frame: u16,
    /// Multiplies its colour.
    pub tint: [f32; 4],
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
            anim: None,
            tags: &[],
            hitbox: None,
            visible: true,
            layer: 0,
            frame: 0,
            tint: [1.0; 4],
        }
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

impl World {
    /// Adds an entity, with its matrix and box worked out at once, and emits `spawn`.
    /// Its constructor is the caller's to run.
    ///
    /// # Errors
    /// For a bad name, hitbox or layer, or a limit. Nothing is then spawned.
    pub fn spawn(&mut self, template: &Template<'_>) -> Result<EntityId, WorldError> {
        let record = self.record(template)?;
        let Record {
            id,
            ref kind,
            ref name,
            ..
        } = record;
        self.events
            .builtin(&life_event("spawn", id, kind, name), &self.limits)?;
        if !self.entities.is_known_kind(kind) {
            let msg = format!("entity \"{name}\": unknown kind \"{kind}\"");
            self.events.builtin(
                &[("event", Text("error")), ("msg", Text(&msg))],
                &self.limits,
            )?;
        }
        self.globals.last_id = id;
        self.entities.spawn(record, template.local_transform());
        Ok(id)
    }

    fn record(&mut self, template: &Template<'_>) -> Result<Record, WorldError> {
        within!(self.limits, entities, self.entities.held() + 1)?;
        within!(self.limits, tags_per_entity, template.tags.len())?;
        let parent = template
            .parent
            .and_then(|id| self.entities.get(id))
            .filter(|e| e.is_alive());
        if let Some(parent) = parent {
            within!(
                self.limits,
                hierarchy_depth,
                self.entities.lineage(parent.slot).count()
            )?;
        }
        let id = self
            .globals
            .last_id
            .checked_add(1)
            .ok_or(WorldError::OutOfIds)?;
        let mut tags = Vec::with_capacity(template.tags.len());
        for tag in template.tags {
            let tag = self.names.checked("tag", tag)?;
            if !tags.contains(&tag) {
                tags.push(tag);
            }
        }
        Ok(Record {
            id,
            kind: self.names.checked("kind", template.kind)?,
            name: self.free_name(template, id)?,
            parent: parent.map(|parent| parent.id()),
            model: self.names.optional("model name", template.model)?,
            material: self.names.optional("material name", template.material)?,
            anim: self.names.optional("clip name", template.anim)?,
            tags,
            hitbox: check_hitbox(template.hitbox)?,
            visible: template.visible,
            layer: check_layer(template.layer)?,
            frame: template.frame,
            tint: template.tint.map(canonical),
        })
    }

    /// No given name has a `#`, so adding the id always gives a free one.
    fn free_name(&self, template: &Template<'_>, id: EntityId) -> Result<Name, WorldError> {
        let name: Name = match template.name {
            "" => format!("{}_{id}", template.kind).into(),
            name => check_name("entity name", name).map(|()| name.into())?,
        };
        Ok(if self.entities.named(&name).is_some() {
            format!("{name}#{id}").into()
        } else {
            name
        })
    }

    /// Kills an entity and its descendants, emitting `despawn` for each, depth first in id order.
    /// Returns their ids in that order: none for an id that is dead or unknown.
    ///
    /// # Errors
    /// If the events pass a limit. The entities are dead even so.
    pub fn despawn(&mut self, id: EntityId) -> Result<&[EntityId], WorldError> {
        let Ok(slot) = self.entities.slot(id) else {
            return Ok(&[]);
        };
        self.returned_ids.clear();
        for entity in self.entities.despawn(slot) {
            let event = life_event("despawn", entity.id(), entity.kind(), entity.name());
            self.events.builtin(&event, &self.limits)?;
            self.returned_ids.push(entity.id());
        }
        Ok(&self.returned_ids)
    }
}

fn life_event<'a>(
    event: &'a str,
    id: EntityId,
    kind: &'a str,
    name: &'a str,
) -> [(&'a str, Scalar<'a>); 4] {
    [
        ("event", Text(event)),
        ("id", Count(id.into())),
        ("kind", Text(kind)),
        ("name", Text(name)),
    ]
}
