//! Why a game does not load, start, step or restore.

use vitrine_format::binary::Malformed;
use vitrine_format::{FileErrors, GameFileError, Hash, escape, quote};
use vitrine_rewrite::Refusal;
use vitrine_world::WorldError;

use crate::failure::{Failure, indented};
use crate::log::LogLine;

/// Why a game does not load.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes are no whole component.
    #[error(transparent)]
    File(#[from] GameFileError),
    /// The component carries no manifest and assets, and none were given beside it.
    #[error(
        "the component has no manifest or assets in it; pack it with `vitrine build`, or name its folder with --project"
    )]
    NotPacked,
    /// The manifest or assets have errors.
    #[error(transparent)]
    Project(#[from] FileErrors),
    /// The component is not admitted.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The game failed while it started or named its kinds and invariants.
    #[error(transparent)]
    Failed(#[from] RunError),
    /// The wasm engine failed, or does not run on this machine.
    #[error("the wasm engine failed: {}", escape(.0))]
    Engine(String),
}

/// Why a run does not reach the end of tick 0.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The project has no such scene, map or world, or the game no such invariant.
    #[error("{0}")]
    Unknown(String),
    /// The scene has kinds that the game lacks.
    #[error(transparent)]
    Scene(#[from] FileErrors),
    /// A starting save is refused.
    #[error("a starting save is refused: {0}")]
    Save(WorldError),
    /// The game failed.
    #[error("{error}")]
    Failed {
        /// How.
        error: RunError,
        /// What it had logged.
        log: Vec<LogLine>,
    },
}

/// Why a snapshot is not restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// Another game, or another build of this one, made it.
    #[error("the snapshot is of the game {} with hash {made_by}, but this is {} with hash {this}; restore it with the very .wasm that made it", quote(.name), quote(.this_name))]
    OtherGame {
        /// The name of the game that made it.
        name: String,
        /// That game's hash.
        made_by: Hash,
        /// The name of the game asked to restore it.
        this_name: String,
        /// Its hash.
        this: Hash,
    },
    /// The bytes are something else.
    #[error("this is not a Vitrine snapshot; make one with `vitrine snapshot`")]
    NotASnapshot,
    /// A later host wrote the file.
    #[error("the snapshot is in format {version}, which is newer than this host; update Vitrine")]
    NewerFormat {
        /// The file's format version.
        version: u32,
    },
    /// The file is not whole, or holds a state that no run could be in.
    #[error("the snapshot cannot be read: {0}")]
    Damaged(#[from] Malformed),
    /// It does not fit this host's limits, or the machine is out of memory.
    #[error("the snapshot cannot be restored: {0}")]
    Failed(#[from] Failure),
}

/// A game's failure, with where and when it happened. It repeats exactly, on every host.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the game failed in {export} at tick {tick}: {failure}{}", last_seen(.note.as_deref()))]
pub struct RunError {
    /// The export that was running, such as `game.update`; or `start` or `end-of-tick`.
    pub export: &'static str,
    /// The tick.
    pub tick: u64,
    /// What happened.
    pub failure: Failure,
    /// Where the export last said that it was, through `log.note`. It is the game's own text.
    pub note: Option<Box<str>>,
}

fn last_seen(note: Option<&str>) -> String {
    note.map_or_else(String::new, |note| {
        format!("; last seen at {}", indented(note))
    })
}
