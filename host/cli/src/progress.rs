//! One line of progress on stderr, if that is a terminal.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};

const BAR: u64 = 24;
const CLEAR_LINE: &str = "\r\x1b[K";

/// Any thread may advance it. The line is wiped when it is dropped.
pub struct Progress {
    total: u64,
    done: AtomicU64,
    is_shown: bool,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let progress = Self {
            total: total.max(1),
            done: AtomicU64::new(0),
            is_shown: std::io::stderr().is_terminal() && !is_dumb,
        };
        progress.set(0, "");
        progress
    }

    /// One more is done. The `label` must be escaped already.
    pub fn advance(&self, label: impl Display) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        self.set(done, format_args!("{done}/{} {label}", self.total));
    }

    pub fn set(&self, done: u64, label: impl Display) {
        if self.is_shown {
            let filled = (done.min(self.total) as f64 / self.total as f64 * BAR as f64) as usize;
            let (bar, width) = ("=".repeat(filled), BAR as usize);
            // A line that wraps could not be wiped.
            let line = format!("{CLEAR_LINE}[{bar:width$}] {:.50}", label.to_string());
            let _ = std::io::stderr().write_all(line.as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            let _ = std::io::stderr().write_all(CLEAR_LINE.as_bytes());
        }
    }
}
