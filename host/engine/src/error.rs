//! Why a game does not load, start, step or restore.

use std::fmt;

use vitrine_format::binary::Malformed;
use vitrine_format::{FileErrors, GameFileError, Hash, escape, nearest, quote};
use vitrine_sandbox::{Fault, Frame, Refusal};
use vitrine_world::WorldError;

use crate::LogLine;
use crate::imports::ImportFailure;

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
    #[error("{}", escape(.0))]
    Engine(String),
}

impl From<vitrine_sandbox::LoadError> for LoadError {
    fn from(error: vitrine_sandbox::LoadError) -> Self {
        match error {
            vitrine_sandbox::LoadError::Refused(refusal) => Self::Refused(refusal),
            other => Self::Engine(other.to_string()),
        }
    }
}

/// Why a run does not reach the end of tick 0.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The project has no such scene, or the game no such invariant.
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

/// Says that `name` is none of `known`, and which of them may be meant.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 12;
    let known: Vec<&str> = known.collect();
    let help = match nearest(name, known.iter().copied()) {
        Some(near) => format!("did you mean {}?", quote(near)),
        None if known.is_empty() => format!("the game has no {what}s"),
        None => format!(
            "there are {}",
            known[..known.len().min(MOST_LISTED)].join(", ")
        ),
    };
    format!("unknown {what} {}; {help}", quote(name))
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
#[error("the game failed in {export} at tick {tick}: {failure}")]
pub struct RunError {
    /// The export that was running, such as `game.update`; or `start` or `end-of-tick`.
    pub export: &'static str,
    /// The tick.
    pub tick: u64,
    /// What happened.
    pub failure: Failure,
}

/// What ended a call into a game. Texts are escaped for a terminal when displayed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// It passed a counted limit.
    #[error(
        "it passed the limit `{name}` of {value}; only the host's owner can raise it, with --limits"
    )]
    Limit {
        /// A field of [`Limits`](crate::Limits).
        name: &'static str,
        /// That field's value.
        value: u64,
    },
    /// An instruction trapped.
    #[error("{cause}{}", Innermost(.frames))]
    Trap {
        /// What it did.
        cause: &'static str,
        /// The active functions, innermost first.
        frames: Vec<Frame>,
    },
    /// It gave up with this message: a panic, a failed assertion, or an error from `init`.
    /// Further lines are indented, so that none passes for the host's own.
    #[error("{}", .0.split('\n').map(escape).collect::<Vec<_>>().join("\n  "))]
    Message(String),
    /// It broke a rule of the contract.
    #[error("{}", escape(.0))]
    Misuse(String),
    /// The machine could not give what the limits allow. This alone may not repeat.
    #[error("the host could not get {0}")]
    System(String),
}

impl Failure {
    /// One stable word for the variant: `limit`, `trap`, `message`, `misuse` or `system`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Limit { .. } => "limit",
            Self::Trap { .. } => "trap",
            Self::Message(_) => "message",
            Self::Misuse(_) => "misuse",
            Self::System(_) => "system",
        }
    }

    /// A game's own words, cut to a length that a report can carry.
    pub(crate) fn message(text: &str) -> Self {
        const LONGEST: usize = 8 << 10;
        Self::Message(text[..text.floor_char_boundary(LONGEST)].to_owned())
    }

    /// `fuel` names the limit that set the call's fuel.
    pub(crate) fn from_fault(fault: Fault, fuel: (&'static str, u64)) -> Self {
        match fault {
            Fault::Fuel => Self::Limit {
                name: fuel.0,
                value: fuel.1,
            },
            Fault::Limit { name, value } => Self::Limit { name, value },
            Fault::Trap { cause, frames } => Self::Trap { cause, frames },
            Fault::TableChanged | Fault::StateMismatch(_) | Fault::Exports(_) => {
                Self::Misuse(fault.to_string())
            }
            Fault::System(what) => Self::System(what),
            Fault::Boundary(error) => match error.downcast::<ImportFailure>() {
                Ok(ImportFailure(failure)) => failure,
                Err(error) => Self::Misuse(format!(
                    "it broke the canonical ABI: {}",
                    error.root_cause()
                )),
            },
        }
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::Limit { field, value } => Self::Limit {
                name: field,
                value: value as u64,
            },
            other => Self::Misuse(other.to_string()),
        }
    }
}

/// The first few named frames of a trap.
struct Innermost<'a>(&'a [Frame]);

impl fmt::Display for Innermost<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST: usize = 12;
        let is_known = |frame: &&Frame| frame.name.is_some() || frame.place.is_some();
        for frame in self.0.iter().filter(is_known).take(MOST) {
            let name = frame.name.as_deref().unwrap_or("a function");
            write!(f, "\n  in {}", escape(name))?;
            if let Some(place) = &frame.place {
                write!(f, " at {}", escape(place))?;
            }
        }
        Ok(())
    }
}
