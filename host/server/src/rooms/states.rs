//! The states from which people join a match.
//!
//! A state can be as large as its run. So a room keeps at most two, whatever its connections do,
//! and those only borrow them.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::time::Instant;

const MOST: usize = 2;
/// For this long the newest serves whoever comes, so no crowd makes the run take one after another.
const FRESH: Duration = Duration::from_secs(5);
/// One who has not got it by then must begin again.
const KEPT: Duration = Duration::from_secs(60);

struct State {
    tick: u64,
    taken: Instant,
    file: Arc<Vec<u8>>,
}

#[derive(Default)]
pub struct States {
    /// The newest is first.
    kept: VecDeque<State>,
    /// Whether the run has been asked for one.
    pub is_awaited: bool,
}

impl States {
    pub fn add(&mut self, tick: u64, file: Vec<u8>, now: Instant) {
        self.is_awaited = false;
        self.kept.truncate(MOST - 1);
        self.kept.push_front(State {
            tick,
            taken: now,
            file: Arc::new(file),
        });
    }

    /// The newest and its tick, unless that is too old.
    pub fn fresh(&mut self, now: Instant) -> Option<(u64, Weak<Vec<u8>>)> {
        self.kept.retain(|state| now < state.taken + KEPT);
        let newest = self
            .kept
            .front()
            .filter(|state| now < state.taken + FRESH)?;
        Some((newest.tick, Arc::downgrade(&newest.file)))
    }
}
