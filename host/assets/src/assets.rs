//! All of a project's assets.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use vitrine_format::{AssetKind, FileError, FileErrors, Location, Project, yields_to_others};

use crate::{
    AssetLimits, Font, Material, Model, Texture,
    budget::Budget,
    gltf::{self, PartSource},
    model, posed_entities,
    streamed::{self, Generator, WorldError, Worlds},
    texture::{self, Sampling, SourceImages, TextureCache},
    tilemap::{self, Map},
};

pub(crate) type Named<T> = BTreeMap<String, Arc<T>>;

/// A project's models, materials, textures, fonts, maps and worlds, by name.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    /// What imported files hold that was left out; 100 at most. References to missing assets are
    /// among the [project's](Project::warnings) warnings.
    pub warnings: Vec<FileError>,
    models: Named<Model>,
    /// Why an imported model has no rig.
    rig_faults: BTreeMap<String, FileError>,
    materials: Named<Material>,
    textures: Named<Texture>,
    fonts: Named<Font>,
    maps: Named<Map>,
    worlds: Worlds,
    vertices: u64,
    texels: u64,
    bytes: u64,
}

impl Assets {
    /// Builds every asset, used or not, to the same bits on every machine.
    ///
    /// # Errors
    /// One for each file that is damaged, lacks a file that it needs, or would pass a limit.
    pub fn build(project: &Project, limits: &AssetLimits) -> Result<Self, FileErrors> {
        let mut builder = Builder {
            project,
            budget: Budget::new(*limits),
            cache: TextureCache::default(),
            wanted_maps: Vec::new(),
            errors: FileErrors::default(),
            warnings: FileErrors::default(),
            part_sources: BTreeMap::new(),
        };
        // A photograph that merely lies in the folder must not stop a game, so it comes last.
        let needed: BTreeSet<_> = project.needed_textures().collect();
        let (spare, images): (Vec<_>, Vec<_>) = (project.imported(AssetKind::Texture))
            .partition(|(name, path)| yields_to_others(path) && !needed.contains(name));
        let mut textures = builder.textures(&images);
        let materials = materials(project, &textures);
        let mut models = builder.models(&materials);
        let mut fonts = builder.import(AssetKind::Font, |builder, _, bytes| {
            Font::load(bytes, &mut builder.budget).map(Arc::new)
        });
        let maps = tilemap::build_all(
            project,
            (&textures, &materials),
            &mut builder.budget,
            &mut builder.errors,
        );
        let worlds = streamed::build_all(
            project,
            (&models, &materials),
            &mut builder.budget,
            &mut builder.errors,
        );
        builder.add_spare_images(&spare, &mut textures);
        builder.add_shaping_rules(&mut fonts);
        // What a run needs comes first, so the rest leaves it half of the memory.
        builder.budget.limits.bytes -= limits.bytes.saturating_sub(builder.budget.bytes) / 2;
        let rig_faults = builder.add_rigs(&mut models);
        gltf::add_maps(&mut builder);
        posed_entities::check(project, &models, &mut builder.errors, &mut builder.warnings);
        builder.errors.with_snippets(&project.files).into_result()?;
        Ok(Self {
            warnings: builder.warnings.errors,
            models,
            rig_faults,
            materials,
            textures,
            fonts,
            maps,
            worlds,
            vertices: builder.budget.vertices,
            texels: builder.budget.texels,
            bytes: builder.budget.bytes,
        })
    }

    /// The model called `name`.
    pub fn model(&self, name: &str) -> Option<&Arc<Model>> {
        self.models.get(name)
    }

    /// Why the imported model called `name` cannot be posed. That is among the warnings too.
    pub fn rig_fault(&self, name: &str) -> Option<&FileError> {
        self.rig_faults.get(name)
    }

    /// The material called `name`.
    pub fn material(&self, name: &str) -> Option<&Arc<Material>> {
        self.materials.get(name)
    }

    /// The texture called `name`.
    pub fn texture(&self, name: &str) -> Option<&Arc<Texture>> {
        self.textures.get(name)
    }

    /// The font called `name`.
    pub fn font(&self, name: &str) -> Option<&Arc<Font>> {
        self.fonts.get(name)
    }

    /// The tile map called `name`.
    pub fn map(&self, name: &str) -> Option<&Arc<Map>> {
        self.maps.get(name)
    }

    /// The world called `name`.
    ///
    /// # Errors
    /// If there is none, or it names a prefab that is missing.
    pub fn world(&self, name: &str) -> Result<&Arc<Generator>, WorldError> {
        let world = self.worlds.get(name);
        let world = world.ok_or_else(|| WorldError::Unknown(name.to_owned()))?;
        world.as_ref().map_err(Clone::clone)
    }

    /// What counts against [`AssetLimits::vertices`].
    pub fn vertex_count(&self) -> u64 {
        self.vertices
    }

    /// What counts against [`AssetLimits::texels`].
    pub fn texel_count(&self) -> u64 {
        self.texels
    }

    /// What counts against [`AssetLimits::bytes`].
    pub fn held_bytes(&self) -> u64 {
        self.bytes
    }
}

fn materials(project: &Project, textures: &Named<Texture>) -> Named<Material> {
    let mut materials = Named::new();
    for (name, file) in &project.materials {
        let material = Material::from_file(file, |name| textures.get(name));
        materials.insert(name.clone(), Arc::new(material));
    }
    materials
}

