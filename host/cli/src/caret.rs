//! Shows the line that an error points into, with a caret under the place.

use unicode_width::UnicodeWidthStr;
use vitrine_format::{FileError, escape};

/// The lines that follow an error's message, each after a line break; empty if it has no snippet.
pub fn lines(error: &FileError) -> String {
    let Some(snippet) = &error.snippet else {
        return String::new();
    };
    // Terminals disagree on tab stops, so tabs become spaces.
    let [before, after] =
        [&snippet.before, &snippet.after].map(|text| escape(&text.replace('\t', "    ")));
    let number = format!("{:>5}", error.line);
    let (gutter, indent) = (" ".repeat(number.len()), " ".repeat(before.width()));
    format!("\n{number} | {before}{after}\n{gutter} | {indent}^")
}
