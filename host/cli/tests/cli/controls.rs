//! A game's own controls: in each language, in the commands that read input, and under `fuzz`.

use serde_json::{Value, json};
use vitrine_host::format::Wishes;
use vitrine_host::{Game, Input, Options, Snapshot};

use crate::support::*;

const LUA: &str = r#"local name = ""
function game.update()
  local done
  name, done = input.edit(name, 3)
  input.capture_pointer(done)
  trace("seen", { name = name, done = done, move = input.axis("move", 2), right = input.motion(),
    pressed = input.pressed("jump"), down = input.down("jump"), released = input.released("jump") })
end"#;

const C: &str = r#"#include "vitrine.h"
#define FLAG(it) ((it) ? "true" : "false")
static char name[5];
static void update(void) {
    bool done = vitrine_edit(name, sizeof name, 0);
    input_capture_pointer(done);
    cartridge_tuple2_s32_s32_t by;
    input_motion(0, &by);
    event("seen", "{\"name\":\"%s\",\"done\":%s,\"move\":%g,\"right\":%d,\"pressed\":%s,\"down\":%s,\"released\":%s}",
          name, FLAG(done), vitrine_axis("move", 1), by.f0, FLAG(vitrine_pressed("jump", 0)),
          FLAG(vitrine_down("jump", 0)), FLAG(vitrine_released("jump", 0)));
}
const Game game = {.update = update};"#;

const RUST: &str = r#"use vitrine_sdk::prelude::*;
#[derive(Default)]
struct Named(String);
impl Game for Named {
    fn update(&mut self) {
        let done = input::edit(&mut self.0, 3);
        input::capture_pointer(done);
        event!("seen", name = self.0, done = done, move = input::player(1).axis("move"),
            right = input::motion().x, pressed = input::just_pressed("jump"),
            down = input::down("jump"), released = input::just_released("jump"));
    }
}
vitrine_sdk::export!(Named);"#;

const PYTHON: &str = r#"import vitrine
from vitrine import input, trace
@vitrine.game
class Named:
    name = ""
    def update(self) -> None:
        self.name, done = input.edit(self.name, 3)
        input.capture_pointer(done)
        trace.emit("seen", name=self.name, done=done, move=input.axis("move", 1),
            right=input.motion()[0], pressed=input.just_pressed("jump"),
            down=input.down("jump"), released=input.just_released("jump"))
"#;

/// Builds `g.wasm` from a new project with controls, unless the language's tools are missing.
fn built(language: &str, code: (&str, &str)) -> Option<Folder> {
    built_with(language, code, |_| ())
}

/// As that, once `change` has had its way with the project `named`.
pub fn built_with(
    language: &str,
    (file, source): (&str, &str),
    change: impl FnOnce(&Folder),
) -> Option<Folder> {
    let folder = Folder::new();
    folder
        .run(&format!("new named --template 2d --lang {language}"))
        .passed();
    let mut manifest: Value = serde_json::from_str(&folder.read("named/vitrine.json")).unwrap();
    manifest["controls"] = json!({"actions": {"fire": {}, "jump": {}}, "axes": {"move": {}}});
    manifest["invariants"] = json!([]);
    let scene =
        r#"{"vitrine": "scene/1", "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0]}}"#;
    folder
        .write("named/vitrine.json", manifest.to_string())
        .write("named/assets/scenes/main.scene.json", scene)
        .write(&format!("named/{file}"), source);
    change(&folder);
    let mut command = vitrine();
    share_guest_builds(&mut command);
    let outcome = folder.run_program(command, "build --out g.wasm", ["named"]);
    let lacks = |tool| outcome.stderr.contains(tool);
    if lacks("WASI_SDK_PATH") || lacks("componentize-py was not found") || lacks("Lua runtime") {
        skip("its tools are not installed");
        return None;
    }
    outcome.passed();
    Some(folder)
}

