//! Counts all the work of one verification, the host's as well as the game's.

use std::time::Duration;

use super::verification::{Overdue, Rejection, RejectionKind};
use crate::cost;
use crate::engine::Clock;
use crate::run::Run;

/// Each line of the trace, however short.
const LINE: u64 = 2000;
/// Each byte of the trace, to print and hash it.
const TRACED_BYTE: u64 = 10;
/// What is looked up stays in memory until the end, so fuel alone would allow too much.
const MOST_LOOKED_UP: usize = 4 << 20;

pub struct Meter {
    most: u64,
    game: u64,
    host: u64,
    looked_up: usize,
    clock: Clock,
    began: Duration,
    time: Duration,
}

impl Meter {
    pub fn new(most: u64, clock: Clock, time: Duration) -> Self {
        Self {
            most,
            game: 0,
            host: 0,
            looked_up: 0,
            clock,
            began: clock(),
            time,
        }
    }

    pub fn used(&self) -> u64 {
        self.game.saturating_add(self.host)
    }

    /// Catches up with the run's start, ticks and observations.
    pub fn count_game(&mut self, run: &Run) -> Result<(), Rejection> {
        self.game = run.fuel_used().saturating_add(run.observed_fuel);
        self.count(0)
    }

    pub fn check_time(&self) -> Result<(), Rejection> {
        if (self.clock)().saturating_sub(self.began) > self.time {
            return Err(RejectionKind::System.because(Overdue::Late(self.time)));
        }
        Ok(())
    }

    pub fn count_line(&mut self, line: &str) -> Result<(), Rejection> {
        self.count(LINE + line.len() as u64 * TRACED_BYTE)
    }

    pub fn count_json(&mut self, bytes: usize) -> Result<(), Rejection> {
        self.count(bytes as u64 * cost::JSON_BYTE)
    }

    /// An expectation or a value is about to read this much state.
    pub fn count_lookup(&mut self, bytes: usize) -> Result<(), Rejection> {
        self.looked_up = self.looked_up.saturating_add(bytes);
        if self.looked_up > MOST_LOOKED_UP {
            return Err(RejectionKind::Forbidden.because(format_args!(
                "the expectations and values read more than {MOST_LOOKED_UP} bytes of state; use fewer"
            )));
        }
        self.count_json(bytes)
    }

    fn count(&mut self, fuel: u64) -> Result<(), Rejection> {
        self.host = self.host.saturating_add(fuel);
        if self.used() > self.most {
            return Err(RejectionKind::Fuel.because(format_args!(
                "the replay needs more than the {} fuel that `max_fuel` in the rules allows",
                self.most
            )));
        }
        Ok(())
    }
}
