//! From a file's bytes to the root of its document, and from there to a value or to errors.

use std::cell::{Cell, RefCell};

use crate::{
    document::{Document, Lines},
    error::{FileError, FileErrors, Location},
    field::Field,
    json::{self, tree},
};

/// The largest manifest, scene, model, scenario or input file.
pub const MAX_JSON_BYTES: u64 = 64 << 20;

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
    let mut read = Some(read);
    let mut value = None;
    with_root(file, bytes, room, &mut |root| {
        value = read.take().and_then(|read| read(root))
    })?;
    value.ok_or_else(|| FileError::new(file, Location::START, "the file is not valid").into())
}

/// Not generic, so that it is compiled once for all kinds of file.
fn with_root(
    file: &str,
    bytes: &[u8],
    room: &mut u64,
    read: &mut dyn FnMut(Field<'_>),
) -> Result<(), FileErrors> {
    let stop = |text: &str, offset: usize, msg: String| {
        FileError::new(file, Lines::of(text).locate(offset as u32), msg).showing(text, offset)
    };
    if bytes.len() as u64 > MAX_JSON_BYTES {
        let msg = format!("the file is larger than the {MAX_JSON_BYTES} bytes allowed");
        return Err(stop("", 0, msg).into());
    }
    let text = crate::encoding::decode_text(bytes)
        .map_err(|error| stop(&error.before, error.before.len(), error.cause.to_owned()))?;
    let lines = Lines::of(&text);
    let strict = json::strict(&text);
    let for_text = (2 * text.len() + lines.held_bytes()) as u64;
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
    read(Field {
        document: &document,
        node: &tree.root,
    });
    document.errors.take().into_result()
}
