//! Why a world, or one of its chunks, is refused.

use vitrine_format::{FileError, quote};

/// Why a world, or one of its chunks, is refused. It depends on the project's files alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorldError {
    /// The project has no such world.
    #[error("there is no world {}", quote(.0))]
    Unknown(String),
    /// The world names a prefab that the project lacks.
    #[error(transparent)]
    MissingPrefab(FileError),
    /// A chunk takes more than [`MAX_WORK`](super::MAX_WORK), or its flora more than
    /// [`MAX_FLORA_BYTES`](super::MAX_FLORA_BYTES). The error points at the rule that passed it.
    #[error(transparent)]
    TooHeavy(FileError),
}
