//! Keeping a moment of a run, and returning to it.

use vitrine_sandbox::StandardFloats;

use super::{END_OF_TICK, Run};
use crate::snapshot::check_game;
use crate::{Game, RestoreError, RunError, Snapshot};

impl Run {
    /// Keeps this moment, for the cost of what has changed since the last snapshot.
    ///
    /// # Errors
    /// If the run has failed.
    pub fn snapshot(&mut self) -> Result<Snapshot, RunError> {
        self.check_alive()?;
        let guest = self
            .guest
            .snapshot()
            .map_err(|fault| self.fault(END_OF_TICK, fault))?;
        let host = self.guest.host_mut();
        Ok(Snapshot {
            game_name: self.game.project().manifest.name.as_str().into(),
            game_hash: self.game.hash(),
            invariants: self.invariants.clone(),
            session: host.session.clone(),
            world: host.world.snapshot(),
            guest,
        })
    }

    /// Returns to the end of the tick at which `snapshot` was taken, by this or any other run of
    /// the game, even after a failure. Given the same inputs, later ticks repeat byte for byte.
    ///
    /// # Errors
    /// [`RestoreError::OtherGame`] if another game file made the snapshot; nothing then changes.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError> {
        check_game(&self.game, snapshot.game_hash, &snapshot.game_name)?;
        let _floats = StandardFloats::enter();
        if let Err(fault) = self.guest.restore(&snapshot.guest) {
            let error = self.fault(END_OF_TICK, fault);
            self.end_if_broken(&error);
            return Err(error.failure.into());
        }
        self.note_memory();
        let host = self.guest.host_mut();
        if self.invariants != snapshot.invariants {
            self.invariants = snapshot.invariants.clone();
            host.world = self.game.new_world(snapshot.session.seed, &self.invariants);
            host.session.library = self.game.library();
        }
        if !host
            .session
            .library
            .has_same_bounds(&snapshot.session.library)
        {
            host.world.set_models(snapshot.session.library.bounds());
        }
        host.world.restore(&snapshot.world);
        host.session = snapshot.session.clone();
        host.sounds.commands.clear();
        self.ended = None;
        Ok(())
    }

    pub(crate) fn resume(game: &Game, snapshot: &Snapshot) -> Result<Self, RestoreError> {
        check_game(game, snapshot.game_hash, &snapshot.game_name)?;
        let new = Self::new(game, snapshot.session.seed, snapshot.invariants.clone());
        let mut run = new.map_err(|error| error.failure)?;
        run.restore(snapshot)?;
        Ok(run)
    }
}
