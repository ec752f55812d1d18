//! PBR surfaces and a frame's effects.
//!
//! Each tile collects its nearest surfaces and lights each pixel once, which draws the parts of the
//! shadow maps that it needs. Each formula here has a twin of the same name in the GPU renderer's shaders.

mod atmosphere;
mod brdf;
mod canvas;
mod collect;
mod fxaa;
mod light;
mod lit_band;
mod patch;
mod post;
mod shadow;
mod sky_light;
mod splat;
mod surface_maps;

pub use light::Surroundings;
pub use lit_band::{LitBand, Output};
pub use post::PostBuffers;
pub use shadow::{Patches, ShadowMap};
pub use sky_light::SkyLight;
pub use splat::{SplatSamplers, color_of};
