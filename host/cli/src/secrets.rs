//! Secrets come from files or the environment, because other users can read a command line.

use std::path::Path;

use vitrine_format::{decode_text, read_file};

use crate::error::{Error, Result};

const LARGEST: u64 = 64 << 10;

/// A file's text, without the byte order mark and the last line ending that an editor adds.
pub fn read(path: &Path) -> Result<String> {
    let bytes = read_file(path, LARGEST)?;
    let text = decode_text(&bytes).map_err(|error| Error::new(error).about(path))?;
    Ok(text.trim_end_matches(['\r', '\n']).to_owned())
}

/// The secret in a file, if one is named, or else in a variable, if that is set.
pub fn from(file: Option<&Path>, variable: &str) -> Result<Option<String>> {
    match file {
        Some(path) => read(path).map(Some),
        None => Ok(std::env::var(variable).ok().filter(|text| !text.is_empty())),
    }
}
