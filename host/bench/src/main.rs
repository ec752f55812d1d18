//! Measures each row beside its peer, prints the table, and writes `target/bench.json`.
//!
//! Arguments pick rows by name, or as `world*` by the start of it.

mod arcade;
mod draws;
mod duel;
mod editing;
mod hostile;
mod live;
mod lua;
mod measure;
mod memory;
mod moving;
mod osmesa;
mod overhead;
mod peer;
mod peer_swarm;
mod physics;
mod plain_wgpu;
mod queue;
mod raster;
mod rays;
mod resting;
mod rooms;
mod scaling;
mod score;
mod sdl;
mod seal;
mod serving;
mod skinning;
mod slide;
mod sprites;
mod streaming;
mod swarm;
mod terrain;
mod tile_map;
mod valley;
mod web;
mod workloads;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use measure::Bench;
use vitrine_host::format::{Files, write_atomic};
use vitrine_host::{Game, Options};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The command that `./dev bench` has built.
fn vitrine() -> PathBuf {
    repository().join("target/release/vitrine")
}

fn sample(name: &str) -> Result<Game> {
    project(&format!("sample-games/{name}"), [])
}

/// Builds and loads a project of the repository, with files added or replaced.
fn project<const N: usize>(folder: &str, changes: [(&str, &str); N]) -> Result<Game> {
    let folder = repository().join(folder);
    let own = vitrine_import::read(&folder)?;
    let mut files: BTreeMap<&str, &[u8]> = own.iter().collect();
    files.extend(changes.map(|(path, text)| (path, text.as_bytes())));
    let file = vitrine_build::project(&folder, &Files::new(files)?)?;
    Ok(Game::load(&file, &Options::default())?)
}

fn main() -> Result {
    let mut bench = Bench::new(std::env::args().skip(1));
    // First, while no freed memory is lying about for its runs to use.
    serving::rows(&mut bench)?;
    raster::rows(&mut bench)?;
    valley::rows(&mut bench)?;
    moving::rows(&mut bench)?;
    resting::rows(&mut bench)?;
    scaling::rows(&mut bench)?;
    terrain::rows(&mut bench)?;
    rays::rows(&mut bench)?;
    overhead::rows(&mut bench)?;
    live::rows(&mut bench)?;
    workloads::rows(&mut bench)?;
    lua::rows(&mut bench)?;
    tile_map::rows(&mut bench)?;
    slide::rows(&mut bench)?;
    physics::rows(&mut bench)?;
    sprites::rows(&mut bench)?;
    skinning::rows(&mut bench)?;
    streaming::rows(&mut bench)?;
    duel::rows(&mut bench)?;
    draws::rows(&mut bench)?;
    rooms::rows(&mut bench)?;
    score::rows(&mut bench)?;
    queue::rows(&mut bench)?;
    memory::rows(&bench)?;
    seal::rows(&mut bench)?;
    editing::rows(&mut bench)?;
    web::rows(&mut bench)?;
    let rows = serde_json::to_string_pretty(&bench.rows)?;
    Ok(write_atomic(
        repository().join("target/bench.json"),
        rows.as_bytes(),
    )?)
}
