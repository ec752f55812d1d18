//! The part of sound that no snapshot holds: what the last tick asked for.

use std::sync::{Arc, OnceLock};

use super::command::{SoundCommand, Voice};

/// How many missing sounds a run warns about.
const MOST_MISSING: usize = 16;

#[derive(Default)]
pub struct Outbox {
    pub commands: Vec<SoundCommand>,
    /// The commands and the loops as they are heard, if any has a place and someone has asked.
    pub heard: OnceLock<(Vec<SoundCommand>, Vec<Voice>)>,
    /// The most commands in any tick.
    pub most_commands: u64,
    /// The most loops at any time.
    pub most_loops: u64,
    missing: Vec<Arc<str>>,
}

impl Outbox {
    /// Forgets the last tick.
    #[inline]
    pub fn clear(&mut self) {
        self.commands.clear();
        self.heard.take();
    }

    /// Shares the name of a sound that the project lacks, and says whether to warn about it.
    pub fn note_missing(&mut self, name: &str) -> (Arc<str>, bool) {
        if let Some(known) = self.missing.iter().find(|known| ***known == *name) {
            return (known.clone(), false);
        }
        let name = Arc::from(name);
        let has_room = self.missing.len() < MOST_MISSING;
        if has_room {
            self.missing.push(Arc::clone(&name));
        }
        (name, has_room)
    }
}
