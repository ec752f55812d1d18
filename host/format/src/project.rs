//! A whole project, read and checked.

use std::collections::{BTreeMap, HashSet};

use crate::{
    asset::{AssetKind, data_path, is_script},
    catalog::{Catalog, Index, LeftOut, yields_to_others},
    document::Reference,
    error::{FileError, FileErrors, Location},
    field::Field,
    files::Files,
    manifest::Manifest,
    map::TileMap,
    material::Material,
    model::Model,
    particles::Particles,
    prefab::Prefab,
    scene::Scene,
    source,
    text::{quote, suggestion},
    texture::Texture,
    world::StreamedWorld,
};

/// A manifest and the assets that it points to.
#[derive(Clone, Debug)]
pub struct Project {
    /// The files that it was loaded from.
    pub files: Files,
    /// Its settings.
    pub manifest: Manifest,
    /// Every scene, by name. An editor's map that shares its name with none stands for one.
    pub scenes: BTreeMap<String, Scene>,
    /// Every model file, by name. Other models are [imported](Self::imported).
    pub models: BTreeMap<String, Model>,
    /// Every material, by name.
    pub materials: BTreeMap<String, Material>,
    /// Every texture file, by name. Other textures are [imported](Self::imported).
    pub textures: BTreeMap<String, Texture>,
    /// Every prefab, by name.
    pub prefabs: BTreeMap<String, Prefab>,
    /// Every tile map, by name.
    pub maps: BTreeMap<String, TileMap>,
    /// Every world, by name. Those of its prefabs that exist fit it.
    pub worlds: BTreeMap<String, StreamedWorld>,
    /// Every particle effect, by name.
    pub particles: BTreeMap<String, Particles>,
    /// References to assets that do not exist, and files that are ignored; 100 at most.
    pub warnings: Vec<FileError>,
    /// No less than the memory that it takes, its files included.
    pub held_bytes: u64,
    index: Index,
}

impl Project {
    /// The memory that a project may take by default: all that a run may.
    pub const DEFAULT_ROOM: u64 = 896 << 20;

    /// Parses the manifest and every asset that is a JSON file.
    ///
    /// # Errors
    /// The manifest's if it has any; otherwise those of all the assets together.
    pub fn load(files: Files) -> Result<Self, FileErrors> {
        Self::load_within(files, Self::DEFAULT_ROOM)
    }

    /// As [`load`](Self::load), within `room` bytes of memory.
    ///
    /// # Errors
    /// Also for each file that there is no room to parse.
    pub fn load_within(files: Files, room: u64) -> Result<Self, FileErrors> {
        let [our_name, _] = Manifest::FILE_NAMES;
        let (file, bytes) = (Manifest::FILE_NAMES.into_iter())
            .find_map(|name| Some((name, files.get(name)?)))
            .ok_or_else(|| FileError::new(our_name, Location::START, "the manifest is missing"))?;
        let left = room.saturating_sub(files.held_bytes());
        let assets = source::read_within(file, bytes, &mut { left }, Manifest::read)?.assets;
        let mut loader = Loader::new(&files, &assets, left);
        // Again, now that its references can be looked up.
        let manifest = parse(
            (file, bytes),
            Manifest::read,
            &loader.index,
            &mut loader.room,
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
        let mut scenes = loader.parse_all(AssetKind::Scene, Scene::read);
        let models = loader.parse_all(AssetKind::Model, Model::read);
        let materials = loader.parse_all(AssetKind::Material, Material::read);
        let textures = loader.parse_all(AssetKind::Texture, Texture::read);
        let prefabs = loader.parse_all(AssetKind::Prefab, Prefab::read);
        let maps = loader.parse_all(AssetKind::Map, TileMap::read);
        let particles = loader.parse_all(AssetKind::Particles, Particles::read);
        let mut worlds = loader.parse_all(AssetKind::World, StreamedWorld::read);
        let of_worlds = worlds.values_mut().map(|world| &mut world.scene);
        for scene in scenes.values_mut().chain(of_worlds) {
            scene.camera.fill_size(&manifest);
        }
        for (name, map) in &maps {
            if let Some(pixels) = map.pixels.as_ref().filter(|_| !scenes.contains_key(name)) {
                scenes.insert(name.clone(), pixels.scene(name, &map.file, &manifest));
            }
        }
        for errors in worlds
            .values()
            .filter_map(|world| world.check_fit(&prefabs).err())
        {
            loader.errors.append(errors.with_snippets(&files));
        }
        // A default that is written out has been looked up like any other reference.
        let is_warned = loader
            .warnings
            .errors
            .iter()
            .any(|warning| warning.msg.starts_with("default_scene:"));
        let is_needed = manifest.default_world.is_none() && !scenes.is_empty();
        if !is_warned && is_needed && !scenes.contains_key(&manifest.default_scene) {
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
            room: left,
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
            maps,
            worlds,
            particles,
            warnings: warnings.errors,
            held_bytes: room - left,
            index,
        })
    }

