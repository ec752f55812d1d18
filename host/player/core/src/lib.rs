//! What the window, the console and the browser share. It opens no device, file or thread.

mod clock;
mod controller;
pub mod controls;
mod gather;
pub mod hud;
pub mod menu;
pub mod mixer;
pub mod seats;
pub mod viewport;

pub use clock::Clock;
pub use controller::Controller;
pub use gather::Gatherer;
pub use viewport::Viewport;
