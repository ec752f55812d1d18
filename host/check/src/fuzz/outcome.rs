//! What a search finds, and why it may stop.

use std::fmt;

use vitrine_runtime::{RestoreError, RunError, StartError};
use vitrine_world::Violation;

use super::gesture::Gesture;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Coverage {
    /// The ticks played, over all runs.
    pub ticks: u64,
    /// The latest tick that a run has reached.
    pub deepest: u64,
    /// How many different events, scenes and rough values of state it has seen.
    pub features: usize,
}

/// What went wrong in a run.
#[derive(Clone, Debug, PartialEq)]
pub enum Bug {
    /// An invariant does not hold.
    Violated(Violation),
    /// The game failed.
    Failed(RunError),
}

/// Why a search cannot go on. None of these is the game's bug.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FuzzError {
    /// The start names something that the game lacks.
    #[error(transparent)]
    Start(StartError),
    /// The game quits in the opening, at this tick.
    #[error("the game quits at tick {0} of the scenario, so nothing can follow; end it sooner")]
    Quits(u64),
    /// The opening takes all the ticks that a run may have, which are these.
    #[error("the scenario takes all the {0} ticks that a run may have; end it sooner")]
    NoRoom(u64),
    /// A snapshot was not restored.
    #[error(transparent)]
    Restore(#[from] RestoreError),
    /// The machine could not give what the limits allow.
    #[error(transparent)]
    System(RunError),
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Bug {
    /// The tick in which it shows.
    pub fn tick(&self) -> u64 {
        match self {
            Self::Violated(violation) => violation.tick,
            Self::Failed(error) => error.tick,
        }
    }
}

/// Escaped for a terminal.
impl fmt::Display for Bug {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Violated(violation) => {
                f.write_str(&vitrine_format::escape(&violation.to_string()))
            }
            Self::Failed(error) => error.fmt(f),
        }
    }
}

/// A run that shows a bug.
pub struct Case {
    pub seed: u64,
    pub gestures: Vec<Gesture>,
    pub bug: Bug,
}
