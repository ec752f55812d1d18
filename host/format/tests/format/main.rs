//! Project files and the game file, good and bad.

mod binary;
mod controls;
mod debug_file;
mod folders;
mod game_file;
mod maps;
mod materials;
mod models;
mod particles;
mod physics;
mod prefabs;
mod projects;
mod reading;
mod scenarios;
mod scenes;
mod schemas;
mod textures;
mod worlds;
mod writing;

use proptest::test_runner::{Config, RngSeed};
use vitrine_format::FileErrors;

/// The messages of a result that must have failed.
#[track_caller]
fn messages<T: std::fmt::Debug>(result: Result<T, FileErrors>) -> Vec<String> {
    result
        .unwrap_err()
        .errors
        .into_iter()
        .map(|error| error.msg)
        .collect()
}

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
