//! Where ticks come from.

use vitrine_host::format::InputScript;
use vitrine_host::{Input, Playthrough, RunError};

/// What became of a tick that was due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The run went on.
    Played,
    /// There are no more ticks.
    Ended,
}

/// Moves a playthrough on, once for each tick of the clock.
pub trait TickSource: Send {
    /// Plays the tick that is due. `local` is what the people at this machine did.
    ///
    /// # Errors
    /// If the game fails.
    fn advance(&mut self, play: &mut Playthrough, local: &Input) -> Result<Progress, RunError>;

    /// Whether the people at this machine play, so that the game may have their pointer and keys.
    fn is_live(&self) -> bool {
        true
    }
}

/// Plays what the people at this machine do.
pub struct Live;

impl TickSource for Live {
    fn advance(&mut self, play: &mut Playthrough, local: &Input) -> Result<Progress, RunError> {
        play.step(local).map(|()| Progress::Played)
    }
}

/// Plays a script, whatever anyone presses.
pub struct Scripted {
    /// Each tick's input.
    pub inputs: InputScript,
    /// Where to end, if anywhere.
    pub last_tick: Option<u64>,
}

impl TickSource for Scripted {
    fn is_live(&self) -> bool {
        false
    }

    fn advance(&mut self, play: &mut Playthrough, _: &Input) -> Result<Progress, RunError> {
        let tick = play.run().tick();
        if self.last_tick.is_some_and(|last| tick >= last) {
            return Ok(Progress::Ended);
        }
        Live.advance(play, &self.inputs.input(tick + 1))
    }
}
