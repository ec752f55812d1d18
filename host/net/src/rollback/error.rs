//! Why a match ends badly.

use vitrine_format::escape;
use vitrine_runtime::{RestoreError, RunError, StartError};

use super::mismatch::Mismatch;

/// Why a match ends badly. Seats count from 0, as players do in a game.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// A player would not begin the same run.
    #[error("the match is refused: player {seat} {mismatch}")]
    Refused {
        /// Who.
        seat: usize,
        /// What differs.
        mismatch: Mismatch,
    },
    /// A player has stopped answering.
    #[error("the match has ended: player {seat} has stopped answering")]
    Dropped {
        /// Who.
        seat: usize,
    },
    /// Two other players could not go on together.
    #[error("the match has ended: player {by} has lost or refused player {seat}")]
    Broken {
        /// Who ended it.
        by: usize,
        /// Because of whom.
        seat: usize,
    },
    /// The same input has given another trace.
    #[error(
        "the match has ended in a desync: by tick {tick}, the run of player {seat} differs from \
         this one; check that both use the same Vitrine and the same limits"
    )]
    Desync {
        /// Whose run differs, or who found that one does.
        seat: usize,
        /// A tick at or after the first that differs.
        tick: u64,
    },
    /// The same input has given another trace than the server's.
    #[error(
        "the match has ended in a desync: by tick {0}, this run differs from the server's, which \
         is the one that counts; check that both use the same Vitrine and the same limits"
    )]
    NotAsServer(u64),
    /// The server has turned this player away, or has broken the match off, for this reason.
    #[error("the server says: {}", escape(.0))]
    Server(String),
    /// The server cannot be reached any more.
    #[error("the match has ended here: the server has stopped answering")]
    ServerLost,
    /// The game failed in a confirmed tick.
    #[error(transparent)]
    Failed(#[from] RunError),
    /// The match was misused, or the machine has failed it.
    #[error("the match cannot go on: {0}")]
    Internal(String),
}

impl From<RestoreError> for MatchError {
    fn from(error: RestoreError) -> Self {
        Self::Internal(error.to_string())
    }
}

impl From<StartError> for MatchError {
    fn from(error: StartError) -> Self {
        Self::Internal(error.to_string())
    }
}
