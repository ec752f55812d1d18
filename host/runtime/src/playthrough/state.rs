//! A saved state.

use vitrine_format::InputLog;
use vitrine_format::binary::Malformed;

use crate::error::RestoreError;
use crate::snapshot::Snapshot;
use crate::start::Start;

/// A moment of a [`Playthrough`](super::Playthrough), with all that led to it.
#[derive(Clone, Debug)]
pub struct State {
    pub(crate) snapshot: Snapshot,
    pub(crate) start: Start,
    pub(crate) inputs: InputLog,
    pub(crate) hash_state: Option<[u8; 104]>,
}

/// Why a file gives no state.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// The bytes are something else.
    #[error("this is not a state saved by Vitrine's player")]
    NotAState,
    /// A later host wrote the file.
    #[error("the state is in format {version}, which is newer than this host; update Vitrine")]
    NewerFormat {
        /// The file's format version.
        version: u32,
    },
    /// The file is not whole.
    #[error("the state cannot be read: {0}")]
    Damaged(#[from] Malformed),
    /// Its snapshot is refused, as one of another build is.
    #[error(transparent)]
    Snapshot(#[from] RestoreError),
}

impl State {
    /// The tick at whose end it was saved.
    pub fn tick(&self) -> u64 {
        self.snapshot.tick()
    }
}
