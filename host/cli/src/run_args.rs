//! The arguments that say which run of a game to play.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use vitrine_format::{InputScript, InvariantSpec, MAX_JSON_BYTES, MAX_TICKS, Scenario, read_file};
use vitrine_host::{Game, Start};

use crate::error::{Error, Result};
use crate::game_args::GameArgs;
use crate::output;
use crate::outputs::Outputs;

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

/// Has the parallel iterators of `work` use this many threads, which have ended when it returns.
pub fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> Result<R> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    Ok(builder.build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work))?)
}

/// Parses a tick or a number of ticks.
pub fn ticks() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(..=MAX_TICKS)
}

/// Parses a time.
pub fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|time| !time.is_zero())
        .ok_or("use a number of seconds above 0")
}

/// Parses a width or a height.
pub fn pixels() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(vitrine_host::render::Renderer::MAX_SIDE))
}

/// Parses the value of `--invariants`.
pub fn invariants(list: &str) -> Result<Vec<InvariantSpec>> {
    InvariantSpec::parse_list(list).map_err(|error| Error::usage(format!("--invariants: {error}")))
}

/// Parses a cell of a world.
pub fn cell(text: &str) -> std::result::Result<[i32; 2], &'static str> {
    let parsed = || {
        let (x, z) = text.split_once(',')?;
        Some([x.trim().parse().ok()?, z.trim().parse().ok()?])
    };
    parsed().ok_or("use two whole numbers, such as -16,40")
}

// The flags that say where a run begins. A doc comment would become the headline of a command's help.
#[derive(Args)]
pub struct OriginArgs {
    /// The first scene [default: the project's]
    #[arg(long, conflicts_with_all = ["world", "at"])]
    scene: Option<String>,
    /// Begin in this streamed world [default: the project's]
    #[arg(long, value_name = "NAME")]
    world: Option<String>,
    /// The start cell in the world [default: 0,0]
    #[arg(long, value_name = "X,Z", value_parser = cell, allow_hyphen_values = true)]
    at: Option<[i32; 2]>,
}

impl OriginArgs {
    /// The first of these flags that was given.
    pub fn given(&self) -> Option<&'static str> {
        let scene = self.scene.as_ref().map(|_| "--scene");
        let world = self.world.as_ref().map(|_| "--world");
        scene.or(world).or(self.at.map(|_| "--at"))
    }

    /// Changes a start as the flags say.
    pub fn apply(&self, start: Start) -> Result<Start> {
        let moved = start.moved(self.scene.as_deref(), self.world.as_deref(), self.at);
        moved.ok_or_else(|| {
            Error::usage("--at is a cell of a world, and this run begins in a scene; add --world")
        })
    }
}

#[derive(Args)]
pub struct RunArgs {
    /// A scenario file, or the name of one of the project's; it sets the scene, seed, saves and input
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    origin: OriginArgs,
    /// The seed of the run [default: the project's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A list of input events, or a scenario whose input alone is wanted
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
}

impl RunArgs {
    /// For a command that reads this run of a game.
    pub fn outputs(&self, game: &GameArgs) -> Outputs {
        game.outputs()
            .reading(&self.input)
            .reading(self.scenario_path(game))
    }

    /// The input of `--scenario`, or else of `--input`.
    pub fn inputs(&self, game_args: &GameArgs, game: &Game) -> Result<Option<InputScript>> {
        if let Some(scenario) = self.given_scenario(game_args, game)? {
            return Ok(Some(scenario.inputs));
        }
        let read = |path: &PathBuf| {
            let bytes = read_file(path, MAX_JSON_BYTES)?;
            Ok(InputScript::parse_for(
                &output::path(path),
                &bytes,
                game.controls(),
            )?)
        };
        self.input.as_ref().map(read).transpose()
    }

    /// The run up to a tick, which is by default a scenario's last and otherwise 0.
    pub fn until(&self, game_args: &GameArgs, game: &Game, tick: Option<u64>) -> Result<Scenario> {
        match self.given_scenario(game_args, game)? {
            Some(scenario) => Ok(Scenario {
                ticks: tick.unwrap_or(scenario.ticks),
                ..scenario
            }),
            None => self.plain_scenario(game_args, game, tick.unwrap_or(0)),
        }
    }

    /// The run of the other flags, without a name or expectations.
    fn plain_scenario(&self, game_args: &GameArgs, game: &Game, ticks: u64) -> Result<Scenario> {
        let start = self.origin.apply(game.default_start())?;
        Ok(Scenario {
            inputs: self.inputs(game_args, game)?.unwrap_or_default(),
            seed: self.seed.unwrap_or(start.seed),
            invariants: Vec::new(),
            ..start.scenario(ticks)
        })
    }

    fn given_scenario(&self, game_args: &GameArgs, game: &Game) -> Result<Option<Scenario>> {
        let Some(path) = self.scenario_path(game_args) else {
            return Ok(None);
        };
        if self.origin.given().is_some() || self.seed.is_some() || self.input.is_some() {
            output::warn(
                "--scene, --world, --at, --seed and --input are ignored beside --scenario",
            );
        }
        let scenario = read_scenario(&path, game)?;
        warn_of_other_build(&scenario, game);
        Ok(Some(scenario))
    }

    fn scenario_path(&self, game_args: &GameArgs) -> Option<PathBuf> {
        Some(find_scenario(self.scenario.as_ref()?, game_args))
    }
}

/// The file that was given, or else the project's scenario of that name.
pub fn find_scenario(given: &Path, game_args: &GameArgs) -> PathBuf {
    let in_project = |folder: &Path| {
        let named = |suffix| {
            folder
                .join("tests/scenarios")
                .join(output::path(given) + suffix)
        };
        SCENARIO_SUFFIXES
            .map(named)
            .into_iter()
            .find(|path| path.is_file())
    };
    let folder = game_args.folder().filter(|_| !given.exists());
    folder.and_then(in_project).unwrap_or_else(|| given.into())
}

pub fn read_scenario(path: &Path, game: &Game) -> Result<Scenario> {
    let bytes = read_file(path, MAX_JSON_BYTES)?;
    Ok(Scenario::parse_for(
        &output::path(path),
        &bytes,
        game.controls(),
    )?)
}

#[derive(Args)]
pub struct ScenarioArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// How many ticks to play after tick 0 [default: 200, or the scenario's]
    #[arg(long, value_name = "N", value_parser = ticks())]
    ticks: Option<u64>,
}

impl ScenarioArgs {
    pub fn read(&self, game_args: &GameArgs, game: &Game) -> Result<Scenario> {
        let Some(scenario) = self.run.given_scenario(game_args, game)? else {
            let ticks = self.ticks.unwrap_or(DEFAULT_TICKS);
            return self.run.plain_scenario(game_args, game, ticks);
        };
        if self.ticks.is_some() {
            output::warn("--ticks is ignored beside --scenario");
        }
        Ok(scenario)
    }
}

pub fn warn_of_other_build(scenario: &Scenario, game: &Game) {
    if let Some(recorded) = scenario.game_hash.filter(|&hash| hash != game.hash()) {
        output::warn(format_args!(
            "this was recorded with another build of the game, {recorded}"
        ));
    }
}
