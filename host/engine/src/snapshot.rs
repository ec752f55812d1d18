//! A whole moment of a run.

use std::fmt;
use std::sync::Arc;

use vitrine_format::{Hash, InvariantSpec};
use vitrine_sandbox::GuestState;

use crate::host::Session;

/// Everything in a run at the end of one tick. It shares what has not changed with the run and
/// with other snapshots, so a ring of recent ones costs little.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) game_name: String,
    pub(crate) game_hash: Hash,
    pub(crate) invariants: Arc<[InvariantSpec]>,
    pub(crate) session: Session,
    pub(crate) world: vitrine_world::Snapshot,
    pub(crate) guest: GuestState,
}

impl Snapshot {
    /// The tick at whose end it was taken.
    pub fn tick(&self) -> u64 {
        self.world.tick()
    }

    /// The hash of the game that made it.
    pub fn game_hash(&self) -> Hash {
        self.game_hash
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Snapshot");
        fields
            .field("game", &self.game_name)
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
