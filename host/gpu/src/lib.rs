//! Draws a Vitrine frame through wgpu.
//!
//! A [`Gpu`] draws a [`Frame`](vitrine_render::Frame) into a texture of its own, which a
//! [`Screen`] shows in a window and [`Gpu::read_back`] copies out. The picture matches the software
//! renderer's closely, not to the bit, so nothing that a game can read comes from here.

mod connection;
mod deform;
mod error;
mod painter;
mod pipelines;
mod post;
mod read_back;
mod renderer;
mod resources;
mod screen;
mod stream;
mod surroundings;
mod targets;
mod uniforms;
mod variant;

pub use connection::Adapters;
pub use error::GpuError;
pub use renderer::{Gpu, Rendered};
pub use screen::Screen;
