//! Counts the work of generating, in steps of about the time of one hash.
//!
//! Work is counted before it is done, and whether or not a cache then spares it.

use vitrine_format::Location;

/// The most steps for one chunk.
pub const MAX_WORK: u64 = 1 << 24;

/// The steps of one sample of noise, with what is made of it.
pub(super) const NOISE: u64 = 8;

/// The steps of comparing a box with each of `count` others.
pub(super) fn of_boxes(count: usize) -> u64 {
    count as u64 / 4
}

/// What took a chunk past a limit.
#[derive(Clone, Copy, Debug)]
pub(super) enum Excess {
    Features(Location),
    Sites(Location),
    Strewn(Location),
    Flora(Location),
}

impl Excess {
    pub fn at(self) -> Location {
        let (Self::Features(at) | Self::Sites(at) | Self::Strewn(at) | Self::Flora(at)) = self;
        at
    }
}

pub(super) struct Work {
    pub steps: u64,
    pub limit: u64,
}

impl Work {
    pub fn starting_at(steps: u64) -> Self {
        let limit = MAX_WORK;
        Self { steps, limit }
    }

    pub fn add(&mut self, steps: u64, blamed: Excess) -> Result<(), Excess> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.limit {
            return Err(blamed);
        }
        Ok(())
    }
}
