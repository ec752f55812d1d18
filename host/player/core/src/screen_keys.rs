//! The keyboard on the screen, for typing with a pad.

use vitrine_format::{Button, Typed};

const LETTERS: [&str; 3] = ["ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "0123456789-.!"];
/// The last row: each key's first column, its width, its label and what it types.
const WIDE: [(usize, usize, &str, Option<char>); 4] = [
    (0, 3, "a/A", None),
    (3, 4, "Space", Some(' ')),
    (7, 3, "Del", Some(Typed::BACKSPACE)),
    (10, 3, "OK", Some(Typed::ENTER)),
];

/// Where its cursor is, and which case it types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScreenKeys {
    row: usize,
    column: usize,
    is_lower: bool,
}

/// One of its keys.
pub struct Cap {
    /// What it shows.
    pub label: String,
    /// From the top.
    pub row: usize,
    /// The columns that it takes.
    pub columns: std::ops::Range<usize>,
    /// Whether the cursor is on it.
    pub is_marked: bool,
    /// Without one, it changes the case.
    typed: Option<char>,
}

impl ScreenKeys {
    /// How many columns it has.
    pub const COLUMNS: usize = LETTERS[0].len();
    /// How many rows it has.
    pub const ROWS: usize = LETTERS.len() + 1;

    /// Its keys.
    pub fn caps(self) -> impl Iterator<Item = Cap> {
        let cap = move |row, columns: std::ops::Range<usize>, label: String, typed| Cap {
            is_marked: row == self.row && columns.contains(&self.column),
            label,
            row,
            columns,
            typed,
        };
        let letters = LETTERS
            .into_iter()
            .enumerate()
            .flat_map(move |(row, letters)| {
                letters.char_indices().map(move |(column, mut letter)| {
                    if self.is_lower {
                        letter.make_ascii_lowercase();
                    }
                    cap(row, column..column + 1, letter.into(), Some(letter))
                })
            });
        letters.chain(WIDE.map(|(first, width, label, typed)| {
            cap(LETTERS.len(), first..first + width, label.into(), typed)
        }))
    }

    /// The D-pad moves the cursor and A types its key. B is Backspace, and Select is Enter.
    pub fn press(&mut self, button: Button) -> Option<char> {
        let marked = self.caps().find(|cap| cap.is_marked)?;
        match button {
            Button::Up => self.row = (self.row + Self::ROWS - 1) % Self::ROWS,
            Button::Down => self.row = (self.row + 1) % Self::ROWS,
            Button::Left => {
                self.column = (marked.columns.start + Self::COLUMNS - 1) % Self::COLUMNS
            }
            Button::Right => self.column = marked.columns.end % Self::COLUMNS,
            Button::A => {
                self.is_lower ^= marked.typed.is_none();
                return marked.typed;
            }
            Button::B => return Some(Typed::BACKSPACE),
            Button::Select => return Some(Typed::ENTER),
            Button::Cancel => {}
        }
        None
    }
}
