//! Reading and writing whole files safely.

use std::{
    fs,
    io::{self, Read, Write},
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
pub(crate) fn read_bounded(source: impl Read, size: u64, max: u64) -> io::Result<Option<Vec<u8>>> {
    if size > max {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(size as usize);
    source.take(max.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= max).then_some(bytes))
}

/// Writes a file so that a reader, or a crash, sees either the old contents or all of the new.
/// Creates missing folders. A device or a pipe is written to, never replaced.
pub fn write_atomic(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), DiskError> {
    let path = path.as_ref();
    replace(path, bytes).map_err(|cause| DiskError::Write {
        path: path.to_owned(),
        cause,
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    // A link keeps pointing at its file.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened by hand, because a temporary file is otherwise readable by its owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
