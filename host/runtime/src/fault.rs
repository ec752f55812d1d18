//! Why a call into a guest did not return.

use vitrine_assets::streamed;
use vitrine_assets::terrain::TerrainError;
use vitrine_rewrite::Frame;
use vitrine_world::WorldError;

use crate::failure::Failure;

/// Why a call into a guest did not return.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The fuel that the caller gave is spent.
    #[error("it ran out of fuel")]
    Fuel,
    /// Another limit was passed.
    #[error("it passed the limit `{name}` of {value}")]
    Limit {
        /// The field of [`Limits`](crate::Limits).
        name: &'static str,
        /// That field's value.
        value: u64,
    },
    /// An instruction trapped.
    #[error("it trapped: {cause}")]
    Trap {
        /// What the instruction did, in words that do not depend on the engine.
        cause: &'static str,
        /// The active functions, innermost first.
        frames: Vec<Frame>,
    },
    /// The guest changed a table after its start functions had run.
    #[error("it changed a table after start, which a snapshot could not hold")]
    TableChanged,
    /// A saved state does not belong to this program.
    #[error("the saved state does not fit this component: {0}")]
    StateMismatch(&'static str),
    /// An import refused what it was asked.
    #[error(transparent)]
    Import(#[from] Failure),
    /// The guest gave or returned a value that is not well formed.
    #[error("it broke the canonical ABI: {0}")]
    Abi(String),
    /// An export is missing, or has another type.
    #[error("{0}")]
    Exports(String),
    /// The machine could not give what the limits allow. Unlike the others, this may not repeat.
    #[error("the host could not get {0}")]
    System(String),
}

impl Fault {
    /// What a run reports. `fuel` is the name and the value of the limit that set the call's fuel.
    pub(crate) fn into_failure(self, fuel: (&'static str, u64)) -> Failure {
        match self {
            Self::Fuel => Failure::Limit {
                name: fuel.0,
                value: fuel.1,
            },
            Self::Limit { name, value } => Failure::Limit { name, value },
            Self::Trap { cause, frames } => Failure::Trap { cause, frames },
            Self::TableChanged | Self::StateMismatch(_) | Self::Abi(_) | Self::Exports(_) => {
                Failure::Misuse(self.to_string())
            }
            Self::Import(failure) => failure,
            Self::System(what) => Failure::System(what),
        }
    }
}

impl From<WorldError> for Fault {
    fn from(error: WorldError) -> Self {
        Self::Import(error.into())
    }
}

impl From<TerrainError> for Fault {
    fn from(error: TerrainError) -> Self {
        Self::Import(error.into())
    }
}

impl From<streamed::WorldError> for Fault {
    fn from(error: streamed::WorldError) -> Self {
        Self::Import(Failure::Misuse(error.to_string()))
    }
}
