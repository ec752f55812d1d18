//! `vitrine fuzz`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use serde::Serialize;
use vitrine_check::{Bug, Coverage, FuzzError, Fuzzer};
use vitrine_format::{InvariantSpec, MAX_TICKS, escape};
use vitrine_host::report::{FailureReport, Origin};
use vitrine_host::world::Violation;

use crate::error::{Error, Result};
use crate::game_args::GameArgs;
use crate::output::{self, Status};
use crate::progress;
use crate::run_args::{self, OriginArgs};

const DEFAULT_TICKS: u64 = 200_000;

#[derive(Args)]
#[command(after_help = "The exit code is 3 if a bug is found.

Examples:
  vitrine fuzz --seconds 60
  vitrine fuzz game.wasm --scene cave --seed 2 --invariants no_overlap:hero,wall
  vitrine fuzz --scenario reach-level-3
  vitrine fuzz --out tests/scenarios/found.scenario.json")]
pub struct Fuzz {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    origin: OriginArgs,
    /// Play this scenario first, and search from its end: a file, or the name of one of the project's
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scene", "world", "at"])]
    scenario: Option<PathBuf>,
    /// The invariants to check, such as finite_positions,no_overlap:hero,wall [default: the project's]
    #[arg(long, value_name = "SPECS")]
    invariants: Option<String>,
    /// The seed of the search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many ticks to play, over all runs [default: 200000, or no end with --seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    ticks: Option<u64>,
    /// Stop searching after this long
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    seconds: Option<u64>,
    /// How many ticks any one run has, after those of the scenario
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = clap::value_parser!(u64).range(1..=MAX_TICKS))]
    depth: u64,
    /// How many threads play; the finding is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = run_args::threads())]
    threads: Option<u16>,
    /// Where to write a finding [default: out/fuzz/<scene>-<seed>.scenario.json]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    verdict: &'static str,
    #[serde(flatten)]
    origin: Origin,
    seed: u64,
    invariants: Vec<InvariantSpec>,
    ticks: u64,
    deepest: u64,
    features: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    finding: Option<FindingReport>,
}

#[derive(Serialize)]
struct FindingReport {
    message: String,
    #[serde(flatten)]
    cause: Cause,
    scenario: String,
    gestures: usize,
    gestures_found: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Cause {
    Violation(Violation),
    Failure(FailureReport),
}

impl Fuzz {
    pub fn run(self) -> Result {
        let invariants = run_args::invariants(self.invariants.as_deref().unwrap_or_default())?;
        let opening = (self.scenario.as_ref()).map(|it| run_args::find_scenario(it, &self.game));
        let outputs = || self.game.outputs().reading(&opening);
        let claim = |path: PathBuf| outputs().claim(&path).map(|()| path);
        let given = self.out.clone().map(claim).transpose()?;
        let game = self.game.load()?;
        let read = |path| run_args::read_scenario(path, &game);
        let scenario = opening.as_deref().map(read).transpose()?;
        let mut start = match &scenario {
            Some(scenario) => {
                run_args::warn_of_other_build(scenario, &game);
                game.start_of(scenario)
            }
            None => self.origin.apply(game.default_start())?,
        };
        let origin = Origin::of(&start.scenario(1));
        if !invariants.is_empty() {
            start.invariants = invariants;
        }
        let default = || format!("out/fuzz/{}-{}.scenario.json", origin.name(), self.seed).into();
        let path = given.map_or_else(|| claim(default()), Ok)?;
        let default_ticks = self.seconds.map_or(DEFAULT_TICKS, |_| u64::MAX);
        let fuzzer = Fuzzer {
            start,
            opening: scenario,
            seed: self.seed,
            ticks: self.ticks.unwrap_or(default_ticks),
            depth: self.depth,
            threads: run_args::threads_or_cores(self.threads),
        };
        let hunted = fuzzer.hunt(&game, self.watcher(fuzzer.ticks));
        let (coverage, found) = hunted.map_err(|error| match error {
            FuzzError::Start(error) => error.into(),
            other => Error::new(other),
        })?;

        let mut finding = None;
        if let Some(found) = found {
            output::note(format_args!("found: {}", found.bug));
            found.scenario.write(&path).map_err(Error::new)?;
            let scenario = output::path(&path);
            output::note(format_args!("its scenario is {}", escape(&scenario)));
            finding = Some(FindingReport {
                message: found.bug.to_string(),
                cause: match found.bug {
                    Bug::Violated(violation) => Cause::Violation(violation),
                    Bug::Failed(error) => Cause::Failure((&error).into()),
                },
                scenario,
                gestures: found.gestures,
                gestures_found: found.gestures_found,
            });
        }
        let passed = finding.is_none();
        output::report(&Report {
            ok: true,
            verdict: output::verdict(passed),
            origin,
            seed: self.seed,
            invariants: fuzzer.start.invariants,
            ticks: coverage.ticks,
            deepest: coverage.deepest,
            features: coverage.features,
            finding,
        })?;
        Ok(Status::of_verdict(passed))
    }

    /// Shows progress, and ends the search when its time is up.
    fn watcher(&self, budget: u64) -> impl FnMut(Coverage) -> ControlFlow<()> {
        let progress = progress::bar(1000);
        let began = Instant::now();
        move |Coverage {
                  ticks, features, ..
              }| {
            let elapsed = began.elapsed().as_secs_f64();
            let time = self.seconds.map_or(0.0, |seconds| elapsed / seconds as f64);
            let part = time.max(ticks as f64 / budget as f64);
            progress.set_message(format!("{ticks} ticks, {features} features"));
            progress.set_position((part * 1000.0) as u64);
            if time < 1.0 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        }
    }
}
