//! Plays games in a window or on a console.

pub mod launcher;
pub mod playthrough;
pub mod saves;
pub mod sound;
pub mod watch;
