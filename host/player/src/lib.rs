//! Plays games in a window or on a console.

pub mod sound;
