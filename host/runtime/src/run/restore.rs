//! Keeping a moment of a run, and returning to it.

use super::{END_OF_TICK, Run};
use crate::error::{RestoreError, RunError};
use crate::float_mode::StandardFloats;
use crate::game::Game;
use crate::snapshot::{Snapshot, check_game};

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
        let host = &mut self.host;
        Ok(Snapshot {
            game_name: self.game.project().manifest.name.as_str().into(),
            game_hash: self.game.hash(),
            invariants: self.invariants.clone(),
            host: host.state.clone(),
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
        let host = &mut self.host;
        if self.invariants != snapshot.invariants {
            self.invariants = snapshot.invariants.clone();
            host.world = self.game.new_world(snapshot.host.seed, &self.invariants);
            host.state.library = self.game.library();
        }
        if !host.state.library.has_same_bounds(&snapshot.host.library) {
            host.world.set_models(snapshot.host.library.bounds());
        }
        if !host.state.library.has_same_sizes(&snapshot.host.library) {
            host.world.set_sheets(snapshot.host.library.sheets());
        }
        host.world.restore(&snapshot.world);
        host.state = snapshot.host.clone();
        let streamed = host.state.streamed.as_ref();
        host.world.set_reach(streamed.map(|it| it.reach));
        host.next_map = None;
        host.pass = None;
        host.changes = Default::default();
        host.sounds.clear();
        self.ended = None;
        Ok(())
    }
}

impl Game {
    /// Starts a run from a snapshot. `init` does not run again.
    ///
    /// # Errors
    /// [`RestoreError::OtherGame`] unless this very game file made the snapshot.
    pub fn resume(&self, snapshot: &Snapshot) -> Result<Run, RestoreError> {
        check_game(self, snapshot.game_hash, &snapshot.game_name)?;
        let new = Run::new(self, snapshot.host.seed, snapshot.invariants.clone());
        let mut run = new.map_err(|error| error.failure)?;
        run.restore(snapshot)?;
        Ok(run)
    }
}
