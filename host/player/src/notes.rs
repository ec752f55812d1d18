//! The player's lines for people.

use std::fmt::Display;
use std::sync::{Arc, Mutex};

use crate::link::lock;

/// Where the player's messages go, a line at a time and escaped for a terminal.
#[derive(Clone)]
pub struct Notes {
    write: Arc<dyn Fn(&str) + Send + Sync>,
    warned: Arc<Mutex<Vec<&'static str>>>,
}

impl Notes {
    /// Hands every message to `write`, on any thread.
    pub fn new(write: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self {
            write: Arc::new(write),
            warned: Arc::default(),
        }
    }

    pub(crate) fn say(&self, text: impl Display) {
        (self.write)(&text.to_string());
    }

    pub(crate) fn warn(&self, text: impl Display) {
        self.say(format_args!("warning: {text}"));
    }

    /// Warns of a fault that may come again and again, the first time only.
    pub(crate) fn warn_once(&self, fault: &'static str, text: impl Display) {
        let mut warned = lock(&self.warned);
        if !warned.contains(&fault) {
            warned.push(fault);
            self.warn(text);
        }
    }
}

/// A path as a message gives it.
pub(crate) fn shown(path: &std::path::Path) -> String {
    vitrine_host::format::escape(&path.to_string_lossy())
}
