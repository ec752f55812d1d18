//! A world that is mostly at rest: what the resting part adds to a tick, and to a trace.

use std::time::Instant;

use sha2::{Digest, Sha256};
use vitrine_host::format::Files;
use vitrine_host::{Game, Input, Options, Run, TraceWriter};

use crate::measure::Bench;
use crate::{Result, repository, sample, swarm};

pub fn rows(bench: &mut Bench) -> Result {
    for (name, size) in [("world-still", 1), ("world-still-x10", 10)] {
        if bench.wants(name) {
            still(bench, name, size)?;
        }
    }
    for (name, size) in [("trace", 1), ("trace-x10", 10)] {
        if bench.wants(name) {
            bench.record((name, 3.0), &trace(size)?);
        }
    }
    Ok(())
}

fn start(game: &Game, moving: u32, still: u32) -> Result<Run> {
    let run = swarm::start(game, &format!(r#""count": {moving}, "still": {still}"#))?;
    assert_eq!(run.world().entities().len() as u32, moving + still);
    Ok(run)
}

fn still(bench: &mut Bench, name: &str, size: u32) -> Result {
    // A million entities are past the default limits.
    let mut options = Options::default();
    options.limits.entities *= u64::from(size);
    options.limits.fuel *= u64::from(size);
    options.limits.run_bytes *= u64::from(size);
    options.limits.events_per_tick *= u64::from(size);
    options.limits.event_bytes_per_tick *= u64::from(size);
    let folder = repository().join("sample-games/testbed");
    let game = Game::load(
        &vitrine_build::project(&folder, &Files::read(&folder)?)?,
        &options,
    )?;

    let mut large = start(&game, 100 * size, 100_000 * size)?;
    let mut small = start(&game, 100 * size, 1_000 * size)?;
    let tick = |run: &mut Run, collisions: &mut usize| {
        run.step(&Input::default())?;
        *collisions += run.world().events().collisions().len();
        Ok(())
    };
    let (mut in_large, mut in_small) = (0, 0);
    bench.compare(
        (name, 1.5),
        (40, 200),
        || tick(&mut large, &mut in_large),
        || tick(&mut small, &mut in_small),
    )?;
    // Not exactly as many: further from the origin, positions round differently.
    assert!(
        in_large.abs_diff(in_small) * 50 < in_small,
        "{name}: {in_large} collisions beside {in_small}"
    );
    Ok(())
}

/// Each round's milliseconds for a line, the game's states included, and for hashing it.
fn trace(size: u32) -> Result<Vec<(f64, f64)>> {
    const TICKS: u32 = 20;
    let mut run = start(&sample("testbed")?, 100 * size, 900 * size)?;
    let (mut writer, mut hasher) = (TraceWriter::default(), Sha256::new());
    let milliseconds = |start: Instant| start.elapsed().as_secs_f64() * 1e3 / f64::from(TICKS);
    let mut times = vec![(0.0, 0.0); 30];
    for (ours, peer) in &mut times {
        for _ in 0..TICKS {
            run.step(&Input::default())?;
            let start = Instant::now();
            let line = run.trace(&mut writer)?;
            *ours += milliseconds(start);
            let start = Instant::now();
            hasher.update(line);
            *peer += milliseconds(start);
        }
    }
    assert_eq!(writer.hash().0[..], hasher.finalize()[..]);
    Ok(times)
}
