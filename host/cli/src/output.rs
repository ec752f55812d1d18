//! Reports on stdout, notes on stderr, and exit codes.

use std::fmt::{Display, Write as _};
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;
use vitrine_host::Run;
pub use vitrine_host::report::verdict;

use crate::error::{Error, Result};

/// How a command ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    Error = 1,
    BadCommandLine = 2,
    FailingVerdict = 3,
}

impl Status {
    /// A verdict, unless an error has left it open. The error is told on stderr.
    pub fn of_verdict_unless(error: Option<&str>, passed: bool) -> Self {
        match error {
            Some(error) => {
                note(format_args!("error: {error}"));
                Self::Error
            }
            None => Self::of_verdict(passed),
        }
    }

    pub fn of_verdict(passed: bool) -> Self {
        if passed {
            Self::Success
        } else {
            Self::FailingVerdict
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Prints a report as one line.
pub fn report(report: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(report).expect("reports have string keys");
    print((terminal_safe(&json) + "\n").as_bytes())
}

/// Writes to stdout, to the last byte.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .map_err(unprinted)
}

pub fn unprinted(cause: std::io::Error) -> Error {
    Error::new(format!("cannot write to stdout: {cause}"))
}

/// A report as a file holds it.
pub fn indented(report: &impl Serialize) -> String {
    terminal_safe(&serde_json::to_string_pretty(report).expect("reports have string keys")) + "\n"
}

/// JSON allows some characters raw that steer a terminal. They can only be inside strings.
fn terminal_safe(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if c != '\n' && vitrine_format::steers_terminal(c) {
            let _ = write!(safe, "\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Writes a line for people. The text must be escaped already.
pub fn note(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "vitrine: {text}");
}

pub fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// Warns of something in a file, and shows its line.
pub fn warn_at(warning: &vitrine_format::FileError) {
    warn(format_args!("{warning}{}", crate::caret::lines(warning)));
}

/// Shows what the game has logged.
pub fn log(run: &mut Run) {
    run.take_log().into_iter().for_each(note);
}

/// A path as a report gives it.
pub fn path(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_report_spells_out_whatever_steers_a_terminal() {
        let report =
            super::indented(&["é\u{1b}\u{7f}\u{9b}\u{61c}\u{200e}\u{200f}\u{202e}\u{2066}"]);
        let line = r#"  "é\u001b\u007f\u009b\u061c\u200e\u200f\u202e\u2066""#;
        assert_eq!(report, format!("[\n{line}\n]\n"));
    }
}
