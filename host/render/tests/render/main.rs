//! The software renderer against rules worked out from the docs.

mod bundle;
mod coverage;
mod exactness;
mod order;
mod shading;
mod support;
