//! The run's clock and settings, and requests to whoever is playing it.

use glam::UVec2;

use crate::host::run as host;
use crate::{Aabb, mirror};

/// The current tick: 0 in [`Game::init`](crate::Game::init).
#[inline]
pub fn tick() -> u64 {
    mirror::cached(|cache| &mut cache.tick, host::tick)
}

/// The length of a tick in seconds.
#[inline]
pub fn dt() -> f32 {
    mirror::cached(|cache| &mut cache.dt, host::dt)
}

/// Ticks per second.
pub fn tick_rate() -> f64 {
    host::tick_rate()
}

/// The seed that the run began with.
pub fn seed() -> u64 {
    host::seed()
}

/// The project's `name`.
pub fn name() -> String {
    host::name()
}

/// The project's `title`.
pub fn title() -> String {
    host::title()
}

/// The project's `resolution`: the size in which the pointer moves, whatever the window's.
pub fn resolution() -> UVec2 {
    host::resolution().into()
}

/// The project's `bounds`.
pub fn bounds() -> Aabb {
    host::bounds().into()
}

/// The project's number of `players`.
pub fn players() -> u32 {
    host::players()
}

/// Sets the window's title. It is not traced.
pub fn set_title(title: &str) {
    host::set_title(title);
}

/// Asks the player to leave the game. A headless run goes on.
pub fn quit() {
    host::quit();
}
