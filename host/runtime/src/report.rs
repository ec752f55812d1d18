//! The reports that every host gives alike. `docs/commands.md` describes their JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use vitrine_format::{FileError, FileErrors, Hash, InvariantSpec, Scenario};
use vitrine_rewrite::Problem;
use vitrine_world::{ExpectationResult, Violation};

use crate::error::{LoadError, RestoreError, RunError, StartError};
use crate::failure::Failure;
use crate::replay::Verdict;
use crate::run::Run;
use crate::studio::shot::ShotError;

/// A verdict as a report gives it.
pub fn verdict(passed: bool) -> &'static str {
    if passed { "pass" } else { "fail" }
}

/// Where a run began.
#[derive(Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Origin {
    Scene { scene: String },
    World { world: String, at: [i32; 2] },
}

impl Origin {
    /// That of a scenario.
    pub fn of(scenario: &Scenario) -> Self {
        match scenario.world.clone() {
            Some(world) => Self::World {
                world,
                at: scenario.at,
            },
            None => Self::Scene {
                scene: scenario.scene.clone(),
            },
        }
    }

    /// The scene's or the world's.
    pub fn name(&self) -> &str {
        let (Self::Scene { scene: name } | Self::World { world: name, .. }) = self;
        name
    }
}

/// What `simulate` reports of a scenario that was played to its end.
#[derive(Serialize)]
pub struct Simulation {
    ok: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    scenario: String,
    #[serde(flatten)]
    origin: Origin,
    seed: u64,
    ticks: u64,
    verdict: &'static str,
    /// Why the verdict is `fail`, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_failure: Option<String>,
    expectations: Vec<ExpectationResult>,
    violations: Vec<Violation>,
    invariants: Vec<InvariantSpec>,
    events: BTreeMap<String, u64>,
    trace_hash: Hash,
    /// The folder that was written to, if any.
    pub out: String,
    /// The trace's file, likewise.
    pub trace: String,
    /// The sheet's.
    pub sheet: String,
    screenshots: Vec<u64>,
    entities: usize,
    game_hash: Hash,
}

impl Simulation {
    /// The report of a scenario that ended in `run`. It names no files.
    pub fn new(scenario: Scenario, verdict: Verdict, run: &Run) -> Self {
        let outcome = verdict.outcome;
        Self {
            ok: true,
            origin: Origin::of(&scenario),
            scenario: scenario.name,
            seed: scenario.seed,
            ticks: scenario.ticks,
            verdict: self::verdict(outcome.first_failure.is_none()),
            first_failure: outcome.first_failure,
            expectations: outcome.expectations,
            violations: outcome.violations,
            invariants: run.invariants().to_vec(),
            events: outcome.events,
            trace_hash: verdict.trace_hash,
            out: String::new(),
            trace: String::new(),
            sheet: String::new(),
            screenshots: scenario.screenshots,
            entities: run.world().entities().len(),
            game_hash: run.game().hash(),
        }
    }
}

/// The part of a game's failure that every host must agree on.
#[derive(Serialize)]
pub struct FailureReport {
    /// The export that was running.
    pub export: &'static str,
    /// As [`Failure::kind`] gives it.
    pub kind: &'static str,
    /// The limit that was passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    /// Absent if the game never got to run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick: Option<u64>,
}

impl From<&RunError> for FailureReport {
    fn from(error: &RunError) -> Self {
        let limit = match error.failure {
            Failure::Limit { name, .. } => Some(name),
            _ => None,
        };
        Self {
            export: error.export,
            kind: error.failure.kind(),
            limit,
            tick: Some(error.tick),
        }
    }
}

/// Whatever ends a command early.
#[derive(Default, Serialize)]
pub struct ErrorReport {
    /// For people, escaped for a terminal. It has one line for each of `errors`, in order.
    pub error: String,
    /// What is wrong in files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<FileError>,
    /// How the game failed, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<FailureReport>,
    ok: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<Problem>,
}

impl ErrorReport {
    /// One with only a text, which must be escaped already.
    pub fn new(text: impl ToString) -> Self {
        Self {
            error: text.to_string(),
            ..Self::default()
        }
    }
}

impl From<FileErrors> for ErrorReport {
    fn from(errors: FileErrors) -> Self {
        Self {
            error: errors.to_string(),
            errors: errors.errors,
            ..Self::default()
        }
    }
}

impl From<RunError> for ErrorReport {
    fn from(error: RunError) -> Self {
        Self {
            failure: Some((&error).into()),
            ..Self::new(error)
        }
    }
}

impl From<LoadError> for ErrorReport {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Project(errors) => errors.into(),
            LoadError::Failed(error) => error.into(),
            LoadError::Refused(refusal) => Self {
                problems: refusal.problems.clone(),
                ..Self::new(refusal)
            },
            other => Self::new(other),
        }
    }
}

impl From<StartError> for ErrorReport {
    fn from(error: StartError) -> Self {
        match error {
            StartError::Scene(errors) => errors.into(),
            StartError::Failed { error, .. } => error.into(),
            other => Self::new(other),
        }
    }
}

impl From<ShotError> for ErrorReport {
    fn from(error: ShotError) -> Self {
        match error {
            ShotError::Failed(error) | ShotError::TooHeavy(error) => error.into(),
            other => Self::new(other),
        }
    }
}

impl From<RestoreError> for ErrorReport {
    fn from(error: RestoreError) -> Self {
        Self::new(error)
    }
}
