//! What the window, the console and the browser share. It opens no device, file or thread.

pub mod bindings;
mod clock;
mod controller;
pub mod controls;
mod gather;
mod held;
pub mod hud;
pub mod menu;
pub mod mixer;
mod rebinding;
pub mod screen_keys;
pub mod seats;
mod typing;
pub mod viewport;

pub use clock::Clock;
pub use controller::{Controller, Shown};
pub use gather::Gatherer;
pub use viewport::Viewport;
