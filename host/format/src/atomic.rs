//! Writing a file so that it is whole or as it was, and so that nothing else is left behind.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Component, Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::Duration,
};

use tempfile::TempPath;

use crate::DiskError;

const PREFIX: &str = ".vitrine-";
const SUFFIX: &str = ".unfinished";
/// A new file is locked a moment after it is made.
const ABANDONED_AFTER: Duration = Duration::from_secs(10);

/// Writes a file so that a reader, or a crash, sees either the old contents or all of the new.
/// Creates missing folders, and keeps an old file's mode. A device or a pipe is written to, never
/// replaced.
pub fn write_atomic(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), DiskError> {
    let mut file = AtomicFile::create(path.as_ref())?;
    file.write(bytes)?;
    file.finish()
}

/// Finds now what would make [`write_atomic`] fail later, apart from a disk that fills up. It
/// leaves nothing behind, not even a folder.
///
/// # Errors
/// If the path is a folder, or may not be written.
pub fn check_writable(path: &Path) -> Result<(), DiskError> {
    let check = || {
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let target = resolve_path(path);
        match fs::metadata(&target) {
            Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            _ if names_a_folder => return Err(ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => return Ok(()),
            // A rename would replace even a file that its owner has protected.
            Ok(_) => drop(File::options().append(true).open(&target)?),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let nearest = target.ancestors().skip(1).find(|folder| folder.exists());
        begin_in(nearest.ok_or(ErrorKind::NotFound)?).map(drop)
    };
    check().map_err(|cause| write_error(path, cause))
}

/// The one absolute spelling of a path, which need not exist: links followed, and no `..`.
pub fn resolve_path(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .components()
    {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        if let Component::Normal(_) = part {
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}

/// [`write_atomic`] a piece at a time. Dropped unfinished, it leaves the target as it was.
pub struct AtomicFile {
    path: PathBuf,
    file: io::BufWriter<File>,
    /// With links followed. A device has none.
    target: Option<PathBuf>,
    /// The file's name beside the target, unless it has none yet.
    beside: Option<TempPath>,
}

impl AtomicFile {
    /// Starts writing beside `path`.
    pub fn create(path: &Path) -> Result<Self, DiskError> {
        Self::open(path).map_err(|cause| write_error(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let (file, beside, target) = if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            (File::create(path)?, None, None)
        } else {
            let target = resolve_path(path);
            let folder = folder_of(&target)?;
            fs::create_dir_all(folder)?;
            sweep_once(folder);
            let (file, beside) = begin_in(folder)?;
            if let Ok(old) = fs::metadata(&target) {
                inherit(&file, &old);
            }
            (file, beside, Some(target))
        };
        Ok(Self {
            path: path.to_owned(),
            file: io::BufWriter::with_capacity(64 << 10, file),
            target,
            beside,
        })
    }

    /// Lets whoever may read the file run it too, as far as the file system can.
    pub fn make_executable(&mut self) {
        #[cfg(unix)]
        if let Ok(now) = self.file.get_ref().metadata()
            && now.is_file()
        {
            use std::os::unix::fs::PermissionsExt;
            let mode = now.permissions().mode();
            let wider = fs::Permissions::from_mode(mode | (mode & 0o444) >> 2);
            self.file.get_ref().set_permissions(wider).ok();
        }
    }

    /// Appends bytes.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), DiskError> {
        self.file
            .write_all(bytes)
            .map_err(|cause| write_error(&self.path, cause))
    }

    /// Syncs the file and puts it in the target's place.
    pub fn finish(self) -> Result<(), DiskError> {
        let finish = || -> io::Result<()> {
            let file = self.file.into_inner()?;
            let Some(target) = self.target else {
                return Ok(());
            };
            file.sync_all()?;
            let beside = match self.beside {
                Some(beside) => beside,
                None => make_in(folder_of(&target)?, |name| nameless::link(&file, name))?.1,
            };
            Ok(beside.persist(target)?)
        };
        finish().map_err(|cause| write_error(&self.path, cause))
    }
}

fn folder_of(target: &Path) -> io::Result<&Path> {
    Ok(target.parent().ok_or(ErrorKind::IsADirectory)?)
}

/// A new file in `folder`. Where the system allows it has no name, and so vanishes with a process
/// that is killed. Elsewhere it is locked, which tells a [sweep](sweep_once) that it is in use.
fn begin_in(folder: &Path) -> io::Result<(File, Option<TempPath>)> {
    if let Some(file) = nameless::create(folder) {
        return Ok((file, None));
    }
    // Opened by hand, because a temporary file is otherwise readable by its owner alone.
    let (file, name) = make_in(folder, |name| File::create_new(name))?;
    file.try_lock().ok();
    Ok((file, Some(name)))
}

fn make_in<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let mut names = tempfile::Builder::new();
    Ok(names
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(folder, make)?
        .into_parts())
}

/// Removes what killed processes left in a folder, when this process first writes there.
fn sweep_once(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .insert(folder.into())
    {
        return;
    }
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let age = || {
            entry
                .metadata()
                .ok()
                .filter(|it| it.is_file())?
                .modified()
                .ok()?
                .elapsed()
                .ok()
        };
        if name.starts_with(PREFIX)
            && name.ends_with(SUFFIX)
            && age() > Some(ABANDONED_AFTER)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            // Another process may have removed it first.
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Takes on the old file's owner and mode, as far as the user and the file system can.
fn inherit(file: &File, old: &fs::Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, None, Some(old.gid())).ok();
        fchown(file, Some(old.uid()), None).ok();
    }
    file.set_permissions(old.permissions()).ok();
}

fn write_error(path: &Path, cause: io::Error) -> DiskError {
    DiskError::Write {
        path: path.to_owned(),
        cause,
    }
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    const OPEN_FILES: &str = "/proc/self/fd";

    /// `None` on a file system without such files, such as a card's FAT.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?;
        Path::new(OPEN_FILES).is_dir().then(|| file.into())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let open = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(
            CWD,
            open,
            CWD,
            name,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::{fs::File, io, path::Path};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
