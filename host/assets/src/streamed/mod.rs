//! Streamed worlds: ground, structures and plants that follow from a file alone.
//!
//! A [`Generator`] gives any chunk of its world, in any order, with the same bits on every machine.
//! No mesh is built until a chunk is asked for a model.
//!
//! ```
//! use vitrine_assets::{AssetLimits, Assets};
//! use vitrine_format::{Files, Project};
//!
//! let project = Project::load(Files::new([
//!     ("vitrine.json", r#"{"vitrine": "project/1", "name": "demo"}"#),
//!     ("assets/worlds/isle.world.json", r#"{"vitrine": "world/1",
//!      "camera": {"position": [0, 9, 9], "look_at": [0, 0, 0]},
//!      "biomes": [{"name": "field", "ground": "grass"}],
//!      "features": [{"name": "top", "kind": "hill", "cell": [0, 0], "radius": 9, "height": 3}]}"#),
//! ])?)?;
//! let assets = Assets::build(&project, &AssetLimits::default())?;
//! let world = assets.world("isle")?;
//! let ground = world.ground(world.chunk_at(0.0, 0.0))?;
//! assert_eq!(ground.height(0.0, 0.0), 3.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod biomes;
mod cache;
mod chunk;
mod error;
mod flora;
mod generator;
mod ground;
mod ground_mesh;
mod land;
mod noise;
mod placement;
mod plan;
mod rect;
mod spacing;
mod strewn;
mod structures;
mod work;

pub use chunk::Chunk;
pub use error::WorldError;
pub use flora::{Flora, MAX_FLORA_BYTES, Plant};
pub use generator::Generator;
pub(crate) use generator::{Worlds, build_all};
pub use ground::Ground;
pub use land::Vertex;
pub use placement::Placement;
pub use work::MAX_WORK;
