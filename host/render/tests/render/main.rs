//! The software renderer against rules worked out from the docs.

mod bundle;
mod coverage;
mod exactness;
mod facing;
mod order;
mod outdoor;
mod outdoor_scene;
mod shading;
mod sprite_rules;
mod sprites;
mod support;
mod terrain;
