//! Where a player's ticks come from.

use vitrine_format::Manifest;
use vitrine_net::rollback::Multiplayer;
use vitrine_player_core::Controller;
use vitrine_runtime::{Playthrough, Run, SoundCommand};

use super::room::Room;
use super::viewer::Viewer;
use crate::error::{Error, Result};

#[allow(clippy::large_enum_variant, reason = "a player has only one")]
pub enum Course {
    /// A person plays, and all of it is recorded.
    Live(Playthrough),
    /// A person plays on from a snapshot, which does not hold the input that led to it.
    Resumed(Run),
    Viewed(Viewer),
    Shared(Room),
}

impl Course {
    pub fn run(&mut self) -> &mut Run {
        match self {
            Self::Live(play) => play.run_mut(),
            Self::Resumed(run) => run,
            Self::Viewed(viewer) => &mut viewer.run,
            Self::Shared(room) => room.play.run_mut(),
        }
    }

    /// The run to see and hear. In a room that is ahead of the other, unless a guess has failed.
    pub fn shown(&mut self) -> &mut Run {
        match self {
            Self::Shared(room) => (room.game.prediction().run()).unwrap_or(room.play.run_mut()),
            alone => alone.run(),
        }
    }

    /// What the last step has asked to be heard.
    pub fn sounds(&mut self) -> Vec<SoundCommand> {
        match self {
            Self::Shared(room) => room.game.prediction().take_sounds(),
            alone => alone.run().sounds().into(),
        }
    }

    /// The player whom the first person here plays. One who watches has none.
    pub fn seat(&self) -> Option<usize> {
        match self {
            Self::Live(_) | Self::Resumed(_) => Some(0),
            Self::Viewed(_) => None,
            Self::Shared(room) => room.game.seat(),
        }
    }

    pub fn manifest(&mut self) -> &Manifest {
        &self.run().game().project().manifest
    }

    /// Plays a tick, unless a recording is at its end.
    pub fn step(&mut self, controller: &mut Controller) -> Result<bool> {
        match self {
            Self::Live(play) => play.step(&controller.take(&play.run().input()))?,
            Self::Resumed(run) => run.step(&controller.take(&run.input()))?,
            Self::Viewed(viewer) => return Ok(viewer.step()?),
            Self::Shared(room) => room.step(controller)?,
        }
        Ok(true)
    }

    pub fn has_quit(&mut self) -> bool {
        match self {
            Self::Viewed(_) => false,
            Self::Shared(room) => room.is_over(),
            alone => alone.run().has_quit(),
        }
    }

    /// Refuses a replay or a match, whose run is not this player's to change.
    pub fn check_is_own(&self) -> Result {
        match self {
            Self::Live(_) | Self::Resumed(_) => Ok(()),
            Self::Viewed(_) => Err(Error::new("this is a replay, and not a game being played")),
            Self::Shared(_) => Err(Error::new(
                "this is a match, which only its server can change",
            )),
        }
    }

    /// The run with its recording, for what needs both.
    pub fn recorded(&mut self) -> Result<&mut Playthrough> {
        self.check_is_own()?;
        match self {
            Self::Live(play) => Ok(play),
            _ => Err(Error::new(
                "this run began at a snapshot, so it has no recording; restart the game",
            )),
        }
    }
}
