//! Turns a Vitrine project's assets into plain meshes, images and glyphs, with the same bits on
//! every machine, and its sounds into samples.
//!
//! ```
//! use vitrine_assets::{AssetLimits, Assets};
//! use vitrine_format::{Files, Project};
//!
//! let project = Project::load(Files::new([
//!     ("vitrine.json", r#"{"vitrine": "project/1", "name": "demo"}"#),
//!     ("assets/models/ball.model.json",
//!      r#"{"vitrine": "model/1", "parts": [{"shape": "sphere", "radius": 2}]}"#),
//! ])?)?;
//! let assets = Assets::build(&project, &AssetLimits::default())?;
//! assert_eq!(assets.model("ball").unwrap().bounds.max, [2.0; 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assets;
mod budget;
mod font;
mod gltf;
mod icon;
mod image;
mod image_file;
mod jpeg;
mod material;
mod mesh;
mod model;
mod paint;
mod posed_entities;
mod quads;
pub mod ray;
mod rig;
mod sound;
pub mod streamed;
pub mod terrain;
mod texture;
pub mod tilemap;
mod transform;
mod vector;

pub use assets::Assets;
pub use budget::AssetLimits;
pub use font::{Font, GlyphAtlas, PlacedGlyph, text};
pub use image::{Image, ImageError};
pub use material::{Glow, Material, Splat, SplatLayer, SurfaceMap, SurfaceMaps};
pub use mesh::{Mesh, MeshError};
pub use model::{Level, Model, Part, triangulate};
pub use paint::{Paint, linear_to_srgb};
pub use posed_entities::lacks;
pub use rig::{
    Cue, Deformation, Influence, Mix, ModelClip, MorphTarget, Node, Pose, PosedPart, Rig, Step,
};
pub use sound::{Sound, Sounds};
pub use texture::{Texture, Wrap};
pub use vitrine_format::{Alpha, Clip, ColorSpace, Filter, Fog, Shading};
