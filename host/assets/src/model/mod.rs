//! Meshes with their materials and levels of detail.

mod build;
mod ears;
mod placement;
mod shape;
mod smoothing;
mod solid;
mod uv;

use std::sync::Arc;

use vitrine_format::Aabb;

use crate::{Material, Mesh, mesh::bounds_of, rig::Rig};

pub(crate) use build::{borrow_levels, build};
pub use ears::triangulate;

/// Triangles of one material.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// In the model's space.
    pub mesh: Arc<Mesh>,
    /// Without one, the entity's is used.
    pub material: Option<Arc<Material>>,
}

/// What is drawn in place of a model's own parts, from some distance on.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// Where it begins.
    pub distance: f32,
    /// What to draw.
    pub parts: Vec<Part>,
}

/// Something to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// At full detail.
    pub parts: Vec<Part>,
    /// Coarser levels, by rising distance.
    pub levels: Vec<Level>,
    /// The distance beyond which it is not drawn.
    pub draw_distance: Option<f32>,
    /// The bounds of `parts`. A level may reach outside them.
    pub bounds: Aabb,
    /// The nodes and clips of an imported model. Its `parts` are those of its rest pose.
    pub rig: Option<Arc<Rig>>,
}

impl Model {
    /// A model of one level, drawn at any distance.
    pub fn new(parts: Vec<Part>) -> Self {
        let meshes = parts
            .iter()
            .map(|part| &part.mesh)
            .filter(|mesh| !mesh.positions.is_empty());
        let bounds = bounds_of(meshes.flat_map(|mesh| [mesh.bounds.min, mesh.bounds.max]));
        Self {
            parts,
            levels: Vec::new(),
            draw_distance: None,
            bounds,
            rig: None,
        }
    }
}
