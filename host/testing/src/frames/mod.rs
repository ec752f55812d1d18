//! Frames made by hand, for the tests of both renderers.

pub mod added_light;
pub mod map_rules;
pub mod outdoor_scene;
pub mod parts;
pub mod rigs;
pub mod sprite_rules;
pub mod tolerance;
