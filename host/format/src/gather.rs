//! Reads from a project's folder the files that a game can use.

use std::{collections::BTreeSet, io, path::Path};

use cap_std::fs::Dir;

use crate::{
    AssetKind, Files, FilesError, Manifest, Pattern, Texture,
    asset::{data_path, stem},
    catalog::{Catalog, LeftOut},
    disk::read_bounded,
    field::Field,
    files::{Gathered, MAX_FOLDER_DEPTH},
    gltf,
    json::tree::Value,
    scripts,
    source::{self, MAX_JSON_BYTES},
    text::is_relative_path,
};

const MISNAMED: &str =
    "its name would not work on every system; use UTF-8 without \\, : or control characters";

const UNTAGGED: &str = "it has no \"vitrine\" tag, so it is taken for another tool's file; add \"map/1\", \"world/1\" or \"particles/1\"";

impl Files {
    /// Reads what a game can use of the project in `folder`, and nothing outside it. The files of
    /// Tiled, LDtk and Aseprite are left out; `vitrine_import::read` converts them.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, FilesError> {
        Ok(Self::read_listing(folder)?.0)
    }

    /// As [`read`](Self::read), with the files under the assets folder that were left out. Names
    /// that start with a dot are not even listed.
    pub fn read_listing(folder: impl AsRef<Path>) -> Result<(Self, Vec<LeftOut>), FilesError> {
        let (gathered, left_out) = gather(folder.as_ref())?;
        Ok((gathered.finish(), left_out))
    }
}

fn gather(folder: &Path) -> Result<(Gathered, Vec<LeftOut>), FilesError> {
    let root = Dir::open_ambient_dir(folder, cap_std::ambient_authority());
    let mut walk = Walk {
        root: root.map_err(|cause| FilesError::Read {
            path: folder.to_owned(),
            cause,
        })?,
        folder,
        gathered: Gathered::default(),
        paths: BTreeSet::new(),
        misnamed: Vec::new(),
        entries: 0,
    };
    let name = (Manifest::FILE_NAMES.into_iter())
        .find(|name| walk.root.is_file(name))
        .ok_or_else(|| FilesError::NoManifest(folder.to_owned()))?;
    walk.take(name)?;
    let manifest = Manifest::parse(name, &walk.gathered.files[name])?;
    if let Some(icon) = manifest
        .icon
        .as_ref()
        .filter(|icon| walk.root.is_file(icon))
    {
        walk.take(icon)?;
    }
    if let Some(main) = manifest
        .script_path()
        .filter(|main| walk.root.is_file(main))
    {
        walk.take(main)?;
        for path in scripts::find(&walk.root, manifest.cooked.as_deref())? {
            walk.take(&path)?;
        }
    }
    if walk.root.symlink_metadata(&manifest.assets).is_ok() {
        walk.list(&manifest.assets, 0)?;
    } else {
        walk.note_other_case(&manifest.assets);
    }
    let left_out = walk.take_assets(&manifest.assets)?;
    Ok((walk.gathered, left_out))
}

struct Walk<'a> {
    folder: &'a Path,
    root: Dir,
    gathered: Gathered,
    /// The files under the assets folder.
    paths: BTreeSet<String>,
    /// Those whose paths would not work on every system, and broken links.
    misnamed: Vec<LeftOut>,
    /// Folders count too, or links among them could make the walk exponential.
    entries: usize,
}

