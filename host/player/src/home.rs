//! The Home button, which belongs to the player and reaches no game.

use std::time::{Duration, Instant};

use crate::controls::Source;

/// Who is holding Home, and since when.
#[derive(Debug, Default)]
pub struct Home {
    held: Vec<(Source, Instant)>,
}

impl Home {
    /// Held this long, it leaves the game.
    pub const HOLD: Duration = Duration::from_secs(1);

    /// Notes a press or a release, and returns whether it is a fresh press.
    pub fn set(&mut self, source: Source, down: bool, now: Instant) -> bool {
        if !down {
            self.held.retain(|(holder, _)| *holder != source);
        }
        let fresh = down && self.held.iter().all(|(holder, _)| *holder != source);
        if fresh {
            self.held.push((source, now));
        }
        fresh
    }

    /// Whether a hold has lasted long enough. Each hold counts once.
    pub fn take_long_hold(&mut self, now: Instant) -> bool {
        let is_long = |(_, since): &mut (Source, Instant)| now - *since >= Self::HOLD;
        self.held.extract_if(.., is_long).count() > 0
    }
}
