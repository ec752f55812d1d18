//! One file being read: its tree, and the errors and references found so far.

use std::cell::{Cell, RefCell};

use crate::{
    AssetKind, FileError, FileErrors, Location,
    field::Field,
    json::{
        self,
        tree::{self, Node, Value},
    },
    text::{excerpt, quote},
};

/// The largest manifest, scene, model, scenario or input file.
pub const MAX_JSON_BYTES: u64 = 64 << 20;

/// A use of an asset's name, to be looked up once all files are known.
pub(crate) struct Reference {
    pub kind: AssetKind,
    pub name: String,
    pub offset: u32,
}

pub(crate) struct Document<'a> {
    pub file: &'a str,
    /// As it was typed, for showing.
    typed: &'a str,
    /// The same as strict JSON.
    pub text: &'a str,
    root: &'a Node<'a>,
    lines: Lines,
    errors: RefCell<FileErrors>,
    pub references: RefCell<Vec<Reference>>,
    /// Pairs of polygon edges compared so far, in this file and those before it in the project.
    pub edge_pairs: Cell<u64>,
}

/// Parses `bytes` and lets `read` turn the root into a value, which is returned only if nothing
/// was reported. So `read` may go on with stand-in values after an error, and returns `None`
/// only after reporting one.
pub(crate) fn read<T>(
    file: &str,
    bytes: &[u8],
    read: impl FnOnce(Field<'_>) -> Option<T>,
) -> Result<T, FileErrors> {
    read_within(file, bytes, &mut { u64::MAX }, read)
}

/// As [`read`], within `room` bytes of memory, from which it takes what the value may keep.
pub(crate) fn read_within<T>(
    file: &str,
    bytes: &[u8],
    room: &mut u64,
    read: impl FnOnce(Field<'_>) -> Option<T>,
) -> Result<T, FileErrors> {
    let stop = |text: &str, offset: usize, msg: String| {
        FileError::new(file, Lines::of(text).locate(offset as u32), msg).showing(text, offset)
    };
    if bytes.len() as u64 > MAX_JSON_BYTES {
        let msg = format!("the file is larger than the {MAX_JSON_BYTES} bytes allowed");
        return Err(stop("", 0, msg).into());
    }
    let text = json::decode(bytes)
        .map_err(|error| stop(&error.before, error.before.len(), error.cause.to_owned()))?;
    let lines = Lines::of(&text);
    let strict = json::strict(&text);
    let for_text = (2 * text.len() + size_of_val(&lines.0[..])) as u64;
    let tree = tree::parse(&strict, room.saturating_sub(for_text))
        .map_err(|error| stop(&text, error.offset, format!("bad JSON: {}", error.cause)))?;
    *room -= tree.kept_bytes;
    let document = Document {
        file,
        typed: &text,
        text: &strict,
        root: &tree.root,
        lines,
        errors: RefCell::default(),
        references: RefCell::default(),
        edge_pairs: Cell::default(),
    };
    for &offset in &tree.repeated_keys {
        document.report(offset, None, || "is given twice; remove one".to_owned());
    }
    let value = read(Field {
        document: &document,
        node: &tree.root,
    });
    document.errors.take().into_result()?;
    value.ok_or_else(|| stop("", 0, "the file is not valid".to_owned()).into())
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

/// Checks that `root` is an object tagged `tag`, under our key or Veduta's.
pub(crate) fn check_tag(root: Field<'_>, tag: &str) -> Option<()> {
    let object = root.any_object()?;
    let mut given = ["vitrine", "veduta"]
        .into_iter()
        .filter_map(|key| object.get(key))
        .peekable();
    if given.peek().is_none() {
        return object.missing(
            "vitrine",
            &format!("is required; add \"vitrine\": \"{tag}\""),
        );
    }
    given.try_for_each(|field| match field.string()? {
        found if found == tag => Some(()),
        found @ ("world/1" | "map/1") => field.fail(format!(
            "worlds and tile maps ({found}) are not supported yet"
        )),
        found => field.fail(format!("must be \"{tag}\", not {}", quote(found))),
    })
}

/// The offset at which each line starts.
pub(crate) struct Lines(Vec<u32>);

impl Lines {
    pub fn of(text: &str) -> Self {
        let after_breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        Self(std::iter::once(0).chain(after_breaks).collect())
    }

    pub fn offset(&self, line: u32, col: u32) -> Option<usize> {
        let start = self.0.get(line.checked_sub(1)? as usize)?;
        Some(start.checked_add(col.checked_sub(1)?)? as usize)
    }

    fn locate(&self, offset: u32) -> Location {
        let line = self.0.partition_point(|&start| start <= offset);
        Location {
            line: line as u32,
            col: offset - self.0[line - 1] + 1,
        }
    }
}
