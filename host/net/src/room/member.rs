//! One player's or watcher's side of a room.

use std::time::Duration;

use vitrine_format::binary::{Malformed, Reader};
use vitrine_format::{counted, escape};
use vitrine_runtime::{Playthrough, RunError, State};

use super::message::{End, MOST_TICKS, Notice, Request, Roster, read_seats};
use super::pace::{self, Pace};
use super::sequencer::MAX_LEAD;
use super::socket::{Socket, SocketEvent};
use crate::rollback::{MatchError, Multiplayer, Phase, Prediction, SeatInput};

const PING_EVERY: Duration = Duration::from_millis(200);
/// The waits that follow are in seconds of turns, which stand still in a hidden tab.
const RETRY_AFTER: f64 = 1.0;
const SILENCE: f64 = 5.0;
/// The server may have to take a large snapshot first.
const SILENCE_WHILE_JOINING: f64 = 20.0;
const GIVE_UP_AFTER: f64 = 90.0;
/// Further behind the server than this, it asks for a snapshot.
const LONGEST_BACKLOG: f64 = 30.0;
const LONGEST_PREDICTION: f64 = 0.5;
/// Catching up must leave time for frames.
const MOST_TICKS_A_TURN: u64 = 8;
/// No run under the default limits is larger.
const LARGEST_STATE: usize = 1 << 30;
/// A watcher stays within this many ticks of the newest, which evens out the network's jitter.
const WATCHERS_SLACK: u64 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Link {
    Down,
    /// It is connecting, or waits for what it has missed.
    Joining,
    Up,
}

/// One machine's side of a match in a room. It reconnects by itself.
pub struct RoomMatch<S: Socket> {
    socket: S,
    key: Option<String>,
    input_delay: u64,
    rate: f64,
    link: Link,
    /// The turns since the link changed or anything arrived, and since it was last up.
    quiet: u64,
    lost: u64,
    /// How often it has been welcomed.
    entries: u64,
    next_ping: Duration,
    seat: Option<usize>,
    roster: Roster,
    pace: Pace,
    /// The last tick for which this seat has given input, and what the server then has it hold, if
    /// that is known. Only changes are sent.
    given: u64,
    held: Option<SeatInput>,
    /// The parts of a state that have come so far.
    state: Vec<u8>,
    prediction: Prediction,
    failure: Option<RunError>,
    end: Option<End>,
    notices: Vec<String>,
}

impl<S: Socket> RoomMatch<S> {
    /// Enters a room whose match begins as `play` did, which must stand at tick 0. With the `key`
    /// to a seat it plays, and otherwise it watches.
    ///
    /// # Errors
    /// If the game does not start a second time.
    pub fn new(
        play: &Playthrough,
        mut socket: S,
        key: Option<String>,
        input_delay: u8,
    ) -> Result<Self, MatchError> {
        let prediction = Prediction::new(play)?;
        socket.connect();
        Ok(Self {
            socket,
            key,
            input_delay: input_delay.into(),
            rate: play.run().game().project().manifest.tick_rate.into(),
            link: Link::Joining,
            quiet: 0,
            lost: 0,
            entries: 0,
            next_ping: Duration::ZERO,
            seat: None,
            roster: Roster::default(),
            pace: Pace::default(),
            given: 0,
            held: None,
            state: Vec::new(),
            prediction,
            failure: None,
            end: None,
            notices: Vec::new(),
        })
    }

    /// Who is there.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The server's last word, once it has come.
    pub fn end(&self) -> Option<&End> {
        self.end.as_ref()
    }

    /// Asks for the match to start although seats are empty.
    pub fn begin(&mut self) {
        if self.link == Link::Up && self.seat.is_some() {
            self.send(&Request::Begin);
        }
    }

    fn send(&mut self, request: &Request) {
        self.socket.send(request.to_bytes());
    }

    fn ticks(&self, seconds: f64) -> u64 {
        (seconds * self.rate).ceil() as u64
    }

    fn listen(&mut self, play: &mut Playthrough) -> Result<(), MatchError> {
        while self.end.is_none()
            && let Some(event) = self.socket.receive()
        {
            self.quiet = 0;
            match event {
                SocketEvent::Opened => self.greet(play),
                SocketEvent::Closed => self.link = Link::Down,
                SocketEvent::Message(bytes) => {
                    self.heed(Notice::read(&bytes).map_err(unreadable)?, play)?;
                }
            }
            if self.backlog() > self.ticks(LONGEST_BACKLOG) {
                self.prediction.jump_to(play)?;
                self.reconnect();
            }
        }
        Ok(())
    }

