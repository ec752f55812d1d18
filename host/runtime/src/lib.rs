//! Runs Vitrine games on any wasm engine: the tick, the imports, snapshots and frames.
//!
//! It has no engine, files, threads or clock of its own, so it builds for a browser too. To embed
//! Vitrine in a native program, use `vitrine-host`, which adds wasmtime and re-exports all of this.
//! To bring another engine, implement the traits in [`engine`].
//!
//! A module imports by path, never through these re-exports, and no two import each other.

mod animation;
mod buffers;
mod changes;
mod content;
mod contract;
mod cost;
pub mod engine;
mod error;
mod failure;
mod fault;
mod feel;
mod float_mode;
mod footprint;
mod fuel;
mod game;
mod host;
mod image;
pub mod imports;
mod keeper;
mod library;
mod limits;
mod log;
mod map;
mod map_models;
mod playthrough;
mod pose;
mod rays;
mod replay;
pub mod report;
mod rewind;
mod roster;
mod run;
mod snapshot;
mod sound;
mod stage;
mod start;
mod storage;
mod streamed;
mod studio;
mod tags;
pub mod trap;
mod usage;
mod verify;
pub mod wit;
mod words;

pub use contract::CONTRACT_VERSION;
pub use error::{LoadError, RestoreError, RunError, StartError};
pub use failure::Failure;
pub use game::Game;
pub use limits::Limits;
pub use log::{LogLevel, LogLine};
pub use playthrough::state::{State, StateError};
pub use playthrough::{Playthrough, ReloadError};
pub use replay::{Replay, Verdict};
pub use rewind::RewindError;
pub use run::Run;
pub use snapshot::Snapshot;
pub use sound::command::{SoundChange, SoundCommand, SoundSettings, Voice, VoiceId};
pub use start::Start;
pub use studio::Studio;
pub use studio::cameras::CAMERA_PRESETS;
pub use studio::sheet::Sheet;
pub use studio::shot::{Shot, ShotError};
pub use studio::sketch::Sketch;
pub use usage::Usage;
pub use verify::MAX_RECORDING_BYTES;
pub use verify::rules::{Rules, Scoring};
pub use verify::tally::Tally;
pub use verify::verification::{Claim, Overdue, Rejection, RejectionKind, Verification};
