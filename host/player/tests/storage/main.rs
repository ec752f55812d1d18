//! What the player keeps on disk, and finds there.

mod launcher;
mod playthrough;
mod saves;
mod watch;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use vitrine_host::format::Files;
use vitrine_host::{Game, Options, Start, build};

const PATIENCE: Duration = Duration::from_secs(120);

fn sample_file(name: &str) -> Vec<u8> {
    static BUILT: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../sample-games")
        .join(name);
    let build = || build::project(&folder, &Files::read(&folder).unwrap()).unwrap();
    BUILT
        .lock()
        .unwrap()
        .entry(name.into())
        .or_insert_with(build)
        .clone()
}

fn load(file: &[u8]) -> Game {
    Game::load(file, &Options::default()).unwrap()
}

fn sample(name: &str) -> Game {
    load(&sample_file(name))
}

fn in_scene(game: &Game, scene: &str) -> Start {
    Start {
        scene: scene.into(),
        ..game.default_start()
    }
}

#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::yield_now();
    }
}
