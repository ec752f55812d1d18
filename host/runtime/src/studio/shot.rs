//! What a picture is asked to show, and why there may be none.

use vitrine_render::Mode;

use crate::error::RunError;

/// Which picture to take.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shot<'a> {
    /// In pixels, from 1 to 8192.
    pub width: u32,
    /// Likewise.
    pub height: u32,
    /// One of the [`CAMERA_PRESETS`](crate::CAMERA_PRESETS), or the name of a `camera` entity.
    pub camera: &'a str,
    /// What to show. Only [`Mode::Color`] lets the game draw.
    pub mode: Mode,
    /// Whether to keep each pixel's depth, entity and normal too.
    pub detailed: bool,
    /// What the game is told when it asks whether there is a display.
    pub has_display: bool,
    /// Whether equal meshes and materials share a draw.
    pub batched: bool,
    /// How far the picture lies from the tick that the studio [remembers](crate::Studio::remember)
    /// to the next, from 0 to 1. It counts only if the run stands at that next tick.
    pub between: f32,
}

impl Shot<'_> {
    /// A colour picture through the scene's camera.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            camera: "scene",
            mode: Mode::Color,
            detailed: false,
            has_display: false,
            batched: true,
            between: 1.0,
        }
    }
}

/// Why there is no picture. The run is intact after any of these.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShotError {
    /// The size is out of range, or there is no such camera.
    #[error("{0}")]
    BadShot(String),
    /// The game's `draw` failed, or the run has.
    #[error(transparent)]
    Failed(#[from] RunError),
    /// The frame passes the limit on triangles, covered pixels or memory.
    #[error(transparent)]
    TooHeavy(RunError),
}
