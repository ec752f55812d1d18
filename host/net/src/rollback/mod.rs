//! Rollback play for two to four machines.
//!
//! A match has two runs. The caller's [`Playthrough`] plays only ticks whose input every player
//! has sent, so its trace, recording, log and saves never hold a guess. The match's own run goes
//! ahead on predicted input, is rolled back when a guess was wrong, and is only seen and heard.

mod error;
mod heard;
mod message;
mod packet;
mod prediction;
mod table;
mod terms;
mod udp;

use std::time::Duration;

use ggrs::{GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState};
use vitrine_host::format::{MAX_PLAYERS, PlayerInput};
use vitrine_host::{Playthrough, Run, SoundCommand};

pub use error::MatchError;
pub use terms::Mismatch;
pub use udp::{Peers, PeersError, UdpWire};

use packet::Farewell;
use prediction::{Pad, Prediction, Rules};
use table::Table;
use terms::Terms;

/// The longest input delay, in ticks.
pub const MAX_INPUT_DELAY: u8 = 10;
/// How many ticks a player may run ahead of the others' input.
const MAX_PREDICTION: usize = 12;
/// How long the last word is repeated, in case some of it is lost.
const GRACE: Duration = Duration::from_millis(600);
/// A player who is ahead sits out one turn in this many.
const YIELD_EVERY: u64 = 8;

/// Carries packets between seats. It may lose, repeat, reorder and damage them.
pub trait Wire: Send {
    /// Sends a packet without waiting.
    fn send(&mut self, seat: usize, packet: &[u8]);
    /// A bounded number of the packets that have arrived, each with its sender's seat.
    fn receive(&mut self) -> Vec<(usize, Vec<u8>)>;
}

/// This machine's place in a match.
#[derive(Clone, Copy, Debug)]
pub struct Seating {
    /// How many play: 2 to 4.
    pub seats: usize,
    /// Which of them is here, from 0.
    pub local: usize,
    /// How many ticks late the local input acts. Each player chooses their own.
    pub input_delay: u8,
    /// Where to end, if anywhere. The earliest that any player names holds for all.
    pub last_tick: Option<u64>,
}

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Not everyone has joined.
    Joining,
    /// Ticks are being played.
    Playing,
    /// The player in this seat has been silent for a while.
    Interrupted(usize),
    /// It is ending, and the others are being told.
    Closing,
    /// It has reached its last tick, or the game has quit.
    Finished,
    /// The player in this seat has left.
    Left(usize),
}

/// One machine's side of a match. Dropping it tells the others that this player has left.
pub struct Match {
    seating: Seating,
    session: P2PSession<Rules>,
    table: Table,
    prediction: Prediction,
    /// The frame for which local input was last taken, and that input.
    fed: Option<(i32, Pad)>,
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
    ) -> Result<Self, MatchError> {
        let Seating {
            seats,
            local,
            input_delay,
            ..
        } = seating;
        let fits = (2..=MAX_PLAYERS).contains(&seats) && local < seats;
        if !fits || input_delay > MAX_INPUT_DELAY || play.run().tick() != 0 {
            return Err(MatchError::Internal(format!(
                "{seating:?} is out of range, or play has begun"
            )));
        }
        let game = play.run().game();
        let start = game.start_of(&play.recording());
        let table = Table::new(
            wire,
            seating,
            Terms::of(game, &start, seats),
            play.trace_hash(),
        );
        let mut builder = SessionBuilder::new()
            .with_num_players(seats)?
            .with_fps((game.project().manifest.tick_rate as usize).clamp(1, 1000))?
            .with_max_prediction_window(MAX_PREDICTION)
            .with_input_delay(input_delay.into())
            // The table notices silence. GGRS would play on without the player.
            .with_disconnect_timeout(Duration::from_secs(u32::MAX.into()));
        for seat in 0..seats {
            let player = if seat == local {
                PlayerType::Local
            } else {
                PlayerType::Remote(seat)
            };
            builder = builder.add_player(player, seat)?;
        }
        Ok(Self {
            seating,
            session: builder.start_p2p_session(table.mailbox())?,
            table,
            prediction: Prediction::new(game.start(&start)?),
            fed: None,
            turns: 0,
            outcome: None,
            closes_at: None,
        })
    }

    /// Takes one turn without waiting: call it once for each tick of the clock, and then
    /// [`confirm`](Self::confirm) until that gives `false`. `now` counts from any fixed moment.
    /// `local` is asked once for each tick, in order, for this seat's input.
    ///
    /// # Errors
    /// If the match has ended badly.
    pub fn advance<P: Into<PlayerInput>>(
        &mut self,
        now: Duration,
        local: impl FnOnce(u64) -> P,
    ) -> Result<Phase, MatchError> {
        self.table.listen(now, self.session.current_frame());
        self.session.poll_remote_clients();
        for event in self.session.events() {
            // A peer has sent input for long without acknowledging any.
            if let GgrsEvent::Disconnected { addr } = event {
                self.table.give_up_on(addr);
            }
        }
        self.heed_news(now);
        let is_running = self.session.current_state() == SessionState::Running;
        if is_running && self.outcome.is_none() {
            self.predict(|tick| local(tick).into())?;
        }
        self.table.speak(now);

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

    /// Plays on `play` the next tick for which everyone's input is known, and says if there was
    /// one. A failure of the game comes out of [`advance`](Self::advance), once the others have
    /// what they need to reach it too.
    pub fn confirm(&mut self, play: &mut Playthrough) -> bool {
        let is_last =
            |run: &Run, table: &Table| run.wants_to_quit() || run.tick() >= table.last_tick();
        if self.outcome.is_some() || self.fed.is_none() {
            return false;
        }
        if is_last(play.run(), &self.table) {
            self.end(Farewell::Finished, Ok(Phase::Finished));
            return false;
        }
        let Some(input) = self.prediction.take_confirmed() else {
            return false;
        };
        let played = play.step(&input);
        self.table.reach(play.run().tick(), play.trace_hash());
        if let Err(error) = played {
            self.end(Farewell::Finished, Err(error.into()));
        }
        true
    }

    /// The run to show, which is ahead of the confirmed one, unless a guess has made it fail.
    pub fn predicted(&mut self) -> Option<&mut Run> {
        self.prediction.run()
    }

    /// What is newly to be heard, apart from loops: those follow the [predicted](Self::predicted) run.
    pub fn take_sounds(&mut self) -> Vec<SoundCommand> {
        self.prediction.heard.take()
    }

    /// How often a guess was wrong.
    pub fn rollbacks(&self) -> u64 {
        self.prediction.rollbacks
    }

    /// How many packets from the peers' addresses were refused.
    pub fn refused_packets(&self) -> u64 {
        self.table.refused_packets
    }

    fn predict(&mut self, local: impl FnOnce(u64) -> PlayerInput) -> Result<(), MatchError> {
        self.turns += 1;
        if self.session.frames_ahead() >= 2 && self.turns.is_multiple_of(YIELD_EVERY) {
            return Ok(());
        }
        // While it waits for the others, GGRS keeps the first input that it was given for a frame.
        let frame = self.session.current_frame();
        let pad = match self.fed {
            Some((fed, pad)) if fed == frame => pad,
            _ => prediction::tick_of(frame + i32::from(self.seating.input_delay))
                .map_or_else(Pad::default, |tick| local(tick).into()),
        };
        self.fed = Some((frame, pad));
        self.session.add_local_input(self.seating.local, pad)?;
        let requests = self.session.advance_frame()?;
        let confirmed = self.session.confirmed_frame();
        self.prediction
            .carry_out(requests, confirmed, self.table.last_tick())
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
