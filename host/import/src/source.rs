//! A project's folder, while its editors' files are converted.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use cap_std::fs::Dir;
use vitrine_format::{AssetKind, Files, FilesError, LeftOut, Manifest, read_bounded, stem};

pub struct Source {
    pub manifest: Manifest,
    /// What needed no converting.
    pub files: Files,
    /// The paths and contents that converting has made.
    pub made: Vec<(String, Vec<u8>)>,
    pub left_out: Vec<LeftOut>,
    root: Dir,
    used: BTreeSet<String>,
}

impl Source {
    pub fn open(folder: &Path) -> Result<Self, FilesError> {
        let (files, left_out) = Files::read_listing(folder)?;
        let mut names = Manifest::FILE_NAMES.into_iter();
        let found = names.find_map(|name| Some((name, files.get(name)?)));
        let (name, bytes) = found.ok_or_else(|| FilesError::NoManifest(folder.to_owned()))?;
        let root = Dir::open_ambient_dir(folder, cap_std::ambient_authority());
        Ok(Self {
            manifest: Manifest::parse(name, bytes)?,
            root: root.map_err(|cause| FilesError::Read {
                path: folder.to_owned(),
                cause,
            })?,
            files,
            made: Vec::new(),
            left_out,
            used: BTreeSet::new(),
        })
    }

    /// The sorted paths of the files in a kind's folder that have one of `suffixes`.
    pub fn paths(&self, kind: AssetKind, suffixes: &[&str]) -> Vec<String> {
        let folder = format!("{}/{}/", self.manifest.assets, kind.folder());
        let paths = self.left_out.iter().map(|file| &file.path);
        let is_wanted =
            |path: &&String| path.starts_with(&folder) && stem(path, suffixes).is_some();
        paths.filter(is_wanted).cloned().collect()
    }

    /// Reads a file by its path from the project's root. It is then no longer left out.
    pub fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        // A pipe could block for ever.
        let metadata = self.root.metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let bytes = read_bounded(self.root.open(path)?, metadata.len(), Files::MAX_BYTES)?;
        self.used.insert(path.to_owned());
        bytes.ok_or_else(|| io::ErrorKind::FileTooLarge.into())
    }

    /// The first file with a suffix in the nearest folder around `path` that has one.
    pub fn nearest_above(&self, path: &str, suffix: &str) -> Option<String> {
        let ends = path.rmatch_indices('/').map(|(at, _)| at + 1).chain([0]);
        ends.map(|end| &path[..end]).find_map(|folder| {
            let entries = self.root.read_dir(format!("./{folder}")).ok()?.flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            let found = names.filter(|it| !it.starts_with('.') && stem(it, &[suffix]).is_some());
            Some(format!("{folder}{}", found.min()?))
        })
    }

    /// Notes why some files that were listed cannot be used.
    pub fn leave_out(&mut self, files: impl Iterator<Item = LeftOut>) {
        for file in files {
            self.used.remove(&file.path);
            if let Ok(index) = self.left_out.binary_search_by(|it| it.path.cmp(&file.path)) {
                self.left_out[index] = file;
            }
        }
    }

    pub fn finish(mut self) -> Result<(Files, Vec<LeftOut>), FilesError> {
        self.left_out.retain(|file| !self.used.contains(&file.path));
        if self.made.is_empty() {
            return Ok((self.files, self.left_out));
        }
        let own = (self.files.iter()).map(|(path, bytes)| (path.to_owned(), bytes.to_vec()));
        Ok((Files::new(own.chain(self.made))?, self.left_out))
    }
}
