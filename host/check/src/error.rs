//! Why a scenario could not be judged.

use std::path::PathBuf;

use vitrine_format::{DiskError, FileErrors, escape};
use vitrine_runtime::{RunError, ShotError, StartError};

#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error("several files in tests/scenarios have this name; keep one")]
    SeveralFiles,
    #[error(transparent)]
    Disk(#[from] DiskError),
    #[error(transparent)]
    Scenario(#[from] FileErrors),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Shot(#[from] ShotError),
    #[error("{}: it is missing", escape(&.0.to_string_lossy()))]
    MissingPin(PathBuf),
    #[error("{}: {why}; --update writes it anew", escape(&path.to_string_lossy()))]
    BadPin { path: PathBuf, why: String },
}

impl CheckError {
    /// The game's failure, if this is one.
    pub fn failure(&self) -> Option<&RunError> {
        match self {
            Self::Run(error)
            | Self::Start(StartError::Failed { error, .. })
            | Self::Shot(ShotError::Failed(error) | ShotError::TooHeavy(error)) => Some(error),
            _ => None,
        }
    }
}