/// What the loaders of all kinds share.
pub(crate) struct Builder<'a> {
    pub project: &'a Project,
    pub budget: Budget,
    pub cache: TextureCache,
    /// The glTF materials whose maps are still to be loaded.
    pub wanted_maps: Vec<gltf::WantedMaps<'a>>,
    pub warnings: FileErrors,
    errors: FileErrors,
    /// By the path of the model's file.
    part_sources: BTreeMap<&'a str, Vec<PartSource>>,
}

impl<'a> Builder<'a> {
    fn textures(&mut self, images: &[(&str, &str)]) -> Named<Texture> {
        let mut textures = Named::new();
        for &(name, path) in images {
            match self.image(path) {
                Ok(texture) => drop(textures.insert(name.to_owned(), texture)),
                Err(msg) => self
                    .errors
                    .add(|| FileError::new(path, Location::START, msg)),
            }
        }
        let mut sources = SourceImages::new(self.project);
        for (name, file) in &self.project.textures {
            match texture::build(file, &mut sources, &mut self.budget) {
                Ok(texture) => drop(textures.insert(name.clone(), Arc::new(texture))),
                Err(error) => self.errors.add(|| error),
            }
        }
        sources.free(&mut self.budget);
        textures
    }

    /// Adds those that can be decoded, and that fit.
    fn add_spare_images(&mut self, images: &[(&str, &str)], textures: &mut Named<Texture>) {
        for &(name, path) in images {
            let before = (self.budget.texels, self.budget.bytes);
            match self.image(path) {
                Ok(texture) => drop(textures.insert(name.to_owned(), texture)),
                Err(msg) => {
                    (self.budget.texels, self.budget.bytes) = before;
                    self.warnings
                        .add(|| FileError::new(path, Location::START, format!("ignored: {msg}")));
                }
            }
        }
    }

    /// They come last, and take only what is left, since plain text needs none of them.
    fn add_shaping_rules(&mut self, fonts: &mut Named<Font>) {
        for (name, path) in self.project.imported(AssetKind::Font) {
            let Some(font) = fonts.get_mut(name).and_then(Arc::get_mut) else {
                continue;
            };
            let bytes = self.project.files.get(path).unwrap_or_default();
            let before = self.budget.bytes;
            if let Err(why) = font.add_rules(bytes, &mut self.budget) {
                self.budget.bytes = before;
                let msg = format!("its rules for shaping are ignored: {why}");
                self.warnings
                    .add(|| FileError::new(path, Location::START, msg));
            }
        }
    }

    /// They too take only what is left, since a model at rest needs none.
    fn add_rigs(&mut self, models: &mut Named<Model>) -> BTreeMap<String, FileError> {
        let mut faults = BTreeMap::new();
        for (name, path) in self.project.imported(AssetKind::Model) {
            let Some((model, sources)) = models.get_mut(name).zip(self.part_sources.remove(path))
            else {
                continue;
            };
            // A rig's meshes stand in for the model's, so their vertices are not counted again.
            let vertices = std::mem::take(&mut self.budget.vertices);
            let bytes = self.budget.bytes;
            match gltf::rig((self.project, path), (model, &sources), &mut self.budget) {
                Ok(rig) => Arc::make_mut(model).rig = Some(Arc::new(rig)),
                Err(why) => {
                    self.budget.bytes = bytes;
                    let msg = format!("it cannot be posed: {why}");
                    let fault = FileError::new(path, Location::START, msg);
                    self.warnings.add(|| fault.clone());
                    faults.insert(name.to_owned(), fault);
                }
            }
            self.budget.vertices = vertices;
        }
        faults
    }

    fn image(&mut self, path: &str) -> Result<Arc<Texture>, String> {
        let bytes = self.project.files.get(path).unwrap_or_default();
        self.cache
            .get(path, bytes, Sampling::CLAMPED, &mut self.budget)
    }

    fn models(&mut self, materials: &Named<Material>) -> Named<Model> {
        let mut models = self.import(AssetKind::Model, |builder, path, bytes| {
            let (model, sources) = gltf::load(path, bytes, builder)?;
            builder.part_sources.insert(path, sources);
            Ok(Arc::new(model))
        });
        for (name, file) in &self.project.models {
            match model::build(file, materials, &mut self.budget) {
                Ok(model) => drop(models.insert(name.clone(), Arc::new(model))),
                Err(error) => self.errors.add(|| error),
            }
        }
        for (name, file) in &self.project.models {
            if let Err(error) = model::borrow_levels(name, file, &mut models, &mut self.budget) {
                self.errors.add(|| error);
            }
        }
        models
    }

    fn import<T>(
        &mut self,
        kind: AssetKind,
        load: impl Fn(&mut Self, &'a str, &'a [u8]) -> Result<Arc<T>, String>,
    ) -> Named<T> {
        let (project, mut loaded) = (self.project, Named::new());
        for (name, path) in project.imported(kind) {
            match load(self, path, project.files.get(path).unwrap_or_default()) {
                Ok(asset) => drop(loaded.insert(name.to_owned(), asset)),
                Err(msg) => self
                    .errors
                    .add(|| FileError::new(path, Location::START, msg)),
            }
        }
        loaded
    }
}
