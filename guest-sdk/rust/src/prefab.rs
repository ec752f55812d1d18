//! Groups of entities that the project's files describe.

use glam::{Vec2, Vec3};

use crate::host::scene as host;
use crate::{Entity, Result, mirror};

/// A prefab to be spawned.
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// # fn build() -> Result {
/// let parts = Prefab::new("hut").prefix("home").at(vec3(8.0, 0.0, 4.0)).quarter_turns(1).spawn()?;
/// let door = scene::find("home_door");
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is added until `spawn` is called"]
pub struct Prefab {
    name: String,
    prefix: String,
    position: Vec3,
    quarter_turns: i32,
}

impl Prefab {
    /// The prefab `assets/prefabs/<name>.prefab.json`, at the origin and not turned.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            prefix: String::new(),
            position: Vec3::ZERO,
            quarter_turns: 0,
        }
    }

    /// Names its entities `<prefix>_<name>`. By default the prefix is the prefab's name.
    pub fn prefix(self, prefix: &str) -> Self {
        Self {
            prefix: prefix.into(),
            ..self
        }
    }

    /// Places the least corner of its footprint, as it lies before turning.
    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// Turns it about its footprint's centre, anticlockwise as seen from above.
    pub fn quarter_turns(self, quarter_turns: i32) -> Self {
        Self {
            quarter_turns,
            ..self
        }
    }

    /// Its width along X and depth along Z before turning, if the prefab exists.
    pub fn footprint(&self) -> Option<Vec2> {
        host::prefab_footprint(&self.name).map(Vec2::from)
    }

    /// The prefab's own tags, which its entities do not inherit.
    pub fn tags(&self) -> Vec<String> {
        host::prefab_tags(&self.name)
    }

    /// Adds its entities, starts their behaviours, and returns them in file order.
    ///
    /// # Errors
    /// If the project has no such prefab, in which case nothing changes.
    pub fn spawn(&self) -> Result<Vec<Entity>> {
        mirror::flush();
        let (ids, newborns) = host::spawn_prefab(
            &self.name,
            &self.prefix,
            self.position.into(),
            self.quarter_turns,
        )?;
        let entities = Entity::all(ids);
        mirror::Newborns::new(newborns).construct();
        Ok(entities)
    }

    /// As [`spawn`](Self::spawn), but in the manner of a streamed world: its position is the least
    /// corner of the footprint *after* turning, each behaviour starts as its entity appears, and
    /// parents are linked after the last. It stops if a behaviour loads a scene.
    ///
    /// # Errors
    /// If the project has no such prefab, in which case nothing changes.
    pub fn place(&self) -> Result<Vec<Entity>> {
        let count = host::prefab_entities(&self.name)?.len() as u32;
        let scene = mirror::scene_number();
        let mut entities = Vec::new();
        for index in (0..count).take_while(|_| mirror::scene_number() == scene) {
            mirror::flush();
            let corner = self.position.into();
            let (id, kind) = host::place_prefab_entity(
                &self.name,
                index,
                &self.prefix,
                corner,
                self.quarter_turns,
            );
            let entity = Entity::current(id);
            entities.push(entity);
            if let Some(kind) = kind {
                mirror::construct(entity, kind);
            }
        }
        for (index, child) in (0..).zip(&entities).filter(|(_, it)| it.is_alive()) {
            let parent = host::prefab_parent(&self.name, index).map(|at| entities[at as usize]);
            if let Some(parent) = parent {
                // A behaviour may have despawned the parent, or made it a descendant.
                child.set_parent(parent).ok();
            }
        }
        Ok(entities)
    }
}
