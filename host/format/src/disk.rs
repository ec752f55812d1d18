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
    let mut file = AtomicFile::create(path.as_ref())?;
    file.write(bytes)?;
    file.finish()
}

/// [`write_atomic`] a piece at a time. Dropped unfinished, it leaves the target as it was.
pub struct AtomicFile {
    path: PathBuf,
    file: io::BufWriter<fs::File>,
    /// The file beside the target, and the target with links followed.
    rename: Option<(tempfile::TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts writing beside `path`.
    pub fn create(path: &Path) -> Result<Self, DiskError> {
        Self::open(path).map_err(|cause| write_error(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let (file, rename) = if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            (fs::File::create(path)?, None)
        } else {
            let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
            let folder = target
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty());
            let folder = folder.unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            // Opened by hand, because a temporary file is otherwise readable by its owner alone.
            let beside =
                tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
            let (file, beside) = beside.into_parts();
            (file, Some((beside, target)))
        };
        let file = io::BufWriter::with_capacity(64 << 10, file);
        Ok(Self {
            path: path.to_owned(),
            file,
            rename,
        })
    }

    /// Appends bytes.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), DiskError> {
        self.file
            .write_all(bytes)
            .map_err(|cause| write_error(&self.path, cause))
    }

    /// Syncs the file and puts it in the target's place.
    pub fn finish(self) -> Result<(), DiskError> {
        let Self { path, file, rename } = self;
        let finish = || -> io::Result<()> {
            let file = file.into_inner()?;
            if let Some((beside, target)) = rename {
                file.sync_all()?;
                drop(file);
                beside.persist(target)?;
            }
            Ok(())
        };
        finish().map_err(|cause| write_error(&path, cause))
    }
}

fn write_error(path: &Path, cause: io::Error) -> DiskError {
    DiskError::Write {
        path: path.to_owned(),
        cause,
    }
}
