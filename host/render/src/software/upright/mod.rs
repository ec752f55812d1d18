//! The fast path for what 2D games draw: unlit quads that are upright on the screen.
//!
//! Such a quad has one depth and one colour, and its texel depends on the column along one side
//! and on the row along the other. So it is drawn straight into the picture's rows, without edge
//! functions or interpolation. Every pixel and every count is what its two triangles would give:
//! a quad for which rounding could decide a texel is left to them.

mod blit;
mod outline;
mod quad;
mod rows;
mod ruler;
mod shape;

pub use quad::{Found, Quad, Style};
pub use rows::Rows;
