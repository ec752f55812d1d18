//! `vitrine verify`: replays recordings that nobody vouches for.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use clap::Args;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use vitrine_format::{Hash, MAX_JSON_BYTES, escape, read_file};
use vitrine_host::{
    Deadline, Game, MAX_RECORDING_BYTES, Rejection, RejectionKind, Rules, Verification,
};

use crate::engine_args::JudgeArgs;
use crate::error::{Error, Result};
use crate::game_args::GameArgs;
use crate::output::{self, Status};
use crate::progress;
use crate::run_args::cores;

pub const MOST_NOTES: usize = 20;

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine verify game.wasm run.json
  vitrine verify game.wasm uploads/ --rules rules.json")]
pub struct Verify {
    /// The .wasm that the recordings were made with
    game: PathBuf,
    /// Recordings, or folders of them
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
    /// What a recording may use, and the values to report
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    failed: usize,
    game_hash: Hash,
    ok: bool,
    passed: usize,
    recordings: Vec<&'a RawValue>,
}

#[derive(Serialize)]
struct Entry<'a> {
    file: String,
    #[serde(flatten)]
    verification: &'a Verification,
}

impl Verify {
    pub fn run(self) -> Result {
        refuse_folder(&self.game)?;
        let rules = match &self.rules {
            Some(path) => Rules::parse(&output::path(path), &read_file(path, MAX_JSON_BYTES)?)?,
            None => Rules::default(),
        };
        let files = recording_files(self.recordings)?;
        let rules = Arc::new(rules);
        let time = self.judge.deadline();
        let game = GameArgs::of_file(self.game, self.judge.engine);
        let game = Deadline::new(time).run(move || game.load())??;

        // A thread keeps its deadline, so that work which it gave up ends before its next begins.
        let threads = cores().min(files.len());
        let deadlines: Vec<_> = (0..threads)
            .map(|_| Mutex::new(Deadline::new(time)))
            .collect();
        let progress = progress::counter(files.len());
        let judge = |file: &PathBuf| {
            let deadline = &deadlines[rayon::current_thread_index().unwrap_or(0)];
            let mut deadline = deadline.lock().expect("a panic has ended the command");
            let result = verify(&game, file, &rules, &mut deadline);
            progress.set_message(escape(&output::path(file)));
            progress.inc(1);
            result
        };
        let results: Vec<_> = crate::run_args::on_threads(threads, || {
            files.par_iter().with_max_len(1).map(judge).collect()
        })?;
        drop(progress);

        let rejected = files.iter().zip(&results);
        let rejected: Vec<_> = rejected
            .filter_map(|(file, (_, why))| Some((file, why.as_ref()?)))
            .collect();
        for (file, why) in rejected.iter().take(MOST_NOTES) {
            output::note(format_args!("{}: {why}", escape(&output::path(file))));
        }
        let (failed, passed) = (rejected.len(), files.len() - rejected.len());
        output::note(format_args!("{passed} passed, {failed} failed"));
        let unjudged = rejected
            .iter()
            .filter(|(_, why)| why.kind == RejectionKind::System)
            .count();
        let error = (unjudged > 0).then(|| {
            format!(
                "this machine could not judge {unjudged} of {} recordings; try them again",
                files.len()
            )
        });
        let status = Status::of_verdict_unless(error.as_deref(), failed == 0);
        output::report(&Report {
            error,
            failed,
            game_hash: game.hash(),
            ok: failed == 0,
            passed,
            recordings: results.iter().map(|(entry, _)| &**entry).collect(),
        })?;
        Ok(status)
    }
}

/// Gives the entry as text, which takes a fraction of the memory of its tree.
fn verify(
    game: &Game,
    file: &Path,
    rules: &Arc<Rules>,
    deadline: &mut Deadline,
) -> (Box<RawValue>, Option<Rejection>) {
    let verification = match read_file(file, MAX_RECORDING_BYTES) {
        Ok(recording) => deadline
            .verify(game, recording, rules)
            .unwrap_or_else(|overdue| Verification::overdue(&overdue)),
        Err(error) => Verification::unreadable(escape(&error.to_string())),
    };
    let entry = to_raw_value(&Entry {
        file: output::path(file),
        verification: &verification,
    });
    (
        entry.expect("reports have string keys"),
        verification.rejection,
    )
}

pub fn refuse_folder(game: &Path) -> Result<()> {
    if game.is_dir() {
        let why =
            "is a folder, and building runs its scripts; give the .wasm that `vitrine build` makes";
        return Err(Error::new(why).about(game));
    }
    Ok(())
}

/// The files that some files and folders name.
pub fn recording_files(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        match path.is_dir() {
            true => files.extend(recordings_in(&path)?),
            false => files.push(path),
        }
    }
    Ok(files)
}

/// The `.json` files of a folder, by name. A pipe among them would never end, so it is left out.
fn recordings_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || -> std::io::Result<Vec<_>> {
        std::fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect()
    };
    let mut files = list().map_err(|error| Error::new(error).about(folder))?;
    files.retain(|file| {
        let suffix = file.extension().unwrap_or_default();
        suffix.eq_ignore_ascii_case("json") && file.is_file()
    });
    if files.is_empty() {
        return Err(Error::new("the folder has no .json files").about(folder));
    }
    files.sort();
    Ok(files)
}
