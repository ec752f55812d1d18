//! What inspecting an asset gives.

use std::collections::BTreeSet;
use std::fmt::Display;

use serde::Serialize;
use serde_json::Value;
use vitrine_format::{FileError, FileErrors, Files, Location, Project};
use vitrine_host::assets::Image;

use crate::{caret, output};

pub struct Findings {
    pub counts: Value,
    pub picture: Image,
}

#[derive(Serialize)]
pub struct Problem {
    severity: &'static str,
    #[serde(flatten)]
    error: FileError,
}

/// The first hundred errors and the first hundred warnings.
pub struct Problems {
    file: String,
    errors: FileErrors,
    warnings: FileErrors,
}

impl Problems {
    pub fn about(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            errors: FileErrors::default(),
            warnings: FileErrors::default(),
        }
    }

    pub fn error(&mut self, at: Location, msg: impl Display) {
        (self.errors).add(|| FileError::new(&self.file, at, msg.to_string()));
    }

    pub fn warn(&mut self, at: Location, msg: impl Display) {
        (self.warnings).add(|| FileError::new(&self.file, at, msg.to_string()));
    }

    pub fn add_error(&mut self, error: FileError) {
        self.errors.add(|| error);
    }

    pub fn add_warning(&mut self, warning: FileError) {
        self.warnings.add(|| warning);
    }

    /// Adds an error for each missing asset that one of `files` names.
    pub fn add_missing<'a>(&mut self, project: &Project, files: impl IntoIterator<Item = &'a str>) {
        let files: BTreeSet<_> = files.into_iter().collect();
        for warning in project
            .warnings
            .iter()
            .filter(|it| files.contains(&*it.file))
        {
            self.add_error(warning.clone());
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.errors.is_empty()
    }

    /// Shows each on stderr with its line, and gives them for the report, errors first.
    pub fn tell(self, files: &Files) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (severity, found) in [("error", self.errors), ("warning", self.warnings)] {
            let FileErrors { errors, omitted } = found.with_snippets(files);
            for error in errors {
                output::note(format_args!("{severity}: {error}{}", caret::lines(&error)));
                problems.push(Problem { severity, error });
            }
            if omitted > 0 {
                output::note(format_args!("and {omitted} more {severity}s"));
            }
        }
        problems
    }
}

/// A number as its shortest text reads, since widening would turn 0.1 into 0.10000000149011612.
pub fn number(value: f32) -> Value {
    value.to_string().parse().unwrap_or_default()
}
