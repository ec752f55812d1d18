//! `build --wasm` takes a core module that was written for an earlier version of the contract.

use crate::support::*;

const IDLE: &str = include_str!("../../../build/src/idle.wat");
const TICK: &str = r#"(import "vitrine:game/run@1.0.0" "tick" (func (result i64)))"#;
const WASI: &str =
    r#"(import "wasi_snapshot_preview1" "random_get" (func (param i32 i32) (result i32)))"#;

#[test]
fn a_module_of_the_first_version_builds_with_and_without_wasi() {
    let current = format!("@{}", vitrine_host::CONTRACT_VERSION);
    assert!(IDLE.contains(&current));
    for imports in [TICK.to_owned(), format!("{TICK} {WASI}")] {
        let text = IDLE.replace(&current, "@1.0.0");
        let text = text.replacen("(module", &format!("(module {imports}"), 1);
        let folder = Folder::new();
        folder
            .write("module.wasm", wat::parse_str(text).unwrap())
            .write("vitrine.json", r#"{"vitrine": "project/1", "name": "old"}"#)
            .write(
                "assets/scenes/main.scene.json",
                r#"{"vitrine": "scene/1", "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0]}}"#,
            );
        folder
            .run("build --wasm module.wasm --out old.wasm")
            .passed();
        folder.run("simulate old.wasm --ticks 2").passed();
    }
}
