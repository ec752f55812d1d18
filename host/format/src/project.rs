//! A whole project, read and checked.

use std::collections::{BTreeMap, HashSet};

use crate::{
    AssetKind, FileError, FileErrors, Files, Location, Manifest, Material, Model, Prefab, Scene,
    Texture,
    asset::{imported_name, stem},
    document::{self, Reference},
    field::Field,
    text::{NAME_RULE, is_name, quote, suggestion},
};

/// The path of each asset, by kind and name.
type Index = [BTreeMap<String, String>; AssetKind::ALL.len()];

/// A manifest and the assets that it points to.
#[derive(Clone, Debug)]
pub struct Project {
    /// The files that it was loaded from.
    pub files: Files,
    /// Its settings.
    pub manifest: Manifest,
    /// Every scene, by name.
    pub scenes: BTreeMap<String, Scene>,
    /// Every model file, by name. Other models are [imported](Self::imported).
    pub models: BTreeMap<String, Model>,
    /// Every material, by name.
    pub materials: BTreeMap<String, Material>,
    /// Every texture file, by name. Other textures are [imported](Self::imported).
    pub textures: BTreeMap<String, Texture>,
    /// Every prefab, by name.
    pub prefabs: BTreeMap<String, Prefab>,
    /// References to assets that do not exist, and files that are ignored; 100 at most.
    pub warnings: Vec<FileError>,
    index: Index,
}

impl Project {
    /// Parses the manifest and every scene, model, material, texture and prefab file.
    ///
    /// # Errors
    /// The manifest's if it has any; otherwise those of all the assets together.
    pub fn load(files: Files) -> Result<Self, FileErrors> {
        let [our_name, _] = Manifest::FILE_NAMES;
        let (file, bytes) = (Manifest::FILE_NAMES.into_iter())
            .find_map(|name| Some((name, files.get(name)?)))
            .ok_or_else(|| FileError::new(our_name, Location::START, "the manifest is missing"))?;
        let assets = Manifest::parse(file, bytes)?.assets;
        let mut loader = Loader::new(&files, &assets);
        // Again, now that its references can be looked up.
        let manifest = parse(
            file,
            bytes,
            Manifest::read,
            &loader.index,
            &mut loader.warnings,
        )?;
        if let Some(icon) = manifest
            .icon
            .as_ref()
            .filter(|icon| files.get(icon).is_none())
        {
            let msg = format!("icon: there is no file {}", quote(icon));
            loader
                .warnings
                .add(|| FileError::new(file, Location::START, msg));
        }
        let scenes = loader.parse_all(AssetKind::Scene, Scene::read);
        let models = loader.parse_all(AssetKind::Model, Model::read);
        let materials = loader.parse_all(AssetKind::Material, Material::read);
        let textures = loader.parse_all(AssetKind::Texture, Texture::read);
        let prefabs = loader.parse_all(AssetKind::Prefab, Prefab::read);
        // A default that is written out has been looked up like any other reference.
        let is_warned = loader
            .warnings
            .errors
            .iter()
            .any(|warning| warning.msg.starts_with("default_scene:"));
        if !is_warned && !scenes.is_empty() && !scenes.contains_key(&manifest.default_scene) {
            let msg = format!(
                "default_scene: there is no scene {:?}; add it, or name another here",
                manifest.default_scene
            );
            loader
                .warnings
                .add(|| FileError::new(file, Location::START, msg));
        }
        let Loader {
            index,
            errors,
            warnings,
            ..
        } = loader;
        errors.into_result()?;
        Ok(Self {
            files,
            manifest,
            scenes,
            models,
            materials,
            textures,
            prefabs,
            warnings: warnings.errors,
            index,
        })
    }

    /// The names of the assets of one kind, sorted.
    pub fn names(&self, kind: AssetKind) -> impl Iterator<Item = &str> {
        self.index[kind as usize].keys().map(String::as_str)
    }

    /// The name and path of each asset of one kind that is a glTF, PNG, font or sound file, by name.
    pub fn imported(&self, kind: AssetKind) -> impl Iterator<Item = (&str, &str)> {
        (self.index[kind as usize].iter())
            .filter(move |(_, path)| kind.name_of(path).is_none())
            .map(|(name, path)| (name.as_str(), path.as_str()))
    }
}

struct Loader<'a> {
    files: &'a Files,
    index: Index,
    errors: FileErrors,
    warnings: FileErrors,
    edge_pairs: u64,
}

