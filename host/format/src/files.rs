//! A project's files, held in memory.

use std::{
    collections::BTreeMap,
    fmt, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use cap_std::fs::Dir;

use crate::{
    FileErrors, Manifest,
    disk::read_bounded,
    text::{PATH_RULE, escape, is_relative_path, quote},
};

const MAX_FOLDER_DEPTH: usize = 32;

/// The manifest, icon and assets of a project, by relative path. Immutable and cheap to clone.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Files(Arc<BTreeMap<String, Vec<u8>>>);

/// A project's files could not be gathered.
#[derive(Debug, thiserror::Error)]
pub enum FilesError {
    /// The folder is no project.
    #[error("{} has no vitrine.json; name a project's folder or a .wasm game", .0.display())]
    NoManifest(PathBuf),
    /// The manifest, which says where the other files are, has errors.
    #[error(transparent)]
    Manifest(#[from] FileErrors),
    /// Reading failed, or a link leads out of the project's folder.
    #[error("cannot read {}: {cause}", escape(&path.to_string_lossy()))]
    Read {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A path would not work on every system.
    #[error("{} is not a valid path; {PATH_RULE}", quote(.0))]
    BadPath(String),
    /// A path was given twice.
    #[error("{} is given twice", quote(.0))]
    RepeatedPath(String),
    /// Folders nest too deeply.
    #[error("{} is more than {MAX_FOLDER_DEPTH} folders deep; does a link loop?", quote(.0))]
    TooDeep(String),
    /// There are more than [`Files::MAX_COUNT`].
    #[error("the project has more than the {} files allowed", Files::MAX_COUNT)]
    TooMany,
    /// There are more than [`Files::MAX_BYTES`].
    #[error("{} takes the project past the {} bytes allowed", quote(.0), Files::MAX_BYTES)]
    TooLarge(String),
}

impl Files {
    /// The most files in a project.
    pub const MAX_COUNT: usize = 65_536;
    /// The most bytes in all of them together.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// Gathers files that are already in memory.
    pub fn new<P: Into<String>, B: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Result<Self, FilesError> {
        let mut gathered = Gathered::default();
        for (path, bytes) in files {
            gathered.add(path.into(), bytes.into())?;
        }
        Ok(Self(Arc::new(gathered.files)))
    }

    /// Reads the project in `folder`, and nothing outside it. Skips names that start with a dot.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, FilesError> {
        let folder = folder.as_ref();
        let root =
            Dir::open_ambient_dir(folder, cap_std::ambient_authority()).map_err(|cause| {
                FilesError::Read {
                    path: folder.to_owned(),
                    cause,
                }
            })?;
        let mut walk = Walk {
            folder,
            root,
            gathered: Gathered::default(),
            entries: 0,
        };
        let name = (Manifest::FILE_NAMES.into_iter())
            .find(|name| walk.root.is_file(name))
            .ok_or_else(|| FilesError::NoManifest(folder.to_owned()))?;
        walk.file(name)?;
        let manifest = Manifest::parse(name, &walk.gathered.files[name])?;
        if let Some(icon) = manifest.icon.filter(|icon| walk.root.is_file(icon)) {
            walk.file(&icon)?;
        }
        if walk.root.symlink_metadata(&manifest.assets).is_ok() {
            walk.folder(&manifest.assets, 0)?;
        }
        Ok(Self(Arc::new(walk.gathered.files)))
    }

    /// The contents of the file at `path`.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
    }

    /// Every path and its contents, sorted by path.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &[u8])> {
        self.0
            .iter()
            .map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.iter().map(|(path, bytes)| (path, bytes.len())))
            .finish()
    }
}

#[derive(Default)]
struct Gathered {
    files: BTreeMap<String, Vec<u8>>,
    bytes: u64,
}

impl Gathered {
    fn add(&mut self, path: String, bytes: Vec<u8>) -> Result<(), FilesError> {
        self.bytes += bytes.len() as u64;
        if !is_relative_path(&path) {
            Err(FilesError::BadPath(path))
        } else if self.files.contains_key(&path) {
            Err(FilesError::RepeatedPath(path))
        } else if self.files.len() == Files::MAX_COUNT {
            Err(FilesError::TooMany)
        } else if self.bytes > Files::MAX_BYTES {
            Err(FilesError::TooLarge(path))
        } else {
            self.files.insert(path, bytes);
            Ok(())
        }
    }
}

struct Walk<'a> {
    folder: &'a Path,
    root: Dir,
    gathered: Gathered,
    /// Folders count too, or links among them could make the walk exponential.
    entries: usize,
}

impl Walk<'_> {
    fn folder(&mut self, path: &str, depth: usize) -> Result<(), FilesError> {
        if depth > MAX_FOLDER_DEPTH {
            return Err(FilesError::TooDeep(path.to_owned()));
        }
        for entry in self.root.read_dir(path).map_err(self.failed(path))? {
            let name = entry.map_err(self.failed(path))?.file_name();
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let path = format!("{path}/{}", name.to_string_lossy());
            if name.to_str().is_none() {
                return Err(FilesError::BadPath(path));
            }
            self.entries += 1;
            if self.entries > 2 * Files::MAX_COUNT {
                return Err(FilesError::TooMany);
            }
            // Anything else, such as a pipe, could block for ever.
            let metadata = self.root.metadata(&path).map_err(self.failed(&path))?;
            if metadata.is_dir() {
                self.folder(&path, depth + 1)?;
            } else if metadata.is_file() {
                self.file(&path)?;
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &str) -> Result<(), FilesError> {
        let read = || {
            let file = self.root.open(path)?;
            let size = file.metadata()?.len();
            read_bounded(file, size, Files::MAX_BYTES - self.gathered.bytes)
        };
        let bytes = read().map_err(self.failed(path))?;
        let bytes = bytes.ok_or_else(|| FilesError::TooLarge(path.to_owned()))?;
        self.gathered.add(path.to_owned(), bytes)
    }

    fn failed(&self, path: &str) -> impl FnOnce(io::Error) -> FilesError {
        move |cause| FilesError::Read {
            path: self.folder.join(path),
            cause,
        }
    }
}
