//! A streamed world, which stands in for a scene. Its entities exist only around a focus.
//!
//! ```no_run
//! # use vitrine_sdk::prelude::*;
//! # fn walk(me: Entity, step: Vec3) {
//! let to = me.position() + step;
//! if world::water(to).is_none() {
//!     me.set_position(to.with_y(world::height(to)));
//! }
//! world::focus(me.position());
//! # }
//! ```
//!
//! Chunks load and unload before [`Game::update`](crate::Game::update). Behaviours start as their
//! entities appear, and are dropped when these are unloaded. While there is no world, any function
//! but [`name`] and [`load`] ends the run. The y of a point is ignored throughout.

use glam::{IVec2, Vec3};

use crate::host::worlds as host;
use crate::{Entity, Result, mirror};

/// The world's name, if there is one.
pub fn name() -> Option<String> {
    host::current()
}

/// Replaces the scene with a world, at once, focused on the cell with this x and z.
///
/// Older handles are stale from here on, and no more behaviours are updated in this tick.
///
/// # Errors
/// If the project has no such world, or the cell is outside it, in which case nothing changes.
pub fn load(name: &str, cell: IVec2) -> Result {
    mirror::flush();
    let newborns = host::load(name, cell.x, cell.y)?;
    mirror::note_scene_loaded();
    mirror::note_world_loaded();
    mirror::Newborns::new(newborns).construct();
    stream();
    Ok(())
}

/// Has chunks load around a point, from the next tick. The focus never moves by itself.
pub fn focus(point: Vec3) {
    host::focus(point.x, point.z);
}

/// The x and z of the focus's cell.
pub fn focus_cell() -> IVec2 {
    host::focus_cell().into()
}

/// The x and z of a point's cell.
pub fn cell(point: Vec3) -> IVec2 {
    host::cell(point.x, point.z).into()
}

/// The height of the ground at a point, whether its chunk is loaded or not.
pub fn height(point: Vec3) -> f32 {
    host::height(point.x, point.z)
}

/// The level of the water at a point, if the ground there is under it.
pub fn water(point: Vec3) -> Option<f32> {
    host::water(point.x, point.z)
}

/// The x and z of the loaded chunks, by z and then x.
pub fn chunks() -> Vec<IVec2> {
    host::chunks().into_iter().map(IVec2::from).collect()
}

/// Finds out whether the run began in a world, once its first entities are constructed.
pub(crate) fn begin() {
    if host::current().is_some() {
        mirror::note_world_loaded();
        stream();
    }
}

/// Runs the pass that is due. A constructor may leave the world on the way.
#[inline]
pub(crate) fn stream() {
    while mirror::is_in_world() && stream_one() {}
}

fn stream_one() -> bool {
    mirror::flush();
    let (unloaded, newborn) = host::stream();
    mirror::note_despawned(&unloaded);
    if let Some(newborn) = newborn {
        mirror::construct(Entity::current(newborn.id), newborn.kind);
    }
    newborn.is_some()
}

/// The kinds in a world's file, sorted; empty if there is no such world.
pub fn kinds_in(name: &str) -> Vec<String> {
    host::kinds_in(name)
}
