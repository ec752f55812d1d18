//! Turns passing time into whole ticks.

use std::time::Duration;

/// Says how many ticks are due. It reads no clock itself: times are since the game began.
#[derive(Clone, Debug)]
pub struct Clock {
    rate: f64,
    /// The ticks that were played or dropped.
    spent: u64,
}

impl Clock {
    /// The most ticks before a frame. A longer backlog is dropped.
    pub const MAX_CATCH_UP: u64 = 5;

    /// A clock of `rate` ticks a second, which must be positive.
    pub fn new(rate: f32) -> Self {
        Self {
            rate: rate.into(),
            spent: 0,
        }
    }

    /// Spends the time up to `now`, and returns how many ticks to play for it.
    pub fn due(&mut self, now: Duration) -> u64 {
        // Counting from the start, not from the last call, keeps rounding from adding up.
        let elapsed = (now.as_nanos() as f64 * self.rate / 1e9) as u64;
        let backlog = elapsed.saturating_sub(self.spent);
        self.spent += backlog;
        backlog.min(Self::MAX_CATCH_UP)
    }

    /// How far `now` lies from the last tick that was due to the next, from 0 to 1.
    pub fn share(&self, now: Duration) -> f32 {
        (now.as_secs_f64() * self.rate - self.spent as f64).clamp(0.0, 1.0) as f32
    }

    /// The time of one tick.
    pub fn period(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.rate)
    }

    /// When the next tick is due.
    pub fn next(&self) -> Duration {
        let nanos = (self.spent + 1) as f64 * 1e9 / self.rate;
        Duration::from_nanos(nanos as u64).saturating_add(Duration::from_micros(1))
    }
}
