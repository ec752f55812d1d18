//! Where a player's ticks come from.

use vitrine_format::{Input, Manifest};
use vitrine_runtime::{Playthrough, Run, RunError};

use super::viewer::Viewer;
use crate::error::{Error, Result};

#[allow(clippy::large_enum_variant, reason = "a player has only one")]
pub enum Course {
    /// A person plays, and all of it is recorded.
    Live(Playthrough),
    /// A person plays on from a snapshot, which does not hold the input that led to it.
    Resumed(Run),
    Viewed(Viewer),
}

impl Course {
    pub fn run(&mut self) -> &mut Run {
        match self {
            Self::Live(play) => play.run_mut(),
            Self::Resumed(run) => run,
            Self::Viewed(viewer) => &mut viewer.run,
        }
    }

    pub fn manifest(&mut self) -> &Manifest {
        &self.run().game().project().manifest
    }

    /// Plays a tick, unless a recording is at its end.
    pub fn step(&mut self, input: &Input) -> std::result::Result<bool, RunError> {
        match self {
            Self::Live(play) => play.step(input).map(|()| true),
            Self::Resumed(run) => run.step(input).map(|()| true),
            Self::Viewed(viewer) => viewer.step(),
        }
    }

    /// A wish to quit counts after each tick but tick 0.
    pub fn has_quit(&mut self) -> bool {
        !matches!(self, Self::Viewed(_)) && self.run().wants_to_quit() && self.run().tick() > 0
    }

    /// The run with its recording, for what needs both.
    pub fn recorded(&mut self) -> Result<&mut Playthrough> {
        match self {
            Self::Live(play) => Ok(play),
            Self::Resumed(_) => Err(Error::new(
                "this run began at a snapshot, so it has no recording; restart the game",
            )),
            Self::Viewed(_) => Err(Error::new("this is a replay, and not a game being played")),
        }
    }
}
