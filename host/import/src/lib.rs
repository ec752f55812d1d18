//! Reads a project's folder, and converts its editors' files on the way. So a game file holds one
//! format of map and one of sheet, and no host needs to know an editor.

mod aseprite;
mod maps;
mod source;

use std::path::Path;

use vitrine_format::{Files, FilesError, LeftOut};

pub use crate::aseprite::first_frame_png;
use crate::source::Source;

/// Reads what a game can use of the project in `folder`, and nothing outside it.
///
/// # Errors
/// If a file cannot be read, or an editor's file cannot be converted.
pub fn read(folder: impl AsRef<Path>) -> Result<Files, FilesError> {
    Ok(read_listing(folder)?.0)
}

/// As [`read`], with the files under the assets folder that were left out.
///
/// # Errors
/// As that has.
pub fn read_listing(folder: impl AsRef<Path>) -> Result<(Files, Vec<LeftOut>), FilesError> {
    let mut source = Source::open(folder.as_ref())?;
    aseprite::convert_all(&mut source)?;
    maps::convert_all(&mut source)?;
    source.finish()
}