    fn backlog(&self) -> u64 {
        self.prediction.confirmed() - self.prediction.settled()
    }

    fn greet(&mut self, play: &Playthrough) {
        self.held = None;
        self.pace = Pace::default();
        self.state.clear();
        self.send(&Request::Hello {
            game: play.run().game().hash(),
            key: self.key.clone(),
            tick: self.prediction.confirmed(),
        });
    }

    fn heed(&mut self, notice: Notice, play: &mut Playthrough) -> Result<(), MatchError> {
        match notice {
            Notice::Refused(why) => return Err(MatchError::Server(why)),
            Notice::Welcome(seat) => {
                self.seat = seat.map(usize::from);
                self.link = Link::Up;
                self.entries += 1;
            }
            Notice::Roster(roster) => self.note_roster(roster),
            Notice::Pong(stamp, Some(clock)) => self.pace.note(stamp, clock),
            Notice::Pong(_, None) => {}
            Notice::State { part, is_last } => {
                let fits = self.state.len() + part.len() <= LARGEST_STATE;
                Malformed::unless(fits, "its state is too large").map_err(unreadable)?;
                self.state.extend(part);
                if is_last {
                    self.load_state(play)?;
                }
            }
            Notice::Ticks(after, inputs) => self.note_ticks(after, &inputs).map_err(unreadable)?,
            Notice::End(end) => self.end = Some(end),
        }
        Ok(())
    }

    fn load_state(&mut self, play: &mut Playthrough) -> Result<(), MatchError> {
        let file = std::mem::take(&mut self.state);
        play.load_state(&State::from_bytes(&file, play.run().game()).map_err(unreadable)?)?;
        self.failure = None;
        self.prediction.jump_to(play)
    }

    fn note_ticks(&mut self, after: u64, inputs: &[u8]) -> Result<(), Malformed> {
        Malformed::unless(after == self.prediction.confirmed(), "it skips ticks")?;
        let mut from = Reader(inputs);
        for tick in (after + 1..).take(MOST_TICKS) {
            for (seat, input) in read_seats(&mut from)?.into_iter().enumerate() {
                self.prediction.know(tick, seat, input);
            }
            self.prediction.confirm(tick);
            if from.0.is_empty() {
                break;
            }
        }
        from.finish()
    }

    fn note_roster(&mut self, roster: Roster) {
        let before = std::mem::replace(&mut self.roster, roster);
        for (seat, (was, now)) in before.seats.iter().zip(&self.roster.seats).enumerate() {
            let [was_here, is_here] = [was, now].map(|it| it.as_ref().is_some_and(|it| it.present));
            if was_here != is_here && Some(seat) != self.seat {
                let name = now
                    .as_ref()
                    .or(was.as_ref())
                    .and_then(|it| it.name.as_deref());
                let who = name.map_or("A guest".into(), escape);
                let deed = if is_here { "is here" } else { "is away" };
                self.notices.push(format!("{who} {deed}"));
            }
        }
    }

    fn reconnect(&mut self) {
        self.socket.connect();
        self.link = Link::Joining;
        self.quiet = 0;
    }

    fn keep_link(&mut self, now: Duration) -> Result<(), MatchError> {
        self.quiet += 1;
        self.lost = if self.link == Link::Up {
            0
        } else {
            self.lost + 1
        };
        let patience = match self.link {
            Link::Down => RETRY_AFTER,
            Link::Joining => SILENCE_WHILE_JOINING,
            Link::Up => SILENCE,
        };
        if self.lost > self.ticks(GIVE_UP_AFTER) {
            return Err(MatchError::ServerLost);
        } else if self.quiet > self.ticks(patience) {
            self.reconnect();
        } else if self.link == Link::Up && now >= self.next_ping {
            self.next_ping = now + PING_EVERY;
            self.send(&Request::Ping(self.stamp(now)));
            // The server lets go for a seat that was silent, so what is held is said again.
            self.held = self.held.filter(|held| *held == SeatInput::default());
        }
        Ok(())
    }

    fn stamp(&self, now: Duration) -> u64 {
        (now.as_secs_f64() * self.rate) as u64
    }

