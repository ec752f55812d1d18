//! Plays games in a window or on a console.

pub mod console;
pub mod controls;
pub mod launcher;
pub mod pads;
pub mod playthrough;
pub mod saves;
pub mod sound;
pub mod watch;
