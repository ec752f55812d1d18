//! Random play that hunts for failures, and shrinks the input of the one it finds.

mod gesture;
mod novelty;
pub mod outcome;
mod search;
mod shrink;
mod trial;

use std::ops::ControlFlow;

use vitrine_format::{MAX_TICKS, Scenario};
use vitrine_runtime::{Game, Start};

use self::outcome::{Bug, Coverage, FuzzError};
use self::search::Search;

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
        let search = Search {
            game,
            start: &self.start,
            seed: self.seed,
            ticks: self.ticks,
            depth,
        };
        let (coverage, found) = search.run(self.threads, watch)?;
        let Some(found) = found else {
            return Ok((coverage, None));
        };
        let gestures_found = found.gestures.len();
        let case = shrink::shrink(game, &self.start, found, coverage.ticks)?;
        let ticks = case.bug.tick().max(1);
        let scenario = Scenario {
            inputs: gesture::script(&case.gestures, ticks),
            seed: case.seed,
            ..self.start.scenario(ticks)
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
