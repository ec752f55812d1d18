//! Builds and loads the samples. The tests of net and player include it too.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use vitrine_host::format::{Button, Files};
use vitrine_host::{
    Game, Hash, Input, Options, Run, RunError, Shot, ShotError, Start, Studio, TraceWriter, build,
};

pub fn sample_file(name: &str) -> Vec<u8> {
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

pub fn load(file: &[u8]) -> Game {
    Game::load(file, &Options::default()).unwrap()
}

pub fn sample(name: &str) -> Game {
    load(&sample_file(name))
}

pub fn in_scene(game: &Game, scene: &str) -> Start {
    Start {
        scene: scene.into(),
        ..game.default_start()
    }
}

pub fn start(game: &Game, scene: &str) -> Run {
    game.start(&in_scene(game, scene)).unwrap()
}

pub fn holding(button: Button) -> Input {
    let mut input = Input::default();
    input.players[0].held = button.bit();
    input
}

/// Lets the game draw a frame.
pub fn draw(run: &mut Run) -> Result<(), RunError> {
    match Studio::new(1).compose(run, &Shot::new(32, 24)) {
        Err(ShotError::Failed(error)) => Err(error),
        other => other.map(drop).map_err(|error| panic!("{error}")),
    }
}

/// The hash of a small picture of the run.
pub fn picture(run: &mut Run) -> Hash {
    Studio::new(1)
        .shoot(run, &Shot::new(48, 36))
        .unwrap()
        .hash()
}

/// The trace's line for the tick at which the run stands.
pub fn line(run: &mut Run) -> String {
    run.trace(&mut TraceWriter::default()).unwrap().to_owned()
}
