//! The description of a frame, and the exact software renderer.
//!
//! A [`Frame`] says what to draw and nothing of how. [`Renderer`] turns it into a [`Picture`]
//! whose every bit is the same on any CPU, vector path and number of threads.

mod bundle;
mod cascade;
mod clips;
mod effects;
mod frame;
mod impostor;
mod mode;
mod overlay;
mod picture;
mod poses;
mod preset;
mod queue;
mod simd;
mod software;
mod vector;
mod view;

pub use bundle::{Bundle, BundleEntity, BundleError, BundleHeader, CameraInfo, Coverage, Pixel};
pub use cascade::Cascade;
pub use clips::{clip_cell, clip_frame};
pub use effects::{Effects, Haze, Lamp, Post, Sky};
pub use frame::{Draw, Fog, Frame, Instance, Lighting};
pub use impostor::Bake;
pub use mode::{Mode, id_color};
pub use overlay::{Overlay, OverlayBatch, Rect};
pub use picture::{Footprint, Picture, Stats};
pub use poses::{InstancePose, Morph, Poses};
pub use preset::preset;
pub use queue::{
    Billboard, DrawCounts, Label, LabelText, Look, Placed, Queue, SceneCounts, Sprite,
};
pub use simd::VectorPath;
pub use software::{RenderError, RenderLimits, Renderer, SkyLight};
pub use view::View;
