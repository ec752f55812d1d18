//! `vitrine simulate`.

use std::path::{Path, PathBuf};

use clap::Args;
use vitrine_format::{DiskError, Scenario, escape, write_atomic};
use vitrine_host::report::{Origin, Simulation};
use vitrine_host::{Game, Replay, Sheet, Sketch, StartError, Studio};

use crate::error::{Error, Result};
use crate::game_args::GameArgs;
use crate::output::{self, Status};
use crate::run_args::{self, ScenarioArgs};
use crate::streaming::stream_trace;

const TRACE: &str = "trace.jsonl";
const SHEET: &str = "sheet.png";
const RESULT: &str = "result.json";

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine simulate game.wasm --seed 7 --ticks 100 --out out/try
  vitrine simulate --scenario tests/scenarios/collect.scenario.json")]
pub struct Simulate {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The ticks to show on the sheet, such as 0,60 [default: the first and last]
    #[arg(long, value_name = "TICKS", value_delimiter = ',')]
    screenshots: Option<Vec<u64>>,
    /// The invariants to check, such as finite_positions,no_overlap:hero,wall [default: the project's]
    #[arg(long, value_name = "SPECS")]
    invariants: Option<String>,
    /// Whether to draw sheet.png
    #[arg(long, value_name = "BOOL", default_value_t = true, num_args = 0..=1, default_missing_value = "true", action = clap::ArgAction::Set)]
    sheet: bool,
    /// The width of each tile of the sheet [default: what makes the sheet 640 wide]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=2048))]
    width: Option<u32>,
    /// The folder for trace.jsonl, result.json and sheet.png [default: out/runs/<scenario or scene>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Simulate {
    pub fn run(self) -> Result {
        let invariants = self
            .invariants
            .as_deref()
            .map(run_args::invariants)
            .transpose()?;
        let given = self.out.clone().map(|out| self.claim(out)).transpose()?;
        let game = self.game.load()?;
        let mut scenario = self.scenario(&game)?;
        scenario.invariants = invariants.unwrap_or(scenario.invariants);
        let out = given.map_or_else(|| self.claim(default_folder(&scenario)), Ok)?;

        if scenario.screenshots.len() > Sheet::MOST_SCREENSHOTS {
            scenario.screenshots.truncate(Sheet::MOST_SCREENSHOTS);
            output::warn(format_args!(
                "the sheet shows only the first {} screenshots",
                Sheet::MOST_SCREENSHOTS
            ));
        }
        let sheet = self
            .sheet
            .then(|| Sheet::new(&game, &scenario.screenshots, self.width));
        let outcome = play(&game, scenario, sheet, &out);
        let result = out.join(RESULT);
        match outcome {
            Ok(report) => {
                write_atomic(result, output::indented(&report).as_bytes())?;
                if let Some(failure) = &report.first_failure {
                    output::note(format_args!("fail: {}", escape(failure)));
                }
                output::report(&report)?;
                Ok(Status::of_verdict(report.first_failure.is_none()))
            }
            Err(error) => {
                // An earlier run's result must not stand beside this one's trace.
                if out.is_dir() {
                    let _ = write_atomic(result, output::indented(&error.report).as_bytes());
                }
                Err(error)
            }
        }
    }

    fn claim(&self, folder: PathBuf) -> Result<PathBuf> {
        let files = [TRACE, SHEET, RESULT].map(|name| folder.join(name));
        self.scenario.run.outputs(&self.game).claim_all(files)?;
        Ok(folder)
    }

    fn scenario(&self, game: &Game) -> Result<Scenario> {
        let mut scenario = self.scenario.read(&self.game, game)?;
        if let Some(ticks) = &self.screenshots {
            let last = scenario.ticks;
            if !ticks.is_sorted_by(|a, b| a < b) || ticks.last() > Some(&last) {
                return Err(Error::usage(format!(
                    "--screenshots must rise, from 0 to the last tick, {last}"
                )));
            }
            scenario.screenshots.clone_from(ticks);
        }
        Ok(scenario)
    }
}

fn default_folder(scenario: &Scenario) -> PathBuf {
    let origin = Origin::of(scenario);
    let names = [&*scenario.name, origin.name()];
    let name = names.into_iter().find(|name| vitrine_format::is_name(name));
    Path::new("out/runs").join(name.unwrap_or("run"))
}

/// An earlier run's file must not stand beside this one's result.
fn remove_stale(path: &Path) -> std::result::Result<(), DiskError> {
    if !path.is_file() {
        return Ok(());
    }
    std::fs::remove_file(path).map_err(|cause| DiskError::Write {
        path: path.into(),
        cause,
    })
}

fn play(
    game: &Game,
    scenario: Scenario,
    mut sheet: Option<Sheet>,
    out: &Path,
) -> Result<Simulation> {
    let (trace_path, sheet_path) = (out.join(TRACE), out.join(SHEET));
    let write_sheet = |sheet: &Option<Sheet>| match sheet {
        Some(sheet) => write_atomic(&sheet_path, &sheet.image().encode_png()),
        None => remove_stale(&sheet_path),
    };
    let started = Replay::start(game, &scenario);
    match started {
        Ok(_) => {}
        Err(StartError::Failed { .. }) => {
            write_atomic(&trace_path, b"")?;
            write_sheet(&sheet)?;
        }
        Err(_) => remove_stale(&trace_path).and(remove_stale(&sheet_path))?,
    }
    let mut replay = started?;
    let mut studio = Studio::new(if sheet.is_some() { 0 } else { 1 });
    let warn = |error| output::warn(format_args!("a tile of the sheet is empty: {error}"));
    let mut sketch = sheet.as_mut().map(|it| Sketch::new(it, &mut studio, warn));
    let played = stream_trace(&mut replay, Some(&trace_path), |run| {
        if let Some(sketch) = &mut sketch {
            sketch.observe(run);
        }
    });
    let drawn = match sketch {
        Some(sketch) if played.is_ok() => sketch.finish(replay.run()),
        _ => Ok(()),
    };
    played
        .and(write_sheet(&sheet).map_err(Error::from))
        .and(drawn.map_err(Error::from))?;
    let (verdict, run) = replay.finish()?;
    let mut report = Simulation::new(scenario, verdict, &run);
    report.out = output::path(out);
    report.trace = output::path(&trace_path);
    report.sheet = sheet.map_or(String::new(), |_| output::path(&sheet_path));
    Ok(report)
}
