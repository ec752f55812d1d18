//! What hostile guests cost a host: its time for their fuel, and its memory.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::json;
use vitrine_host::{Failure, Game, Hash, Options, RejectionKind, Rules, Shot, ShotError, Studio};

use crate::hostile::{self, Guest};
use crate::measure::Bench;
use crate::memory::peak_mib;
use crate::{Result, vitrine};

/// Small enough that a frame runs out of it before it meets another limit.
const FRAME_FUEL: u64 = 20_000_000;

fn file(guest: &Guest) -> Result<Vec<u8>> {
    Ok(vitrine_conformance::game(
        guest.settings.clone(),
        &guest.source,
    )?)
}

fn recording(game: Hash, ticks: u64) -> String {
    let hash = Hash::of(b"");
    json!({"vitrine": "scenario/1", "scene": "main", "ticks": ticks, "game_hash": game, "trace_hash": hash}).to_string()
}

/// Nanoseconds for each unit of fuel that `verify` counts, beyond those of a run of one tick.
fn in_ticks(guest: &Guest) -> Result<f64> {
    let game = Game::load(&file(guest)?, &Options::default())?;
    let replay = |ticks| {
        let began = Instant::now();
        let found = game.verify(recording(game.hash(), ticks).as_bytes(), &Rules::default());
        match found.rejection {
            Some(why) if why.kind != RejectionKind::Hash => Err(format!("{}: {why}", guest.name)),
            _ => Ok((began.elapsed().as_secs_f64(), found.fuel as f64)),
        }
    };
    let (short, mut ticks) = (replay(1)?, 4);
    loop {
        let long = replay(ticks)?;
        if long.0 > 0.1 + 2.0 * short.0 || ticks > 20_000 {
            return Ok(1e9 * (long.0 - short.0) / (long.1 - short.1));
        }
        ticks *= 3;
    }
}

/// The same for a frame that never ends.
fn in_a_frame(guest: &Guest) -> Result<f64> {
    let mut options = Options::default();
    options.limits.observation_fuel = FRAME_FUEL;
    let game = Game::load(&file(guest)?, &options)?;
    let (mut run, began) = (game.start(&game.default_start())?, Instant::now());
    match Studio::new(1).compose(&mut run, &Shot::new(320, 240)).err() {
        Some(ShotError::Failed(error))
            if matches!(
                error.failure,
                Failure::Limit {
                    name: "observation_fuel",
                    ..
                }
            ) =>
        {
            Ok(began.elapsed().as_nanos() as f64 / FRAME_FUEL as f64)
        }
        other => Err(format!("{}: {other:?}", guest.name).into()),
    }
}

/// The most memory of a process that verifies the guest, or plays and draws it.
fn peak(guest: &Guest, folder: &Path) -> Result<f64> {
    let file = file(guest)?;
    std::fs::write(folder.join("g.wasm"), &file)?;
    std::fs::write(folder.join("run.json"), recording(Hash::of(&file), 40))?;
    let mut most = 0f64;
    for arguments in ["verify g.wasm run.json", "bench g.wasm --ticks 40"] {
        let mut command = Command::new(vitrine());
        // Compiling takes memory too.
        let cache = tempfile::tempdir()?;
        command.env("VITRINE_COMPILE_CACHE", cache.path());
        command.current_dir(folder).args(arguments.split(' '));
        let (status, mib) = peak_mib(command.stdout(Stdio::null()).stderr(Stdio::null()))?;
        assert!(
            matches!(status.code(), Some(0 | 1 | 3)),
            "{}: {status}",
            guest.name
        );
        most = most.max(mib);
    }
    Ok(most)
}

/// Prints each guest's figure, and records the worst.
pub fn rows(bench: &mut Bench) -> Result {
    if bench.wants("seal-time") {
        let mut worst = 0f64;
        for guest in hostile::busy() {
            let measure = if guest.draws { in_a_frame } else { in_ticks };
            let round = |_| Ok(measure(&guest)? / in_ticks(&hostile::plain_loop())?);
            let mut ratios = (0..3).map(round).collect::<Result<Vec<f64>>>()?;
            ratios.sort_by(f64::total_cmp);
            println!("{:<16} {:>8.1} {}", "", ratios[1], guest.name);
            worst = worst.max(ratios[1]);
        }
        bench.record_amount(("seal-time", 30.0), worst, "times a plain loop, at worst");
    }
    if bench.wants("seal-memory") {
        let (folder, mut worst) = (tempfile::tempdir()?, 0f64);
        for guest in hostile::greedy() {
            let mib = peak(&guest, folder.path())?;
            println!("{:<16} {mib:>8.1} {}", "", guest.name);
            worst = worst.max(mib);
        }
        bench.record_amount(("seal-memory", 1024.0), worst, "MiB, at worst");
    }
    Ok(())
}
