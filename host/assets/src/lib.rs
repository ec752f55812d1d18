//! Turns a Vitrine project's assets into plain meshes.

mod library;
mod mesh;
mod shape;

pub use library::Meshes;
pub use mesh::{Mesh, MeshPart};
