//! `vitrine test`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;
use serde::Serialize;
use vitrine_check::{Outcome, Suite, junit, pin_paths};
use vitrine_format::{
    DiskError, Hash, check_writable, escape, is_name, nearest, quote, write_atomic,
};
use vitrine_host::Studio;

use crate::error::{Error, Result};
use crate::game_args::{GameArgs, has_manifest};
use crate::output::{self, Status};
use crate::{progress, run_args};

#[derive(Args)]
#[command(after_help = "The exit code is 3 if a scenario fails.

Examples:
  vitrine test
  vitrine test . crash turn --update
  vitrine test game.wasm --junit out/junit.xml")]
pub struct Test {
    #[command(flatten)]
    game: GameArgs,
    /// The scenarios to play [default: all in tests/scenarios]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Pin the trace and sheet of each scenario that meets its expectations, in tests/golden
    #[arg(long)]
    update: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How many scenarios play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = run_args::threads())]
    threads: Option<u16>,
    /// The folder for the pictures of failures
    #[arg(long, value_name = "DIR", default_value = "out/tests")]
    out: PathBuf,
}

#[derive(Serialize)]
struct Report<'a> {
    ok: bool,
    verdict: &'static str,
    passed: usize,
    failed: usize,
    scenarios: &'a [Outcome],
    game_hash: Hash,
}

impl Test {
    pub fn run(self) -> Result {
        let tests = self.game.folder().unwrap_or(Path::new(".")).join("tests");
        let golden = tests.join("golden");
        self.check_game_is_no_scenario()?;
        self.game.outputs().claim_all(&self.junit)?;
        let game = self.game.load()?;
        let files = self.choose(&tests.join("scenarios"))?;
        self.claim(&files, &golden)?;
        let suite = Suite {
            game: &game,
            golden: &golden,
            out: &self.out,
            updates: self.update,
        };
        let threads = run_args::threads_or_cores(self.threads);
        let workers = threads.min(files.len());
        let progress = progress::counter(files.len());
        let play = |(name, paths): &(String, Vec<PathBuf>)| {
            let outcome = suite.run(&mut Studio::new(threads / workers), name, paths);
            progress.set_message(escape(name));
            progress.inc(1);
            outcome
        };
        let outcomes: Vec<_> = run_args::on_threads(workers, || {
            files.par_iter().with_max_len(1).map(play).collect()
        })?;
        drop(progress);

        outcomes.iter().for_each(output::note);
        let passed = outcomes.iter().filter(|one| one.passed()).count();
        let failed = outcomes.len() - passed;
        output::note(format_args!("{passed} passed, {failed} failed"));
        if let Some(path) = &self.junit {
            write_atomic(
                path,
                junit::xml(&game.project().manifest.name, &outcomes).as_bytes(),
            )?;
        }
        output::report(&Report {
            ok: true,
            verdict: output::verdict(failed == 0),
            passed,
            failed,
            scenarios: &outcomes,
            game_hash: game.hash(),
        })?;
        Ok(Status::of_verdict(failed == 0))
    }

    fn check_game_is_no_scenario(&self) -> Result<()> {
        let game = self.game.path();
        match game.to_str().filter(|name| is_name(name)) {
            Some(name) if !game.exists() && has_manifest(Path::new(".")) => {
                Err(Error::usage(format!(
                    "there is no game \"{name}\"; for a scenario of this project, run `vitrine test . {name}`"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Checks the report, the pictures of failures and, if they are to be written, the pins.
    fn claim(&self, files: &[(String, Vec<PathBuf>)], golden: &Path) -> Result<()> {
        let scenarios = files.iter().flat_map(|(_, paths)| paths);
        let pins = files.iter().flat_map(|(name, _)| pin_paths(golden, name));
        self.game
            .outputs()
            .reading(scenarios)
            .reading(pins)
            .claim_all(&self.junit)?;
        for (name, _) in files {
            let (pins, picture) = (
                pin_paths(golden, name),
                self.out.join(format!("{name}.png")),
            );
            self.game.outputs().reading(&pins).claim(&picture)?;
            if self.update {
                pins.iter().try_for_each(|pin| check_writable(pin))?;
            }
        }
        Ok(())
    }

    /// The names to play, in order, each with the files that claim it.
    fn choose(&self, folder: &Path) -> Result<Vec<(String, Vec<PathBuf>)>> {
        let mut found = scenario_files(folder).map_err(|cause| DiskError::Read {
            path: folder.into(),
            cause,
        })?;
        if found.is_empty() {
            return Err(
                Error::new("there are no scenarios here; add a NAME.scenario.json").about(folder),
            );
        }
        if let Some(name) = self.names.iter().find(|name| !found.contains_key(*name)) {
            let near = nearest(name, found.keys().map(String::as_str));
            let help = near.map_or(String::new(), |near| {
                format!("; did you mean {}?", quote(near))
            });
            return Err(
                Error::new(format!("unknown scenario {}{help}", quote(name))).about(folder),
            );
        }
        found.retain(|name, _| self.names.is_empty() || self.names.contains(name));
        Ok(found.into_iter().collect())
    }
}

fn scenario_files(folder: &Path) -> std::io::Result<BTreeMap<String, Vec<PathBuf>>> {
    let mut found = BTreeMap::<_, Vec<_>>::new();
    if !folder.exists() {
        return Ok(found);
    }
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let file = entry.file_name().to_string_lossy().into_owned();
        if file.starts_with('.') {
            continue;
        }
        let lower = file.to_ascii_lowercase();
        match run_args::SCENARIO_SUFFIXES
            .iter()
            .find_map(|end| lower.strip_suffix(end))
        {
            Some(stem) => found
                .entry(file[..stem.len()].to_owned())
                .or_default()
                .push(entry.path()),
            None => output::warn(format_args!(
                "{} is not played: a scenario's file ends in .scenario.json",
                escape(&output::path(&entry.path()))
            )),
        }
    }
    Ok(found)
}
