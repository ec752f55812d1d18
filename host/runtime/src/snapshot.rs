//! A whole moment of a run.

use std::fmt;
use std::sync::Arc;

use vitrine_format::{Hash, InvariantSpec};

use crate::engine::GuestState;
use crate::error::RestoreError;
use crate::game::Game;
use crate::host::HostState;

/// Everything in a run at the end of one tick. It shares what has not changed with the run and
/// with other snapshots, so a ring of recent ones costs little.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) game_name: Arc<str>,
    pub(crate) game_hash: Hash,
    pub(crate) invariants: Arc<[InvariantSpec]>,
    pub(crate) host: HostState,
    pub(crate) world: vitrine_world::Snapshot,
    pub(crate) guest: GuestState,
}

impl Snapshot {
    /// The tick at whose end it was taken.
    pub fn tick(&self) -> u64 {
        self.world.tick()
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

pub fn check_game(game: &Game, made_by: Hash, name: &str) -> Result<(), RestoreError> {
    if made_by == game.hash() {
        return Ok(());
    }
    let this_name = game.project().manifest.name.clone();
    Err(RestoreError::OtherGame {
        name: name.into(),
        made_by,
        this_name,
        this: game.hash(),
    })
}
