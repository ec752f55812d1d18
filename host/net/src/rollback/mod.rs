//! The rollback that [peers](crate::peers) and [rooms](crate::room) share.
//!
//! A match has two runs. The caller's [`Playthrough`] plays only ticks whose input is final, so its
//! trace, recording, log and saves never hold a guess. The [`Prediction`] goes ahead on guesses, is
//! rolled back when one was wrong, and is only seen and heard.

mod error;
mod heard;
mod mismatch;
mod prediction;
mod seats;

use std::time::Duration;

use vitrine_runtime::Playthrough;

pub use error::MatchError;
pub use mismatch::Mismatch;
pub use prediction::Prediction;
pub use seats::{LocalSeat, SeatInput, Seats, merge};

/// The longest input delay, in ticks.
pub const MAX_INPUT_DELAY: u8 = 10;
/// The input delay of a player who chooses none.
pub const DEFAULT_INPUT_DELAY: u8 = 2;

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Not everyone has joined.
    Joining,
    /// A room's first tick comes within this many seconds.
    Starting(u64),
    /// Ticks are being played.
    Playing,
    /// The peer in this seat has been silent for a while.
    Interrupted(usize),
    /// The way to the room is lost, and is being tried again.
    Reconnecting,
    /// It is ending, and the last words are being exchanged.
    Closing,
    /// It has reached its last tick, or the game has quit.
    Finished,
    /// The peer in this seat has left.
    Left(usize),
}

/// One machine's side of a match. Dropping it tells the others that this player has left.
pub trait Multiplayer {
    /// Takes one turn without waiting: call it once for each tick of the clock, and then
    /// [`confirm`](Self::confirm) until that gives `false`. `now` counts from any fixed moment.
    /// `local` is asked for this seat's input at most once for each tick, in order.
    ///
    /// # Errors
    /// If the match has ended badly.
    fn advance(
        &mut self,
        play: &mut Playthrough,
        now: Duration,
        local: &mut dyn FnMut(u64) -> SeatInput,
    ) -> Result<Phase, MatchError>;

    /// Plays on `play` the next tick whose input is final, and says if there was one. A failure of
    /// the game comes out of [`advance`](Self::advance).
    fn confirm(&mut self, play: &mut Playthrough) -> bool;

    /// The run to show and to hear.
    fn prediction(&mut self) -> &mut Prediction;

    /// This machine's seat. One who watches has none.
    fn seat(&self) -> Option<usize>;

    /// The number that people know a seat's player by.
    fn player_number(&self, seat: usize) -> usize {
        seat
    }

    /// What the player should be told, safe to print.
    fn take_notices(&mut self) -> Vec<String>;

    /// What the network has cost so far, in words.
    fn summary(&self) -> String;
}
