//! Random play that hunts for failures, and shrinks the input of the one it finds.

mod gesture;
mod novelty;
mod search;
mod shrink;
mod trial;

use std::fmt;
use std::ops::ControlFlow;

use vitrine_format::{MAX_TICKS, Scenario};
use vitrine_world::Violation;

use crate::{Game, RestoreError, RunError, Start, StartError};

/// A search. Its result follows from the game and these fields, whatever `threads` is.
#[derive(Clone, Debug)]
pub struct Fuzzer {
    /// How runs begin. Some of them take another seed.
    pub start: Start,
    /// Seeds the search.
    pub seed: u64,
    /// How many ticks to play, over all runs.
    pub ticks: u64,
    /// The last tick of any one run.
    pub depth: u64,
    /// How many threads play.
    pub threads: usize,
}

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

/// A bug, and how to see it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// What the scenario shows.
    pub bug: Bug,
    /// The shrunk run.
    pub scenario: Scenario,
    /// How many presses, pointer moves and wheel turns it has.
    pub gestures: usize,
    /// How many the run had when it was found.
    pub gestures_found: usize,
}

/// Why a search cannot go on. None of these is the game's bug.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FuzzError {
    /// The start names something that the game lacks.
    #[error(transparent)]
    Start(StartError),
    /// A snapshot was not restored.
    #[error(transparent)]
    Restore(#[from] RestoreError),
    /// The machine could not give what the limits allow.
    #[error(transparent)]
    System(RunError),
}

impl Fuzzer {
    /// Plays until a bug shows, the ticks are spent, or `watch` breaks off between two rounds.
    ///
    /// # Errors
    /// See [`FuzzError`].
    pub fn hunt(
        &self,
        game: &Game,
        watch: impl FnMut(Coverage) -> ControlFlow<()>,
    ) -> Result<(Coverage, Option<Finding>), FuzzError> {
        let limit = Some(game.limits().run_ticks).filter(|&ticks| ticks != 0);
        let depth = self
            .depth
            .min(limit.unwrap_or(u64::MAX))
            .clamp(1, MAX_TICKS);
        let (coverage, found) = search::search(self, depth, game, watch)?;
        let Some(found) = found else {
            return Ok((coverage, None));
        };
        let gestures_found = found.gestures.len();
        let case = shrink::shrink(game, &self.start, found, coverage.ticks)?;
        let ticks = case.bug.tick().max(1);
        let scenario = Scenario {
            inputs: gesture::script(&case.gestures, ticks),
            invariants: self.start.invariants.clone(),
            saves: self.start.saves.clone(),
            ..Scenario::new(self.start.scene.clone(), case.seed, ticks)
        };
        let finding = Finding {
            bug: case.bug,
            scenario,
            gestures: case.gestures.len(),
            gestures_found,
        };
        Ok((coverage, Some(finding)))
    }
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
struct Case {
    seed: u64,
    gestures: Vec<gesture::Gesture>,
    bug: Bug,
}
