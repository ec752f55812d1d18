//! Write games for Vitrine in Rust.
//!
//! A game is a type that implements [`Game`]. Each kind of entity in its scenes is a
//! [`Behaviour`], whose fields are the entity's traced state, or a plain function.
//!
//! ```
//! use vitrine_sdk::prelude::*;
//!
//! #[derive(Default)]
//! struct Treasure {
//!     score: u32,
//! }
//!
//! impl Game for Treasure {
//!     fn register(game: &mut Registry<Self>) {
//!         game.behaviour::<Hero>("hero");
//!         game.function("coin", |me, _| me.rotate(Quat::from_rotation_z(dt())));
//!         game.invariant("few_coins", |game| game.score <= 10);
//!     }
//! }
//!
//! #[derive(Default, Serialize)]
//! struct Hero {
//!     steps: u32,
//! }
//!
//! impl Behaviour<Treasure> for Hero {
//!     fn update(&mut self, me: Entity, game: &mut Treasure) {
//!         me.translate(input::dpad().extend(0.0) * 4.0 * dt());
//!         self.steps += 1;
//!         for coin in me.overlapping_tagged("coin") {
//!             game.score += 1;
//!             event!("coin_collected", coin = coin.name(), score = game.score);
//!             coin.despawn();
//!         }
//!     }
//! }
//!
//! vitrine_sdk::export!(Treasure);
//! ```
//!
//! State may live anywhere, statics included: the host snapshots the whole memory. A panic ends
//! the run and reports its message, file and line.

mod batch;
mod color;
mod convert;
mod downcast;
mod entity;
mod exports;
mod facing;
mod game;
mod json;
mod lod;
mod mirror;
#[cfg(any(feature = "physics-2d", feature = "physics-3d"))]
mod physics;
mod pose;
mod prefab;
mod records;
mod shapes;
mod sheet;
mod spawn;
mod sprite;
mod tags;
mod text_style;

pub mod assets;
pub mod data;
pub mod draw;
pub mod effects;
pub mod feel;
pub mod hud;
pub mod input;
pub mod log;
pub mod map;
pub mod math;
pub mod motion;
#[cfg(feature = "physics-2d")]
pub mod physics2d;
#[cfg(feature = "physics-3d")]
pub mod physics3d;
pub mod random;
pub mod rays;
pub mod run;
pub mod saves;
pub mod scene;
pub mod sound;
pub mod terrain;
pub mod trace;
pub mod view;
pub mod world;

pub use color::Color;
pub use entity::{Aabb, Entity};
pub use game::{Behaviour, Error, Game, Registry, Result};
pub use glam;
pub use pose::Layer;
pub use prefab::Prefab;
pub use sheet::{Sheet, SheetFrame, Slice};
pub use spawn::Spawn;
pub use sprite::{Blend, Region, SpriteStyle};

/// All that a game usually names.
pub mod prelude {
    pub use glam::{IVec2, Quat, Vec2, Vec3, vec2, vec3};
    pub use serde::{Deserialize, Serialize};

    pub use crate::input::{Button, PointerButton};
    pub use crate::pose::Layer;
    pub use crate::rays;
    pub use crate::run::{dt, tick};
    pub use crate::sheet::Sheet;
    pub use crate::sound::{Sound, Voice};
    pub use crate::sprite::{Blend, Region, SpriteStyle};
    pub use crate::terrain::Terrain;
    pub use crate::view::Camera;
    pub use crate::{Aabb, Behaviour, Color, Entity, Game, Prefab, Registry, Result, Spawn, event};
    pub use crate::{
        assets, data, draw, effects, feel, hud, input, log, map, math, motion, random, run, saves,
        scene, sound, view, world,
    };
}

#[doc(hidden)]
#[allow(
    missing_docs,
    unsafe_code,
    clippy::all,
    clippy::restriction,
    reason = "generated code"
)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "wit",
        world: "cartridge",
        pub_export_macro: true,
        export_macro_name: "export_cartridge",
    });
}
use bindings::vitrine::game as host;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct TheReadmesGameCompiles;

#[doc(hidden)]
pub mod macro_support {
    pub use crate::exports::Exports;
    pub use crate::trace::Fields;
}

/// Makes a [`Game`] the one that this crate's `.wasm` exports.
#[macro_export]
macro_rules! export {
    ($game:ty) => {
        #[cfg(target_arch = "wasm32")]
        const _: () = {
            type Exports = $crate::macro_support::Exports<$game>;
    $crate::bindings::export_cartridge!(Exports with_types_in $crate::bindings);
        };
        // Elsewhere, as under `cargo test`, nothing is exported, but the game counts as used.
        const _: fn(&mut $crate::Registry<$game>) = <$game as $crate::Game>::register;
    };
}
