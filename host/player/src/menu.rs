//! The menu that Home opens.

use vitrine_host::format::Button;

/// What can be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Resume,
    Restart,
    SaveState,
    LoadState,
    Screenshot,
    FrameTimes,
    Leave,
}

pub const CHOICES: [(Choice, &str); 7] = [
    (Choice::Resume, "Resume"),
    (Choice::Restart, "Restart"),
    (Choice::SaveState, "Save state"),
    (Choice::LoadState, "Load state"),
    (Choice::Screenshot, "Screenshot"),
    (Choice::FrameTimes, "Frame times"),
    (Choice::Leave, "Leave"),
];

/// An open menu.
#[derive(Clone, Copy, Debug, Default)]
pub struct Menu {
    /// An index into [`CHOICES`].
    pub cursor: usize,
}

impl Menu {
    /// Moves the cursor, or makes a choice.
    pub fn press(&mut self, button: Button) -> Option<Choice> {
        match button {
            Button::Up => self.cursor = (self.cursor + CHOICES.len() - 1) % CHOICES.len(),
            Button::Down => self.cursor = (self.cursor + 1) % CHOICES.len(),
            Button::A | Button::Select => return Some(CHOICES[self.cursor].0),
            Button::B | Button::Cancel => return Some(Choice::Resume),
            Button::Left | Button::Right => {}
        }
        None
    }
}
