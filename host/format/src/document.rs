//! One file being read: its tree, and the errors and references found so far.

use std::cell::{Cell, RefCell};

use crate::{
    asset::AssetKind,
    error::{FileError, FileErrors, Location},
    files::Files,
    json::tree::{Node, Value},
    snippet::Snippet,
    text::excerpt,
};

/// A use of an asset's name, to be looked up once all files are known.
pub(crate) struct Reference {
    pub kind: AssetKind,
    pub name: String,
    pub offset: u32,
}

pub(crate) struct Document<'a> {
    pub file: &'a str,
    /// As it was typed, for showing.
    pub typed: &'a str,
    /// The same as strict JSON.
    pub text: &'a str,
    pub root: &'a Node<'a>,
    pub lines: Lines,
    pub errors: RefCell<FileErrors>,
    pub references: RefCell<Vec<Reference>>,
    /// Pairs of polygon edges compared so far, in this file and those before it in the project.
    pub edge_pairs: Cell<u64>,
}

impl Document<'_> {
    pub fn locate(&self, offset: u32) -> Location {
        self.lines.locate(offset)
    }

    /// Reports the key or value at `offset`, or the field `absent` that the object there lacks.
    pub fn report(&self, offset: u32, absent: Option<&str>, msg: impl FnOnce() -> String) {
        self.errors
            .borrow_mut()
            .add(|| self.describe(offset, absent, &msg()));
    }

    pub fn describe(&self, offset: u32, absent: Option<&str>, msg: &str) -> FileError {
        let mut path = self.path_to(offset);
        path.extend(absent.map(|key| format!(".{key}")));
        let msg = match path.strip_prefix('.').unwrap_or(&path) {
            "" => format!("the file {msg}"),
            path => format!("{path}: {msg}"),
        };
        FileError::new(self.file, self.locate(offset), msg).showing(self.typed, offset as usize)
    }

    /// Paths are worked out from offsets only when needed, so a good file pays nothing for them.
    fn path_to(&self, offset: u32) -> String {
        let mut path = String::new();
        let mut node = self.root;
        while node.start < offset {
            node = match &node.value {
                Value::Array(elements) => {
                    let index = elements.partition_point(|element| element.end <= offset);
                    path += &format!("[{index}]");
                    &elements[index]
                }
                Value::Object(members) => {
                    let member = &members[members.partition_point(|m| m.node.end <= offset)];
                    path += &format!(".{}", excerpt(&member.key));
                    &member.node
                }
                _ => break,
            };
        }
        path
    }
}

impl FileErrors {
    /// Adds the snippets of errors that were found after their files had been parsed.
    pub fn with_snippets(mut self, files: &Files) -> Self {
        for errors in self.errors.chunk_by_mut(|a, b| a.file == b.file) {
            let Some(Ok(text)) = files.get(&errors[0].file).map(crate::encoding::decode_text)
            else {
                continue;
            };
            let lines = Lines::of(&text);
            // The start of a file stands for the whole of it.
            for error in errors.iter_mut().filter(|e| e.line > 1 || e.col > 1) {
                let offset = lines.offset(error.line, error.col);
                error.snippet = offset.and_then(|offset| Snippet::around(&text, offset));
            }
        }
        self
    }
}

/// The offset at which each line starts.
pub(crate) struct Lines(Vec<u32>);

impl Lines {
    pub fn of(text: &str) -> Self {
        let after_breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        Self(std::iter::once(0).chain(after_breaks).collect())
    }

    pub fn held_bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn offset(&self, line: u32, col: u32) -> Option<usize> {
        let start = self.0.get(line.checked_sub(1)? as usize)?;
        Some(start.checked_add(col.checked_sub(1)?)? as usize)
    }

    pub fn locate(&self, offset: u32) -> Location {
        let line = self.0.partition_point(|&start| start <= offset);
        Location {
            line: line as u32,
            col: offset - self.0[line - 1] + 1,
        }
    }
}
