//! Keeps a player just far enough ahead of the room's clock.

use std::collections::VecDeque;

/// About three seconds of answers.
const SAMPLES: usize = 15;
/// Input is for the tick after the one that is ordered when it arrives, and one more to spare.
const MARGIN: i64 = 2;
/// Further behind than this, a player skips ticks rather than hurrying through them.
const MOST_HURRIED: u64 = 8;

/// Learns how the room's clock stands when something that is sent now arrives. The way back plays
/// no part, so nothing that the player does changes what it measures.
#[derive(Default)]
pub struct Pace {
    /// The room's clock on arrival, less ours on sending, in ticks.
    offsets: VecDeque<i64>,
}

impl Pace {
    /// Takes the answer to a ping that left at `stamp`.
    pub fn note(&mut self, stamp: u64, clock: i64) {
        if self.offsets.len() == SAMPLES {
            self.offsets.pop_front();
        }
        self.offsets.push_back(clock.saturating_sub_unsigned(stamp));
    }

    /// The tick for which to give input at our clock `stamp`, once the room's is known.
    pub fn target(&self, stamp: u64) -> Option<i64> {
        let mut offsets = Vec::from(self.offsets.clone());
        offsets.sort_unstable();
        // The slowest of many is left out, so that one hiccup does not add to every guess.
        let slowest = offsets.iter().nth_back(usize::from(offsets.len() > 4))?;
        Some(
            slowest
                .saturating_add_unsigned(stamp)
                .saturating_add(MARGIN),
        )
    }
}

/// The ticks for which to give input in this turn, after the tick `given`. It is usually one.
pub fn due(given: u64, target: u64) -> std::ops::RangeInclusive<u64> {
    match target.checked_sub(given) {
        Some(behind) if behind > MOST_HURRIED => target..=target,
        Some(2..) => given + 1..=given + 2,
        // Two clocks' ticks never quite agree, and a little slack keeps the picture steady.
        _ => given + 1..=given + u64::from(given <= target + 1),
    }
}
