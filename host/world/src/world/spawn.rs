//! Making and removing entities.

use vitrine_format::ColorSpace;

use super::World;
use super::template::Template;
use crate::entities::EntityId;
use crate::error::WorldError;
use crate::json::print::Scalar::{self, Count, Text};
use crate::limits::within;
use crate::names::{Name, Naming};

impl World {
    /// Adds an entity, with its matrix and box worked out at once, and emits `spawn`.
    /// Its constructor is the caller's to run.
    ///
    /// # Errors
    /// For a bad name, hitbox or layer, or a limit. Nothing is then spawned.
    pub fn spawn(&mut self, template: &Template<'_>) -> Result<EntityId, WorldError> {
        self.spawn_named(template, self.naming())
    }

    /// As [`spawn`](Self::spawn), with names that the host has made up, which may be longer than
    /// the game's own.
    ///
    /// # Errors
    /// As for [`spawn`](Self::spawn).
    pub fn spawn_generated(&mut self, template: &Template<'_>) -> Result<EntityId, WorldError> {
        self.spawn_named(template, Naming::Open)
    }

    fn spawn_named(
        &mut self,
        template: &Template<'_>,
        naming: Naming,
    ) -> Result<EntityId, WorldError> {
        within!(self.limits, entities, self.entities.held() + 1)?;
        within!(self.limits, tags_per_entity, template.tags.len())?;
        if template.properties.light.is_some() && self.color_space() != ColorSpace::Linear {
            return Err(WorldError::LightInDirectScene(template.name.into()));
        }
        let parent = template.parent.and_then(|id| self.entities.get(id));
        let parent = parent.filter(|parent| parent.is_alive());
        if let Some(parent) = parent {
            let depth = self.entities.lineage(parent.slot).count();
            within!(self.limits, hierarchy_depth, depth)?;
        }
        let id = self
            .globals
            .last_id
            .checked_add(1)
            .ok_or(WorldError::OutOfIds)?;
        let template = Template {
            parent: parent.map(|parent| parent.id()),
            ..template.checked(naming)?
        };
        let name = self.free_name(&template, id);
        let kind = template.kind;
        if !self.is_quiet {
            let event = life_event("spawn", id, kind, &name);
            self.events.builtin(&event, &self.limits)?;
        }
        if !self.entities.is_known_kind(kind) {
            let msg = format!("entity \"{name}\": unknown kind \"{kind}\"");
            self.events.builtin(
                &[("event", Text("error")), ("msg", Text(&msg))],
                &self.limits,
            )?;
        }
        self.globals.last_id = id;
        let (record, local) = template.make(id, name, self.clock(), &mut self.names);
        self.entities.spawn(record, local);
        Ok(id)
    }

    /// Adding the id once is enough, unless an open game has itself given that name.
    fn free_name(&self, template: &Template<'_>, id: EntityId) -> Name {
        let mut name: Name = match template.name {
            "" => format!("{}_{id}", template.kind).into(),
            name => name.into(),
        };
        while self.entities.named(&name).is_some() {
            name = format!("{name}#{id}").into();
        }
        name
    }

    /// Stops or resumes `spawn` and `despawn` events, as a streamed world does while it loads
    /// chunks. Loading a scene and restoring a snapshot resume them.
    pub fn set_quiet(&mut self, is_quiet: bool) {
        self.is_quiet = is_quiet;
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
            if !self.is_quiet {
                let event = life_event("despawn", entity.id(), entity.kind(), entity.name());
                self.events.builtin(&event, &self.limits)?;
            }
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