    fn give_input(&mut self, seat: usize, target: u64, local: &mut dyn FnMut(u64) -> SeatInput) {
        let furthest = self.prediction.confirmed() + MAX_LEAD / 2;
        for tick in pace::due(self.given, target.min(furthest)) {
            let input = local(tick);
            self.prediction.know(tick, seat, input);
            self.given = tick;
            if Some(input) != self.held {
                let seat = seat as u8;
                self.send(&Request::Input { seat, tick, input });
            }
            self.held = Some(input.carried_over());
        }
    }

    /// The tick to show in this turn.
    fn next_shown(&self) -> u64 {
        let confirmed = self.prediction.confirmed();
        let shown = self.prediction.tick();
        let wanted = match (&self.end, self.seat) {
            (Some(end), _) => end.tick.min(confirmed),
            (None, Some(_)) => {
                let furthest = confirmed + self.ticks(LONGEST_PREDICTION).clamp(4, 64);
                // Without the room's clock it gives no input, and what is final is still played.
                let least = confirmed.saturating_sub(self.input_delay);
                (self.given.saturating_sub(self.input_delay)).clamp(least, furthest)
            }
            (None, None) => (shown + 1).clamp(confirmed.saturating_sub(WATCHERS_SLACK), confirmed),
        };
        wanted.min(shown + MOST_TICKS_A_TURN)
    }

    fn has_stopped(&self, play: &Playthrough) -> bool {
        let run = play.run();
        let is_last = self.end.as_ref().is_some_and(|end| run.tick() >= end.tick);
        self.failure.is_some() || run.has_quit() || is_last
    }

    fn outcome(&self, end: &End, play: &Playthrough) -> Result<Phase, MatchError> {
        match (&self.failure, &end.error) {
            (Some(failure), Some(_)) => Err(failure.clone().into()),
            (None, Some(why)) => Err(MatchError::Server(why.clone())),
            _ if !self.has_stopped(play) && self.backlog() > 0 => Ok(Phase::Closing),
            _ if (play.run().tick(), play.trace_hash()) == (end.tick, end.hash) => {
                Ok(Phase::Finished)
            }
            _ => Err(MatchError::NotAsServer(play.run().tick().min(end.tick))),
        }
    }
}

fn unreadable(why: impl std::fmt::Display) -> MatchError {
    MatchError::Internal(format!("a message of the server's cannot be read: {why}"))
}

impl<S: Socket> Multiplayer for RoomMatch<S> {
    fn advance(
        &mut self,
        play: &mut Playthrough,
        now: Duration,
        local: &mut dyn FnMut(u64) -> SeatInput,
    ) -> Result<Phase, MatchError> {
        self.listen(play)?;
        let target = self.pace.target(self.stamp(now));
        if self.end.is_none() {
            self.keep_link(now)?;
            if let (Link::Up, Some(seat), Some(target @ 1..)) = (self.link, self.seat, target) {
                self.give_input(seat, target.unsigned_abs(), local);
            }
        }
        self.prediction.play_to(self.next_shown())?;
        if let Some(end) = &self.end {
            return self.outcome(end, play);
        }
        Ok(match target {
            _ if self.entries == 0 => Phase::Joining,
            _ if self.link != Link::Up => Phase::Reconnecting,
            _ if self.has_stopped(play) && self.prediction.settled() > 0 => Phase::Closing,
            _ if self.prediction.tick() > 0 => Phase::Playing,
            None => Phase::Joining,
            Some(target) => {
                Phase::Starting((target.saturating_neg() as f64 / self.rate) as u64 + 1)
            }
        })
    }

    fn confirm(&mut self, play: &mut Playthrough) -> bool {
        if self.has_stopped(play) {
            return false;
        }
        let Some(input) = self.prediction.take_confirmed() else {
            return false;
        };
        self.failure = play.step(&input).err();
        true
    }

    fn prediction(&mut self) -> &mut Prediction {
        &mut self.prediction
    }

    fn seat(&self) -> Option<usize> {
        self.seat
    }

    /// The arcade's pages count from 1.
    fn player_number(&self, seat: usize) -> usize {
        seat + 1
    }

    fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn summary(&self) -> String {
        let rollbacks = counted(self.prediction.rollbacks(), "rollback");
        let again = counted(self.entries.saturating_sub(1), "reconnection");
        let hash = self.end.as_ref().and_then(|end| end.hash);
        let agreed = hash.map(|hash| format!("; the server's trace hash is {hash}"));
        format!("{rollbacks} and {again}{}", agreed.unwrap_or_default())
    }
}

impl<S: Socket> Drop for RoomMatch<S> {
    fn drop(&mut self) {
        self.send(&Request::Leave);
    }
}
