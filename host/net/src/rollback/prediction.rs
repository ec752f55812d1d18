//! The run that goes ahead on guesses.

use std::collections::VecDeque;

use vitrine_format::{Input, MAX_PLAYERS, Pointer};
use vitrine_runtime::{Playthrough, Run, Snapshot, SoundCommand};

use super::error::MatchError;
use super::heard::Heard;
use super::seats::{SeatInput, Seats, merge};

/// A tick that the predicted run has played, and the confirmed one has not.
struct Played {
    /// `None` if the run had failed by then, or if the tick's input was final.
    before: Option<Snapshot>,
    seats: Seats,
    input: Input,
}

/// A run that plays what is known of each seat's input, and guesses the rest: that a seat goes on
/// holding what it held. When a guess proves wrong, it goes back and plays those ticks again.
pub struct Prediction {
    run: Run,
    has_failed: bool,
    /// The last tick that was handed to the confirmed run.
    settled: u64,
    settled_seats: Seats,
    settled_pointer: Pointer,
    /// The input up to this tick is final.
    confirmed: u64,
    /// These two begin at the tick after `settled`.
    known: VecDeque<[Option<SeatInput>; MAX_PLAYERS]>,
    played: VecDeque<Played>,
    heard: Heard,
    rollbacks: u64,
    has_jumped: bool,
}

impl Prediction {
    /// The run to show, which is ahead of the confirmed one, unless a guess has made it fail.
    pub fn run(&mut self) -> Option<&mut Run> {
        (!self.has_failed).then_some(&mut self.run)
    }

    /// What is newly to be heard, apart from loops: those follow the [run](Self::run).
    pub fn take_sounds(&mut self) -> Vec<SoundCommand> {
        self.heard.take()
    }

    /// How often a guess was wrong.
    pub fn rollbacks(&self) -> u64 {
        self.rollbacks
    }

    /// Says, once, that both runs have been taken to a snapshot.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.has_jumped)
    }

    /// Begins as `play` did, which must stand at tick 0.
    pub(crate) fn new(play: &Playthrough) -> Result<Self, MatchError> {
        if play.run().tick() != 0 {
            return Err(MatchError::Internal("play has begun".into()));
        }
        Ok(Self {
            run: play.run().game().start(play.beginning())?,
            has_failed: false,
            settled: 0,
            settled_seats: Seats::default(),
            settled_pointer: Pointer::default(),
            confirmed: 0,
            known: VecDeque::new(),
            played: VecDeque::new(),
            heard: Heard::default(),
            rollbacks: 0,
            has_jumped: false,
        })
    }

    /// Forgets everything, and goes on from where `play` stands.
    pub(crate) fn jump_to(&mut self, play: &mut Playthrough) -> Result<(), MatchError> {
        self.run.restore(&play.run_mut().snapshot()?)?;
        self.has_failed = false;
        self.settled = self.run.tick();
        self.settled_seats = Seats::default();
        self.settled_pointer = self.run.input().pointer;
        self.confirmed = self.settled;
        self.known.clear();
        self.played.clear();
        self.heard = Heard::default();
        self.has_jumped = true;
        Ok(())
    }

    pub(crate) fn settled(&self) -> u64 {
        self.settled
    }

    pub(crate) fn confirmed(&self) -> u64 {
        self.confirmed
    }

    /// The last tick that it has played.
    pub(crate) fn tick(&self) -> u64 {
        self.settled + self.played.len() as u64
    }

    /// Notes a seat's input, unless that tick's is final. The caller bounds how far ahead it lies.
    pub(crate) fn know(&mut self, tick: u64, seat: usize, input: SeatInput) {
        if tick > self.confirmed {
            let index = (tick - self.settled - 1) as usize;
            if index >= self.known.len() {
                self.known.resize(index + 1, [None; MAX_PLAYERS]);
            }
            self.known[index][seat] = Some(input);
        }
    }

    /// Makes the input up to `tick` final. [`play_to`](Self::play_to) must follow.
    pub(crate) fn confirm(&mut self, tick: u64) {
        self.confirmed = self.confirmed.max(tick);
    }

    /// Corrects what it has played, and then plays on until it has reached `tick`.
    pub(crate) fn play_to(&mut self, tick: u64) -> Result<(), MatchError> {
        let controls = self.run.game().controls().clone();
        let mut seats = self.settled_seats;
        let mut pointer = self.settled_pointer;
        for (index, tick) in (self.settled + 1..=tick.max(self.tick())).enumerate() {
            let known = self.known.get(index).copied().unwrap_or_default();
            seats = std::array::from_fn(|at| known[at].unwrap_or_else(|| seats[at].carried_over()));
            let input = merge(&controls, &seats, pointer);
            pointer = input.pointer;
            match self.played.get_mut(index) {
                Some(played) if played.input == input => {
                    played.seats = seats;
                    continue;
                }
                Some(_) => self.roll_back(index)?,
                None => {}
            }
            let may_return = tick > self.confirmed && !self.has_failed;
            let before = may_return.then(|| self.run.snapshot().ok()).flatten();
            self.played.push_back(Played {
                before,
                seats,
                input,
            });
            self.step(&input);
        }
        Ok(())
    }

    /// The next input for the confirmed run, if it is final and has been played here.
    pub(crate) fn take_confirmed(&mut self) -> Option<Input> {
        let is_final = self.settled < self.confirmed;
        let Played { seats, input, .. } = self.played.pop_front_if(|_| is_final)?;
        self.known.pop_front();
        self.settled += 1;
        self.settled_seats = seats;
        self.settled_pointer = input.pointer;
        self.heard.settle(self.settled);
        Some(input)
    }

    fn roll_back(&mut self, index: usize) -> Result<(), MatchError> {
        self.rollbacks += 1;
        let before = self.played[index].before.take();
        self.played.truncate(index);
        self.has_failed = before.is_none();
        if let Some(snapshot) = before {
            self.run.restore(&snapshot)?;
            self.heard.roll_back(snapshot.tick());
        }
        Ok(())
    }

    /// After a failure or a quit the run stands still, until a rollback undoes that.
    fn step(&mut self, input: &Input) {
        if !self.has_failed && !self.run.has_quit() {
            self.has_failed = self.run.step(&input.following(&self.run.input())).is_err();
            if !self.has_failed {
                self.heard.listen(self.run.tick(), self.run.sounds());
            }
        }
    }
}
