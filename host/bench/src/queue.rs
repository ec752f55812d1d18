//! One-minute runs of the lane runner through the queue: with two workers, beside one.

use std::process::Command;
use std::time::Instant;

use futures_util::{StreamExt, TryStreamExt, stream};
use vitrine_host::Hash;
use vitrine_net::queue::{Client, Connection, Credentials, Outcome, Submitter};

use crate::arcade::{Process, folder, sample_files};
use crate::measure::Bench;
use crate::serving::minute;
use crate::{Result, sample, vitrine};

const ROUNDS: usize = 5;

/// Has workers do some runs, each with its seed, and gives their outcomes.
type Work = fn(&Connection, &Files, &[(u64, Vec<u8>)]) -> Result<Vec<Outcome>>;

struct Files {
    game: Vec<u8>,
    rules: Vec<u8>,
}

fn verify(queue: &Connection, files: &Files, runs: &[(u64, Vec<u8>)]) -> Result<Vec<Outcome>> {
    let submitter = Submitter::connect(queue)?;
    let recordings = runs.iter().map(|(_, recording)| recording.clone());
    let jobs = submitter.submit(&files.game, Some(&files.rules), recordings)?;
    Ok(submitter.wait(&jobs, None, drop))
}

/// As an arcade does it, with 64 in flight.
fn score(queue: &Connection, files: &Files, runs: &[(u64, Vec<u8>)]) -> Result<Vec<Outcome>> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let client = Client::connect(queue, drop).await?;
        let game = Hash::of(&files.game);
        client.put_file(game, &files.game).await?;
        let scored = runs
            .iter()
            .map(|(seed, recording)| client.score(game, &files.rules, recording, *seed));
        Ok(stream::iter(scored)
            .buffer_unordered(64)
            .try_collect()
            .await?)
    })
}

pub fn rows(bench: &mut Bench) -> Result {
    let rows: [(&str, Work, u64); 2] = [("queue", verify, 30), ("queue-score", score, 250)];
    for (name, work, count) in rows {
        if bench.wants(name) {
            row(bench, name, work, count)?;
        }
    }
    Ok(())
}

fn row(bench: &mut Bench, name: &str, work: Work, count: u64) -> Result {
    let (game, rules) = sample_files("lane-runner")?;
    let files = Files { game, rules };
    let game = sample("lane-runner")?;
    let runs = (0..count + 8).map(|seed| Ok((seed, minute(&game, seed)?)));
    let runs = runs.collect::<Result<Vec<_>>>()?;
    let (timed, warming) = runs.split_at(count as usize);
    let store = folder()?;
    let mut nats = Command::new("nats-server");
    let nats = Process::start(
        nats.args(["-js", "-a", "127.0.0.1", "-p", "-1", "-sd"])
            .arg(store.path()),
    )?;
    let server = nats.says("client connections on ")?;

    // A queue does a job only once, so each measurement has a new one.
    let time = |round: usize, workers: usize| -> Result<f64> {
        let queue = Connection {
            servers: vec![server.clone()],
            queue: format!("q{round}-{workers}"),
            credentials: Credentials::None,
            authorities: None,
            certificate: None,
        };
        let mut fleet = Vec::new();
        for _ in 0..workers {
            let flags = [
                "worker",
                "--jobs",
                "1",
                "--server",
                &server,
                "--queue",
                &queue.queue,
            ];
            let worker = Process::start(Command::new(vitrine()).args(flags))?;
            worker.says("\"ready\"")?;
            fleet.push(worker);
        }
        work(&queue, &files, warming)?;
        let began = Instant::now();
        let outcomes = work(&queue, &files, timed)?;
        let passes = |outcome: &Outcome| matches!(outcome, Outcome::Verified(found) if found.ok);
        assert!(outcomes.iter().all(passes), "{name}: a run did not pass");
        Ok(began.elapsed().as_secs_f64() * 1e3 / count as f64)
    };
    let pairs = (0..ROUNDS).map(|round| Ok((time(round, 2)?, time(round, 1)?)));
    bench.record((name, 0.6), &pairs.collect::<Result<Vec<_>>>()?);
    Ok(())
}
