//! A project's files, held in memory.

use std::{collections::BTreeMap, fmt, io, path::PathBuf, sync::Arc};

use crate::{
    FileErrors,
    text::{PATH_RULE, escape, is_relative_path, quote},
};

pub(crate) const MAX_FOLDER_DEPTH: usize = 32;

/// The manifest, icon, assets, data and scripts of a project, by relative path. Immutable and cheap to clone.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Files(Arc<BTreeMap<String, Vec<u8>>>);

/// A project's files could not be gathered.
#[derive(Debug, thiserror::Error)]
pub enum FilesError {
    /// The folder is no project.
    #[error("{} has no vitrine.json; name a project's folder or a .wasm game", .0.display())]
    NoManifest(PathBuf),
    /// The manifest, which says where the other files are, or an editor's file has errors.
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
        Ok(gathered.finish())
    }

    /// The contents of the file at `path`.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
    }

    /// No less than the memory that they take, with a project's index of them.
    pub fn held_bytes(&self) -> u64 {
        const BYTES_A_FILE: usize = 512;
        let each = |(path, bytes): (&str, &[u8])| BYTES_A_FILE + 3 * path.len() + bytes.len();
        self.iter().map(each).sum::<usize>() as u64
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
pub(crate) struct Gathered {
    pub files: BTreeMap<String, Vec<u8>>,
    pub bytes: u64,
}

impl Gathered {
    pub fn finish(self) -> Files {
        Files(Arc::new(self.files))
    }

    pub fn add(&mut self, path: String, bytes: Vec<u8>) -> Result<(), FilesError> {
        let total = self.bytes + bytes.len() as u64;
        if !is_relative_path(&path) {
            Err(FilesError::BadPath(path))
        } else if self.files.contains_key(&path) {
            Err(FilesError::RepeatedPath(path))
        } else if self.files.len() == Files::MAX_COUNT {
            Err(FilesError::TooMany)
        } else if total > Files::MAX_BYTES {
            Err(FilesError::TooLarge(path))
        } else {
            self.bytes = total;
            self.files.insert(path, bytes);
            Ok(())
        }
    }
}
