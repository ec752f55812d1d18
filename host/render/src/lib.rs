//! The description of a frame, and the exact software renderer.
//!
//! A [`Frame`] says what to draw and nothing of how. [`Renderer`] turns it into a [`Picture`]
//! whose every bit is the same on any CPU, vector path and number of threads.

mod bundle;
mod clips;
mod frame;
mod mode;
mod overlay;
mod picture;
mod queue;
mod simd;
mod software;
mod vector;
mod view;

pub use bundle::{Bundle, BundleEntity, BundleError, BundleHeader, CameraInfo, Coverage, Pixel};
pub use clips::clip_cell;
pub use frame::{Draw, Fog, Frame, Instance, Lighting};
pub use mode::{Mode, id_color};
pub use overlay::{Overlay, OverlayBatch, Rect};
pub use picture::{Footprint, Picture, Stats};
pub use queue::{Placed, Queue, SceneCounts};
pub use simd::VectorPath;
pub use software::{RenderError, RenderLimits, Renderer};
pub use view::{View, preset};
