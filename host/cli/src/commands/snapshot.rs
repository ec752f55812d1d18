//! `vitrine snapshot`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use vitrine_format::{Hash, read_file, write_atomic};
use vitrine_host::Replay;
use vitrine_host::report::Origin;

use crate::error::{Error, Result};
use crate::game_args::GameArgs;
use crate::output::{self, Status};
use crate::run_args::{self, RunArgs};
use crate::streaming::stream_trace;

const LARGEST_SNAPSHOT: u64 = 5 << 30;

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine snapshot game.wasm --tick 60 --input play.json --out at-60.snapshot
  vitrine snapshot game.wasm --restore at-60.snapshot --ticks 40 --input play.json --out rest.jsonl")]
pub struct Snapshot {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    run: RunArgs,
    /// The tick at whose end the snapshot is taken [default: 0, or the scenario's last]
    #[arg(long, value_name = "T", value_parser = run_args::ticks())]
    tick: Option<u64>,
    /// Play on from this snapshot instead; ticks in --input or --scenario stay absolute
    #[arg(long, value_name = "FILE", conflicts_with_all = ["tick", "scene", "seed"])]
    restore: Option<PathBuf>,
    /// How many ticks to play after a restore
    #[arg(long, value_name = "N", default_value_t = 0, requires = "restore", value_parser = run_args::ticks())]
    ticks: u64,
    /// The snapshot to write or, after a restore, the trace of the new ticks
    #[arg(long, value_name = "FILE", required_unless_present = "restore")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Taken {
    bytes: usize,
    ok: bool,
    out: String,
    #[serde(flatten)]
    origin: Origin,
    tick: u64,
    trace_hash: Hash,
}

#[derive(Serialize)]
struct Restored {
    events: BTreeMap<String, u64>,
    from_tick: u64,
    ok: bool,
    restored: String,
    to_tick: u64,
    trace_hash: Hash,
}

impl Snapshot {
    pub fn run(self) -> Result {
        self.run
            .outputs(&self.game)
            .reading(&self.restore)
            .claim_all(&self.out)?;
        match (&self.restore, &self.out) {
            (Some(file), _) => self.restore(file),
            (None, Some(out)) => self.take(out),
            (None, None) => Err(Error::usage("give --out or --restore")),
        }
    }

    fn take(&self, out: &Path) -> Result {
        let game = self.game.load()?;
        let scenario = self.run.until(&self.game, &game, self.tick)?;
        let mut replay = Replay::start(&game, &scenario)?;
        stream_trace(&mut replay, None, |_| {})?;
        let (verdict, mut run) = replay.finish()?;
        let file = run.snapshot()?.to_bytes();
        write_atomic(out, &file)?;
        output::report(&Taken {
            bytes: file.len(),
            ok: true,
            out: output::path(out),
            origin: Origin::of(&scenario),
            tick: scenario.ticks,
            trace_hash: verdict.trace_hash,
        })?;
        Ok(Status::Success)
    }

    fn restore(&self, file: &Path) -> Result {
        let game = self.game.load()?;
        let snapshot =
            vitrine_host::Snapshot::from_bytes(&read_file(file, LARGEST_SNAPSHOT)?, &game);
        let run = snapshot.and_then(|snapshot| game.resume(&snapshot));
        let run = run.map_err(|error| Error::from(error).about(file))?;
        let from_tick = run.tick();
        let mut replay = Replay::onward(run, self.run.inputs(&self.game, &game)?, self.ticks);
        stream_trace(&mut replay, self.out.as_deref(), |_| {})?;
        let (verdict, run) = replay.finish()?;
        output::report(&Restored {
            events: verdict.outcome.events,
            from_tick,
            ok: true,
            restored: output::path(file),
            to_tick: run.tick(),
            trace_hash: verdict.trace_hash,
        })?;
        Ok(Status::Success)
    }
}
