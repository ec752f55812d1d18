//! Reading whole files safely.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

/// A file could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum DiskError {
    /// Reading failed.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is larger than the caller allows.
    #[error("{} is larger than the {max} bytes allowed", path.display())]
    TooLarge {
        /// The file.
        path: PathBuf,
        /// The most bytes allowed.
        max: u64,
    },
    /// Writing failed.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

/// Reads a file of at most `max` bytes. An endless one, such as a device, is refused too.
pub fn read_file(path: impl AsRef<Path>, max: u64) -> Result<Vec<u8>, DiskError> {
    let path = path.as_ref();
    let read = || {
        let file = fs::File::open(path)?;
        let size = file.metadata()?.len();
        read_bounded(file, size, max)
    };
    read()
        .map_err(|cause| DiskError::Read {
            path: path.to_owned(),
            cause,
        })?
        .ok_or_else(|| DiskError::TooLarge {
            path: path.to_owned(),
            max,
        })
}

/// All of `source`, which claims `size` bytes, or nothing if it holds more than `max`.
pub fn read_bounded(source: impl Read, size: u64, max: u64) -> io::Result<Option<Vec<u8>>> {
    if size > max {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(size as usize);
    source.take(max.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= max).then_some(bytes))
}
