//! PBR surfaces and a frame's effects.
//!
//! Shadow maps are drawn first. Then each tile collects its nearest surfaces and lights each pixel
//! once. Each formula here has a twin of the same name in the GPU renderer's shaders.

mod atmosphere;
mod collect;
mod fxaa;
mod light;
mod post;
mod shadow;
mod sky_light;
mod splat;
mod surface_maps;

pub use collect::{LitBand, Output};
pub use light::Surroundings;
pub use post::PostBuffers;
pub use shadow::ShadowMap;
pub use sky_light::SkyLight;
pub use splat::{SplatSamplers, color_of};
