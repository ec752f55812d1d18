//! Games in Lua.

mod cases;
mod crates;
mod drawing;
mod ember;
mod errors;
mod feel;
mod forage;
mod numbers;
mod projects;
#[cfg(feature = "player")]
mod text;
mod veduta;

use std::path::PathBuf;

use vitrine_format::Files;
use vitrine_host::{Game, Input, Options, Run, TraceWriter};

use crate::support::{repository, skip};

/// Whether this build has the runtime. If not, the test is reported as skipped.
fn has_runtime() -> bool {
    let has_it = vitrine_build::has_lua_runtime();
    if !has_it {
        skip("no clang could compile the Lua runtime");
    }
    has_it
}

/// The project whose scripts and assets these tests share.
fn test_project() -> PathBuf {
    repository().join("guest-sdk/lua/tests/game")
}

fn load(files: &Files) -> Game {
    let file = vitrine_build::project(&test_project(), files).unwrap();
    Game::load(&file, &Options::default()).unwrap()
}

/// That project, with another main script.
fn game_of(script: &str) -> Game {
    let files = Files::read(test_project()).unwrap();
    let others = files.iter().filter(|(path, _)| *path != "scripts/main.lua");
    let main = ("scripts/main.lua", script.as_bytes());
    load(&Files::new(others.chain([main])).unwrap())
}

fn run_of(script: &str) -> Run {
    let game = game_of(script);
    let started = game.start(&game.default_start());
    started.unwrap_or_else(|error| panic!("{error}"))
}

fn step(run: &mut Run, input: &Input) {
    run.step(input).unwrap_or_else(|error| panic!("{error}"));
}

/// The trace's line for the tick at which the run stands.
fn line(run: &mut Run) -> String {
    run.trace(&mut TraceWriter::default()).unwrap().to_owned()
}

fn logged(run: &mut Run) -> Vec<String> {
    let lines = run.take_log().into_iter();
    lines.map(|line| line.message).collect()
}
