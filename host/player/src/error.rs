//! Why playing ended badly.

use vitrine_host::format::DiskError;
use vitrine_host::{LoadError, RunError, ShotError, StartError};
use vitrine_net::rollback::MatchError;

use crate::console::ConsoleError;

/// The player cannot begin, or cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The desktop gives no window.
    #[error("no window can be opened: {0}")]
    NoWindow(String),
    /// There is neither a window nor a framebuffer.
    #[error("there is no display: {window}; {framebuffer}. `vitrine simulate` needs none")]
    NoDisplay {
        /// Why there is no window.
        window: Box<PlayError>,
        /// Why there is no framebuffer.
        framebuffer: ConsoleError,
    },
    /// The window takes no picture, even from the software renderer.
    #[error("the window cannot be drawn in: {0}")]
    Present(String),
    /// The framebuffer cannot be used.
    #[error(transparent)]
    Console(#[from] ConsoleError),
    /// A game, the recording or the shot cannot be read or written.
    #[error(transparent)]
    Disk(#[from] DiskError),
    /// The recording that was asked for is not on disk.
    #[error("the recording was not written: {0}")]
    Recording(String),
    /// The launcher's file is not a game.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The game does not start.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The game failed.
    #[error(transparent)]
    Failed(#[from] RunError),
    /// A match was refused, or has broken off.
    #[error(transparent)]
    Match(MatchError),
    /// The game's thread could not be started, or has panicked.
    #[error("the player cannot go on: {0}")]
    Internal(String),
}

impl From<ShotError> for PlayError {
    fn from(error: ShotError) -> Self {
        match error {
            ShotError::Failed(error) | ShotError::TooHeavy(error) => Self::Failed(error),
            other => Self::Internal(other.to_string()),
        }
    }
}

impl From<MatchError> for PlayError {
    fn from(error: MatchError) -> Self {
        match error {
            MatchError::Failed(error) => Self::Failed(error),
            other => Self::Match(other),
        }
    }
}
