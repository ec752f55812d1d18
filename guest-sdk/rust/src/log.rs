//! Text for the game's author, shown on stderr. It is no part of the trace.

use std::fmt::Display;

use crate::host::log::{Level, write};

/// Logs a detail.
pub fn debug(message: impl Display) {
    write(Level::Debug, &message.to_string());
}

/// Logs progress.
pub fn info(message: impl Display) {
    write(Level::Info, &message.to_string());
}

/// Logs something odd.
pub fn warning(message: impl Display) {
    write(Level::Warning, &message.to_string());
}

/// Logs something wrong.
pub fn error(message: impl Display) {
    write(Level::Error, &message.to_string());
}
