//! Taking turns in a project's `.vitrine` folder.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use vitrine_format::DiskError;

/// Waits for any other build that holds the lock at `path`, and holds it until the file is dropped.
pub fn lock(path: &Path) -> Result<File, DiskError> {
    let take = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::create(path)?;
        file.lock().map(|()| file)
    };
    take().map_err(cannot_write(path))
}

pub fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> DiskError {
    let path = path.to_owned();
    |cause| DiskError::Write { path, cause }
}
