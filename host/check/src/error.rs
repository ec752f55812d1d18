//! Why a scenario could not be judged.

use std::path::PathBuf;

use serde::Serialize;
use vitrine_format::{DiskError, FileErrors, escape};
use vitrine_runtime::{Failure, RunError, ShotError, StartError};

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

/// The part of a game's failure that every host must agree on.
#[derive(Serialize)]
pub struct FailureReport {
    /// The export that was running.
    pub export: &'static str,
    /// As [`Failure::kind`] gives it.
    pub kind: &'static str,
    /// The limit that was passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    /// Absent if the game never got to run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick: Option<u64>,
}

impl From<&RunError> for FailureReport {
    fn from(error: &RunError) -> Self {
        let limit = match error.failure {
            Failure::Limit { name, .. } => Some(name),
            _ => None,
        };
        Self {
            export: error.export,
            kind: error.failure.kind(),
            limit,
            tick: Some(error.tick),
        }
    }
}
