//! Vitrine's project files and game file.
//!
//! Each kind of file has a plain struct and a `parse` function that checks every rule, so the
//! layers above can trust what they get. A bad file gives all of its errors at once, each with
//! its line and column.
//!
//! ```
//! let text = br#"{"vitrine": "model/1", "parts": [{"shape": "sphere"}]}"#;
//! let errors = vitrine_format::Model::parse("ball.model.json", text).unwrap_err();
//! assert_eq!(errors.to_string(), "ball.model.json:1:34: parts[0].radius: is required");
//! ```

mod amounts;
mod asset;
#[cfg(feature = "disk")]
mod atomic;
pub mod binary;
mod catalog;
mod clip;
mod color;
mod control_values;
mod controls;
mod counts;
mod debug_file;
#[cfg(feature = "disk")]
mod disk;
mod document;
mod edge;
mod effects;
mod encoding;
mod entity;
mod error;
mod events;
mod expectation;
mod field;
mod files;
mod game_file;
#[cfg(feature = "disk")]
mod gather;
mod geometry;
pub mod gltf;
mod hash;
mod input;
mod input_codec;
mod input_log;
mod input_script;
mod invariant;
pub mod json;
mod layer;
mod manifest;
mod map;
mod material;
mod model;
mod particles;
mod physics;
mod pixel_map;
mod prefab;
mod profile;
mod project;
mod props;
mod scenario;
mod scenario_writer;
mod scene;
mod schema;
#[cfg(feature = "disk")]
mod scripts;
mod sections;
mod slice;
mod snippet;
mod source;
mod sprite;
mod table;
mod text;
mod texture;
mod unique;
mod world;

pub use amounts::{ago, counted};
pub use asset::{AssetKind, QUAD_MODEL, imported_name, stem};
#[cfg(feature = "disk")]
pub use atomic::{AtomicFile, check_writable, resolve_path, write_atomic};
pub use catalog::{LeftOut, yields_to_others};
pub use clip::{Clip, Pace};
pub use color::{Color, ColorError, srgb_to_linear};
pub use control_values::{Actions, ControlValues, FULL_AXIS, MAX_ACTIONS, MAX_AXES, Typed, Wishes};
pub use controls::binding::{Binding, Device, PadAxis, PadButton};
pub use controls::{ActionControl, AxisControl, Controls, key::Key, rebound::Rebound};
pub use counts::parse_counts;
pub use debug_file::{DebugFile, DebugFileError};
#[cfg(feature = "disk")]
pub use disk::{DiskError, read_bounded, read_file};
pub use edge::Edge;
pub use effects::{Effects, Haze, Lamp, Post, Shadows, Sky, Spot};
pub use encoding::{NotText, decode_text};
pub use entity::{BUILTIN_KINDS, SceneEntity};
pub use error::{FileError, FileErrors, Location};
pub use expectation::{Check, Expectation, Operator};
pub use files::{Files, FilesError};
pub use game_file::{GameFileError, MAX_GAME_BYTES, pack, unpack};
pub use geometry::{Aabb, Axis};
pub use hash::{Hash, HashError};
pub use input::{Button, Buttons, Input, MAX_PLAYERS, MAX_TICKS, PlayerInput, Pointer};
pub use input_log::InputLog;
pub use input_script::InputScript;
pub use invariant::{InvariantSpec, InvariantSpecError};
pub use layer::{Blend, Fit, Layer, Pattern};
pub use manifest::Manifest;
pub use map::{MapLayer, MapObject, MapTerrain, Prop, TileMap};
pub use material::{Alpha, Filter, Material, Shading};
pub use model::{LevelOfDetail, Model, Part, Pivot, Shape, Solid, UvMapping};
pub use particles::{ParticleFrames, ParticleVolume, Particles};
pub use physics::{Dimensions, Physics};
pub use pixel_map::{
    CellText, Cutting, Flips, Grid, GridShape, LayerImage, ObjectLook, PixelLayer, PixelMap,
    PixelObject, PixelTile, PlacedTile, Stamp,
};
pub use prefab::Prefab;
pub use project::Project;
pub use props::Props;
pub use scenario::Scenario;
pub use scenario_writer::WriteError;
pub use scene::{Camera, ColorSpace, Fog, Light, Projection, Scene};
pub use schema::schemas;
pub use sections::Sections;
pub use slice::SliceKey;
pub use snippet::Snippet;
pub use source::MAX_JSON_BYTES;
pub use sprite::SpriteStyle;
pub use text::{
    LABEL_RULE, LONGEST_LABEL, NAME_RULE, escape, is_label, is_made_name, is_name, nearest,
    path_beside, quote, steers_terminal,
};
pub use texture::Texture;
pub use world::{
    Area, Biome, Feature, FeatureKind, Growth, Landscape, Place, PrefabUse, Scatter, SiteRule,
    StreamedWorld, Vegetation,
};
