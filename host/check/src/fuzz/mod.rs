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
use self::trial::Outset;

/// A search. Its result follows from the game and these fields, whatever `threads` is.
#[derive(Clone, Debug)]
pub struct Fuzzer {
    /// How runs begin. Some of them take another seed, unless there is an opening.
    pub start: Start,
    /// Its input is played first in every run, up to its last tick.
    pub opening: Option<Scenario>,
    /// Seeds the search.
    pub seed: u64,
    /// How many ticks to play, over all runs.
    pub ticks: u64,
    /// How many ticks any one run has, after the opening.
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
    /// How many presses, moves, wheel turns and texts it has, after the opening.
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
        let limit = limit.unwrap_or(MAX_TICKS).min(MAX_TICKS);
        let outset = Outset {
            start: &self.start,
            opening: self.opening.as_ref(),
        };
        if outset.tick() >= limit {
            return Err(FuzzError::NoRoom(limit));
        }
        let depth = outset.tick().saturating_add(self.depth.max(1)).min(limit);
        let search = Search {
            game,
            outset,
            seed: self.seed,
            ticks: self.ticks,
            depth,
        };
        let (coverage, found) = search.run(self.threads, watch)?;
        let Some(found) = found else {
            return Ok((coverage, None));
        };
        let gestures_found = found.gestures.len();
        let case = shrink::shrink(game, outset, found, coverage.ticks)?;
        let ticks = case.bug.tick().max(1);
        let scenario = Scenario {
            inputs: gesture::script(outset.opening, &case.gestures, ticks),
            controls: game.controls().clone(),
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
