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

mod deadline;
mod options;

pub use deadline::Deadline;
pub use options::Options;
pub use vitrine_assets as assets;
pub use vitrine_format::{self as format, Hash, Input, Scenario};
pub use vitrine_native::Backend;
pub use vitrine_render as render;
pub use vitrine_rewrite::{FUEL_TABLE_VERSION, Facts, Frame, Problem, Refusal};
#[doc(inline)]
pub use vitrine_runtime::{
    CAMERA_PRESETS, CONTRACT_VERSION, Claim, Failure, Game, Limits, LoadError, LogLevel, LogLine,
    MAX_RECORDING_BYTES, Overdue, Playthrough, Rejection, RejectionKind, ReloadError, Replay,
    RestoreError, RewindError, Rules, Run, RunError, Scoring, Sheet, Shot, ShotError, Sketch,
    Snapshot, SoundChange, SoundCommand, SoundSettings, Start, StartError, State, StateError,
    Studio, Tally, Usage, Verdict, Verification, Voice, VoiceId, report,
};
pub use vitrine_world::{self as world, TraceWriter};

/// A server shares games and snapshots between threads, and moves runs among them.
const _: fn() = || {
    fn shared<T: Send + Sync>() {}
    fn moved<T: Send>() {}
    shared::<(Game, Rules, Snapshot)>();
    moved::<(Run, Studio)>();
};
