//! Finding entities and loading scenes.

use crate::host::scene as host;
use crate::{Entity, Result, mirror};

/// The live entity with this name.
pub fn find(name: &str) -> Option<Entity> {
    host::find(name).map(Entity::current)
}

/// The live entity with this id.
pub fn get(id: u32) -> Option<Entity> {
    host::alive(id).then(|| Entity::current(id))
}

/// The live entities with a tag, in id order.
pub fn tagged(tag: &str) -> Vec<Entity> {
    Entity::all(host::tagged(tag))
}

/// All entities in id order, with those despawned in this tick.
pub fn entities() -> Vec<Entity> {
    Entity::all(host::entities())
}

/// The name of the current scene or world.
pub fn name() -> String {
    host::current()
}

/// Replaces every entity with those of a scene, at once, and starts their behaviours.
///
/// Older handles are stale from here on, and no more behaviours are updated in this tick.
///
/// # Errors
/// If the project has no such scene, or lacks its map, in which case nothing changes.
pub fn load(name: &str) -> Result {
    mirror::flush();
    let newborns = host::load(name)?;
    mirror::note_scene_loaded();
    mirror::Newborns::new(newborns).construct();
    mirror::flush();
    host::finish_load();
    Ok(())
}

/// The kinds in a scene's file, sorted; empty if there is no such scene.
pub fn kinds_in(name: &str) -> Vec<String> {
    host::kinds_in(name)
}

/// Pauses or resumes the scene. While it is paused, behaviours, clips and collisions stop, and
/// [`Game::update`](crate::Game::update) and `draw` go on. Loading a scene resumes it.
pub fn pause(paused: bool) {
    host::set_paused(paused);
}

/// Whether the scene is paused.
pub fn is_paused() -> bool {
    host::paused()
}

/// How many of the run's ticks did not begin paused.
pub fn clock() -> u64 {
    host::clock()
}
