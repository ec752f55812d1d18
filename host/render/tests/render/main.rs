//! The software renderer against rules worked out from the docs.

mod coverage;
mod exactness;
mod order;
mod shading;
mod support;
