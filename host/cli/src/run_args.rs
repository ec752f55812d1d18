//! The arguments that say which run of a game to play.

use std::path::{Path, PathBuf};

use clap::Args;
use vitrine_format::{InputScript, InvariantSpec, MAX_JSON_BYTES, MAX_TICKS, Scenario, read_file};
use vitrine_host::Game;

use crate::error::{Error, Result};
use crate::game_args::GameArgs;
use crate::output;

const DEFAULT_TICKS: u64 = 200;
/// How the files in a project's `tests/scenarios` end.
pub const SCENARIO_SUFFIXES: [&str; 2] = [".scenario.json", ".vscenario"];

/// Parses a number of threads.
pub fn threads() -> clap::builder::RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..=256)
}

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The number of threads that was asked for, or else one for each core.
pub fn threads_or_cores(asked: Option<u16>) -> usize {
    asked.map_or_else(cores, usize::from)
}

/// Parses a tick or a number of ticks.
pub fn ticks() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(..=MAX_TICKS)
}

/// Parses a width or a height.
pub fn pixels() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(vitrine_host::render::Renderer::MAX_SIDE))
}

/// Parses the value of `--invariants`.
pub fn invariants(list: &str) -> Result<Vec<InvariantSpec>> {
    InvariantSpec::parse_list(list).map_err(|error| Error::usage(format!("--invariants: {error}")))
}

#[derive(Args)]
pub struct RunArgs {
    /// The first scene [default: the project's]
    #[arg(long)]
    scene: Option<String>,
    /// The seed of the run [default: the project's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A list of input events, or any object with an `inputs` list
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
}

impl RunArgs {
    fn any_given(&self) -> bool {
        self.scene.is_some() || self.seed.is_some() || self.input.is_some()
    }

    pub fn inputs(&self) -> Result<Option<InputScript>> {
        let read = |path: &PathBuf| {
            Ok(InputScript::parse(
                &output::path(path),
                &read_file(path, MAX_JSON_BYTES)?,
            )?)
        };
        self.input.as_ref().map(read).transpose()
    }

    /// The run as a scenario without a name or expectations.
    pub fn scenario(&self, game: &Game, ticks: u64) -> Result<Scenario> {
        let default = game.default_start();
        let scene = self.scene.clone().unwrap_or(default.scene);
        let plain = Scenario::new(scene, self.seed.unwrap_or(default.seed), ticks);
        Ok(Scenario {
            inputs: self.inputs()?.unwrap_or_default(),
            ..plain
        })
    }
}

#[derive(Args)]
pub struct ScenarioArgs {
    /// A scenario file, or the name of one of the project's; it sets the scene, seed, ticks and input
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
    /// How many ticks to play after tick 0 [default: 200]
    #[arg(long, value_name = "N", value_parser = ticks())]
    ticks: Option<u64>,
}

impl ScenarioArgs {
    pub fn read(&self, game_args: &GameArgs, game: &Game) -> Result<Scenario> {
        let Some(path) = &self.scenario else {
            return self.run.scenario(game, self.ticks.unwrap_or(DEFAULT_TICKS));
        };
        if self.run.any_given() || self.ticks.is_some() {
            output::warn("--scene, --seed, --ticks and --input are ignored beside --scenario");
        }
        read_scenario(path, game_args, game)
    }
}

/// Reads a scenario file, or the project's scenario of that name.
fn read_scenario(given: &Path, game_args: &GameArgs, game: &Game) -> Result<Scenario> {
    let in_project = game_args
        .folder()
        .filter(|_| !given.exists())
        .and_then(|folder| {
            let named = |suffix| {
                folder
                    .join("tests/scenarios")
                    .join(output::path(given) + suffix)
            };
            SCENARIO_SUFFIXES
                .map(named)
                .into_iter()
                .find(|path| path.is_file())
        });
    let path = in_project.as_deref().unwrap_or(given);
    let scenario = Scenario::parse(&output::path(path), &read_file(path, MAX_JSON_BYTES)?)?;
    warn_of_other_build(&scenario, game);
    Ok(scenario)
}

pub fn warn_of_other_build(scenario: &Scenario, game: &Game) {
    if let Some(recorded) = scenario.game_hash.filter(|&hash| hash != game.hash()) {
        output::warn(format_args!(
            "this was recorded with another build of the game, {recorded}"
        ));
    }
}
