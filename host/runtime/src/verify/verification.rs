//! What verifying a recording found.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use vitrine_world::ExpectationResult;

use crate::error::{RunError, StartError};
use crate::failure::Failure;

/// What [`Game::verify`](crate::Game::verify) found. As JSON it is under 1 MB.
///
/// The expectations, values, final state and hash are there only if the replay reached its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verification {
    /// The start cell, if the recording begins in a world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<[i32; 2]>,
    /// How each of the recording's expectations fared, in its order.
    pub expectations: Vec<Claim>,
    /// The last line of the trace, unless it is over 128 KiB.
    pub final_state: Option<Value>,
    /// The fuel counted against the rules' `max_fuel`.
    pub fuel: u64,
    /// Whether the replay gave the trace hash that the recording claims.
    pub hash_holds: bool,
    /// Whether there is no rejection.
    pub ok: bool,
    /// Why the recording fails.
    pub rejection: Option<Rejection>,
    /// The recording's scene, if it could be read and does not begin in a world.
    pub scene: Option<String>,
    /// Its seed, likewise.
    pub seed: Option<u64>,
    /// The tick that the replay reached.
    pub ticks: u64,
    /// The hash that the replay gave, in hex.
    pub trace_hash: Option<String>,
    /// The values that the rules name, at the last tick. None is null if the recording passes.
    pub values: BTreeMap<String, Value>,
    /// The world that the recording begins in, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub world: Option<String>,
}

/// How one expectation fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Claim {
    /// What the replay found; null if that is absent or over 1 KiB.
    pub actual: Value,
    /// Whether it is as expected.
    pub holds: bool,
}

/// The first reason found for which a recording fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct Rejection {
    /// For programs.
    pub kind: RejectionKind,
    /// For people: one line, safe to print.
    pub reason: String,
}

/// The ways in which a recording fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RejectionKind {
    /// It is no valid scenario, is too large, or lacks a hash.
    Unreadable,
    /// It was made with another game file.
    OtherGame,
    /// It uses what the rules do not allow.
    Forbidden,
    /// The replay passed the rules' `max_fuel`.
    Fuel,
    /// The game failed.
    GameFailed,
    /// The replay gave another trace.
    Hash,
    /// An expectation is false.
    Expectation,
    /// An invariant was violated.
    Invariant,
    /// A value that the rules name is absent, null or too large.
    Value,
    /// The machine ran out of memory or time. This says nothing of the recording, so try again.
    System,
}

/// The work was given up. That says nothing of a game or a recording.
#[derive(Debug, thiserror::Error)]
pub enum Overdue {
    /// It took longer than this.
    #[error("it took more than the {} s allowed on this machine; try again, or raise --deadline", .0.as_secs_f64())]
    Late(Duration),
    /// It could not begin.
    #[error("the host could not get a thread: {0}")]
    NoThread(std::io::Error),
}

impl Verification {
    /// The verification of a recording that could not be fetched. `reason` must be safe to print.
    pub fn unreadable(reason: impl Display) -> Self {
        Self {
            rejection: Some(RejectionKind::Unreadable.because(reason)),
            ..Self::blank()
        }
    }

    /// The verification of a recording that the machine gave up on.
    pub fn overdue(why: &Overdue) -> Self {
        Self {
            rejection: Some(RejectionKind::System.because(why)),
            ..Self::blank()
        }
    }

    pub(super) fn blank() -> Self {
        Self {
            at: None,
            expectations: Vec::new(),
            final_state: None,
            fuel: 0,
            hash_holds: false,
            ok: false,
            rejection: None,
            scene: None,
            seed: None,
            ticks: 0,
            trace_hash: None,
            values: BTreeMap::new(),
            world: None,
        }
    }
}

impl RejectionKind {
    pub(super) fn because(self, why: impl Display) -> Rejection {
        const LONGEST: usize = 1 << 10;
        let why = why.to_string();
        let line = why.lines().next().unwrap_or_default();
        Rejection {
            kind: self,
            reason: vitrine_format::escape(&line[..line.floor_char_boundary(LONGEST)]),
        }
    }
}

/// What was found, unless that is too large to report.
pub(super) fn reported(result: &ExpectationResult) -> Value {
    const LARGEST: usize = 1 << 10;
    if result.actual.to_string().len() <= LARGEST {
        result.actual.clone()
    } else {
        Value::Null
    }
}

impl From<RunError> for Rejection {
    fn from(error: RunError) -> Self {
        match error.failure {
            Failure::System(_) => RejectionKind::System.because(error),
            _ => RejectionKind::GameFailed.because(error),
        }
    }
}

impl From<StartError> for Rejection {
    fn from(error: StartError) -> Self {
        match error {
            StartError::Failed { error, .. } => error.into(),
            StartError::Scene(_) => RejectionKind::GameFailed.because(error),
            StartError::Unknown(_) | StartError::Save(_) => RejectionKind::Forbidden.because(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machines_failure_is_not_the_games() {
        let kind = |failure| {
            let error = RunError {
                export: "game.update",
                tick: 1,
                failure,
                note: None,
            };
            Rejection::from(error).kind
        };
        assert_eq!(
            [Failure::System(String::new()), Failure::message("")].map(kind),
            [RejectionKind::System, RejectionKind::GameFailed]
        );
    }
}
