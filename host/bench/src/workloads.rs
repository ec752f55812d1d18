//! A guest's floats beside native code, and observing and rolling it back beside copying its memory.

#[path = "../../../sample-games/workloads/src/work.rs"]
mod work;

use std::hint::black_box;
use std::time::Instant;

use serde::Serialize;
use vitrine_host::format::Files;
use vitrine_host::{Game, Input, Options, Run, Shot, Snapshot, Start, Studio, TraceWriter};

use crate::measure::Bench;
use crate::{Result, repository};
use work::Work;

/// The save that tells the game `workloads` what to do.
#[derive(Clone, Copy, Default, Serialize)]
struct Load {
    bodies: usize,
    ballast_bytes: usize,
    touched_bytes: usize,
    entities: usize,
    last_tick: usize,
}

impl Load {
    fn of_memory(size: usize, last_tick: usize) -> Self {
        Self {
            ballast_bytes: size * (64 << 20),
            touched_bytes: size * (64 << 10),
            last_tick,
            ..Self::default()
        }
    }

    fn start(&self) -> Result<Run> {
        let folder = repository().join("sample-games/workloads");
        let mut options = Options::default();
        options.limits.memory_bytes += self.ballast_bytes as u64;
        options.limits.run_bytes += 4 * self.ballast_bytes as u64;
        // One tick fills the ballast, and one sums it.
        options.limits.fuel += 4 * self.ballast_bytes as u64;
        let game = Game::load(
            &vitrine_build::project(&folder, &Files::read(&folder)?)?,
            &options,
        )?;
        let saves = [("load".into(), serde_json::to_string(self)?)].into();
        Ok(game.start(&Start {
            saves,
            ..game.default_start()
        })?)
    }

    fn native(&self) -> Work {
        black_box(Work::new(
            self.bodies,
            self.ballast_bytes,
            self.touched_bytes,
        ))
    }

    /// Plays the last tick, and holds the guest's work against the same done natively.
    fn check(&self, run: &mut Run) -> Result {
        let mut native = self.native();
        (0..self.last_tick).for_each(|_| native.advance());
        check_last_tick(run, &native)
    }
}

fn check_last_tick(run: &mut Run, native: &Work) -> Result {
    run.step(&Input::default())?;
    let line = run.take_log().pop().ok_or("the guest logged no checksum")?;
    assert_eq!(line.message, native.checksum().to_string());
    Ok(())
}

/// Copies as much as the run's memory holds, between buffers whose pages are all present.
fn copier(run: &Run) -> impl FnMut() -> Result + use<> {
    let (from, mut to) = (
        vec![1_u8; run.memory_bytes()],
        vec![2_u8; run.memory_bytes()],
    );
    move || {
        black_box(&mut to).copy_from_slice(black_box(&from));
        Ok(())
    }
}

fn milliseconds(work: impl FnOnce() -> Result) -> Result<f64> {
    let began = Instant::now();
    work()?;
    Ok(began.elapsed().as_secs_f64() * 1e3)
}

pub fn rows(bench: &mut Bench) -> Result {
    type Row = fn(&mut Bench, &str, usize) -> Result;
    for (name, row) in [
        ("floats", floats as Row),
        ("observe", observe),
        ("rollback", rollback),
    ] {
        for (name, size) in [(name.into(), 1), (format!("{name}-x10"), 10)] {
            if bench.wants(&name) {
                row(bench, &name, size)?;
            }
        }
    }
    Ok(())
}

fn floats(bench: &mut Bench, name: &str, size: usize) -> Result {
    let (rounds, repeats) = (101, 10 / size);
    let load = Load {
        // The work is in the pairs.
        bodies: (200.0 * (size as f64).sqrt()) as usize,
        last_tick: rounds * repeats + 1,
        ..Load::default()
    };
    let (mut run, mut native) = (load.start()?, load.native());
    let peer = || {
        native.advance();
        Ok(())
    };
    bench.compare(
        (name, 1.2),
        (rounds, repeats),
        || Ok(run.step(&Input::default())?),
        peer,
    )?;
    native.advance();
    check_last_tick(&mut run, &native)
}

fn observe(bench: &mut Bench, name: &str, size: usize) -> Result {
    const ROUNDS: usize = 21;
    const TICKS: usize = 50;
    let load = Load::of_memory(size, ROUNDS * TICKS + 1);
    let mut run = load.start()?;
    let (mut studio, shot, mut copy) = (Studio::new(1), Shot::new(640, 480), copier(&run));
    // The first observation takes in all that `init` wrote.
    studio.compose(&mut run, &shot)?;
    let mut pairs = Vec::new();
    for _ in 0..ROUNDS {
        let ours = milliseconds(|| {
            for _ in 0..TICKS {
                run.step(&Input::default())?;
                studio.compose(&mut run, &shot)?;
            }
            Ok(())
        })?;
        pairs.push((ours / TICKS as f64, milliseconds(&mut copy)?));
    }
    bench.record((name, 0.01), &pairs);
    drop(copy);
    load.check(&mut run)
}

/// A restore also slows the next tick, which must search for its pairs anew. So the cost is all
/// that a run which restores, plays and keeps takes beyond a twin which only plays.
fn rollback(bench: &mut Bench, name: &str, size: usize) -> Result {
    const ROUNDS: usize = 41;
    const STATES: usize = 8;
    let load = Load {
        entities: size * 10_000,
        ..Load::of_memory(size, ROUNDS * STATES + 1)
    };
    let (mut run, mut twin, input) = (load.start()?, load.start()?, Input::default());
    // The first state takes in all that `init` wrote.
    let mut ring = vec![run.snapshot()?; STATES];
    // As in rollback play, each new state takes the place of an old one.
    let play_and_keep = |run: &mut Run, ring: &mut [Snapshot]| -> Result {
        for state in ring {
            *state = run.snapshot()?;
            run.step(&input)?;
        }
        Ok(())
    };
    let (mut copy, mut pairs) = (copier(&run), Vec::new());
    for _ in 0..ROUNDS {
        play_and_keep(&mut run, &mut ring)?;
        let copying = milliseconds(&mut copy)?;
        let keeping = milliseconds(|| {
            run.restore(&ring[0])?;
            play_and_keep(&mut run, &mut ring)
        })?;
        let playing = milliseconds(|| Ok((0..STATES).try_for_each(|_| twin.step(&input))?))?;
        assert_eq!(run.tick(), twin.tick());
        pairs.push((keeping - playing, copying));
    }
    bench.record((name, 0.1), &pairs);
    drop(copy);
    load.check(&mut run)?;
    twin.step(&input)?;
    let mut traces = [TraceWriter::default(), TraceWriter::default()];
    run.trace(&mut traces[0])?;
    twin.trace(&mut traces[1])?;
    assert_eq!(traces[0].hash(), traces[1].hash());
    Ok(())
}
