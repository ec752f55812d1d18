//! Embed Vitrine: load a [`Game`] once, then start any number of [`Run`]s on any threads.
//!
//! ```no_run
//! use vitrine_host::{Game, Input, Options, Start};
//!
//! let game = Game::load(&std::fs::read("game.wasm")?, &Options::default())?;
//! let mut run = game.start(&Start { seed: 7, ..game.default_start() })?;
//! let beginning = run.snapshot()?;
//! for _ in 0..100 {
//!     run.step(&Input::default())?;
//! }
//! for entity in run.world().entities() {
//!     println!("{} is at {:?}", entity.name(), entity.world_position());
//! }
//! run.restore(&beginning)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
pub mod build;
mod contract;
mod deadline;
mod difference;
mod error;
mod exports;
mod footprint;
mod fuzz;
mod game;
mod header;
mod host;
mod imports;
mod limits;
mod made;
mod parallel;
mod pinned_trace;
mod playthrough;
mod replay;
mod rewind;
mod run;
mod snapshot;
mod sound;
mod studio;
mod usage;
mod verify;
mod words;

pub use contract::CONTRACT_VERSION;
pub use deadline::{Deadline, Overdue};
pub use difference::{Difference, EntityName, TraceLine};
pub use error::{Failure, LoadError, RestoreError, RunError, StartError};
pub use fuzz::{Bug, Coverage, Finding, FuzzError, Fuzzer};
pub use game::{Game, Options, cache_dir};
pub use host::{LogLevel, LogLine};
pub use limits::Limits;
pub use parallel::in_parallel;
pub use pinned_trace::{Parting, PinError, PinnedTrace};
pub use playthrough::{Playthrough, ReloadError, State, StateError};
pub use replay::{Replay, Verdict};
pub use rewind::RewindError;
pub use run::{Run, Start};
pub use snapshot::Snapshot;
pub use sound::{SoundChange, SoundCommand, SoundSettings, Voice, VoiceId};
pub use studio::{CAMERA_PRESETS, Sheet, Shot, ShotError, Studio};
pub use usage::Usage;
pub use verify::{Claim, MAX_RECORDING_BYTES, Rejection, RejectionKind, Rules, Verification};
pub use vitrine_assets as assets;
pub use vitrine_format::{self as format, Hash, Input, Scenario};
pub use vitrine_render as render;
pub use vitrine_sandbox::{Backend, FUEL_TABLE_VERSION, Facts, Frame, Problem, Refusal};
pub use vitrine_world::{self as world, TraceWriter};

/// A server shares games and snapshots between threads, and moves runs among them.
const _: fn() = || {
    fn shared<T: Send + Sync>() {}
    fn moved<T: Send>() {}
    shared::<(Game, Rules, Snapshot)>();
    moved::<(Run, Studio)>();
};
