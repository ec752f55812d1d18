//! Errors that point into a file.

use std::fmt;

use serde::Serialize;

use crate::{snippet::Snippet, text::escape};

/// The most errors, or warnings, kept at once.
pub(crate) const MAX_ERRORS: usize = 100;

/// A place in a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The line, from 1.
    pub line: u32,
    /// The column in bytes of UTF-8, from 1.
    pub col: u32,
}

impl Location {
    /// Where an error about a whole file points.
    pub const START: Self = Self { line: 1, col: 1 };
}

/// One thing wrong with a file. Warnings have the same shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{}:{line}:{col}: {msg}", escape(file))]
pub struct FileError {
    /// The file's path, as it was given.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column in bytes of UTF-8, from 1.
    pub col: u32,
    /// The JSON path, then what is wrong there. Safe to print.
    pub msg: String,
    /// The text that it points into, for people. No report holds it.
    #[serde(skip)]
    pub snippet: Option<Box<Snippet>>,
}

impl FileError {
    /// An error at a place in `file`.
    pub fn new(file: &str, at: Location, msg: impl Into<String>) -> Self {
        Self {
            file: file.to_owned(),
            line: at.line,
            col: at.col,
            msg: msg.into(),
            snippet: None,
        }
    }

    pub(crate) fn showing(self, text: &str, offset: usize) -> Self {
        Self {
            snippet: Snippet::around(text, offset),
            ..self
        }
    }
}

/// Everything wrong with one or more files, displayed one error to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileErrors {
    /// The errors by file and position, 100 at most.
    pub errors: Vec<FileError>,
    /// How many more there were.
    pub omitted: usize,
}

impl FileErrors {
    /// Adds an error. Past the cap it is only counted, and `make` is not called.
    pub fn add(&mut self, make: impl FnOnce() -> FileError) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(make());
        } else {
            self.omitted += 1;
        }
    }

    /// Adds the errors of another file.
    pub fn append(&mut self, other: Self) {
        self.omitted += other.omitted;
        for error in other.errors {
            self.add(|| error);
        }
    }

    /// `Ok` if there are no errors.
    pub fn into_result(mut self) -> Result<(), Self> {
        self.errors
            .sort_by(|a, b| (&a.file, a.line, a.col).cmp(&(&b.file, b.line, b.col)));
        if self.errors.is_empty() {
            Ok(())
        } else {
            Err(self)
        }
    }
}

impl From<FileError> for FileErrors {
    fn from(error: FileError) -> Self {
        Self {
            errors: vec![error],
            omitted: 0,
        }
    }
}

impl fmt::Display for FileErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, error) in self.errors.iter().enumerate() {
            write!(f, "{}{error}", if index == 0 { "" } else { "\n" })?;
        }
        if self.omitted > 0 {
            write!(f, "\nand {} more", self.omitted)?;
        }
        Ok(())
    }
}

impl std::error::Error for FileErrors {}
