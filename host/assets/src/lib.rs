//! Turns a Vitrine project's assets into plain meshes and images.

mod assets;
mod image;
mod library;
mod material;
mod mesh;
mod model;
mod old_mesh;
mod paint;
mod shape;
mod texture;
mod vector;

pub use assets::{AssetLimits, Assets};
pub use image::{Image, ImageError};
pub use library::Meshes;
pub use material::Material;
pub use mesh::{Mesh, MeshError};
pub use model::{Level, Model, Part};
pub use paint::{Paint, linear_to_srgb, srgb_to_linear};
pub use texture::{Texture, Wrap};
pub use vitrine_format::{Alpha, Clip, ColorSpace, Filter, Fog, Shading};
