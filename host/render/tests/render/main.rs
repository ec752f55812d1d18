//! The software renderer against rules worked out from the docs.

mod bundle;
mod coverage;
mod exactness;
mod facing;
mod maps;
mod order;
mod outdoor;
mod posed;
mod shading;
mod shadows;
mod sprite_placing;
mod sprites;
mod terrain;
mod upright;

use vitrine_testing::frames::{map_rules, outdoor_scene, parts as support, rigs, sprite_rules};