fn reads_its_controls(language: &str, code: (&str, &str)) {
    let Some(folder) = built(language, code) else {
        return;
    };
    let events = json!([
        {"tick": 1, "press": ["jump"], "text": "\u{8}名\u{8}Aé", "motion": [-3, 9]},
        {"tick": 2, "text": "nn\nx"},
        {"tick": 2, "player": 1, "axes": {"move": -0.25}},
        {"tick": 3, "release": ["jump"]},
    ]);
    folder.write("i.json", events.to_string());
    folder
        .run("simulate g.wasm --input i.json --ticks 3 --out o")
        .passed();
    let keys = [
        "name", "done", "move", "right", "pressed", "down", "released",
    ];
    let seen = |line: &Value| Value::from_iter(keys.map(|key| line["events"][0][key].clone()));
    let seen: Value = lines(&folder.read("o/trace.jsonl"))[1..]
        .iter()
        .map(seen)
        .collect();
    let expected = json!([
        ["Aé", false, 0, -3, true, true, false],
        ["Aén", true, -0.25, 0, false, true, false],
        ["Aén", false, -0.25, 0, false, false, true],
    ]);
    assert_eq!(seen, expected);
}

#[test]
fn lua_reads_its_controls() {
    reads_its_controls("lua", ("main.lua", LUA));
}

#[test]
fn c_reads_its_controls() {
    reads_its_controls("c", ("src/game.c", C));
}

#[test]
fn rust_reads_its_controls() {
    reads_its_controls("rust", ("src/lib.rs", RUST));
}

#[test]
fn python_reads_its_controls() {
    reads_its_controls("python", ("game.py", PYTHON));
}

#[test]
fn wishes_are_in_snapshots_and_drawing_makes_none() {
    let guest = r#"(func $game.update
          (if (i64.eq (call $run.tick) (i64.const 1))
            (then (call $input.text (i32.const 2) (i32.const 16)) (call $input.capture-pointer (i32.const 1)))))
        (func $game.draw (call $input.text (i32.const 0) (i32.const 16)))"#;
    let file = vitrine_conformance::game(json!({}), guest).unwrap();
    let game = Game::load(&file, &Options::default()).unwrap();
    let mut run = game.start(&game.default_start()).unwrap();
    run.step(&Input::default()).unwrap();
    vitrine_testing::games::draw(&mut run).unwrap();
    let file = run.snapshot().unwrap().to_bytes();
    let mut run = game
        .resume(&Snapshot::from_bytes(&file, &game).unwrap())
        .unwrap();
    assert_eq!(
        run.wishes(),
        Wishes {
            typing: 4,
            captures: true
        }
    );
    run.step(&Input::default()).unwrap();
    assert_eq!(
        run.wishes(),
        Wishes {
            typing: 0,
            captures: true
        }
    );
}

/// It fails at a jump to the left after a typed Enter, and at once after the password.
const LOCKED: &str = r#"local name, is_open, has_entered = "", false, false
function game.update()
  local done
  name, done = input.edit(name, 20)
  if name == "quit" then vitrine.run.quit() end
  is_open = is_open or name == "open sesame"
  has_entered = has_entered or is_open and done
  trace(has_entered and "entered" or "outside")
  if has_entered and input.pressed("jump") and input.axis("move") < 0 then error("fell") end
end"#;

#[test]
fn fuzz_works_the_controls_from_the_end_of_a_scenario() {
    let Some(folder) = built("lua", ("main.lua", LOCKED)) else {
        return;
    };
    let opening = |event: Value| {
        let scenario = json!({"vitrine": "scenario/1", "scene": "main", "seed": 9, "ticks": 50, "inputs": [event]});
        folder.write("opening.json", scenario.to_string());
    };
    folder.run("fuzz g.wasm --ticks 2000").passed();

    let password = json!({"tick": 40, "text": "open sesame"});
    opening(password.clone());
    let fuzz = "fuzz g.wasm --scenario opening.json --depth 30 --out found.json";
    let outcome = folder.run(fuzz);
    assert_eq!(outcome.code, 3, "{}", outcome.stdout);
    assert_eq!(outcome.report["finding"]["gestures"], 3);
    let found: Value = serde_json::from_str(&folder.read("found.json")).unwrap();
    assert_eq!(
        (&found["seed"], &found["inputs"][0]),
        (&json!(9), &password)
    );
    assert!(
        (51..=53).contains(&found["ticks"].as_u64().unwrap()),
        "{found}"
    );
    let simulated = folder.run("simulate g.wasm --scenario found.json");
    assert_eq!(
        simulated.report["error"],
        outcome.report["finding"]["message"]
    );

    opening(json!({"tick": 7, "text": "quit"}));
    folder.run(fuzz).refused(&["quits at tick 7"]);
    opening(json!({"press": ["jmup"]}));
    folder.run(fuzz).refused(&["opening.json", "jmup"]);
}
