//! What the host keeps for one run, and what the imports see.

use std::fmt;
use std::sync::Arc;

use vitrine_format::{Input, escape};
use vitrine_world::World;
use wasmtime::component::{ComponentType, Lift};

use crate::Failure;
use crate::game::Content;

/// The most bytes of a window title that are kept.
pub const LONGEST_TITLE: usize = 256;

/// How much a log line matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ComponentType, Lift)]
#[component(enum)]
#[repr(u8)]
pub enum LogLevel {
    /// Detail.
    #[component(name = "debug")]
    Debug,
    /// Progress.
    #[component(name = "info")]
    Info,
    /// Something odd.
    #[component(name = "warning")]
    Warning,
    /// Something wrong.
    #[component(name = "error")]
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

    pub fn write(&mut self, line: LogLine, limit: u64) -> Result<(), Failure> {
        let bytes = line.message.len() as u64 + Self::LINE_OVERHEAD;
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
            self.lines.push(line);
        }
        Ok(())
    }

    pub fn take(&mut self) -> Vec<LogLine> {
        self.held_bytes = 0;
        std::mem::take(&mut self.lines)
    }
}

/// What the running export may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Name kinds and invariants, outside any run.
    Naming,
    Playing,
    Observing,
}

/// The state of a run that is neither the guest's nor the world's. Snapshots hold all of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Session {
    pub seed: u64,
    pub input: Input,
    pub title: Option<Arc<str>>,
    pub wants_to_quit: bool,
    /// The fuel of all ticks so far.
    pub fuel: u64,
}

pub struct Host {
    pub content: Arc<Content>,
    pub world: World,
    pub session: Session,
    pub mode: Mode,
    /// Whether the game has loaded a scene in this tick.
    pub scene_loaded: bool,
    pub log: Log,
}

impl Host {
    pub fn new(content: &Arc<Content>, world: World, seed: u64, mode: Mode) -> Self {
        let session = Session {
            seed,
            ..Session::default()
        };
        Self {
            content: content.clone(),
            world,
            session,
            mode,
            scene_loaded: false,
            log: Log::default(),
        }
    }
}
