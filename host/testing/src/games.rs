//! Builds and loads the samples.

use std::collections::BTreeMap;
use std::sync::Mutex;

use vitrine_host::format::Button;
use vitrine_host::{
    Game, Hash, Input, Options, Run, RunError, Shot, ShotError, Start, Studio, TraceWriter,
};

/// A sample's game file, built once.
pub fn sample_file(name: &str) -> Vec<u8> {
    static BUILT: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());
    let folder = crate::machine::sample_folder(name);
    let build =
        || vitrine_build::project(&folder, &vitrine_import::read(&folder).unwrap()).unwrap();
    BUILT
        .lock()
        .unwrap()
        .entry(name.into())
        .or_insert_with(build)
        .clone()
}

/// Loads a game file with the default options.
pub fn load(file: &[u8]) -> Game {
    Game::load(file, &Options::default()).unwrap()
}

/// Loads a game that is written as a conformance case is.
pub fn guest(settings: serde_json::Value, source: &str) -> Game {
    load(&vitrine_conformance::game(settings, source).unwrap())
}

/// A sample, loaded.
pub fn sample(name: &str) -> Game {
    load(&sample_file(name))
}

/// The game's default start, in another scene.
pub fn in_scene(game: &Game, scene: &str) -> Start {
    game.default_start().in_scene(scene)
}

/// A run that begins in a scene.
pub fn start(game: &Game, scene: &str) -> Run {
    game.start(&in_scene(game, scene)).unwrap()
}

/// The input of a first player who holds one button.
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
