//! The host's side of every import, over plain values. `wit/` documents what each one does.
//!
//! An engine's linker implements [`Define`], which makes it a [`Linker`], and calls [`define_all`].

mod assets;
mod bake;
mod bodies;
mod call;
mod camera;
mod chase;
mod data;
mod declare;
mod draw;
mod effects;
mod entity;
mod facing;
mod feel;
mod input;
mod instances;
mod log;
mod map;
mod motion;
mod overlay;
mod path;
mod pose;
mod prefab;
mod random;
mod rays;
mod run;
mod saves;
mod scene;
mod scenery;
mod sheet;
mod sound;
mod sprite;
mod sprite_drawing;
mod terrain;
mod text;
mod trace;
mod transform;
mod view;
mod worlds;

pub use self::declare::{Define, Import};

macro_rules! all_of {
    ($($file:ident),+) => {
        /// A linker that can lift and lower the types of every import.
        pub trait Linker: $($file::Linker +)+ {}

        impl<L: $($file::Linker +)+> Linker for L {}

        /// Defines every import of the contract.
        pub fn define_all(linker: &mut impl Linker) {
            $($file::define(linker);)+
        }
    };
}

all_of! {
    assets, bake, bodies, camera, chase, data, draw, effects, entity, facing, feel, input, instances,
    log, map, motion, overlay, path, pose, prefab, random, rays, run, saves, scene, sheet, sound,
    sprite, sprite_drawing, terrain, text, trace, transform, view, worlds
}
