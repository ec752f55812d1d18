//! A list of the games in a folder, to pick one from with a pad.

mod entry;
mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use vitrine_host::assets::Font;
use vitrine_host::format::{Button, escape};
use vitrine_host::render::Frame;

use entry::Entry;

/// The most games listed.
pub const MOST_GAMES: usize = 1024;

/// The files that a launcher of `folder` would list.
pub fn game_files(folder: &Path) -> Vec<PathBuf> {
    entry::find(folder, MOST_GAMES).unwrap_or_default()
}

/// The games of a folder, sorted by title, and which of them is selected.
pub struct Launcher {
    entries: Vec<Entry>,
    selected: usize,
    /// The first row in sight, and how many were in sight in the last frame.
    top: usize,
    rows: usize,
    message: Option<String>,
    font: Arc<Font>,
}

impl Launcher {
    /// Lists `*.wasm` and `*/game.wasm`, in any letter case, without compiling them. A file that
    /// is no game is listed last, as broken. If the folder is unreadable, a message says so.
    pub fn scan(folder: impl AsRef<Path>) -> Self {
        let mut launcher = Self {
            entries: Vec::new(),
            selected: 0,
            top: 0,
            rows: 1,
            message: None,
            font: Arc::new(Font::built_in()),
        };
        let folder = folder.as_ref();
        match entry::find(folder, MOST_GAMES + 1) {
            Ok(mut paths) => {
                if paths.len() > MOST_GAMES {
                    paths.truncate(MOST_GAMES);
                    launcher.show_message(&format!("Only {MOST_GAMES} games are listed."));
                }
                launcher.entries = paths
                    .into_iter()
                    .map(|path| Entry::read(folder, path))
                    .collect();
            }
            Err(cause) => {
                launcher.show_message(&format!("Cannot read {}: {cause}", folder.display()))
            }
        }
        let order = |entry: &Entry| (entry.problem.is_some(), entry.title.to_lowercase());
        launcher.entries.sort_by_cached_key(order);
        launcher
    }

    /// Whether it found nothing, not even a broken file.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The titles, in the order shown.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.title.as_str())
    }

    /// Up and down move a row and wrap round, left and right move a page, and A gives the game
    /// to play, or shows why it is broken. While a message shows, any button only dismisses it.
    pub fn press(&mut self, button: Button) -> Option<&Path> {
        if self.message.take().is_some() || self.is_empty() {
            return None;
        }
        let count = self.entries.len();
        match button {
            Button::Up => self.selected = (self.selected + count - 1) % count,
            Button::Down => self.selected = (self.selected + 1) % count,
            Button::Left => self.selected = self.selected.saturating_sub(self.rows),
            Button::Right => self.selected = (self.selected + self.rows).min(count - 1),
            Button::A => {
                let entry = &self.entries[self.selected];
                self.message.clone_from(&entry.problem);
                return entry.problem.is_none().then_some(entry.path.as_path());
            }
            Button::B | Button::Select | Button::Cancel => {}
        }
        None
    }

    /// Shows a message over the list, such as why a game ended, until a button is pressed.
    pub fn show_message(&mut self, message: &str) {
        const MOST_BYTES: usize = 4096;
        let lines = message[..message.floor_char_boundary(MOST_BYTES)].lines();
        self.message = Some(lines.map(escape).collect::<Vec<_>>().join("\n"));
    }

    /// The message that is showing.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// Covers the frame, of any size, by drawing into its overlay, which it finishes.
    pub fn draw(&mut self, frame: &mut Frame) {
        let mut canvas = view::Canvas::new(frame, &self.font);
        self.rows = canvas.rows();
        let lowest = (self.selected + 1).saturating_sub(self.rows);
        let last_page = self.entries.len().saturating_sub(self.rows);
        self.top = self.top.clamp(lowest, self.selected).min(last_page);
        canvas.list(&self.entries, self.top, self.selected);
        if let Some(message) = &self.message {
            canvas.message(message);
        }
        frame.overlay.finish();
    }
}
