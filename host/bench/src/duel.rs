//! Rolling `duel` back by eight ticks, beside a frame at 60 Hz.

use std::time::Instant;

use vitrine_host::{Input, TraceWriter};

use crate::measure::Bench;
use crate::{Result, sample};

pub fn rows(bench: &mut Bench) -> Result {
    const NAME: &str = "duel-rollback";
    if !bench.wants(NAME) {
        return Ok(());
    }
    let game = sample("duel")?;
    let (mut run, mut pairs) = (game.start(&game.default_start())?, Vec::new());
    let mut kept = Vec::new();
    for _ in 0..400 {
        // A player also keeps each predicted tick, and traces each confirmed one.
        let oldest = run.snapshot()?;
        let mut hashes = Vec::new();
        for is_replay in [false, true] {
            let (began, mut trace) = (Instant::now(), TraceWriter::default());
            run.restore(&oldest)?;
            kept.clear();
            for _ in 0..8 {
                run.step(&Input::default())?;
                run.trace(&mut trace)?;
                kept.push(run.snapshot()?);
            }
            pairs.extend(is_replay.then(|| (began.elapsed().as_secs_f64() * 1e3, 1e3 / 60.0)));
            hashes.push(trace.hash());
        }
        assert_eq!(hashes[0], hashes[1]);
    }
    bench.record((NAME, 0.1), &pairs);
    Ok(())
}
