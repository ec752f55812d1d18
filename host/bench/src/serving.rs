//! The lane runner as a server holds it: many runs at once, on several threads, and verified.

use std::time::Instant;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use vitrine_host::format::Button;
use vitrine_host::{Game, Input, Playthrough, Replay, Rules, Run, Scenario, Start, TraceWriter};

use crate::measure::Bench;
use crate::{Result, sample};

pub const MINUTE: u64 = 3750;
/// An unoptimised build only shows that the rows work.
const CUT: usize = if cfg!(debug_assertions) { 20 } else { 1 };

pub fn rows(bench: &mut Bench) -> Result {
    type Row = fn(&mut Bench, &Game) -> Result;
    let rows: [(&str, Row); 4] = [
        ("leak", leak),
        ("live-runs", live_runs),
        ("threads", threads),
        ("verify", verify),
    ];
    for (name, row) in rows {
        if bench.wants(name) {
            row(bench, &sample("lane-runner")?)?;
        }
    }
    Ok(())
}

/// Weaves, and restarts after each crash, so that the game never idles.
pub fn input(tick: u64) -> Input {
    let steering = [Button::Left.bit(), 0, Button::Right.bit(), 0];
    let mut input = Input::default();
    input.players[0].held = steering[(tick / 15 % 4) as usize] | Button::A.bit();
    input
}

/// A minute of that input.
pub fn minute(game: &Game, seed: u64) -> Result<Vec<u8>> {
    let start = Start {
        seed,
        ..game.default_start()
    };
    let mut playthrough = Playthrough::start(game, start)?;
    (1..=MINUTE).try_for_each(|tick| playthrough.step(&input(tick)))?;
    Ok(playthrough.recording().to_json()?.into_bytes())
}

fn played(game: &Game, seed: usize, ticks: u64) -> Result<Run> {
    let mut run = game.start(&Start {
        seed: seed as u64,
        ..game.default_start()
    })?;
    (1..=ticks).try_for_each(|tick| run.step(&input(tick)))?;
    run.trace(&mut TraceWriter::default())?;
    Ok(run)
}

fn live_runs(bench: &mut Bench, game: &Game) -> Result {
    drop(played(game, 0, 60)?);
    let before = Resident::now(0)?;
    let runs = (0..1000).map(|seed| played(game, seed, 120 / CUT as u64));
    let runs = runs.collect::<Result<Vec<_>>>()?;
    let after = Resident::now(runs[0].memory_bytes())?;
    let guest = after.guests / runs.len() as f64;
    let whole = (after.all - before.all) / runs.len() as f64;
    bench.record_amount(
        ("live-runs", 1.0),
        whole - guest,
        &format!("MiB a run, beyond the guest's {guest:.3}"),
    );
    Ok(())
}

fn leak(bench: &mut Bench, game: &Game) -> Result {
    let churn = |count| (0..count).try_for_each(|seed| played(game, seed, 1).map(drop));
    churn(1000)?;
    let (before, count) = (Resident::now(0)?, 100_000 / CUT);
    churn(count)?;
    let after = Resident::now(0)?;
    assert!(
        after.mappings < before.mappings + 10,
        "leak: mappings are left behind"
    );
    bench.record_amount(
        ("leak", 1.0),
        after.all - before.all,
        &format!("MiB more after {count} runs"),
    );
    Ok(())
}

fn threads(bench: &mut Bench, game: &Game) -> Result {
    let seeds: Vec<usize> = (0..40).collect();
    let on = |threads: usize| -> Result {
        let play = |&seed: &usize| played(game, seed, MINUTE / CUT as u64).is_ok();
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        let all_played = pool.install(|| seeds.par_iter().with_max_len(1).all(play));
        assert!(all_played, "threads: a run failed");
        Ok(())
    };
    bench.compare(("threads", 0.555), (21 / CUT, 1), || on(2), || on(1))
}

/// The peer is a plain replay of the parsed recording, with no rules.
fn verify(bench: &mut Bench, game: &Game) -> Result {
    let recording = minute(game, game.default_start().seed)?;
    let (scenario, rules) = (Scenario::parse("", &recording)?, Rules::default());
    let check = || {
        game.verify(&recording, &rules)
            .rejection
            .map_or(Ok(()), Err)
    };
    let replay = || Ok(Replay::start(game, &scenario)?.finish().map(drop)?);
    bench.compare(("verify", 1.1), (21 / CUT, 1), || Ok(check()?), replay)?;

    let cores = std::thread::available_parallelism()?.get();
    let (jobs, start) = (vec![(); cores * 40 / CUT], Instant::now());
    jobs.par_iter().try_for_each(|()| check())?;
    let (rate, found) = (
        jobs.len() as f64 / start.elapsed().as_secs_f64(),
        game.verify(&recording, &rules),
    );
    println!(
        "{:16} {rate:.1} recordings a second on {cores} cores; each has {} bytes, takes {} fuel and gives {} bytes",
        "",
        recording.len(),
        found.fuel,
        serde_json::to_vec(&found)?.len()
    );
    Ok(())
}

/// This process's memory in MiB, as Linux counts it.
#[derive(Default)]
struct Resident {
    all: f64,
    /// The part in mappings of exactly a guest's size.
    guests: f64,
    mappings: usize,
}

impl Resident {
    fn now(guest_bytes: usize) -> Result<Self> {
        let (mut found, mut is_guest) = (Self::default(), false);
        for line in std::fs::read_to_string("/proc/self/smaps")?.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["Size:", kib, _] => {
                    is_guest = kib.parse::<usize>()? << 10 == guest_bytes;
                    found.mappings += 1;
                }
                ["Rss:", kib, _] => {
                    let mib = kib.parse::<f64>()? / 1024.0;
                    found.all += mib;
                    found.guests += if is_guest { mib } else { 0.0 };
                }
                _ => {}
            }
        }
        Ok(found)
    }
}
