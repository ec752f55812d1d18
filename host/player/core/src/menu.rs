//! The menu that Home opens.

use vitrine_format::Button;

/// What can be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Choice {
    Resume,
    Restart,
    SaveState,
    LoadState,
    Screenshot,
    FrameTimes,
    /// Only a game that declares controls has it.
    Controls,
    /// An entry that only this player has, by its label.
    Own(&'static str),
}

impl Choice {
    /// What the menu calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Resume => "Resume",
            Self::Restart => "Restart",
            Self::SaveState => "Save state",
            Self::LoadState => "Load state",
            Self::Screenshot => "Screenshot",
            Self::FrameTimes => "Frame times",
            Self::Controls => "Controls",
            Self::Own(label) => label,
        }
    }
}

/// What an open menu shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// From the top: a label, and what stands beside it.
    pub rows: Vec<(String, String)>,
    /// The position of the marked row.
    pub cursor: usize,
    /// A line below them.
    pub hint: &'static str,
    /// Whether the next key or button becomes a binding.
    pub is_listening: bool,
}

/// An open menu.
#[derive(Clone, Debug)]
pub(crate) struct Menu {
    /// The position of the marked entry.
    pub cursor: usize,
    /// There is at least one.
    pub entries: Vec<Choice>,
}

impl Menu {
    pub fn page(&self) -> Page {
        let row = |entry: &Choice| (entry.label().to_owned(), String::new());
        Page {
            rows: self.entries.iter().map(row).collect(),
            cursor: self.cursor,
            hint: "Hold Home to leave",
            is_listening: false,
        }
    }

    /// Moves the cursor, or makes a choice.
    pub fn press(&mut self, button: Button) -> Option<Choice> {
        let count = self.entries.len();
        match button {
            Button::Up => self.cursor = (self.cursor + count - 1) % count,
            Button::Down => self.cursor = (self.cursor + 1) % count,
            Button::A | Button::Select => return self.entries.get(self.cursor).copied(),
            Button::B | Button::Cancel => return Some(Choice::Resume),
            Button::Left | Button::Right => {}
        }
        None
    }
}