    /// The PNG that the manifest names as its icon.
    pub fn icon(&self) -> Option<&[u8]> {
        self.files.get(self.manifest.icon.as_ref()?)
    }

    /// The contents of the data file at `path` below the assets' `data` folder.
    pub fn data(&self, path: &str) -> Option<&[u8]> {
        self.files
            .get(&format!("{}/data/{path}", self.manifest.assets))
    }

    /// Every data file's path below the `data` folder, and its contents, sorted by path.
    pub fn data_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let assets = &self.manifest.assets;
        (self.files.iter()).filter_map(move |(path, bytes)| Some((data_path(path, assets)?, bytes)))
    }

    /// The path of the main script, if the manifest names a Lua file that exists.
    pub fn main_script(&self) -> Option<&str> {
        let path = self.manifest.script_path()?;
        self.files.get(path).map(|_| path)
    }

    /// The contents of the Lua file at `path` from the root, if there is a main script.
    pub fn script(&self, path: &str) -> Option<&[u8]> {
        self.main_script()?;
        self.files.get(path).filter(|_| is_script(path))
    }

    /// Every Lua file's path from the root, and its contents, sorted by path. Without a
    /// [main script](Self::main_script) there are none.
    pub fn scripts(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let has_main = self.main_script().is_some();
        (self.files.iter()).filter(move |(path, _)| has_main && is_script(path))
    }

    /// The names of the assets of one kind, sorted.
    pub fn names(&self, kind: AssetKind) -> impl Iterator<Item = &str> {
        self.index[kind as usize].keys().map(String::as_str)
    }

    /// The textures that its materials, maps, scenes and prefabs name, with repeats.
    pub fn needed_textures(&self) -> impl Iterator<Item = &str> {
        let terrains = self.maps.values().flat_map(|map| &map.terrains);
        let of_worlds = self.worlds.values().map(|world| &world.scene);
        let entities = (self.scenes.values().chain(of_worlds))
            .flat_map(|scene| &scene.entities)
            .chain(self.prefabs.values().flat_map(|prefab| &prefab.entities));
        let drawn = self.maps.values().filter_map(|map| map.pixels.as_ref());
        (self.materials.values())
            .flat_map(Material::textures)
            .chain(drawn.flat_map(|map| &map.textures).map(String::as_str))
            .chain(terrains.filter_map(|terrain| terrain.texture.as_deref()))
            .chain(entities.filter_map(|entity| entity.sprite.as_deref()))
    }

    /// The path of an asset's file.
    pub fn path(&self, kind: AssetKind, name: &str) -> Option<&str> {
        self.index[kind as usize].get(name).map(String::as_str)
    }

    /// The name and path of each asset of one kind that is a glTF, image, font or sound file, by
    /// name. Those that [yield to others](yields_to_others) come last.
    pub fn imported(&self, kind: AssetKind) -> impl Iterator<Item = (&str, &str)> {
        let all = (self.index[kind as usize].iter())
            .filter(move |(_, path)| kind.name_of(path).is_none())
            .map(|(name, path)| (name.as_str(), path.as_str()));
        let first = all.clone().filter(|(_, path)| !yields_to_others(path));
        first.chain(all.filter(|(_, path)| yields_to_others(path)))
    }
}

struct Loader<'a> {
    files: &'a Files,
    index: Index,
    errors: FileErrors,
    warnings: FileErrors,
    edge_pairs: u64,
    /// The memory that is left.
    room: u64,
}

impl<'a> Loader<'a> {
    fn new(files: &'a Files, assets: &str, room: u64) -> Self {
        let catalog = Catalog::of(files.iter().map(|(path, _)| path), assets);
        let mut warnings = FileErrors::default();
        // An image needs no name if a layer or a glTF file uses it, and no other is packed.
        let is_image = |file: &&LeftOut| AssetKind::Texture.imported_stem(&file.path).is_some();
        let others = catalog.unnamed.iter().filter(|file| !is_image(file));
        for warning in others.filter_map(LeftOut::warning) {
            warnings.add(|| warning);
        }
        Self {
            files,
            index: catalog.index,
            errors: catalog.errors,
            warnings,
            edge_pairs: 0,
            room,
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
            match parse(
                (path, bytes),
                counted,
                &self.index,
                &mut self.room,
                &mut self.warnings,
            ) {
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
    (file, bytes): (&str, &[u8]),
    read: impl FnOnce(Field<'_>) -> Option<T>,
    index: &Index,
    room: &mut u64,
    warnings: &mut FileErrors,
) -> Result<T, FileErrors> {
    source::read_within(file, bytes, room, |root| {
        let value = read(root);
        let mut warned = HashSet::new();
        for Reference { kind, name, offset } in root.document.references.borrow().iter() {
            let names = &index[*kind as usize];
            let is_a_map =
                *kind == AssetKind::Scene && index[AssetKind::Map as usize].contains_key(name);
            if !names.contains_key(name) && !is_a_map && warned.insert((kind, name)) {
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
