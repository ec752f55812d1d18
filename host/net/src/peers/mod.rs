//! A match between two to four machines that reach each other directly.

mod packet;
mod secret;
mod table;
mod terms;
mod udp;
mod wire;

use std::time::Duration;

use vitrine_format::{MAX_PLAYERS, counted};
use vitrine_runtime::Playthrough;

pub use secret::{Secret, ShortSecret};
pub use udp::{Peers, PeersError, UdpWire};
pub use wire::{Seating, Wire};

use self::packet::Farewell;
use self::table::Table;
use self::terms::Terms;
use crate::rollback::{MAX_INPUT_DELAY, MatchError, Multiplayer, Phase, Prediction, SeatInput};

/// How many ticks a player may run ahead of the others' input.
const MAX_PREDICTION: u64 = 12;
/// How long the last word is repeated, in case some of it is lost.
const GRACE: Duration = Duration::from_millis(600);
/// A player who is ahead sits out one turn in this many.
const YIELD_EVERY: u64 = 8;

/// One machine's side of a match between peers, in which everyone waits for everyone's input.
pub struct Match {
    seating: Seating,
    table: Table,
    prediction: Prediction,
    turns: u64,
    outcome: Option<Result<Phase, MatchError>>,
    closes_at: Option<Duration>,
}

impl Match {
    /// Prepares a match that begins as `play` did, which must stand at tick 0.
    ///
    /// # Errors
    /// If the seating is out of range, or the game does not start a second time.
    pub fn new(
        play: &Playthrough,
        seating: Seating,
        wire: Box<dyn Wire>,
        secret: Secret,
    ) -> Result<Self, MatchError> {
        let fits = (2..=MAX_PLAYERS).contains(&seating.seats) && seating.local < seating.seats;
        if !fits || seating.input_delay > MAX_INPUT_DELAY {
            return Err(MatchError::Internal(format!("{seating:?} is out of range")));
        }
        let terms = Terms::of(play.run().game(), play.beginning(), seating.seats);
        let mut table = Table::new(wire, seating, terms, secret);
        table.reach(0, play.trace_hash());
        Ok(Self {
            seating,
            table,
            prediction: Prediction::new(play)?,
            turns: 0,
            outcome: None,
            closes_at: None,
        })
    }

    /// How many packets from the peers' addresses were refused.
    pub fn refused_packets(&self) -> u64 {
        self.table.refused_packets
    }

    fn predict(&mut self, local: &mut dyn FnMut(u64) -> SeatInput) -> Result<(), MatchError> {
        self.turns += 1;
        let yields = self.table.ticks_ahead() >= 2 && self.turns.is_multiple_of(YIELD_EVERY);
        let furthest = (self.table.confirmed() + MAX_PREDICTION).min(self.table.last_tick());
        let next = furthest.min(self.prediction.tick() + u64::from(!yields));
        for tick in self.table.given() + 1..=next + u64::from(self.seating.input_delay) {
            let input = local(tick);
            self.table.give(input);
            self.prediction.know(tick, self.seating.local, input);
        }
        self.prediction.confirm(self.table.confirmed());
        self.prediction.play_to(next)
    }

    fn heed_news(&mut self, now: Duration) {
        match (self.table.news(now), &self.outcome) {
            // The last hashes are compared after this side has finished.
            (Some((farewell @ Farewell::Desync, outcome)), Some(Ok(Phase::Finished)))
            | (Some((farewell, outcome)), None) => self.end(farewell, outcome),
            _ => {}
        }
    }

    fn end(&mut self, farewell: Farewell, outcome: Result<Phase, MatchError>) {
        self.table.farewell = Some(farewell);
        self.outcome = Some(outcome);
    }
}

impl Multiplayer for Match {
    fn advance(
        &mut self,
        _: &mut Playthrough,
        now: Duration,
        local: &mut dyn FnMut(u64) -> SeatInput,
    ) -> Result<Phase, MatchError> {
        self.table.listen(now, &mut self.prediction);
        self.heed_news(now);
        let is_running = self.table.is_complete();
        if is_running && self.outcome.is_none() {
            self.predict(local)?;
        }
        self.table.speak(self.prediction.tick());

        let Some(outcome) = &self.outcome else {
            return Ok(match self.table.silent_seat(now) {
                _ if !is_running => Phase::Joining,
                Some(seat) => Phase::Interrupted(seat),
                None => Phase::Playing,
            });
        };
        if self.table.is_still_needed(now) || now < *self.closes_at.get_or_insert(now + GRACE) {
            return Ok(Phase::Closing);
        }
        outcome.clone()
    }

    fn confirm(&mut self, play: &mut Playthrough) -> bool {
        if self.outcome.is_some() || !self.table.is_complete() {
            return false;
        }
        if play.run().has_quit() || play.run().tick() >= self.table.last_tick() {
            self.end(Farewell::Finished, Ok(Phase::Finished));
            return false;
        }
        let Some(input) = self.prediction.take_confirmed() else {
            return false;
        };
        let played = play.step(&input);
        self.table.reach(play.run().tick(), play.trace_hash());
        // It comes out of `advance`, once the others have what they need to reach it too.
        if let Err(error) = played {
            self.end(Farewell::Finished, Err(error.into()));
        }
        true
    }

    fn prediction(&mut self) -> &mut Prediction {
        &mut self.prediction
    }

    fn seat(&self) -> Option<usize> {
        Some(self.seating.local)
    }

    fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.table.notices)
    }

    fn summary(&self) -> String {
        let rollbacks = counted(self.prediction.rollbacks(), "rollback");
        let refused = self.refused_packets();
        format!("{rollbacks} and {}", counted(refused, "refused packet"))
    }
}
