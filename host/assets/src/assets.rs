//! All of a project's assets.

use std::{collections::BTreeMap, sync::Arc};

use vitrine_format::{FileError, FileErrors, Project};

use crate::{Material, Model, Texture};

/// How much a project's assets may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssetLimits {
    /// The vertices of all models.
    pub vertices: u64,
    /// The texels of all textures.
    pub texels: u64,
}

impl Default for AssetLimits {
    fn default() -> Self {
        Self {
            vertices: 4_000_000,
            texels: 64 << 20,
        }
    }
}

/// A project's assets, by name.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    /// What was skipped.
    pub warnings: Vec<FileError>,
    models: BTreeMap<String, Arc<Model>>,
    materials: BTreeMap<String, Arc<Material>>,
    textures: BTreeMap<String, Arc<Texture>>,
    vertices: u64,
}

impl Assets {
    /// Builds every asset.
    pub fn build(project: &Project, limits: &AssetLimits) -> Result<Self, FileErrors> {
        let meshes = crate::Meshes::build(project.models.values(), limits.vertices as usize)?;
        let model = |name: &String| {
            Some((
                name.clone(),
                Arc::new(Model {
                    bounds: meshes.bounds(name)?,
                    ..Model::new(Vec::new())
                }),
            ))
        };
        Ok(Self {
            models: project.models.keys().filter_map(model).collect(),
            materials: project
                .materials
                .iter()
                .map(|(name, file)| (name.clone(), Arc::new(Material::from_file(file, None))))
                .collect(),
            vertices: meshes.vertex_count() as u64,
            ..Self::default()
        })
    }
    /// The model called `name`.
    pub fn model(&self, name: &str) -> Option<&Arc<Model>> {
        self.models.get(name)
    }
    /// The material called `name`.
    pub fn material(&self, name: &str) -> Option<&Arc<Material>> {
        self.materials.get(name)
    }
    /// The texture called `name`.
    pub fn texture(&self, name: &str) -> Option<&Arc<Texture>> {
        self.textures.get(name)
    }
    /// What counts against the limit on vertices.
    pub fn vertex_count(&self) -> u64 {
        self.vertices
    }
    /// What counts against the limit on texels.
    pub fn texel_count(&self) -> u64 {
        0
    }
}
