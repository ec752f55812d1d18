//! All of a project's meshes.

use std::collections::BTreeMap;

use vitrine_format::{Aabb, FileErrors, Model};

use crate::old_mesh::{self as mesh, Mesh};

/// The meshes of a set of models, by name.
#[derive(Clone, Debug, Default)]
pub struct Meshes(BTreeMap<String, Mesh>);

impl Meshes {
    /// A limit on vertices that is well above real projects.
    pub const DEFAULT_MAX_VERTICES: usize = 4_000_000;

    /// Builds `models`, which must keep the rules that [`Model::parse`] checks.
    ///
    /// # Errors
    /// If together they would have more than `max_vertices`, which is checked before anything is
    /// built; otherwise one for each model with a vertex that overflows `f32`.
    pub fn build<'a>(
        models: impl IntoIterator<Item = &'a Model>,
        max_vertices: usize,
    ) -> Result<Self, FileErrors> {
        let models: Vec<_> = models.into_iter().collect();
        let mut left = max_vertices;
        for model in &models {
            for (index, count) in mesh::vertex_counts(model).into_iter().enumerate() {
                left = left.checked_sub(count).ok_or_else(|| {
                    let msg = format!(
                        "takes the project's models past the {max_vertices} vertices allowed; \
                         use fewer parts or segments"
                    );
                    mesh::part_error(model, index, &msg)
                })?;
            }
        }
        let mut meshes = BTreeMap::new();
        let mut errors = FileErrors::default();
        for model in models {
            match mesh::build(model) {
                Ok(mesh) => drop(meshes.insert(model.name.clone(), mesh)),
                Err(error) => errors.append(error.into()),
            }
        }
        errors.into_result()?;
        Ok(Self(meshes))
    }

    /// The vertices of all meshes.
    pub fn vertex_count(&self) -> usize {
        self.0
            .values()
            .flat_map(|mesh| &mesh.parts)
            .map(|part| part.positions.len())
            .sum()
    }

    /// The mesh of the model called `name`.
    pub fn get(&self, name: &str) -> Option<&Mesh> {
        self.0.get(name)
    }

    /// The bounds of the model called `name`.
    pub fn bounds(&self, name: &str) -> Option<Aabb> {
        self.get(name).map(|mesh| mesh.bounds)
    }
}
