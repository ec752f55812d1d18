//! Tile maps: their cells as a run holds them, and the models that show them.
//!
//! A [`Map`] never changes, and all runs share it. Each run paints its own [`Cells`].
//!
//! ```
//! use vitrine_assets::{AssetLimits, Assets, tilemap::Cell};
//! use vitrine_format::{Files, Project};
//!
//! let project = Project::load(Files::new([
//!     ("vitrine.json", r#"{"vitrine": "project/1", "name": "demo"}"#),
//!     ("assets/maps/yard.map.json", r#"{"vitrine": "map/1", "size": [2, 1],
//!      "terrains": [{"key": "g", "name": "lawn", "texture": "grass"}],
//!      "layers": [{"name": "floor", "rows": ["g "]}]}"#),
//! ])?)?;
//! let assets = Assets::build(&project, &AssetLimits::default())?;
//! let map = assets.map("yard").unwrap();
//! let mut cells = map.cells();
//! cells.set(0, [1, 0], Cell::of(0));
//! let model = map.model(&cells.patch(0, [0, 0])).unwrap();
//! assert_eq!(model.bounds.max, [2.0, 0.0, 0.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod autotile;
mod border;
mod boxes;
mod cells;
mod look;
mod map;
mod picture;
mod pieces;
mod poster;
mod scenery;
mod shapes;

pub use autotile::autotile;
pub use cells::{CHUNK_SIDE, Cell, Cells, Change, Patch};
pub use map::Map;
pub(crate) use map::build_all;
pub use poster::Poster;
pub use scenery::{Quad, Scenery, Sight};
pub use shapes::{MapShape, ONE_WAY, SOLID, cell_tags};
