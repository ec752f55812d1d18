//! Draws a frame through wgpu.