impl Walk<'_> {
    fn list(&mut self, path: &str, depth: usize) -> Result<(), FilesError> {
        if depth > MAX_FOLDER_DEPTH {
            return Err(FilesError::TooDeep(path.to_owned()));
        }
        for entry in self.root.read_dir(path).map_err(self.failed(path))? {
            let entry = entry.map_err(self.failed(path))?;
            let name = entry.file_name();
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            self.entries += 1;
            if self.entries > 2 * Files::MAX_COUNT {
                return Err(FilesError::TooMany);
            }
            let path = format!("{path}/{}", name.to_string_lossy());
            if name.to_str().is_none() || !is_relative_path(&path) {
                self.note_misnamed(path, entry.file_type().is_ok_and(|kind| kind.is_dir()));
                continue;
            }
            match self.root.metadata(&path) {
                Ok(metadata) if metadata.is_dir() => self.list(&path, depth + 1)?,
                // Such as a pipe, which could block for ever.
                Ok(metadata) if !metadata.is_file() => {}
                // It may be a folder of assets. A broken link to a file matters only if it is read.
                Err(cause) if Path::new(&name).extension().is_none() => {
                    let is_for_assets =
                        |kind: &AssetKind| path.split('/').any(|part| part == kind.folder());
                    // Projects could keep such links in the later folders before they held assets.
                    let is_lenient = |kind| kind >= AssetKind::Map;
                    if AssetKind::ALL
                        .iter()
                        .any(|kind| !is_lenient(*kind) && is_for_assets(kind))
                    {
                        return Err(self.failed(&path)(cause));
                    }
                    let fault = Some("it is a link that leads nowhere in the project".into());
                    self.misnamed.push(LeftOut { path, fault });
                }
                _ => drop(self.paths.insert(path)),
            }
        }
        Ok(())
    }

    /// Systems leave such files beside downloads and in folders with an icon.
    fn note_misnamed(&mut self, path: String, is_folder: bool) {
        let claims = |kind: &AssetKind| kind.name_of(&path).or(kind.imported_stem(&path)).is_some();
        let is_meant = is_folder || AssetKind::ALL.iter().any(claims);
        let fault = is_meant.then(|| MISNAMED.into());
        self.misnamed.push(LeftOut { path, fault });
    }

    /// A folder called `Assets` is the assets folder only on some systems.
    fn note_other_case(&mut self, assets: &str) {
        let entries = self.root.entries().into_iter().flatten().flatten();
        let mut names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        if let Some(path) = names.find(|name| name.eq_ignore_ascii_case(assets)) {
            let fault = Some(format!("the assets folder is called {assets}; rename it"));
            self.misnamed.push(LeftOut { path, fault });
        }
    }

    /// Reads the assets, the files that they name, and the data. Returns the rest.
    fn take_assets(&mut self, assets: &str) -> Result<Vec<LeftOut>, FilesError> {
        let mut paths = std::mem::take(&mut self.paths);
        let is_data = |path: &String| data_path(path, assets).is_some();
        let data: Vec<_> = paths.extract_if(.., is_data).collect();
        let foreign: Vec<_> = paths.extract_if(.., |path| self.is_foreign(path)).collect();
        let mut unnamed = Catalog::of(paths.iter().map(String::as_str), assets).unnamed;
        unnamed.extend(foreign.into_iter().map(|path| LeftOut {
            path,
            fault: Some(UNTAGGED.into()),
        }));
        for file in &unnamed {
            paths.remove(&file.path);
        }
        let mut named = BTreeSet::new();
        for path in &paths {
            self.take(path)?;
            named.extend(named_files(path, &self.gathered.files[path], assets));
        }
        for file in unnamed.extract_if(.., |file| named.contains(&file.path)) {
            self.take(&file.path)?;
        }
        for path in data.iter().filter(|path| named.contains(*path)) {
            self.take(path)?;
        }
        // Data comes last and fails nothing: only the game knows whether it needs a file.
        for path in data {
            let fault = match self.take(&path) {
                Ok(()) => continue,
                Err(FilesError::Read { cause, .. }) => format!("it cannot be read: {cause}"),
                Err(error) => error.to_string(),
            };
            let fault = Some(fault);
            unnamed.push(LeftOut { path, fault });
        }
        unnamed.retain(|file| !self.gathered.files.contains_key(&file.path));
        for file in &mut unnamed {
            let lower = file.path.to_ascii_lowercase();
            if file.fault.is_none() && data_path(&lower, &assets.to_ascii_lowercase()).is_some() {
                file.fault = Some("the folder of data files is called data; rename it".into());
            }
        }
        for file in &mut self.misnamed {
            if file.fault.is_none() && data_path(&file.path, assets).is_some() {
                file.fault = Some(MISNAMED.into());
            }
        }
        unnamed.append(&mut self.misnamed);
        unnamed.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(unnamed)
    }

    /// Whether a file only shares the suffix of a map, a world or an effect. Editors write these,
    /// and released projects may hold them.
    fn is_foreign(&self, path: &str) -> bool {
        let lacks_tag = |root: Field<'_>| {
            if !matches!(root.node.value, Value::Object(_)) {
                return Some(true);
            }
            let mut keys = root.any_object()?.members();
            Some(!keys.any(|(key, _)| matches!(key, "vitrine" | "veduta")))
        };
        let read = |_| read_bounded(self.root.open(path).ok()?, 0, MAX_JSON_BYTES).ok()?;
        let bytes = stem(path, &[".map.json", ".world.json", ".particles.json"]).and_then(read);
        bytes.is_some_and(|bytes| source::read(path, &bytes, lacks_tag) == Ok(true))
    }

    fn take(&mut self, path: &str) -> Result<(), FilesError> {
        if self.gathered.files.contains_key(path) {
            return Ok(());
        }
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

/// The files that an asset uses by their paths. One with errors uses none, and fails to load.
fn named_files(path: &str, bytes: &[u8], assets: &str) -> Vec<String> {
    if AssetKind::Model.imported_stem(path).is_some() {
        return gltf::named_files(path, bytes);
    }
    let parse = |_| Texture::parse(path, bytes).ok();
    let Some(texture) = AssetKind::Texture.name_of(path).and_then(parse) else {
        return Vec::new();
    };
    let layers = texture.layers.iter().chain(texture.frames.iter().flatten());
    let images = layers.filter_map(|layer| match &layer.pattern {
        Pattern::Image { path, .. } => Some(format!("{assets}/{path}")),
        _ => None,
    });
    images.collect()
}
