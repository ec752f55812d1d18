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
}

impl Log {
    const LINE_OVERHEAD: u64 = 32;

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

    pub fn take(&mut self) -> Vec<LogLine> {
        self.held_bytes = 0;
        std::mem::take(&mut self.lines)
    }
}
