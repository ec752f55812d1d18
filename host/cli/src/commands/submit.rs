//! `vitrine submit`: has workers verify recordings.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde::Serialize;
use vitrine_format::{Hash, MAX_GAME_BYTES, MAX_JSON_BYTES, escape, read_file};
use vitrine_host::{MAX_RECORDING_BYTES, Rules, Verification};
use vitrine_net::queue::{Outcome, Submitter};

use super::verify::{MOST_NOTES, recording_files, refuse_folder};
use crate::error::{Error, Result};
use crate::output::{self, Status};
use crate::progress;
use crate::server_args::ServerArgs;

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine submit game.wasm uploads/ --rules rules.json --server nats://127.0.0.1:4222
  vitrine submit game.wasm run.json --no-wait --server nats://127.0.0.1:4222")]
pub struct Submit {
    /// The .wasm that the recordings were made with
    game: PathBuf,
    /// Recordings, or folders of them
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
    /// What a recording may use, and the values to report
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Queue the jobs, and report only the results that are there already
    #[arg(long)]
    no_wait: bool,
    /// Stop waiting this long after the jobs are queued; they stay queued
    #[arg(long, value_name = "SECONDS", conflicts_with = "no_wait")]
    timeout: Option<u32>,
    #[command(flatten)]
    server: ServerArgs,
}

#[derive(Serialize)]
struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    failed: usize,
    game_hash: Hash,
    ok: bool,
    passed: usize,
    pending: usize,
    recordings: Vec<Entry>,
}

#[derive(Default, Serialize)]
struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    file: String,
    /// A file that cannot be read makes no job.
    job: Option<Hash>,
    #[serde(flatten)]
    verification: Option<Box<Verification>>,
}

impl Submit {
    pub fn run(self) -> Result {
        refuse_folder(&self.game)?;
        let game = read_file(&self.game, MAX_GAME_BYTES)?;
        vitrine_format::unpack(&game).map_err(|error| Error::new(error).about(&self.game))?;
        let mut rules = None;
        if let Some(path) = &self.rules {
            let bytes = rules.insert(read_file(path, MAX_JSON_BYTES)?);
            Rules::parse(&output::path(path), bytes)?;
        }
        let files = recording_files(self.recordings)?;
        let submitter = Submitter::connect(&self.server.connection()?)?;

        let mut entries = Vec::new();
        let progress = progress::counter(files.len()).with_message("queued");
        let recordings = files.iter().filter_map(|file| {
            progress.inc(1);
            let read = read_file(file, MAX_RECORDING_BYTES);
            let why = read.as_ref().err().map(|error| escape(&error.to_string()));
            entries.push(Entry {
                file: output::path(file),
                verification: why.map(Verification::unreadable).map(Box::new),
                ..Entry::default()
            });
            read.ok()
        });
        let jobs = submitter.submit(&game, rules.as_deref(), recordings)?;
        drop(progress);

        let seconds = if self.no_wait { Some(0) } else { self.timeout };
        let timeout = seconds.map(|seconds| Duration::from_secs(seconds.into()));
        let progress = progress::counter(jobs.len()).with_message("waiting for a worker");
        let outcomes = submitter.wait(&jobs, timeout, |_| {
            progress.set_message("done");
            progress.inc(1);
        });
        drop(progress);

        let queued = entries.iter_mut().filter(|it| it.verification.is_none());
        for (entry, (job, outcome)) in queued.zip(jobs.into_iter().zip(outcomes)) {
            entry.job = Some(job);
            match outcome {
                Outcome::Verified(verification) => entry.verification = Some(verification),
                Outcome::Failed(reason) => entry.error = Some(reason),
                Outcome::Pending => {}
            }
        }
        report(Hash::of(&game), entries, self.no_wait)
    }
}

fn report(game_hash: Hash, recordings: Vec<Entry>, may_be_pending: bool) -> Result {
    let complaints = recordings.iter().filter_map(|entry| {
        let rejection = || Some(&entry.verification.as_ref()?.rejection.as_ref()?.reason);
        Some((&entry.file, entry.error.as_ref().or_else(rejection)?))
    });
    for (file, why) in complaints.take(MOST_NOTES) {
        output::note(escape(&format!("{file}: {why}")));
    }
    let verified = || recordings.iter().filter_map(|it| it.verification.as_ref());
    let passed = verified().filter(|it| it.ok).count();
    let failed = verified().count() - passed;
    let given_up = recordings.iter().filter(|it| it.error.is_some()).count();
    let pending = recordings.len() - passed - failed - given_up;
    output::note(format_args!(
        "{passed} passed, {failed} failed, {pending} pending"
    ));

    let all = recordings.len();
    let error = if given_up > 0 {
        Some(format!("the workers gave up on {given_up} of {all} jobs"))
    } else if pending > 0 && !may_be_pending {
        Some(format!(
            "{pending} of {all} jobs have no result yet; see that a worker is running, then submit them again"
        ))
    } else {
        None
    };
    let status = Status::of_verdict_unless(error.as_deref(), failed == 0);
    output::report(&Report {
        error,
        failed,
        game_hash,
        ok: status == Status::Success,
        passed,
        pending,
        recordings,
    })?;
    Ok(status)
}
