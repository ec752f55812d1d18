//! What a game writes for its author.

use std::fmt;

use vitrine_format::escape;

use crate::failure::Failure;

/// How much a log line matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LogLevel {
    /// Detail.
    Debug,
    /// Progress.
    Info,
    /// Something odd.
    Warning,
    /// Something wrong.
    Error,
}

/// A line that the game logged. It displays escaped for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// When.
    pub tick: u64,
    /// How much it matters.
    pub level: LogLevel,
    /// The game's own text.
    pub message: String,
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = ["debug", "info", "warning", "error"][self.level as usize];
        write!(f, "tick {}: {level}: {}", self.tick, escape(&self.message))
    }
}

/// The lines that nobody has taken yet.
#[derive(Default)]
pub struct Log {
    lines: Vec<LogLine>,
    held_bytes: u64,
    /// Logged by the current tick or observation.
    pub counted_bytes: u64,
    /// Where the running export last said that it was.
    note: String,
}

impl Log {
    const LINE_OVERHEAD: u64 = 32;
    const LONGEST_NOTE: usize = 4096;

    pub fn write(
        &mut self,
        (tick, level): (u64, LogLevel),
        message: &str,
        limit: u64,
    ) -> Result<(), Failure> {
        let bytes = message.len() as u64 + Self::LINE_OVERHEAD;
        self.counted_bytes += bytes;
        if self.counted_bytes > limit {
            return Err(Failure::Limit {
                name: "log_bytes",
                value: limit,
            });
        }
        // A tick and its observations fit; beyond that, nobody is reading.
        if self.held_bytes < limit.saturating_mul(4) {
            self.held_bytes += bytes;
            self.lines.push(LogLine {
                tick,
                level,
                message: message.into(),
            });
        }
        Ok(())
    }

    /// For the host's own few warnings, which must not bring the game nearer to its limit.
    pub fn write_uncounted(&mut self, line: LogLine) {
        self.lines.push(line);
    }

    pub fn note(&mut self, text: &str) {
        text[..text.floor_char_boundary(Self::LONGEST_NOTE)].clone_into(&mut self.note);
    }

    #[inline]
    pub fn forget_note(&mut self) {
        self.note.clear();
    }

    /// Takes the note of an export that has failed, unless the failure is in the game's own words
    /// or none of its doing.
    pub fn take_note(&mut self, failure: &Failure) -> Option<Box<str>> {
        let note = std::mem::take(&mut self.note);
        let is_wanted = !matches!(failure, Failure::Message(_) | Failure::System(_));
        (is_wanted && !note.is_empty()).then(|| note.into())
    }

    pub fn take(&mut self) -> Vec<LogLine> {
        self.held_bytes = 0;
        std::mem::take(&mut self.lines)
    }
}
