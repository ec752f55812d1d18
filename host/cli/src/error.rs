//! Whatever ends a command early, and its report.

use vitrine_build::BuildError;
use vitrine_build::export::ExportError;
use vitrine_format::{DiskError, FileErrors, FilesError};
use vitrine_host::report::{ErrorReport, FailureReport};
use vitrine_host::{LoadError, Overdue, RestoreError, RunError, ShotError, StartError};

use crate::output::{self, Status};

pub type Result<T = Status> = std::result::Result<T, Error>;

/// An error, with its report.
pub struct Error {
    pub report: Box<ErrorReport>,
    is_usage: bool,
}

impl Error {
    /// An error with only a text, which must be escaped already.
    pub fn new(text: impl ToString) -> Self {
        Self::of(ErrorReport::new(text))
    }

    fn of(report: impl Into<ErrorReport>) -> Self {
        Self {
            report: Box::new(report.into()),
            is_usage: false,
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
        if self.report.errors.is_empty() {
            self.report.error = format!(
                "{}: {}",
                vitrine_format::escape(&output::path(path)),
                self.report.error
            );
        }
        self
    }

    #[cfg(any(feature = "player", feature = "queue", windows))]
    pub fn text(&self) -> &str {
        &self.report.error
    }

    pub fn print(&self) -> Status {
        // The text has one line for each file error, in order.
        let mut carets = self.report.errors.iter().map(crate::caret::lines);
        let shown = |line: &str| line.to_owned() + &carets.next().unwrap_or_default();
        let lines: Vec<_> = self.report.error.split('\n').map(shown).collect();
        output::note(format_args!("error: {}", lines.join("\n")));
        if self.is_usage {
            return Status::BadCommandLine;
        }
        // The exit code and the note say it, even if this is lost.
        output::report(&self.report).ok();
        Status::Error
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
        let mut error = Self::new(format!("the game did not load: {overdue}"));
        error.report.failure = Some(failure);
        error
    }
}

impl From<StartError> for Error {
    fn from(error: StartError) -> Self {
        if let StartError::Failed { log, .. } = &error {
            log.iter().for_each(output::note);
        }
        Self::of(error)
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

macro_rules! reported {
    ($($error:ty),+) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::of(error)
            }
        }
    )+};
}

reported!(FileErrors, LoadError, RunError, ShotError);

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
    ExportError,
    RestoreError,
    rayon::ThreadPoolBuildError
);
#[cfg(feature = "queue")]
text_only!(vitrine_net::queue::QueueError);
#[cfg(feature = "serve")]
text_only!(vitrine_server::ServeError);
