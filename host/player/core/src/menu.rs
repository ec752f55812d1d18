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
            Self::Own(label) => label,
        }
    }
}

/// An open menu.
#[derive(Clone, Copy, Debug)]
pub struct Menu {
    /// The position of the marked entry.
    pub cursor: usize,
    entries: &'static [Choice],
}

impl Menu {
    /// One with these entries, of which there is at least one.
    pub const fn of(entries: &'static [Choice]) -> Self {
        Self { cursor: 0, entries }
    }

    /// Its entries, from the top.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Choice> + use<> {
        self.entries.iter().copied()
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
