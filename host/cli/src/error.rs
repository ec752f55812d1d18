//! Whatever ends a command early, and its report.

use serde::Serialize;
use vitrine_build::BuildError;
use vitrine_check::FailureReport;
use vitrine_format::{DiskError, FileError, FileErrors, FilesError};
use vitrine_host::{LoadError, Overdue, Problem, RestoreError, RunError, ShotError, StartError};

use crate::output::{self, Status};

pub type Result<T = Status> = std::result::Result<T, Error>;

/// An error as its report gives it.
#[derive(Default, Serialize)]
pub struct Error {
    error: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<FileError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Box<FailureReport>>,
    ok: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<Problem>,
    #[serde(skip)]
    is_usage: bool,
}

impl Error {
    /// An error with only a text, which must be escaped already.
    pub fn new(text: impl ToString) -> Self {
        Self {
            error: text.to_string(),
            ..Self::default()
        }
    }

    /// A command line that clap could not tell was wrong.
    pub fn usage(text: impl ToString) -> Self {
        Self {
            is_usage: true,
            ..Self::new(text)
        }
    }

    /// Says which file the error is about.
    pub fn about(mut self, path: &std::path::Path) -> Self {
        if self.errors.is_empty() {
            self.error = format!(
                "{}: {}",
                vitrine_format::escape(&output::path(path)),
                self.error
            );
        }
        self
    }

    pub fn text(&self) -> &str {
        &self.error
    }

    pub fn print(&self) -> Status {
        // The text has one line for each file error, in order.
        let mut carets = self.errors.iter().map(crate::caret::lines);
        let shown = |line: &str| line.to_owned() + &carets.next().unwrap_or_default();
        let lines: Vec<_> = self.error.split('\n').map(shown).collect();
        output::note(format_args!("error: {}", lines.join("\n")));
        if self.is_usage {
            return Status::BadCommandLine;
        }
        // The exit code and the note say it, even if this is lost.
        output::report(self).ok();
        Status::Error
    }
}

impl From<FileErrors> for Error {
    fn from(errors: FileErrors) -> Self {
        Self {
            error: errors.to_string(),
            errors: errors.errors,
            ..Self::default()
        }
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        Self {
            failure: Some(Box::new((&error).into())),
            ..Self::new(error)
        }
    }
}

/// A game that did not load in time.
impl From<Overdue> for Error {
    fn from(overdue: Overdue) -> Self {
        let failure = FailureReport {
            export: "load",
            kind: "system",
            limit: None,
            tick: None,
        };
        Self {
            failure: Some(Box::new(failure)),
            ..Self::new(format!("the game did not load: {overdue}"))
        }
    }
}

impl From<LoadError> for Error {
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

impl From<StartError> for Error {
    fn from(error: StartError) -> Self {
        match error {
            StartError::Scene(errors) => errors.into(),
            StartError::Failed { error, log } => {
                log.into_iter().for_each(output::note);
                error.into()
            }
            other => Self::new(other),
        }
    }
}

impl From<ShotError> for Error {
    fn from(error: ShotError) -> Self {
        match error {
            ShotError::Failed(error) | ShotError::TooHeavy(error) => error.into(),
            other => Self::new(other),
        }
    }
}

impl From<FilesError> for Error {
    fn from(error: FilesError) -> Self {
        match error {
            FilesError::Manifest(errors) => errors.into(),
            other => Self::new(other),
        }
    }
}

macro_rules! text_only {
    ($($error:ty),+) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )+};
}

text_only!(
    BuildError,
    DiskError,
    RestoreError,
    rayon::ThreadPoolBuildError
);
#[cfg(feature = "queue")]
text_only!(vitrine_net::queue::QueueError);