impl<'a> Loader<'a> {
    fn new(files: &'a Files, assets: &str) -> Self {
        let mut loader = Self {
            files,
            index: Index::default(),
            errors: FileErrors::default(),
            warnings: FileErrors::default(),
            edge_pairs: 0,
        };
        let mut imports = Vec::new();
        for (path, _) in files.iter() {
            let inside = path
                .strip_prefix(assets)
                .and_then(|rest| rest.strip_prefix('/'));
            if let Some(inside) = inside.filter(|p| !p.split('/').any(|part| part.starts_with('.')))
            {
                loader.add_to_index(path, inside, assets);
                imports.extend(AssetKind::ALL.into_iter().find_map(|kind| {
                    let stem = kind.imported_stem(path)?;
                    (inside.split('/').next() == Some(kind.folder())).then_some((kind, stem, path))
                }));
            }
        }
        // A name goes first to our own files, then to a file that spells it exactly.
        imports.sort_by_key(|&(_, stem, path)| (!is_name(stem), path.matches('/').count()));
        for (kind, stem, path) in imports {
            loader.add_import(kind, imported_name(stem), path);
        }
        loader
    }

    fn add_import(&mut self, kind: AssetKind, name: String, path: &str) {
        let names = &mut self.index[kind as usize];
        let why = match names.get(&name) {
            Some(first) => format!("the {kind} {name:?} is {}; rename one", quote(first)),
            None if is_name(&name) => return drop(names.insert(name, path.to_owned())),
            None => format!(
                "{} is not a name, so rename the file; {NAME_RULE}",
                quote(&name)
            ),
        };
        // A PNG needs no name, since layers and glTF files use it by its path.
        if kind != AssetKind::Texture {
            self.warnings
                .add(|| FileError::new(path, Location::START, format!("ignored: {why}")));
        }
    }

    fn add_to_index(&mut self, path: &str, inside: &str, assets: &str) {
        let about = |msg: String| move || FileError::new(path, Location::START, msg);
        if stem(path, &[".world.json", ".vworld", ".vmap"]).is_some() {
            self.warnings.add(about(
                "ignored: worlds and tile maps are not supported yet".into(),
            ));
        }
        if let Some(wanted) = AssetKind::ALL
            .into_iter()
            .filter(|kind| inside.split('/').next() == Some(kind.folder()))
            .find_map(|kind| kind.conversion_for(path))
        {
            self.warnings.add(about(format!(
                "ignored: this format is not imported; convert it to {wanted}"
            )));
        }
        let named = AssetKind::ALL
            .into_iter()
            .find_map(|kind| Some((kind, kind.name_of(path)?)));
        let Some((kind, name)) = named else { return };
        let names = &mut self.index[kind as usize];
        let folder = kind.folder();
        if inside.split('/').next() != Some(folder) {
            self.warnings.add(about(format!(
                "ignored: a {kind} belongs in {assets}/{folder}"
            )));
        } else if !is_name(name) {
            let msg = format!(
                "{} is not a name, so rename the file; {NAME_RULE}",
                quote(name)
            );
            self.errors.add(about(msg));
        } else if let Some(first) = names.get(name) {
            let msg = format!(
                "the {kind} {name:?} is also in {}; rename one",
                quote(first)
            );
            self.errors.add(about(msg));
        } else {
            names.insert(name.to_owned(), path.to_owned());
        }
    }

    fn parse_all<T>(&mut self, kind: AssetKind, read: Read<T>) -> BTreeMap<String, T> {
        let mut parsed = BTreeMap::new();
        let all = self.index[kind as usize].iter();
        for (name, path) in all.filter(|(_, path)| kind.name_of(path).is_some()) {
            let bytes = self.files.get(path).unwrap_or_default();
            let counted = |root: Field<'_>| {
                root.document.edge_pairs.set(self.edge_pairs);
                let asset = read(root);
                self.edge_pairs = root.document.edge_pairs.get();
                asset
            };
            match parse(path, bytes, counted, &self.index, &mut self.warnings) {
                Ok(asset) => drop(parsed.insert(name.clone(), asset)),
                Err(errors) => self.errors.append(errors),
            }
        }
        parsed
    }
}

type Read<T> = fn(Field<'_>) -> Option<T>;

/// Parses a file, and warns once about each missing asset that it names.
fn parse<T>(
    file: &str,
    bytes: &[u8],
    read: impl FnOnce(Field<'_>) -> Option<T>,
    index: &Index,
    warnings: &mut FileErrors,
) -> Result<T, FileErrors> {
    document::read(file, bytes, |root| {
        let value = read(root);
        let mut warned = HashSet::new();
        for Reference { kind, name, offset } in root.document.references.borrow().iter() {
            let names = &index[*kind as usize];
            if !names.contains_key(name) && warned.insert((kind, name)) {
                warnings.add(|| {
                    let hint = suggestion(name, names.keys().map(String::as_str));
                    let msg = format!("there is no {kind} {name:?}{hint}");
                    root.document.describe(*offset, None, &msg)
                });
            }
        }
        value
    })
}
